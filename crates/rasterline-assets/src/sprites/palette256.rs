//! The palette of 256-colour sprites.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::palette::{BANK, ENTRIES};
use crate::{Error, Image, Result};

/// The colours of all the 256-colour sprites that a game shows together: up to 255.
///
/// The hardware has one palette for all sprites. These colours take its last banks, as few as they
/// can, and leave the others to 16-colour sprites. agb loads one `SpritePalette` at a time, so make
/// it from every sheet that can be on the screen with another. In the game, load one of these
/// sprites before any in 16 colours, and keep it: agb gives those any free bank, even these.
///
/// ```
/// use rasterline_assets::{Image, Module, SpritePalette, Sprites};
///
/// let mut art = Module::new();
/// let (tree, wall) = (Image::open("gfx/tree.png")?, Image::open("gfx/wall.png")?);
/// let palette = SpritePalette::new(&[&tree, &wall])?;
/// art.add("TREES", &Sprites::new256(&tree, 32, 64, &palette)?);
/// art.add("BRICKS", &Sprites::new256(&wall, 32, 32, &palette)?);
/// assert_eq!(palette.entries().end, 256);
/// # Ok::<(), rasterline_assets::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct SpritePalette {
    /// Whole banks, which end at the end of the palette.
    colours: Vec<u16>,
    pub(super) entry_of: BTreeMap<u16, u8>,
}

impl SpritePalette {
    /// Gathers the colours that these sheets use, in all their frames.
    ///
    /// Each colour has one entry. They come sheet by sheet, and in an indexed file's own order.
    pub fn new(sheets: &[&Image]) -> Result<Self> {
        let (mut used, mut seen) = (Vec::new(), vec![false; 1 << 15]);
        for sheet in sheets {
            let mut inks = Vec::from_iter(sheet.filmstrip().distinct_inks());
            inks.sort_by_key(|ink| ink.index);
            let colours = inks.into_iter().map(|ink| ink.colour);
            used.extend(colours.filter(|&c| !std::mem::replace(&mut seen[usize::from(c)], true)));
        }
        if used.len() >= ENTRIES {
            let names: Vec<_> = sheets.iter().map(|sheet| sheet.path.to_string_lossy()).collect();
            let cause = format!(
                "has {} colours; the limit of 256-colour sprites is 255 beside transparency",
                used.len()
            );
            return Err(Error::new(names.join(" + "), cause));
        }
        let start = ENTRIES - used.len().max(1).next_multiple_of(BANK);
        let mut palette = Self { colours: vec![0; ENTRIES - start], entry_of: BTreeMap::new() };
        // Only entry 0 of the whole palette is transparent.
        for (entry, colour) in (start.max(1)..).zip(used) {
            palette.colours[entry - start] = colour;
            palette.entry_of.insert(colour, entry as u8);
        }
        Ok(palette)
    }

    /// The entries that it takes among the sprites' 256.
    pub fn entries(&self) -> Range<usize> {
        ENTRIES - self.colours.len()..ENTRIES
    }

    /// The colour of each of those entries.
    pub fn colours(&self) -> &[u16] {
        &self.colours
    }
}
