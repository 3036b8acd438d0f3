//! Draws one line from the video hardware's state. The audit draws a line with and without a
//! write, to learn whether a player could see that write. Screenshots come from mGBA, not from here.

mod background;
mod compose;
mod sprites;
#[cfg(test)]
mod tests;
mod video;

pub use self::{
    compose::draw,
    video::{Latches, Reads, Video, WindowLatch},
};
use crate::hardware::Screen;

/// One value for each pixel of a line.
pub type Row<T> = [T; Screen::WIDTH];

/// A layer's pixel: an index into the palette, a colour marked with [`DIRECT`], or [`CLEAR`].
type Pixel = u16;
const CLEAR: Pixel = 0;
/// Marks a bitmap's pixel, which holds its own colour.
const DIRECT: Pixel = 0x8000;

/// The pixel for one colour of a 16-colour palette. Colour 0 of each is transparent.
fn in_palette(palette: u16, colour: u16) -> Pixel {
    if colour == 0 { CLEAR } else { palette << 4 | colour }
}
