//! Puts a line's layers together: windows, priorities and blending.

use super::{CLEAR, DIRECT, Latches, Pixel, Reads, Row, Video, background, sprites};
use crate::hardware::{
    BG0CNT, BLDALPHA, BLDCNT, BLDY, DISPCNT, FORCED_BLANK, GREENSWP, WIN0H, WININ, WINOUT,
};

/// The bits of the window and blend registers that follow the four backgrounds'.
const SPRITES: u16 = 0x10;
const BACKDROP: u16 = 0x20;
/// A window's bit for blending is where a blend target's bit for the backdrop is.
const BLENDING: u16 = 0x20;
const WHITE: u16 = 0x7FFF;
const GREEN: u16 = 0x03E0;

/// The colours of line `y`. It adds the memory that they came from to `reads`.
pub fn draw(video: &Video, latches: &Latches, y: usize, reads: &mut Reads) -> Row<u16> {
    if video.register(DISPCNT) & FORCED_BLANK != 0 {
        return [WHITE; _];
    }
    let mut backgrounds = Vec::from_iter((0..4).filter_map(|layer| {
        let priority = video.register(BG0CNT + 2 * layer as u32) & 3;
        Some((priority, 1 << layer, background::draw(video, latches, layer, y, reads)?))
    }));
    backgrounds.sort_by_key(|&(priority, ..)| priority);
    let sprites = sprites::draw(video, y, reads);

    let mut row = std::array::from_fn(|x| {
        let sprite = sprites[x];
        let allowed = allowed_at(video, latches, x, sprite.is_in_window);
        // The front two pixels, each with its priority and its layer's bit.
        let mut opaque = backgrounds
            .iter()
            .map(|(priority, bit, row)| (*priority, *bit, row[x]))
            .filter(|&(_, bit, pixel)| pixel != CLEAR && allowed & bit != 0);
        let [mut front, mut back] = [(); 2].map(|()| opaque.next().unwrap_or((4, BACKDROP, 0)));
        if sprite.pixel != CLEAR && allowed & SPRITES != 0 {
            let dot = (sprite.priority, SPRITES, sprite.pixel);
            if sprite.priority <= front.0 {
                (front, back) = (dot, front);
            } else if sprite.priority <= back.0 {
                back = dot;
            }
        }

        let blend = video.register(BLDCNT);
        let can_mix = front.1 != BACKDROP && blend >> 8 & back.1 != 0;
        let effect = match front.1 {
            SPRITES if sprite.is_translucent && can_mix => 1,
            bit if allowed & BLENDING != 0 && blend & bit != 0 => blend >> 6 & 3,
            _ => 0,
        };
        let weight = |address, shift: u16| (video.register(address) >> shift & 31).min(16);
        let (top, fade) = (colour(video, front.2, reads), weight(BLDY, 0));
        match effect {
            1 if can_mix => {
                mix(top, weight(BLDALPHA, 0), colour(video, back.2, reads), weight(BLDALPHA, 8))
            }
            2 => mix(top, 16 - fade, WHITE, fade),
            3 => mix(top, 16 - fade, 0, 0),
            _ => top,
        }
    });
    if video.register(GREENSWP) & 1 != 0 {
        swap_greens(&mut row);
    }
    row
}

/// The bits of the layers, and of blending, that the windows allow at `x`.
fn allowed_at(video: &Video, latches: &Latches, x: usize, is_in_sprite_window: bool) -> u16 {
    let windows_on = video.register(DISPCNT) >> 13;
    if windows_on == 0 {
        return u16::MAX;
    }
    for (window, latch) in latches.windows.iter().enumerate() {
        let [left, right] =
            video.register(WIN0H + 2 * window as u32).to_be_bytes().map(usize::from);
        let begins_inside = (left > right) != latch.begins_opposite;
        let is_inside =
            if x < right { begins_inside || x >= left } else { left > right && x >= left };
        if windows_on >> window & 1 != 0 && latch.is_open && is_inside {
            return video.register(WININ) >> (8 * window);
        }
    }
    video.register(WINOUT) >> if windows_on & 4 != 0 && is_in_sprite_window { 8 } else { 0 }
}

fn colour(video: &Video, pixel: Pixel, reads: &mut Reads) -> u16 {
    if pixel & DIRECT == 0 { video.colour(pixel, reads) } else { pixel & !DIRECT }
}

/// Adds two colours, each with a weight in sixteenths.
fn mix(first: u16, first_weight: u16, second: u16, second_weight: u16) -> u16 {
    let channel = |shift: u16| {
        let sum = (first >> shift & 31) * first_weight + (second >> shift & 31) * second_weight;
        ((sum + 8) / 16).min(31) << shift
    };
    channel(0) | channel(5) | channel(10)
}

fn swap_greens(row: &mut Row<u16>) {
    for [left, right] in row.as_chunks_mut().0 {
        let difference = (*left ^ *right) & GREEN;
        (*left, *right) = (*left ^ difference, *right ^ difference);
    }
}
