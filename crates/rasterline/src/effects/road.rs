//! A road with bends and hills, by line scroll.

mod objects;
mod view;

pub use objects::Sighting;
pub use view::RoadView;

use core::ops::Range;

use crate::{HEIGHT, Layer, LineTable, art::RoadCourse, fixnum::Num};

/// The bottom of the screen is this many steps from the eye.
const NEAR: i32 = 4;
/// An object that is this many steps behind the bottom of the screen can still rise into it.
const BEHIND: i32 = 2;

/// A racing game's road, on a plain background that holds it straight and in perspective.
///
/// Each line scrolls sideways to follow the bends, and vertically to the row that has the road's
/// width at that line, in one stripe's colours or the other's. `rasterline_assets::RoadPicture`
/// draws the picture. Lengths along the road are in [steps](crate::art::RoadStep).
///
/// ```
/// use rasterline::art::{RoadCourse, RoadStep};
/// use rasterline::{Layer, LineTable, effects::Road, fixnum::num};
///
/// let bend = [RoadStep::new(num!(1), num!(0)); 100];
/// let mut road = Road::new(RoadCourse::new(&bend, &[]));
/// road.travel(num!(0.5));
///
/// let (layer, mut frame) = (Layer::new(1, (0, 0)), LineTable::new());
/// let view = road.show(&mut frame, layer);
/// assert_eq!(view.top(), 71);
/// assert_eq!(view.middle_at(159), Some(120));
/// assert!(view.middle_at(72) > Some(190));
/// ```
///
/// It takes 1 KiB, and is fastest as a local variable, which is in IWRAM.
#[derive(Clone, Debug)]
#[repr(C)] // The most used fields come first, since Thumb code loads those fastest.
pub struct Road<'a> {
    /// The course.
    pub course: RoadCourse<'a>,
    /// The place on the course that is at the bottom of the screen, in steps.
    pub position: Num<i32, 8>,
    /// How many pixels the viewer is to the right of the road's middle. The view goes no further
    /// than the course's [`max_x`](RoadCourse::max_x) each way.
    pub x: Num<i32, 8>,
    /// The line at which a level road would vanish. It starts at 64. The eye is as high above the
    /// road as this is above the bottom of the screen: from 16 to 160 lines; others are clamped.
    pub horizon: i32,
    /// A stripe's length in steps, rounded down to a power of two. It starts at 1. With 0, the
    /// whole road has the first stripe's colours.
    pub stripe: u16,
    /// How far the bends have turned the viewer to the right, in pixels. Scroll the sky by it. It
    /// wraps at a multiple of every map's width, which does not show.
    pub heading: Num<i32, 16>,
    top: i32,
    bottom: i32,
    view: RoadView<'a>,
}

impl<'a> Road<'a> {
    /// How many steps of the road are in view.
    pub const REACH: i32 = 48;
    /// The rows that the picture has for each stripe. Row `r` shows the road at `r + 1` 128ths of
    /// its size. The picture lies at the top of an otherwise empty background of 512×512 px, with
    /// the road's middle 120 px from the left, and wraps round at the sides.
    pub const ROWS: usize = 128;

    /// A viewer in the middle of the road, at the start of the course.
    pub const fn new(course: RoadCourse<'a>) -> Self {
        let zero = Num::from_raw(0);
        Self {
            course,
            position: zero,
            x: zero,
            horizon: 64,
            top: 0,
            bottom: HEIGHT,
            stripe: 1,
            heading: Num::from_raw(0),
            view: RoadView::blank(course),
        }
    }

    /// Returns the same road on just these lines, for a split screen. Their end then counts as the
    /// bottom of the screen, so move the [`horizon`](Self::horizon) with it.
    ///
    /// ```
    /// # use rasterline::{art::{RoadCourse, RoadStep}, effects::Road};
    /// # let level = [RoadStep::default(); 100];
    /// # let course = RoadCourse::new(&level, &[]);
    /// let (mut upper, mut lower) = (Road::new(course).on(0..80), Road::new(course).on(80..160));
    /// (upper.horizon, lower.horizon) = (32, 112);
    /// assert_eq!([upper.view().top(), lower.view().top()], [36, 116]);
    /// ```
    #[inline]
    #[must_use]
    pub const fn on(self, lines: Range<i32>) -> Self {
        Self { top: lines.start, bottom: lines.end, ..self }
    }

    /// Moves the viewer along the course, or back if `steps` is negative, and turns the
    /// [`heading`](Self::heading) by the curve at the place where the move starts. The position
    /// wraps at the end of the course.
    pub fn travel(&mut self, steps: Num<i32, 8>) {
        let (start, steps) = (self.course.wrap(self.position), steps.to_raw());
        let turn = (self.course.step_at(start).curve().to_raw() * NEAR).wrapping_mul(steps);
        self.heading = Num::from_raw(self.heading.to_raw().wrapping_add(turn));
        self.position = self.course.wrap(Num::from_raw(start.to_raw().saturating_add(steps)));
    }

    /// Shows the road on `layer` for this frame, and returns its [view](Self::view), which places
    /// objects on it. It claims both scroll registers, and replaces the game's own scroll.
    #[inline]
    #[track_caller]
    pub fn show(&mut self, frame: &mut impl AsMut<LineTable>, layer: Layer) -> &RoadView<'a> {
        let view = self.view();
        view.show(frame, layer);
        view
    }

    /// Works out what is in view without showing it. That is most of the road's cost, so do it
    /// once a frame: a game that calls this shows the road with [`RoadView::show`].
    #[inline]
    pub fn view(&mut self) -> &RoadView<'a> {
        let view = &mut self.view;
        view.course = self.course;
        view.position = self.course.wrap(self.position).to_raw();
        view.end = self.bottom.clamp(0, HEIGHT);
        view.start = self.top.max(0).min(view.end);
        view.horizon = self.horizon.max(view.end - HEIGHT).min(view.end - 16);
        let limit = self.course.max_x() << 8;
        view.walk(self.x.to_raw().min(limit).max(-limit));
        view.scan(self.stripe.checked_ilog2().map_or(0, |power| 1 << power));
        view
    }
}
