//! A true-colour picture, shown by giving each line a palette of its own.

mod quantise;

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::Path;

use quantise::{Levels, nearest, palette_of};

use crate::image::TrueColour;
use crate::module::{Asset, Declare};
use crate::palette::{BANK, ENTRIES, Indexed};
use crate::tiles::TILE;
use crate::{Error, Module, Picture, Result};

/// The most entries that can change in one HBlank.
const WIDEST: usize = 32;
/// The side of the largest plain map, in pixels.
const LARGEST: usize = 512;

/// How a [`Painting`] shows a colour that its line's palette lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dither {
    /// By the nearest colour. That keeps flat areas clean, and leaves bands in smooth ones.
    None,
    /// By a regular pattern of the colours near it.
    Ordered,
    /// By passing each pixel's error on to its neighbours. That is truest, and a little grainy.
    Diffused,
}

/// A picture of any number of colours, as 16-colour tiles and a palette for each of its rows.
///
/// In a [`Module`] it becomes a `rasterline::effects::Painting`.
///
/// ```
/// use rasterline_assets::{Dither, Module, Painting};
///
/// let wall = Painting::open("gfx/wall.png", 16..48, Dither::Diffused)?;
/// assert_eq!(wall.colours().len(), 96 * 32);
/// Module::new().add("WALL", &wall);
/// # Ok::<(), rasterline_assets::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Painting {
    picture: Picture,
    entries: Range<usize>,
    colours: Vec<u16>,
}

impl Painting {
    /// Converts a PNG, BMP or Aseprite file of up to 512 px a side, in whole tiles. A pixel is
    /// transparent when its alpha is below half.
    ///
    /// `entries` are the palette entries that change on each line: up to 32, from an even entry to
    /// an even end, and without the backdrop, which is entry 0. Each bank's first entry is
    /// transparent, so `16..48` gives 30 colours a line. Fewer leave time for other effects.
    pub fn open(path: impl AsRef<Path>, entries: Range<usize>, dither: Dither) -> Result<Self> {
        let path = path.as_ref();
        let is_even = (entries.start | entries.end).is_multiple_of(2);
        if !is_even
            || entries.start == 0
            || entries.end > ENTRIES
            || !(2..=WIDEST).contains(&entries.len())
        {
            let cause = format!(
                "a painting cannot have palette entries {entries:?}: it takes 2 to {WIDEST} of \
                 2..{ENTRIES}, from an even entry to an even end, such as 16..48"
            );
            return Err(Error::new(path, cause));
        }
        let source = TrueColour::open(path)?;
        let (width, height) = (source.image.width(), source.image.height());
        source.image.check_grid(TILE, TILE, "tiles")?;
        if width.max(height) > LARGEST {
            let cause =
                format!("is {width}x{height} px; a painting's limit is {LARGEST} px a side");
            return Err(Error::new(path, cause));
        }

        let mut painter = Painter::new(&entries, width, dither);
        let pixels: Vec<_> = source.pixels.iter().map(|pixel| pixel.map(Levels::of)).collect();
        for band in pixels.chunks(TILE * width) {
            let banks = painter.banks_of_tiles(band);
            band.chunks(width).for_each(|row| painter.paint(row, &banks));
        }
        let Painter { indices, colours, .. } = painter;
        let palette = mean_palette(&indices, &colours, &entries, width);
        let indexed = Indexed { width, height, pixels: indices, palette };
        Ok(Self { picture: Picture::of_banks(&source.image, indexed)?, entries, colours })
    }

    /// Its tiles and its map, for a [`Screen`](crate::Screen). Its palette has each entry's mean
    /// colour, which gives a rough likeness while effects are off.
    pub fn picture(&self) -> &Picture {
        &self.picture
    }

    /// The colours of its entries, for each row from the top down.
    pub fn colours(&self) -> &[u16] {
        &self.colours
    }
}

/// Turns rows of colours into rows of palette indices, from the top down.
struct Painter {
    entries: Range<usize>,
    /// The entries that can be seen, in each bank.
    banks: Vec<Range<usize>>,
    dither: Dither,
    /// The error that the row above passes to each column, with a spare column on either side.
    errors: Vec<Levels>,
    indices: Vec<u8>,
    colours: Vec<u16>,
}

impl Painter {
    fn new(entries: &Range<usize>, width: usize, dither: Dither) -> Self {
        let banks = (entries.start / BANK..entries.end.div_ceil(BANK))
            .map(|bank| entries.start.max(bank * BANK + 1)..entries.end.min((bank + 1) * BANK))
            .collect();
        let errors = vec![Levels::ZERO; width + 2];
        Self { entries: entries.clone(), banks, dither, errors, indices: vec![], colours: vec![] }
    }

