//! Sprite sheets.

mod frame;
mod palette256;
mod prescaled;
mod tag;

use std::collections::BTreeSet;
use std::path::PathBuf;

pub use frame::SpriteFrame;
use frame::{OnePalette, SIZES, SPRITE};
pub use palette256::SpritePalette;
pub use prescaled::Prescaled;
pub use tag::{Tag, TagClip};

use crate::image::{FileTag, Ink};
use crate::module::{Asset, Declare, array};
use crate::palette::{self, BANK};
use crate::{Image, Module, Result};

/// The frames of a sprite sheet.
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
    pub(crate) path: PathBuf,
    tags: Vec<FileTag>,
    frames: Vec<SpriteFrame>,
}

/// The part of a sheet that becomes one sprite.
struct Cutout<'a> {
    /// The sheet, or the frame of its file that has this sprite.
    image: &'a Image,
    corner: (usize, usize),
    size: (usize, usize),
    inks: BTreeSet<Ink>,
}

impl Sprites {
    /// Cuts a sheet into 16-colour frames of a hardware size, across and then down.
    ///
    /// Each frame may have 15 colours. The frames share one palette if that holds them all. If not,
    /// an indexed file in which each frame keeps to one bank gives each frame that bank, and any
    /// other file gets as few palettes as can be found.
    ///
    /// An Aseprite file gives each of its frames in turn, and its tags.
    pub fn new(sheet: &Image, width: usize, height: usize) -> Result<Self> {
        let sheet = &*sheet.in_16_colours();
        Self::cut(sheet, (width, height), |cutouts| {
            let needs: Vec<_> =
                cutouts.iter().map(|cutout| palette::colours(&cutout.inks)).collect();
            if let Some(n) = needs.iter().position(|need| need.len() >= BANK) {
                let cause = frame::too_many_colours(cutouts[n].image, needs[n].len());
                let cause = format!("frame {n} {cause}; `Sprites::new256` allows 255");
                return Err(sheet.error_at(cutouts[n].corner.0, cutouts[n].corner.1, cause));
            }
            if needs.iter().flatten().collect::<BTreeSet<_>>().len() < BANK {
                let OnePalette { colours, entries } = OnePalette::of(&sheet.filmstrip())?;
                return Ok(cutouts
                    .iter()
                    .map(|c| c.frame(4, &colours, |ink| entries[&ink]))
                    .collect());
            }
            // A blank frame borrows the bank of one that is not, so that it needs none of its own.
            let drawn = cutouts.iter().find(|c| !c.inks.is_empty()).expect("the sheet has colours");
            let as_saved: Option<_> = (cutouts.iter())
                .map(|c| c.in_saved_bank(if c.inks.is_empty() { drawn } else { c }))
                .collect();
            Ok(as_saved.unwrap_or_else(|| {
                let (palettes, homes) = palette::share(&needs);
                cutouts.iter().zip(homes).map(|(c, home)| c.in_colours(&palettes[home])).collect()
            }))
        })
    }

    /// As [`new`](Self::new), in 256 colours from a `palette` that was made from this sheet and any
    /// that are shown with it. Each frame takes twice the video memory.
    pub fn new256(
        sheet: &Image,
        width: usize,
        height: usize,
        palette: &SpritePalette,
    ) -> Result<Self> {
        let SpritePalette { entry_of, .. } = palette;
        sheet.warn_of_opaque_banks();
        Self::cut(sheet, (width, height), |cutouts| {
            let frame = |cutout: &Cutout| {
                if cutout.inks.iter().any(|ink| !entry_of.contains_key(&ink.colour)) {
                    let cause = "the frame has colours that the palette lacks; list this sheet in \
                                 `SpritePalette::new`";
                    return Err(sheet.error_at(cutout.corner.0, cutout.corner.1, cause));
                }
                Ok(cutout.frame(8, palette.colours(), |ink| entry_of[&ink.colour]))
            };
            cutouts.iter().map(frame).collect()
        })
    }

