//! Cuts an indexed picture into distinct tiles and a map.

mod animation;

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::path::PathBuf;

use animation::Animation;
pub(crate) use animation::Reel;

use crate::palette::{self, BANK, Indexed, Palette};
use crate::{Image, Module, Result};

/// A tile's side in pixels.
pub(crate) const TILE: usize = 8;
/// The 16-colour tiles that agb has room for. One in 256 colours takes the room of two.
pub(crate) const MAX_TILES: usize = 1022;
/// The tiles that an affine map's bytes can name, beside the blank one.
pub(crate) const MAX_AFFINE_TILES: usize = 255;

const HFLIP: usize = 1 << 10;
const VFLIP: usize = 1 << 11;
const BANK_SHIFT: usize = 12;

type Pixels = [u8; TILE * TILE];

/// The kinds of tiled background.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Plain16,
    Plain256,
    Affine,
}

/// Distinct background tiles and their colours. Tile 0 is always the blank one.
#[derive(Clone, Debug)]
pub struct Tiles {
    pub(crate) path: PathBuf,
    pub(crate) kind: Kind,
    bytes: Vec<u8>,
    palette: Palette,
    animations: Vec<Animation>,
}

impl Tiles {
    /// The tiles as video memory holds them: 32 bytes each in 16 colours, 64 in 256.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// How many tiles there are beside the blank one.
    pub fn count(&self) -> usize {
        self.bytes.len() / if self.kind == Kind::Plain16 { 32 } else { 64 } - 1
    }

    /// The palette entries that the tiles need, as (index, colour), in order.
    pub fn palette(&self) -> impl Iterator<Item = (u8, u16)> {
        self.palette.iter().map(|(&index, &colour)| (index, colour))
    }

    /// The tiles of an image, and its map entries row by row.
    pub(crate) fn cut(
        image: &Image,
        kind: Kind,
        colours: Range<usize>,
    ) -> Result<(Self, Vec<u16>)> {
        Self::cut_animated(image, kind, colours, &[])
    }

    /// The same for an image with animated tiles. The first place of each reel becomes a tile that
    /// shows all the reel's places in turn, and the other places get no map entry.
    pub(crate) fn cut_animated(
        image: &Image,
        kind: Kind,
        colours: Range<usize>,
        reels: &[Reel],
    ) -> Result<(Self, Vec<u16>)> {
        image.check_grid(TILE, TILE, "tiles")?;
        let indexed = if kind == Kind::Plain16 {
            let ties: Vec<_> = reels.iter().map(|reel| &reel.places[..]).collect();
            palette::in_banks(&image.in_16_colours(), colours, (TILE, TILE), &ties)?
        } else {
            image.warn_of_opaque_banks();
            palette::in_entries(image, colours)?
        };
        Self::cut_indexed(image, indexed, kind, reels)
    }

    /// The same for an image whose pixels have been given their palette entries.
    pub(crate) fn cut_indexed(
        image: &Image,
        indexed: Indexed,
        kind: Kind,
        reels: &[Reel],
    ) -> Result<(Self, Vec<u16>)> {
        let limit = match kind {
            Kind::Plain16 => MAX_TILES,
            Kind::Plain256 => MAX_TILES / 2,
            Kind::Affine => MAX_AFFINE_TILES,
        };
        let flips = if kind == Kind::Affine { &[0][..] } else { &[0, HFLIP, VFLIP, HFLIP | VFLIP] };
        let corners: Vec<_> = corners(0..indexed.width, 0..indexed.height).collect();
        let starts: HashMap<_, _> = reels.iter().map(|reel| (reel.places[0], reel)).collect();
        let later: HashSet<_> = reels.iter().flat_map(|reel| &reel.places[1..]).collect();

        let mut distinct = vec![Tile { frames: vec![[0; _]], milliseconds: &[] }];
        let mut numbers = HashMap::from([(distinct[0].clone(), 0)]);
        let mut map = Vec::new();
        let mut first_over = None;
        for place in (0..corners.len()).filter(|place| !later.contains(place)) {
            let reel = starts.get(&place);
            let (frames, banks): (_, Vec<_>) =
                (reel.map_or(&[place][..], |reel| &reel.places).iter())
                    .map(|&place| read(&indexed, corners[place].0, corners[place].1, kind))
                    .unzip();
            let tile = Tile::new(frames, reel.map_or(&[], |reel| &reel.milliseconds));
            let known = flips.iter().find_map(|&f| Some(numbers.get(&tile.flipped(f))? | f));
            let entry = known.unwrap_or_else(|| {
                numbers.insert(tile.clone(), distinct.len());
                distinct.push(tile);
                distinct.len() - 1
            });
            if distinct.len() - 1 > limit {
                first_over.get_or_insert(corners[place]);
            }
            // The frames share a bank, but a blank one reads as bank 0.
            let bank = banks.into_iter().max().unwrap_or(0);
            map.push((entry | bank << BANK_SHIFT) as u16);
        }
        if let Some((x, y)) = first_over {
            let count = distinct.len() - 1;
            let remedy = match kind {
                Kind::Plain16 => "",
                Kind::Plain256 => ", or convert it in 16 colours, which has room for twice as many",
                Kind::Affine => "; an affine background cannot mirror a tile",
            };
            let cause = format!(
                "out of tiles: {count} are distinct, and the limit is {limit}; repeat {} more on \
                 the grid of 8x8 px, or crop the picture{remedy}",
                count - limit
            );
            return Err(image.error_at(x, y, cause));
        }
        let bytes = stored(distinct.iter().map(|tile| &tile.frames[0]), kind);
        let animations = animation::gather(image, &distinct, kind);
        let (path, palette) = (image.path.clone(), indexed.palette);
        Ok((Self { path, kind, bytes, palette, animations }, map))
    }