    /// Gives each tile of a row of tiles one of the banks, so that tiles which look alike share one.
    fn banks_of_tiles(&self, band: &[Option<Levels>]) -> Vec<usize> {
        let width = band.len() / TILE;
        let mean_of = |left: usize| {
            Levels::mean(band.chunks(width).flat_map(|row| &row[left..][..TILE]).flatten().copied())
        };
        let means: Vec<_> = (0..width).step_by(TILE).map(mean_of).collect();
        // A bank with less than half the room of another would spoil the tiles that took it.
        let most = self.banks.iter().map(Range::len).max().unwrap_or(0);
        let roomy =
            Vec::from_iter((0..self.banks.len()).filter(|&n| 2 * self.banks[n].len() >= most));
        let kinds =
            quantise::clusters(&Vec::from_iter(means.iter().flatten().copied()), roomy.len());
        means.iter().map(|mean| roomy[mean.map_or(0, |mean| nearest(&kinds, mean))]).collect()
    }

    fn paint(&mut self, row: &[Option<Levels>], banks_of_tiles: &[usize]) {
        let y = self.indices.len() / row.len();
        let above = std::mem::replace(&mut self.errors, vec![Levels::ZERO; row.len() + 2]);
        let wanted: Vec<_> = (row.iter().zip(&above[1..]))
            .map(|(pixel, &error)| pixel.map(|pixel| (pixel + error).clamped()))
            .collect();
        let mut colours = vec![0; self.entries.len()];
        let mut palettes = Vec::new();
        for (bank, entries) in self.banks.iter().enumerate() {
            let tiles = wanted.chunks(TILE).zip(banks_of_tiles).filter(|tile| *tile.1 == bank);
            let pixels: Vec<_> = tiles.flat_map(|tile| tile.0).flatten().copied().collect();
            let palette = palette_of(&pixels, entries.len());
            for (entry, colour) in entries.clone().zip(&palette) {
                colours[entry - self.entries.start] = colour.bits();
            }
            palettes.push(palette);
        }
        self.colours.extend(colours);

        let mut passed = Levels::ZERO;
        for (x, wanted) in wanted.into_iter().enumerate() {
            let (bank, from_left) = (banks_of_tiles[x / TILE], std::mem::take(&mut passed));
            let Some(wanted) = wanted.map(|wanted| (wanted + from_left).clamped()) else {
                self.indices.push(0);
                continue;
            };
            let palette = &palettes[bank];
            let mut choice = nearest(palette, wanted);
            let error = wanted - palette[choice];
            match self.dither {
                Dither::None => {}
                Dither::Ordered => {
                    let (other, share) = quantise::partner(palette, choice, wanted);
                    choice = if threshold(x, y) < share { other } else { choice };
                }
                // These are Floyd and Steinberg's shares of 16. A quarter of the error is dropped,
                // so that a colour which the palette cannot reach leaves no smear.
                Dither::Diffused => {
                    let share = |sixteenths: f32| error * (0.75 * sixteenths / 16.0);
                    passed = share(7.0);
                    for (below, sixteenths) in self.errors[x..].iter_mut().zip([3.0, 5.0, 1.0]) {
                        *below = *below + share(sixteenths);
                    }
                }
            }
            self.indices.push((self.banks[bank].start + choice) as u8);
        }
    }
}

/// A pixel's threshold in Bayer's pattern of 4x4, between 0 and 1.
pub(crate) fn threshold(x: usize, y: usize) -> f32 {
    const RANKS: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];
    (f32::from(RANKS[y % 4][x % 4]) + 0.5) / 16.0
}

/// The mean colour of the pixels on each entry that is in use.
fn mean_palette(
    indices: &[u8],
    colours: &[u16],
    entries: &Range<usize>,
    width: usize,
) -> crate::palette::Palette {
    let mean_of = |index: u8| {
        let pixels = indices.iter().enumerate().filter(|pixel| *pixel.1 == index);
        let place =
            |pixel: usize| pixel / width * entries.len() + usize::from(index) - entries.start;
        let mean = Levels::mean(pixels.map(|pixel| Levels::from_bits(colours[place(pixel.0)])))?;
        Some((index, mean.bits()))
    };
    BTreeSet::from_iter(indices.iter().copied())
        .into_iter()
        .filter(|&index| index != 0)
        .filter_map(mean_of)
        .collect()
}

impl Asset for Painting {}

impl Declare for Painting {
    fn declare(&self, module: &mut Module) -> (String, String) {
        let kind = "::rasterline::effects::Painting";
        let (picture, colours) = (self.picture.declare(module).1, module.halfwords(&self.colours));
        let entries = &self.entries;
        (kind.into(), format!("{kind}::new({picture}, {entries:?}, &{kind}::array({colours}))"))
    }
}
