//! Sprites that go with the picture as a transition slides, squeezes or pixelates it.

use alloc::vec::Vec;
use core::ops::Range;

use agb::display::Priority;
use agb::display::object::{Object, Sprite};
use agb::fixnum::{Num, Vector2D, vec2};
use rasterline::{HEIGHT, Layer, Look, Matrix, WIDTH, lines::quotient};

use crate::scene::Frame;

/// What the transition has done to the picture in this frame.
pub struct Stand {
    layer: Layer,
    /// The lines into which the picture is squeezed, about the screen's middle.
    lines: Range<i32>,
}

impl Stand {
    /// Reads it from a layer that only the transition moves.
    pub fn of(frame: &Frame, layer: Layer) -> Self {
        let is_squeezed = |line| layer.scroll_y().value(frame, line).is_some();
        let mut top = 0;
        if is_squeezed(HEIGHT / 2) {
            top = HEIGHT / 2;
            for step in [64, 32, 16, 8, 4, 2, 1] {
                top -= if is_squeezed(top - step) { step } else { 0 };
            }
        }
        Self { layer, lines: top..HEIGHT - top }
    }

    /// The line that shows a row of the picture.
    fn line_of(&self, row: i32) -> i32 {
        self.lines.start + quotient(row * (self.lines.end - self.lines.start), HEIGHT)
    }
}

/// The frames of one sheet. The objects keep them in video memory.
pub struct Figures(Vec<(Object, Look)>);

impl Figures {
    pub fn load(sprites: &'static [Sprite]) -> Self {
        let load = |sprite| {
            let mut object = Object::new(sprite);
            let look = Look::from(&*object.set_priority(Priority::P1));
            (object, look.mosaic())
        };
        Self(sprites.iter().map(load).collect())
    }

    /// Shows one of them with its middle at `place` in the picture. Call it after the transition.
    pub fn show(
        &self,
        frame: &mut Frame,
        stand: &Stand,
        index: usize,
        place: Vector2D<i32>,
        is_mirrored: bool,
    ) {
        let mut look = self.0[index].1;
        let (width, height) = look.size();
        let (start, end) =
            (stand.line_of(place.y - height / 2), stand.line_of(place.y + height / 2));
        let x = place.x - stand.layer.scroll_x().value(frame, place.y).unwrap_or(0);
        if start == end || !(-width..WIDTH + width).contains(&x) {
            return;
        }
        if is_mirrored || end - start != height {
            let a = Num::new(if is_mirrored { -1 } else { 1 });
            let d = Num::from_raw(quotient(height << 8, end - start) as i16);
            let matrix = frame.sprite_matrix(Matrix { a, d, ..Matrix::IDENTITY });
            look = look.affine(matrix.index(), false);
        }
        frame.sprite(look, vec2(x - width / 2, (start + end - height) / 2));
    }
}
