//! The iris between scenes. Its cover is the overlay, which leaves blending and the backdrop to the
//! scene, and keeps the title card in view.

use core::iter::repeat_n;

use agb::fixnum::num;
use rasterline::effects::{Cover, Transition};
use rasterline::{HEIGHT, Layer, Stage, agb::Frame};

use super::{COLUMNS, Cell, Overlay, ROWS};

/// The tiles of `frame.png` that the iris and the title card use.
pub const FRAME_TILES: usize = 3;
const BLACK: Cell = Cell::tile(0);

/// An iris that is shut, and opens as soon as it advances.
pub fn shut() -> Transition {
    let mut iris = Transition::IRIS;
    (iris.progress, iris.duration) = (num!(1), 7);
    iris
}

pub fn is_open(iris: &Transition) -> bool {
    iris.progress == num!(0)
}

/// Makes the whole overlay black.
pub fn prepare(overlay: &mut Overlay) {
    overlay.load_frame(0..FRAME_TILES);
    overlay.raise(0);
    for row in 0..ROWS {
        overlay.lay(row, 0, repeat_n(BLACK, COLUMNS));
    }
}

/// Two transitions cannot share a frame. So one of a scene's `own` is called off while the iris
/// opens, and is hurried along in its place while it shuts. Returns whether it has taken that place.
pub fn hand_over(
    iris: &Transition,
    own: &mut Transition,
    overlay: Layer,
    is_shutting: bool,
) -> bool {
    if is_shutting {
        (own.progress, own.cover) = (own.progress.max(iris.progress), Cover::Background(overlay));
    } else {
        own.progress = num!(0);
        own.uncover();
    }
    is_shutting
}

/// Lays the iris over the frame, on the lines from `first_line` down.
#[inline(never)] // Its variables would otherwise lie under every scene.
pub fn show(frame: &mut Frame, mut iris: Transition, overlay: Layer, first_line: usize) {
    iris.cover = Cover::Background(overlay);
    // The iris needs a window, so a scene that has both does without its second for these few frames.
    let mut setup = frame.setup();
    setup.windows[1] = None;
    iris.on(first_line as i32..HEIGHT).show_over(frame.as_mut(), &setup, &[]);
}
