//! Sprite sheets, and pictures scaled ahead of time.

mod tag;

use std::collections::BTreeMap;
use std::path::PathBuf;

pub(crate) use tag::Span;
pub use tag::Tag;

use crate::image::{Filter, Ink};
use crate::module::{Asset, Declare, array};
use crate::palette::{self, BANK, Indexed};
use crate::tiles::{self, Kind};
use crate::{Image, Module, Result};

/// The hardware's sprite sizes: smallest first and, since a line's budget counts width, narrowest.
#[rustfmt::skip]
const SIZES: [(usize, usize); 12] = [
    (8, 8), (8, 16), (16, 8), (8, 32), (16, 16), (32, 8),
    (16, 32), (32, 16), (32, 32), (32, 64), (64, 32), (64, 64),
];
const MAX_SIDE: usize = 64;
/// A picture this large once scaled is refused at once, not after it has been drawn and trimmed.
const MAX_UNTRIMMED_SIDE: usize = 1024;
/// A scale of 1 in the library's fixed point.
const FULL_SCALE: f64 = 256.0;
const SPRITE: &str = "::agb::display::object::Sprite";

/// One hardware sprite in 16 colours.
#[derive(Clone, Debug)]
pub struct SpriteFrame {
    size: (usize, usize),
    bytes: Vec<u8>,
    palette: [u16; BANK],
    milliseconds: Option<u16>,
}

/// The frames of a sprite sheet, which share 15 colours.
///
/// In a [`Module`] it becomes an array of agb's `Sprite`.
///
/// ```
/// use rasterline_assets::{Image, Sprites};
///
/// let halves = Sprites::new(&Image::open("gfx/tree.png")?, 32, 32)?;
/// assert_eq!(halves.frames().len(), 2);
/// # Ok::<(), rasterline_assets::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sprites {
    path: PathBuf,
    tags: Vec<Span>,
    frames: Vec<SpriteFrame>,
}

/// One picture at several scales, each trimmed into the smallest hardware sprite that holds it.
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

impl SpriteFrame {
    /// The width and height in pixels.
    pub fn size(&self) -> (usize, usize) {
        self.size
    }

    /// The tiles row by row, as video memory holds them.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The palette. Entry 0 is transparent.
    pub fn palette(&self) -> &[u16; 16] {
        &self.palette
    }

    /// How long it lasts, if it is from an Aseprite file.
    pub fn milliseconds(&self) -> Option<u16> {
        self.milliseconds
    }

    fn cut(sheet: &Indexed, x: usize, y: usize, size: (usize, usize)) -> Self {
        let bytes = tiles::corners(x..x + size.0, y..y + size.1)
            .flat_map(|(x, y)| tiles::nibbles(&tiles::read(sheet, x, y, Kind::Plain16).0))
            .collect();
        let colour = |entry| sheet.palette.get(&(entry as u8)).copied().unwrap_or(0);
        Self { size, bytes, palette: std::array::from_fn(colour), milliseconds: None }
    }

    fn expression(&self, module: &mut Module) -> String {
        let palette = format!("::rasterline::agb::art::sprite_palette({:?})", self.palette);
        let palette = module.shared("::agb::display::Palette16", palette);
        let (tiles, (width, height)) = (module.shared_bytes(&self.bytes), self.size);
        format!("::rasterline::agb::art::sprite(&{palette}, &{tiles}, {width}, {height})")
    }
}

/// Indexes a whole image in one bank.
fn index(image: &Image) -> Result<Indexed> {
    let count = palette::colours(&image.distinct_inks()).len();
    if count >= BANK {
        let advice = if count == BANK { image.key_advice() } else { String::new() };
        let cause = format!("has {count} colours; a sprite's limit is 15 beside transparency");
        return Err(image.error(cause + &advice));
    }
    let mut indexed = palette::in_banks(image, 0..1, (image.width(), image.height()), "sprite")?;
    // Sheets saved with one palette then share it in the console, whichever entries each uses.
    for (&index, &colour) in image.palette.range(1..BANK as u8) {
        indexed.palette.entry(index).or_insert(colour);
    }
    Ok(indexed)
}

impl Sprites {
    /// Cuts a sheet into frames of a hardware size, across and then down.
    ///
    /// An Aseprite file gives each of its frames in turn, and its tags.
    pub fn new(sheet: &Image, width: usize, height: usize) -> Result<Self> {
        if !SIZES.contains(&(width, height)) {
            let sizes = SIZES.map(|(width, height)| format!("{width}x{height}")).join(", ");
            return Err(sheet.error(format!("{width}x{height} is no sprite size; use {sizes}")));
        }
        sheet.check_grid(width, height, "frames")?;
        let indexed = index(&sheet.filmstrip())?;
        let across = sheet.width() / width;
        let each = across * (sheet.height() / height);
        let frames = (0..each * sheet.frame_count()).map(|n| SpriteFrame {
            milliseconds: sheet.film.milliseconds.get(n / each).copied(),
            ..SpriteFrame::cut(&indexed, n % across * width, n / across * height, (width, height))
        });
        let tags = (sheet.film.tags.iter().cloned())
            .map(|span| Span { frames: span.frames.start * each..span.frames.end * each, ..span });
        Ok(Self { path: sheet.path.clone(), tags: tags.collect(), frames: frames.collect() })
    }

    /// The frames in order.
    pub fn frames(&self) -> &[SpriteFrame] {
        &self.frames
    }
}

impl Asset for Sprites {}

impl Declare for Sprites {
    fn declare(&self, module: &mut Module) -> (String, String) {
        array(SPRITE, self.frames.iter().map(|frame| frame.expression(module)))
    }
}

impl Prescaled {
    /// Scales a picture that stands on the middle of its bottom edge.
    pub fn new(image: &Image, scales: &[f64]) -> Result<Self> {
        Self::with_anchor(image, scales, (image.width() / 2, image.height()))
    }

    /// Scales a picture about `anchor`, given in pixels from its top left corner.
    pub fn with_anchor(image: &Image, scales: &[f64], anchor: (usize, usize)) -> Result<Self> {
        if scales.is_empty() || image.inks().next().is_none() {
            return Err(image.error("needs at least one scale and one opaque pixel"));
        }
        if let Some(scale) = scales.iter().find(|s| !(1.0 / FULL_SCALE..=8.0).contains(*s)) {
            return Err(image.error(format!("the scale {scale} must be 1/256 to 8")));
        }
        image.warn_of_later_frames();
        // Every scale takes its indices from the whole picture, so that all share one palette.
        let indexed = index(image)?;
        let mut fixed: Vec<u16> = scales.iter().map(|s| (s * FULL_SCALE).round() as u16).collect();
        fixed.sort_unstable();
        let steps = fixed.into_iter().map(|scale| {
            let (anchor, frame) = shrink(image, &indexed, f64::from(scale) / FULL_SCALE, anchor)?;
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
    indexed: &Indexed,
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
    let entries: BTreeMap<_, _> = (indexed.pixels.iter().enumerate())
        .filter_map(|(i, &entry)| Some((image.ink(i % indexed.width, i / indexed.width)?, entry)))
        .collect();
    let mut sheet = Indexed {
        width: size.0,
        height: size.1,
        pixels: vec![0; size.0 * size.1],
        palette: indexed.palette.clone(),
    };
    for ((x, y), ink) in pixels {
        sheet.pixels[(y - top) as usize * size.0 + (x - left) as usize] = entries[&ink];
    }
    Ok(((-left, -top), SpriteFrame::cut(&sheet, 0, 0, size)))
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