    /// The frames in order.
    pub fn frames(&self) -> &[SpriteFrame] {
        &self.frames
    }

    /// How many different palettes the frames have. In 16 colours, each takes one of the hardware's
    /// 16 banks while a frame that uses it is loaded.
    pub fn palette_count(&self) -> usize {
        self.frames.iter().map(SpriteFrame::palette).collect::<BTreeSet<_>>().len()
    }

    /// Cuts up a sheet, and has `convert` make a frame of each part.
    fn cut(
        sheet: &Image,
        size @ (width, height): (usize, usize),
        convert: impl FnOnce(&[Cutout]) -> Result<Vec<SpriteFrame>>,
    ) -> Result<Self> {
        if !SIZES.contains(&size) {
            let sizes = SIZES.map(|(width, height)| format!("{width}x{height}")).join(", ");
            return Err(sheet.error(format!("{width}x{height} is no sprite size; use {sizes}")));
        }
        sheet.check_grid(width, height, "frames")?;
        let images =
            (0..sheet.frame_count()).map(|n| sheet.frame(n)).collect::<Result<Vec<_>>>()?;
        let across = sheet.width() / width;
        let each = across * (sheet.height() / height);
        let cutout = |n: usize| {
            let (image, x, y) = (&images[n / each], n % across * width, n % each / across * height);
            let inks = (0..width * height).filter_map(|i| image.ink(x + i % width, y + i / width));
            Cutout { image, corner: (x, y), size, inks: inks.collect() }
        };
        let mut frames = convert(&Vec::from_iter((0..each * images.len()).map(cutout)))?;
        for (n, frame) in frames.iter_mut().enumerate() {
            frame.milliseconds = sheet.film.milliseconds.get(n / each).copied();
        }
        let tags = (sheet.film.tags.iter().cloned())
            .map(|tag| FileTag { frames: tag.frames.start * each..tag.frames.end * each, ..tag });
        Ok(Self { path: sheet.path.clone(), tags: tags.collect(), frames })
    }
}

impl Cutout<'_> {
    fn frame(
        &self,
        bits_per_pixel: usize,
        palette: &[u16],
        entry: impl Fn(Ink) -> u8,
    ) -> SpriteFrame {
        let ink = |x, y| self.image.ink(self.corner.0 + x, self.corner.1 + y);
        SpriteFrame::new(self.size, bits_per_pixel, palette, |x, y| ink(x, y).map_or(0, &entry))
    }

    /// The frame with its file's indices, if those all lie among the opaque entries of the bank
    /// that `model` uses.
    fn in_saved_bank(&self, model: &Self) -> Option<SpriteFrame> {
        let index = |ink: &Ink| ink.index.map_or(0, usize::from);
        let start = model.inks.first().map_or(0, index) / BANK * BANK;
        let colours: [u16; BANK] = std::array::from_fn(|entry| {
            let saved = model.image.palette.get(&((start + entry) as u8));
            saved.filter(|_| entry > 0).copied().unwrap_or(0)
        });
        (self.inks.iter().all(|ink| (start + 1..start + BANK).contains(&index(ink))))
            .then(|| self.frame(4, &colours, |ink| (index(&ink) - start) as u8))
    }

    /// The frame in a palette that has these colours from entry 1 on.
    fn in_colours(&self, colours: &BTreeSet<u16>) -> SpriteFrame {
        let mut palette = Vec::from_iter([0].iter().chain(colours).copied());
        palette.resize(BANK, 0);
        self.frame(4, &palette, |ink| colours.range(..=ink.colour).count() as u8)
    }
}

impl Asset for Sprites {}

impl Declare for Sprites {
    fn declare(&self, module: &mut Module) -> (String, String) {
        array(SPRITE, self.frames.iter().map(|frame| frame.expression(module)))
    }
}
