//! The transitions that cut the screen into bands of lines.

use super::{
    Transition, Veil,
    opening::{Bars, Choice, Opening},
};
use crate::{
    HEIGHT, Span, WIDTH,
    fixnum::Num,
    lines::{Cells, Ramp, quotient},
};

pub(super) fn blinds(transition: &Transition, veil: &mut Veil) {
    let Transition { band, stagger, .. } = *transition;
    let travel = band + stagger * quotient(HEIGHT - 1, band);
    let mut closed = travel - transition.remaining(travel);
    let mut is_open = [0; _];
    for lines in is_open.chunks_mut(band as usize) {
        for line in lines.iter_mut().skip(closed.max(0) as usize) {
            *line = 1;
        }
        closed -= stagger;
    }
    veil.outside(&Choice { runs: &[Span::EMPTY, Span::new(0, WIDTH)], choices: &is_open });
}

/// The window's edges are cheaper held for each slice than written on every line, from this height.
const TALL_SLICE: i32 = 16;

pub(super) fn slices(transition: &Transition, veil: &mut Veil) {
    let (band, gone, lines) = (transition.band, WIDTH - transition.remaining(WIDTH), veil.lines());
    let runs @ [between, columns] = [Span::new(gone, WIDTH), Span::new(0, WIDTH - gone)];
    let scrolls = veil.layers.iter().map(|layer| layer.scroll_x().summed());
    if band >= TALL_SLICE {
        let bars = Bars { columns, first: 0..band, pitch: 2 * band, between };
        for scroll in scrolls {
            scroll.write(veil.table, lines.clone(), |mut cells| {
                cells.fill(-gone);
                bars.each(|lines| cells.part(lines).fill(gone));
            });
        }
        return veil.cover(Opening::Bars(&bars), None);
    }

    // The ramp wraps once in two bands, so it is above 0 in the first and below 0 in the second.
    let step = quotient(i32::MAX, band).wrapping_add(1);
    let mut goes_left = [0; HEIGHT as usize];
    Cells::new(0, &mut goes_left).ramp(Ramp::<16>::new(0, 1.into(), Num::from_raw(step)));
    for scroll in scrolls {
        scroll.write(veil.table, lines.clone(), |mut cells| {
            cells.look_up(&[-gone as i16, gone as i16], &goes_left[lines.start as usize..]);
        });
    }
    veil.outside(&Choice { runs: &runs, choices: &goes_left });
}
