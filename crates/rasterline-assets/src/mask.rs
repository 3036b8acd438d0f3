//! Turns a silhouette into runs of pixels.

use std::cmp::Reverse;

use crate::module::{Asset, Declare};
use crate::{Image, Module, Result};

/// Each edge of a run is stored in a byte.
const LARGEST: usize = 255;

/// A silhouette for `Transition::mask`, of up to 255 × 255 px with at most two runs on each row.
///
/// The silhouette is the picture's opaque pixels. In a picture with no transparency, it is the
/// pixels that differ from the top left one. It shrinks toward the middle of the largest square
/// that fits in it.
///
/// In a [`Module`] it becomes a `rasterline::art::Mask`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mask {
    /// The rows' first runs and their second. Equal rows are joined, as left, right and bottom.
    runs: [Vec<[u8; 3]>; 2],
    centre: (usize, usize),
    solid: usize,
}

impl Mask {
    /// Finds the runs of a picture.
    pub fn new(image: &Image) -> Result<Self> {
        let (width, height) = (image.width(), image.height());
        if width > LARGEST || height > LARGEST {
            return Err(image.error(format!(
                "it is {width} × {height} px, and a mask is at most {LARGEST} × {LARGEST}"
            )));
        }
        let pixels = || (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        let is_opaque = pixels().all(|(x, y)| image.colour(x, y).is_some());
        let ground = if is_opaque { image.colour(0, 0) } else { None };
        let is_set = |x: usize, y: usize| x < width && image.colour(x, y) != ground;

        let mut rows = vec![[[0; 2]; 2]; height];
        for (y, row) in rows.iter_mut().enumerate() {
            let edges = (0..=width).filter(|&x| is_set(x, y) != (x > 0 && is_set(x - 1, y)));
            for (index, x) in edges.enumerate() {
                let cause =
                    "a third run of pixels starts here, and a row of a mask has at most two";
                let edge = row.as_flattened_mut().get_mut(index);
                *edge.ok_or_else(|| image.error_at(x, y, cause))? = x as u8;
            }
        }

        let runs = [0, 1].map(|run| stack(rows.iter().map(|row| row[run])));

        // The side of the largest square that ends just above and left of each corner of a pixel.
        let mut sides = vec![vec![0; width + 1]; height + 1];
        for (x, y) in pixels().filter(|&(x, y)| is_set(x, y)) {
            sides[y + 1][x + 1] = 1 + sides[y][x].min(sides[y][x + 1]).min(sides[y + 1][x]);
        }
        let squares = pixels().map(|(x, y)| {
            let solid: usize = sides[y + 1][x + 1] / 2;
            ((x + 1 - solid, y + 1 - solid), solid)
        });
        let off_middle =
            |(x, y): (usize, usize)| (2 * x).abs_diff(width) + (2 * y).abs_diff(height);
        match squares.max_by_key(|&(centre, solid)| (solid, Reverse(off_middle(centre)))) {
            Some((centre, solid @ 1..)) => Ok(Self { runs, centre, solid }),
            _ => Err(image.error("a mask needs a solid part of 2 × 2 px or more")),
        }
    }
}

/// Joins equal runs on adjacent rows into rectangles, and leaves out the empty rows at the bottom.
fn stack(runs: impl Iterator<Item = [u8; 2]>) -> Vec<[u8; 3]> {
    let mut rectangles: Vec<[u8; 3]> = Vec::new();
    for ([left, right], bottom) in runs.zip(1..=u8::MAX) {
        rectangles.pop_if(|last| last[..2] == [left, right]);
        rectangles.push([left, right, bottom]);
    }
    rectangles.pop_if(|last| last[0] == last[1]);
    rectangles
}

impl Asset for Mask {}

impl Declare for Mask {
    fn declare(&self, _: &mut Module) -> (String, String) {
        let (kind, Self { runs: [first, second], centre, solid }) =
            ("::rasterline::art::Mask", self);
        let fields = format!("runs: [&{first:?}, &{second:?}], centre: {centre:?}, solid: {solid}");
        (kind.into(), format!("{kind} {{ {fields} }}"))
    }
}
