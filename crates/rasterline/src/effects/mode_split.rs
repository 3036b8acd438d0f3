//! A plain background and an affine one that share BG2.

use core::ops::Range;

use crate::{Control, Field, Layer, LineTable, Mode, effects::SplitScroll, fixnum::Vector2D};

/// In a game whose BG2 is affine (mode 1), shows a plain background there on some lines: a sky
/// above a mode-7 plane, without using up another layer.
///
/// The hardware does not move the affine origin on those lines, so drive the lines below them with
/// an effect that sets it on each, as a plane does.
///
/// ```
/// use rasterline::{Control, LineTable, effects::ModeSplit};
///
/// // With agb, show the sky for one frame, and take its control from `raster.control(layer)`.
/// let sky = Control::from_bits(0).with_map_block(28);
/// let mut split = ModeSplit::new(0..48, sky);
/// split.scroll.x = 100;
///
/// let mut frame = LineTable::new();
/// split.show(&mut frame);
/// assert_eq!(frame.columns().next().unwrap().register().to_string(), "DISPCNT");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ModeSplit {
    /// The lines on which BG2 is plain.
    pub lines: Range<i32>,
    /// The plain background's map, tiles and priority.
    pub control: Control,
    /// Its scroll position. At first, (0, 0).
    pub scroll: Vector2D<i32>,
}

impl ModeSplit {
    /// Shows the plain background that `control` describes on `lines`.
    pub const fn new(lines: Range<i32>, control: Control) -> Self {
        Self { lines, control, scroll: Vector2D::new(0, 0) }
    }

    /// Shows it for this frame. It claims DISPCNT, BG2CNT and BG2's scroll on its lines.
    #[track_caller]
    pub fn show(&self, frame: &mut impl AsMut<LineTable>) {
        // An affine background ignores the scroll registers, so they can rest where the sky is.
        let plain = Layer::new(2, self.scroll);
        Field::mode().hold(frame, self.lines.clone(), Mode::Plain);
        plain.control().hold(frame, self.lines.clone(), self.control);
        SplitScroll::new(self.lines.clone(), self.scroll).show(frame, plain);
    }
}
