//! A plain background and an affine one that share BG2.

use core::ops::Range;

use crate::{
    Control, Field, HEIGHT, Layer, LineTable, Mode, effects::SplitScroll, fixnum::Vector2D,
};

/// In a game whose BG2 is affine (mode 1), shows a plain background there on some lines: a sky
/// above a mode-7 plane, without using up another layer.
///
/// The hardware does not advance the affine origin on those lines. A
/// [`Plane`](crate::effects::Plane) that is [`on`](crate::effects::Plane::on) all the lines below
/// sets the origin afresh on each, and so is not disturbed.
///
/// ```
/// use rasterline::{Control, LineTable, effects::ModeSplit};
///
/// // With agb, show the sky for one frame, and take its control from `raster.control(layer)`.
/// let sky = Control::from_bits(0).with_map_block(28);
/// let mut split = ModeSplit::new(sky).on(0..48);
/// split.scroll.x = 100;
///
/// let mut frame = LineTable::new();
/// split.show(&mut frame);
/// assert_eq!(frame.columns().next().unwrap().register().to_string(), "DISPCNT");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ModeSplit {
    /// The plain background's map, tiles and priority.
    pub control: Control,
    /// Its scroll position. The default is (0, 0).
    pub scroll: Vector2D<i32>,
    top: i32,
    bottom: i32,
}

impl ModeSplit {
    /// Shows the plain background that `control` describes.
    pub const fn new(control: Control) -> Self {
        Self { control, scroll: Vector2D::new(0, 0), top: 0, bottom: HEIGHT }
    }

    /// Returns the same effect on just these lines. Until then it has all 160.
    #[inline]
    #[must_use]
    pub const fn on(self, lines: Range<i32>) -> Self {
        Self { top: lines.start, bottom: lines.end, ..self }
    }

    /// Shows it for this frame. It claims DISPCNT, BG2CNT and BG2's scroll on its lines.
    #[track_caller]
    pub fn show(&self, frame: &mut impl AsMut<LineTable>) {
        // An affine background ignores the scroll registers, so they can keep the plain
        // background's position on every line.
        let plain = Layer::new(2, self.scroll);
        Field::mode().hold(frame, self.top..self.bottom, Mode::Plain);
        plain.control().hold(frame, self.top..self.bottom, self.control);
        SplitScroll::new(self.scroll).on(self.top..self.bottom).show(frame, plain);
    }
}
