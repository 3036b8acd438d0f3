//! One line of the sprites, as if the hardware had time for them all.

use super::{CLEAR, Pixel, Reads, Row, Video, in_palette};
use crate::hardware::{
    DISPCNT, MOSAIC, SPRITES_ON, Screen, VRAM,
    oam::{self, ENTRIES},
    sprite_tiles,
};

/// Where sprite tile 0 lies in VRAM, and the bytes after which tile numbers wrap.
const TILES: usize = 0x1_0000;
const TILES_SIZE: usize = 0x8000;

/// What the sprites leave at one pixel.
#[derive(Clone, Copy, Default)]
pub struct Dot {
    pub pixel: Pixel,
    pub priority: u16,
    pub is_translucent: bool,
    /// Whether a sprite that shapes the object window covers it.
    pub is_in_window: bool,
}

pub fn draw(video: &Video, y: usize, reads: &mut Reads) -> Row<Dot> {
    let mut row = [Dot::default(); _];
    if video.register(DISPCNT) & SPRITES_ON != 0 {
        (0..ENTRIES).for_each(|entry| add(video, entry, y as u8, &mut row, reads));
    }
    row
}

fn add(video: &Video, entry: usize, y: u8, row: &mut Row<Dot>, reads: &mut Reads) {
    let Some((attributes, terms)) = oam::look(&video.oam, entry, y) else { return };
    let [first, second, third] = attributes;
    let Some((width, height)) = oam::size(first, second) else { return };
    let (width, height) = (i32::from(width), i32::from(height));
    let (is_affine, mode, priority) = (first & 0x100 != 0, first >> 10 & 3, third >> 10 & 3);
    let scale = if first & 0x200 == 0 { 1 } else { 2 };
    let left = i32::from(second & 511) - if second & 511 < 240 { 0 } else { 512 };
    let mosaic = if first & 0x1000 == 0 { 0 } else { i32::from(video.register(MOSAIC) >> 8) };
    let down = (i32::from(y.wrapping_sub(first as u8)) - i32::from(y) % ((mosaic >> 4) + 1)).max(0);

    for x in left.max(0)..(left + scale * width).min(Screen::WIDTH as i32) {
        let across = (x - left - x % ((mosaic & 15) + 1)).max(0);
        let (u, v) = if is_affine {
            let [pa, pb, pc, pd] = terms.map(|term| i32::from(term as i16));
            let (dx, dy) = (across - scale * width / 2, down - scale * height / 2);
            (((pa * dx + pb * dy) >> 8) + width / 2, ((pc * dx + pd * dy) >> 8) + height / 2)
        } else {
            let flip = |bit: u16, length: i32| if second & bit == 0 { 0 } else { length - 1 };
            (across ^ flip(0x1000, width), down ^ flip(0x2000, height))
        };
        if !(0..width).contains(&u) || !(0..height).contains(&v) {
            continue;
        }
        let pixel = texel(video, attributes, width as usize, (u as usize, v as usize), reads);
        let dot = &mut row[x as usize];
        if mode == 2 && pixel != CLEAR {
            dot.is_in_window = true;
        } else if dot.pixel == CLEAR || priority < dot.priority {
            // Even a transparent pixel gives its priority to the sprite that shows through it.
            dot.priority = priority;
            if pixel != CLEAR {
                (dot.pixel, dot.is_translucent) = (256 + pixel, mode == 1);
            }
        }
    }
}

/// The pixel at (`u`, `v`) of a sprite's own picture, as an index into the sprites' palette.
fn texel(
    video: &Video,
    [first, _, third]: [u16; 3],
    width: usize,
    (u, v): (usize, usize),
    reads: &mut Reads,
) -> Pixel {
    let display = video.register(DISPCNT);
    let tile_bytes = if first & 0x2000 == 0 { 32 } else { 64 };
    let row_bytes = if display & 0x40 == 0 { 1024 } else { width / 8 * tile_bytes };
    let tile = 32 * usize::from(third & 0x3FF) + v / 8 * row_bytes + u / 8 * tile_bytes;
    let offset = TILES + (tile + (v % 8 * 8 + u % 8) * tile_bytes / 64) % TILES_SIZE;
    if !sprite_tiles(display).contains(&(VRAM.start + offset as u32)) {
        CLEAR
    } else if tile_bytes == 64 {
        video.byte(offset, reads)
    } else {
        in_palette(third >> 12, video.byte(offset, reads) >> (u % 2 * 4) & 15)
    }
}