    /// The arguments that the library's types take for these tiles and their palette.
    pub(crate) fn arguments(&self, module: &mut Module) -> String {
        let bits_per_pixel = if self.kind == Kind::Plain16 { 4 } else { 8 };
        format!(
            "::rasterline::art::Tiles::new(&{}, {bits_per_pixel}, &{}), ::rasterline::art::Palette::new(&{:?})",
            module.shared_bytes(&self.bytes),
            animation::expression(&self.animations, module),
            self.palette().collect::<Vec<_>>(),
        )
    }
}

/// The top left pixel of each tile in a rectangle, row by row.
pub(crate) fn corners(
    across: Range<usize>,
    down: Range<usize>,
) -> impl Iterator<Item = (usize, usize)> {
    down.step_by(TILE).flat_map(move |y| across.clone().step_by(TILE).map(move |x| (x, y)))
}

/// Two pixels to a byte, the left one low.
pub(crate) fn nibbles(pixels: &[u8]) -> Vec<u8> {
    pixels.chunks_exact(2).map(|pair| pair[0] | pair[1] << 4).collect()
}

/// The tile at (`x`, `y`), and its palette bank.
fn read(indexed: &Indexed, x: usize, y: usize, kind: Kind) -> (Pixels, usize) {
    let pixels: Pixels =
        std::array::from_fn(|i| indexed.pixels[(y + i / TILE) * indexed.width + x + i % TILE]);
    if kind != Kind::Plain16 {
        return (pixels, 0);
    }
    let bank = usize::from(pixels.into_iter().fold(0, u8::max)) / BANK;
    (pixels.map(|index| index % BANK as u8), bank)
}

/// Tiles as video memory holds them.
fn stored<'a>(tiles: impl Iterator<Item = &'a Pixels>, kind: Kind) -> Vec<u8> {
    let pixels: Vec<u8> = tiles.flatten().copied().collect();
    if kind == Kind::Plain16 { nibbles(&pixels) } else { pixels }
}

/// What one tile of video memory shows: a single frame, unless it is animated.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Tile<'a> {
    frames: Vec<Pixels>,
    /// Empty unless it is animated.
    milliseconds: &'a [u32],
}

impl<'a> Tile<'a> {
    fn new(frames: Vec<Pixels>, milliseconds: &'a [u32]) -> Self {
        // Much of an animated cell may never change.
        if frames.iter().all(|frame| *frame == frames[0]) {
            return Self { frames: vec![frames[0]], milliseconds: &[] };
        }
        Self { frames, milliseconds }
    }

    fn flipped(&self, flips: usize) -> Self {
        // An index's low three bits are x and its high three y, and 7 - n is n ^ 7.
        let mask =
            if flips & HFLIP == 0 { 0 } else { 0o07 } | if flips & VFLIP == 0 { 0 } else { 0o70 };
        let flip = |pixels: &Pixels| std::array::from_fn(|i| pixels[i ^ mask]);
        Self { frames: self.frames.iter().map(flip).collect(), ..*self }
    }
}
