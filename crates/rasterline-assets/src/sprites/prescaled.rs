//! Pictures that are scaled ahead of time.

use super::frame::{OnePalette, SIZES, SPRITE, SpriteFrame};
use crate::image::{Filter, Ink};
use crate::module::{Asset, Declare, array};
use crate::{Image, Module, Result};

const MAX_SIDE: usize = 64;
/// A picture this large once scaled is refused at once, not after it has been drawn and trimmed.
const MAX_UNTRIMMED_SIDE: usize = 1024;
/// A scale of 1 in the library's fixed point.
const FULL_SCALE: f64 = 256.0;

/// One picture of up to 15 colours at several scales, each trimmed into the smallest hardware sprite
/// that holds it.
///
/// In a [`Module`] it becomes an array of `rasterline::art::Scaled<Sprite>`, smallest first.
///
/// ```
/// use rasterline_assets::{Image, Prescaled};
///
/// let tree = Prescaled::new(&Image::open("gfx/tree.png")?, &[1.0, 0.25])?;
/// let steps: Vec<_> = tree.steps().map(|(_, foot, frame)| (frame.size(), foot)).collect();
/// assert_eq!(steps, [((8, 16), (4, 16)), ((32, 64), (16, 64))]);
/// # Ok::<(), rasterline_assets::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Prescaled {
    steps: Vec<(u16, (i32, i32), SpriteFrame)>,
}

impl Prescaled {
    /// Scales a picture that stands on the middle of its bottom edge.
    pub fn new(image: &Image, scales: &[f64]) -> Result<Self> {
        Self::with_anchor(image, scales, (image.width() / 2, image.height()))
    }

    /// Scales a picture about `anchor`, given in pixels from its top left corner.
    pub fn with_anchor(image: &Image, scales: &[f64], anchor: (usize, usize)) -> Result<Self> {
        let image = &*image.in_16_colours();
        if scales.is_empty() || image.inks().next().is_none() {
            return Err(image.error("needs at least one scale and one opaque pixel"));
        }
        if let Some(scale) = scales.iter().find(|s| !(1.0 / FULL_SCALE..=8.0).contains(*s)) {
            return Err(image.error(format!("the scale {scale} must be 1/256 to 8")));
        }
        image.warn_of_later_frames();
        // Every scale takes its indices from the whole picture, so that all share one palette.
        let palette = OnePalette::of(image)?;
        let mut fixed: Vec<u16> = scales.iter().map(|s| (s * FULL_SCALE).round() as u16).collect();
        fixed.sort_unstable();
        let steps = fixed.into_iter().map(|scale| {
            let (anchor, frame) = shrink(image, &palette, f64::from(scale) / FULL_SCALE, anchor)?;
            Ok((scale, anchor, frame))
        });
        Ok(Self { steps: steps.collect::<Result<_>>()? })
    }

    /// Each scale in 256ths, with the anchor's place in its sprite, smallest first.
    pub fn steps(&self) -> impl Iterator<Item = (u16, (i32, i32), &SpriteFrame)> {
        self.steps.iter().map(|(scale, anchor, frame)| (*scale, *anchor, frame))
    }
}

impl Asset for Prescaled {}

impl Declare for Prescaled {
    fn declare(&self, module: &mut Module) -> (String, String) {
        let kind = "::rasterline::art::Scaled";
        let steps = self.steps().map(|(scale, anchor, frame)| {
            format!("{kind}::new({}, {scale}, {anchor:?})", frame.expression(module))
        });
        array(&format!("{kind}<{SPRITE}>"), steps)
    }
}

/// The picture at one scale, and the anchor's place in it.
fn shrink(
    image: &Image,
    palette: &OnePalette,
    scale: f64,
    anchor: (usize, usize),
) -> Result<((i32, i32), SpriteFrame)> {
    let too_large = |width: usize, height: usize| {
        image.error(format!(
            "is {width}x{height} px at scale {scale}; a sprite's limit is {MAX_SIDE}x{MAX_SIDE}"
        ))
    };
    let [width, height] =
        [image.width(), image.height()].map(|side| (side as f64 * scale) as usize);
    if width.max(height) > MAX_UNTRIMMED_SIDE {
        return Err(too_large(width, height));
    }
    let pixels = scaled_pixels(image, scale, anchor);
    let extent = |axis: fn(&(i32, i32)) -> i32| {
        let positions = || pixels.iter().map(|(position, _)| axis(position));
        let start = positions().min().unwrap_or(0);
        (start, (positions().max().unwrap_or(0) - start + 1) as usize)
    };
    let ((left, width), (top, height)) = (extent(|p| p.0), extent(|p| p.1));
    let size = SIZES.into_iter().find(|size| size.0 >= width && size.1 >= height);
    let size = size.ok_or_else(|| too_large(width, height))?;
    let mut entries = vec![0; size.0 * size.1];
    for ((x, y), ink) in pixels {
        entries[(y - top) as usize * size.0 + (x - left) as usize] = palette.entries[&ink];
    }
    let frame = SpriteFrame::new(size, 4, &palette.colours, |x, y| entries[y * size.0 + x]);
    Ok(((-left, -top), frame))
}

/// The opaque pixels at one scale, placed from the anchor.
fn scaled_pixels(image: &Image, scale: f64, anchor: (usize, usize)) -> Vec<((i32, i32), Ink)> {
    let reach = |anchor: usize, size: usize| {
        let scaled = |position: usize| (position as f64 - anchor as f64) * scale;
        scaled(0).floor() as i32..scaled(size).ceil() as i32
    };
    let source = |anchor: usize, n: i32| {
        anchor as f64 + f64::from(n) / scale..anchor as f64 + f64::from(n + 1) / scale
    };
    let filter = Filter::new(image);
    let (mut opaque, mut faint) = (Vec::new(), Vec::new());
    for y in reach(anchor.1, image.height()) {
        for x in reach(anchor.0, image.width()) {
            let footprint = filter.cover(source(anchor.0, x), source(anchor.1, y));
            let list = if footprint.is_opaque() { &mut opaque } else { &mut faint };
            list.extend(footprint.mean().map(|ink| ((x, y), ink)));
        }
    }
    // A thin object in the distance should not vanish.
    if opaque.is_empty() { faint } else { opaque }
}
