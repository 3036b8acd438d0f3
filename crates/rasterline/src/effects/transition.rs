//! The ways from one screen to the next.

mod bands;
mod mask;
mod motion;
mod opening;
mod outlines;
mod veil;
mod wipe;

use core::ops::Range;

pub use veil::{Cover, Veil};

use crate::{
    ALL_LINES, Angle, HEIGHT, Layer, Layers, LineTable, Setup, Stage, WIDTH,
    art::Mask,
    fixnum::{Num, Vector2D, vec2},
    lines::quotient,
};

/// A progress of 1, as its bits.
const ONE: i32 = 1 << 16;
/// How far from the screen's corner a centre may be. The widest iris is then a `Spotlight`'s widest.
const FARTHEST: i32 = 512;

/// Covers the whole picture, sprites included, and uncovers it again. The game's own effects keep
/// running beneath it, and it switches on the windows and blending that it needs.
///
/// Start from one of the constants. It rests, showing nothing, until [`cover`](Self::cover) is called.
///
/// ```
/// use rasterline::prelude::*;
///
/// let mut level = 1;
/// let mut iris = Transition::IRIS;
/// iris.cover();
/// while !iris.is_done() {
///     iris.advance(1);
///     if iris.is_covered() {
///         level += 1;
///         iris.uncover();
///     }
///     let (mut frame, layer) = (LineTable::new(), Layer::new(0, (0, 0)));
///     iris.show(&mut frame, &[layer]); // After the frame's effects, windows and blending.
///     assert!(frame.check().is_ok());
/// }
/// assert_eq!(level, 2);
/// ```
///
/// A program links only the kinds that it names.
#[derive(Clone, Copy, Debug)]
pub struct Transition {
    /// From 0, where the picture is untouched, to 1, where it is covered; others are clamped.
    pub progress: Num<i32, 16>,
    /// The frames that it takes each way, from 1 to 16,384; others are clamped. The default is 32.
    pub duration: u32,
    /// What hides the picture. The default is black.
    pub cover: Cover,
    /// The layers that stay in view over the cover, such as a dialogue box. The default is none.
    pub spared: Layers,
    /// The point that a shape shrinks to, or that the clock turns round. It may be off the screen:
    /// coordinates are clamped to ±512. The default is the screen's middle.
    pub centre: Vector2D<i32>,
    /// The way that a wipe travels, clockwise from the right. The default is 0.
    pub angle: Angle,
    /// The lines in a blind, a slice, a tooth or a wave, from 1 to 160; others are clamped.
    pub band: i32,
    /// How many pixels a tooth or a wave reaches each way, or how wide the mosaic's blocks grow.
    /// It is clamped to 0..=60.
    pub depth: i32,
    /// How many lines each blind lags behind the one above it, from 0 to 160; others are clamped.
    pub stagger: i32,
    is_covering: bool,
    draw: fn(&Self, &mut Veil),
    mask: Option<&'static Mask>,
    top: i32,
    bottom: i32,
}

impl Transition {
    /// A circle shrinks to the centre.
    pub const IRIS: Self = Self::new(outlines::iris);
    /// A diamond shrinks to the centre.
    pub const DIAMOND: Self = Self::new(outlines::diamond);
    /// The screen's rectangle shrinks to the centre.
    pub const BOX: Self = Self::new(outlines::rectangle);
    /// A hand sweeps once round the centre, clockwise from the top. It takes both windows.
    pub const CLOCK: Self = Self::new(outlines::clock);
    /// A straight edge crosses the screen at an `angle`.
    pub const WIPE: Self = Self::new(wipe::straight);
    /// A wipe whose edge is moved sideways by a sine wave, of 40 lines and 12 pixels.
    pub const WAVY_WIPE: Self = Self { band: 40, depth: 12, ..Self::new(wipe::wavy) };
    /// A wipe whose edge is moved sideways into the teeth of a saw, of 16 lines and 16 pixels.
    pub const TOOTHED_WIPE: Self = Self::new(wipe::toothed);
    /// Every band of 16 lines closes from its top.
    pub const BLINDS: Self = Self::new(bands::blinds);
    /// Blinds that close one after another, with a `stagger` of 4 lines.
    pub const FALLING_BLINDS: Self = Self { stagger: 4, ..Self::BLINDS };
    /// Bands of 20 lines slide off to the left and the right in turn, and take the layers with them.
    pub const SLICES: Self = Self { band: 20, ..Self::new(bands::slices) };
    /// The picture fades.
    pub const FADE: Self = Self::new(|_, veil| veil.fade());
    /// The picture fades, while a wave of 40 lines swells to 32 pixels on the layers.
    pub const RIPPLE: Self = Self { band: 40, depth: 32, ..Self::new(motion::ripple) };
    /// The picture fades, while a mosaic on the layers grows to 16 pixels.
    pub const PIXELATE: Self = Self::new(motion::pixelate);
    /// The layers are squeezed to a line through the centre, which then shrinks to a dot.
    pub const SWITCH_OFF: Self = Self::new(motion::switch_off);

    /// A silhouette shrinks to the centre. If any row has two runs, it takes both windows.
    ///
    /// A hole or an overhang travels with the silhouette, and so uncovers the pixels that it leaves.
    pub const fn mask(mask: &'static Mask) -> Self {
        Self { mask: Some(mask), ..Self::new(mask::mask) }
    }

