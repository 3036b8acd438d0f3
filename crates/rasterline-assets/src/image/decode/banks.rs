//! Tells a picture that is laid out in banks of 16 colours from one that has 256 colours.
//!
//! No file format says which it is. The difference matters for the indices 16, 32 and so on: in
//! banks they are transparent, and otherwise they are colours like any other.

use super::{BANK, Decoded, Key, MAGENTA, Pixel, rgb15};

/// The side of the squares that each take their colours from one bank.
const TILE: usize = 8;

impl Decoded {
    /// Whether no tile mixes banks, and some bank after the first has an entry 0 that is plainly
    /// meant to be transparent.
    ///
    /// Such an entry is magenta. Or else the file's index 0 is transparent under `key`, and the
    /// entry has index 0's colour or shares a tile with all 15 other entries of its bank.
    pub(super) fn is_in_banks(&self, key: Key) -> bool {
        let mut is_plain = false;
        for frame in self.frames.iter().filter(|frame| frame.palette.len() > BANK) {
            let zero = Pixel { rgba: frame.palette[0], index: Some(0) };
            for tile in tiles(&frame.pixels, self.width) {
                let (mut bank, mut entries) = (None, 0_u16);
                for pixel in tile.filter(|pixel| !pixel.is_clear(key)) {
                    let Some(index) = pixel.index.map(usize::from) else { return false };
                    if index != 0 && *bank.get_or_insert(index / BANK) != index / BANK {
                        return false;
                    }
                    entries |= u16::from(index != 0) << (index % BANK);
                }
                if let (Some(bank), 1) = (bank, entries & 1) {
                    let colour = rgb15(frame.palette[bank * BANK]);
                    is_plain |= colour == MAGENTA
                        || zero.is_clear(key)
                            && (colour == rgb15(zero.rgba) || entries == u16::MAX);
                }
            }
        }
        is_plain
    }
}

/// The pixels of each tile. Those at the right and the bottom may be cut short.
fn tiles(pixels: &[Pixel], width: usize) -> impl Iterator<Item = impl Iterator<Item = &Pixel>> {
    pixels.chunks(TILE * width.max(1)).flat_map(move |band| {
        let tile = move |x| band.chunks(width).flat_map(move |row| row.iter().skip(x).take(TILE));
        (0..width).step_by(TILE).map(tile)
    })
}
