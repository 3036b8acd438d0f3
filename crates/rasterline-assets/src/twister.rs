//! The strip of rows from which a row map makes a twisted column.

use std::f64::consts::{PI, TAU};

use crate::image::Ink;
use crate::{Image, Result, Tint};

/// Draws a column from all round, one row for each angle, for `RowMap::twister`.
///
/// The column has a flat face for each row of a small picture, which has that face's colours from
/// left to right. Row `r` of the strip shows it turned by `r ÷ rows` of a turn, lit from the left.
///
/// ```
/// use rasterline_assets::{Image, Picture, TwisterStrip};
///
/// let faces = Image::open("gfx/wall.png")?.crop(0, 0, 32, 4)?;
/// let strip = TwisterStrip::new(64, 128).draw(&faces)?;
/// assert_eq!((strip.width(), strip.height()), (64, 128));
/// Picture::plain256(&strip, 0..128)?;
/// # Ok::<(), rasterline_assets::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TwisterStrip {
    width: usize,
    rows: usize,
    shades: usize,
}

/// Where the light comes from, in radians to the left of the viewer, and how much of it a face has
/// that is turned away.
const LIGHT: f64 = 0.5;
const DIMMEST: f64 = 0.25;

impl TwisterStrip {
    /// A strip `width` pixels wide, which the column's corners just reach, with so many `rows`. Both
    /// are multiples of 8, up to 512.
    pub fn new(width: usize, rows: usize) -> Self {
        Self { width, rows, shades: 8 }
    }

    /// Sets how many shades each colour of a face has, from 1 to 32. It starts as 8.
    #[must_use]
    pub fn shades(self, shades: usize) -> Self {
        Self { shades, ..self }
    }

    /// Draws the strip. `faces` has 3 to 32 rows.
    pub fn draw(&self, faces: &Image) -> Result<Image> {
        let Self { width, rows, shades } = *self;
        let count = faces.height();
        let is_side = |side: usize| (8..=512).contains(&side) && side.is_multiple_of(8);
        if !(3..=32).contains(&count) || faces.width() == 0 {
            return Err(faces.error(format!(
                "has {count} rows; a twister takes one for each of 3 to 32 faces"
            )));
        } else if !is_side(width) || !is_side(rows) || !(1..=32).contains(&shades) {
            return Err(faces.error(format!(
                "cannot make a strip of {width}x{rows} px in {shades} shades: its sides are \
                 multiples of 8 up to 512, and it has 1 to 32 shades"
            )));
        }
        let half_face = PI / count as f64;
        let ink = |x: usize, row: usize| {
            let across = (2 * x + 1) as f64 / width as f64 - 1.0;
            (0..count).find_map(|face| {
                // The angle by which the face looks to the viewer's right.
                let facing = TAU * (row as f64 / rows as f64 + face as f64 / count as f64);
                let (left, right) = ((facing - half_face).sin(), (facing + half_face).sin());
                if !(left..right).contains(&across) {
                    return None;
                }
                let column = (across - left) / (right - left) * faces.width() as f64;
                let colour = faces.colour((column as usize).min(faces.width() - 1), face)?;
                let steps = (shades - 1) as f64;
                let dark =
                    ((1.0 - (facing + LIGHT).cos().max(0.0)) * steps).round() / steps.max(1.0);
                let colour = Tint::new().mix([0; 3], dark * (1.0 - DIMMEST)).colour(colour);
                Some(Ink { colour, index: None, starts_bank: false })
            })
        };
        Ok(Image::blank(&faces.path, 0, 0).redraw(width, rows, ink))
    }
}