    /// A kind of your own. `draw` gets the transition, with its fields within their limits, and
    /// tells the [`Veil`] what to hide.
    ///
    /// ```
    /// use rasterline::prelude::*;
    ///
    /// let mut funnel = Transition::new(|funnel, veil| {
    ///     let reach = funnel.remaining(400);
    ///     veil.outside(&Polygon::new([(120 - reach, 0), (120 + reach, 0), (120, reach)]));
    /// });
    /// funnel.progress = num!(0.75);
    ///
    /// let mut frame = LineTable::new();
    /// funnel.show(&mut frame, &[]);
    /// let opening = Target::window_columns(Window::W0, Span::EMPTY);
    /// assert_eq!(opening.value(&frame, 50), Some(Span::new(70, 169)));
    /// ```
    pub const fn new(draw: fn(&Self, &mut Veil)) -> Self {
        Self {
            progress: Num::from_raw(0),
            duration: 32,
            cover: Cover::Black,
            spared: Layers::NONE,
            centre: vec2(WIDTH / 2, HEIGHT / 2),
            angle: Num::from_raw(0),
            band: 16,
            depth: 16,
            stagger: 0,
            is_covering: false,
            draw,
            mask: None,
            top: 0,
            bottom: HEIGHT,
        }
    }

    /// Returns the same transition on just these lines, which spares a status bar. Until then it
    /// has all 160.
    #[inline]
    #[must_use]
    pub const fn on(self, lines: Range<i32>) -> Self {
        Self { top: lines.start, bottom: lines.end, ..self }
    }

    /// Starts to cover the picture, from the progress that it has.
    pub const fn cover(&mut self) {
        self.is_covering = true;
    }

    /// Starts to uncover the picture, from the progress that it has.
    pub const fn uncover(&mut self) {
        self.is_covering = false;
    }

    /// Whether the picture is wholly hidden, so that the game can change it.
    pub const fn is_covered(&self) -> bool {
        self.progress.to_raw() >= ONE
    }

    /// Whether it has come to rest, covered or uncovered.
    pub const fn is_done(&self) -> bool {
        if self.is_covering { self.is_covered() } else { self.progress.to_raw() <= 0 }
    }

    /// Lets some frames pass. Give it `raster.elapsed()`, so that it keeps time when the game lags.
    pub fn advance(&mut self, frames: u32) {
        if self.is_done() || frames == 0 {
            return;
        }
        // Counting in whole frames makes it end on the very frame, whatever the duration.
        let duration = self.duration.clamp(1, 1 << 14);
        let now = (self.progress.to_raw().clamp(0, ONE) as u32 * duration + (1 << 15)) >> 16;
        let next = match self.is_covering {
            true => now.saturating_add(frames).min(duration),
            false => now.saturating_sub(frames),
        };
        self.progress = Num::from_raw(quotient((next << 16) as i32, duration as i32));
    }

    /// What is left of a length of 0 to 32,767 that shrinks to nothing as the progress goes to 1.
    /// It is rounded up.
    #[inline]
    pub fn remaining(&self, length: i32) -> i32 {
        length - ((length * self.progress.to_raw().clamp(0, ONE)) >> 16)
    }

    /// Lays it over the frame. Call it after the frame's other effects, windows and blending.
    /// `layers` are the backgrounds
    /// that slices, ripple, pixelate and switch-off move; the other kinds ignore them.
    ///
    /// If it cannot go with the game's windows or blending, committing gives an error that says why.
    #[inline]
    #[track_caller]
    pub fn show(&self, frame: &mut impl Stage, layers: &[Layer]) {
        if self.has_work() {
            let setup = frame.setup();
            self.show_over(frame.as_mut(), &setup, layers);
        }
    }

    /// As [`show`](Self::show), for a game that states its own windows and blending. Any that
    /// `setup` leaves out give way to the transition.
    #[track_caller]
    pub fn show_over(&self, table: &mut LineTable, setup: &Setup, layers: &[Layer]) {
        if !self.has_work() {
            return;
        }
        let near = |coordinate: i32| coordinate.clamp(-FARTHEST, FARTHEST);
        let tamed = Self {
            progress: Num::from_raw(self.progress.to_raw().clamp(0, ONE)),
            centre: vec2(near(self.centre.x), near(self.centre.y)),
            band: self.band.clamp(1, HEIGHT),
            depth: self.depth.clamp(0, 60),
            stagger: self.stagger.clamp(0, HEIGHT),
            top: self.top.max(0),
            bottom: self.bottom.min(HEIGHT),
            ..*self
        };
        table.on_callers_behalf(|table| {
            let mut veil = Veil::new(table, setup, layers, &tamed);
            if tamed.progress.to_raw() == 0 && veil.lines() == ALL_LINES {
                veil.hide_cover();
            } else {
                (self.draw)(&tamed, &mut veil);
            }
        });
    }

    /// A background that is the cover has to be hidden even at rest.
    #[inline]
    fn has_work(&self) -> bool {
        self.top.max(0) < self.bottom.min(HEIGHT)
            && (self.progress.to_raw() > 0 || matches!(self.cover, Cover::Background(_)))
    }

    /// How far the screen reaches from the centre, across and down.
    fn reach(&self) -> Vector2D<i32> {
        let Vector2D { x, y } = self.centre;
        vec2(x.max(WIDTH - x), y.max(HEIGHT - y))
    }
}
