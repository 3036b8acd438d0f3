//! The transitions that distort the picture as it goes.

use super::{
    ONE, Transition, Veil,
    opening::{Bars, Opening},
};
use crate::{
    HEIGHT, Mosaic, Span, Target, WIDTH,
    fixnum::Num,
    lines::{Ramp, Sine, quotient},
    maths::step_of,
};

/// The wave travels two wavelengths while it swells.
#[inline]
pub(super) fn ripple(transition: &Transition, veil: &mut Veil) {
    let Transition { progress, depth, band, .. } = *transition;
    let wave = Sine::new((progress * depth).change_base(), progress * 2, step_of(band));
    let lines = veil.lines();
    for layer in veil.layers {
        layer.scroll_x().summed().write(veil.table, lines.clone(), |mut cells| cells.sine(wave));
    }
    veil.fade();
}

/// Of the sprites, only those with [`Look::mosaic`](crate::Look::mosaic) take part.
pub(super) fn pixelate(transition: &Transition, veil: &mut Veil) {
    let (lines, widest) = (veil.lines(), transition.depth.clamp(1, 16));
    let size = widest - transition.remaining(widest - 1);
    for layer in veil.layers {
        layer.mosaic().overriding().hold(veil.table, lines.clone(), true);
    }
    // A console and mGBA place the rows of blocks differently if their height changes during a frame.
    let blocks = Mosaic::backgrounds(size, size).with_sprites(size, size);
    Target::mosaic(Mosaic::NONE).hold(veil.table, 0..HEIGHT, blocks);
    veil.fade();
}

/// The picture is squeezed to two lines in the first half, and they shrink in the second. Each
/// starts fast and ends slowly, so that the line and the dot are both seen.
pub(super) fn switch_off(transition: &Transition, veil: &mut Veil) {
    let halves = 2 * transition.progress.to_raw();
    let eased = |length: i32, gone: i32| {
        let left = (ONE - gone.clamp(0, ONE) + 31) >> 5;
        (length * left * left + (1 << 22) - 1) >> 22
    };
    let (x, y) =
        (transition.centre.x.clamp(1, WIDTH - 1), transition.centre.y.clamp(1, HEIGHT - 1));
    let (top, bottom) = (y - 1 - eased(y - 1, halves), y + 1 + eased(HEIGHT - 1 - y, halves));
    let columns = Span::new(x - eased(x, halves - ONE), x + eased(WIDTH - x, halves - ONE));

    let rows_a_line = quotient(HEIGHT << 16, bottom - top);
    let first = Num::from_raw(rows_a_line / 2 - (top << 16));
    let offsets = Ramp::<16>::new(top, first, Num::from_raw(rows_a_line - ONE));
    let lines = top.max(veil.lines().start)..bottom.min(veil.lines().end);
    for layer in veil.layers {
        layer.scroll_y().summed().write(veil.table, lines.clone(), |mut cells| cells.ramp(offsets));
    }
    veil.cover(Opening::Bars(&Bars::rectangle(columns, top..bottom)), None);
}
