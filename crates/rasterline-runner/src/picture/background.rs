//! One line of a background, in any mode.

use super::{CLEAR, DIRECT, Latches, Pixel, Reads, Row, Video, in_palette};
use crate::hardware::{BG0CNT, BG0HOFS, BG2PA, DISPCNT, LayerKind, MOSAIC, layer_kind};

/// A tiled background cannot reach past the first 64 KiB of VRAM.
const TILED_END: usize = 0x1_0000;

/// BGxCNT, decoded.
struct Control {
    /// Offsets into VRAM.
    tiles: usize,
    map: usize,
    has_256_colours: bool,
    wraps: bool,
    size: usize,
}

/// The pixels of background `layer` on line `y`, if it is on.
pub fn draw(
    video: &Video,
    latches: &Latches,
    layer: usize,
    y: usize,
    reads: &mut Reads,
) -> Option<Row<Pixel>> {
    let kind = layer_kind(video.register(DISPCNT), layer)?;
    let bits = usize::from(video.register(BG0CNT + 2 * layer as u32));
    let control = Control {
        tiles: (bits >> 2 & 3) << 14,
        map: (bits >> 8 & 31) << 11,
        has_256_colours: bits & 0x80 != 0,
        wraps: bits & 0x2000 != 0,
        size: bits >> 14,
    };
    let mosaic = if bits & 0x40 == 0 { 0 } else { usize::from(video.register(MOSAIC)) };
    let (block_width, into_block) = ((mosaic & 15) + 1, y % ((mosaic >> 4 & 15) + 1));

    let mut row = if kind == LayerKind::Regular {
        regular(video, &control, layer, y - into_block, reads)
    } else {
        let term =
            |n: u32| i32::from(video.register(BG2PA + 16 * (layer as u32 - 2) + 2 * n) as i16);
        let ([pa, pb, pc, pd], [left, top]) = ([0, 1, 2, 3].map(term), latches.origins[layer - 2]);
        let (left, top) = (left - pb * into_block as i32, top - pd * into_block as i32);
        std::array::from_fn(|x| {
            let (u, v) = ((left + pa * x as i32) >> 8, (top + pc * x as i32) >> 8);
            // A negative coordinate becomes a huge one, which is out of bounds or wraps rightly.
            let place = (u as usize, v as usize);
            match kind {
                LayerKind::Affine => affine(video, &control, place, reads),
                _ => bitmap(video, place, reads),
            }
        })
    };
    if block_width > 1 {
        row.chunks_mut(block_width).for_each(|block| block.fill(block[0]));
    }
    Some(row)
}

fn regular(
    video: &Video,
    control: &Control,
    layer: usize,
    y: usize,
    reads: &mut Reads,
) -> Row<Pixel> {
    let scroll = |axis: u32| usize::from(video.register(BG0HOFS + 4 * layer as u32 + 2 * axis));
    let (blocks_across, blocks_down) = (1 + (control.size & 1), 1 + (control.size >> 1));
    let (left, v) = (scroll(0), (y + scroll(1)) % (256 * blocks_down));
    let mut entry = 0;
    std::array::from_fn(|x| {
        let u = (left + x) & (256 * blocks_across - 1);
        if x == 0 || u % 8 == 0 {
            let block = v / 256 * blocks_across + u / 256;
            let offset = control.map + 2 * (1024 * block + v % 256 / 8 * 32 + u % 256 / 8);
            entry = video.halfword(offset, reads);
        }
        let flip = |bit: u16| if entry & bit == 0 { 0 } else { 7 };
        let texel =
            64 * usize::from(entry & 0x3FF) + 8 * ((v % 8) ^ flip(0x800)) + ((u % 8) ^ flip(0x400));
        let offset = control.tiles + if control.has_256_colours { texel } else { texel / 2 };
        if offset >= TILED_END {
            CLEAR
        } else if control.has_256_colours {
            video.byte(offset, reads)
        } else {
            in_palette(entry >> 12, video.byte(offset, reads) >> (texel % 2 * 4) & 15)
        }
    })
}

fn affine(video: &Video, control: &Control, (u, v): (usize, usize), reads: &mut Reads) -> Pixel {
    let size = 128 << control.size;
    if !control.wraps && (u >= size || v >= size) {
        return CLEAR;
    }
    let (u, v) = (u & (size - 1), v & (size - 1));
    let tile = video.byte((control.map + v / 8 * (size / 8) + u / 8) % TILED_END, reads);
    video.byte(control.tiles + 64 * usize::from(tile) + v % 8 * 8 + u % 8, reads)
}

fn bitmap(video: &Video, (u, v): (usize, usize), reads: &mut Reads) -> Pixel {
    let display = video.register(DISPCNT);
    let page = if display & 0x10 == 0 { 0 } else { 0xA000 };
    match display & 7 {
        3 if u < 240 && v < 160 => DIRECT | video.halfword(2 * (240 * v + u), reads),
        4 if u < 240 && v < 160 => video.byte(page + 240 * v + u, reads),
        5 if u < 160 && v < 128 => DIRECT | video.halfword(page + 2 * (160 * v + u), reads),
        _ => CLEAR,
    }
}
