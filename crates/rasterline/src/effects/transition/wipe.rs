//! An edge that crosses the screen.

use super::{Transition, Veil, opening::Choice};
use crate::{
    HEIGHT, Span, WIDTH,
    fixnum::{Num, Vector2D, vec2},
    lines::{Cells, Ramp, Sine, quotient},
    maths::{cos, sin, step_of},
};

/// Half the edge's length. At any angle, its ends are beyond the reach of the deepest teeth.
const LENGTH: i32 = 256;
/// A place for the edge that is off the screen.
const FAR: i32 = 1000;

/// For each place of the edge, the pixels to its right, and those to its left.
static AHEAD: [[Span; WIDTH as usize + 1]; 2] = {
    let (mut spans, mut x) = ([[Span::EMPTY; _]; 2], 0);
    while x <= WIDTH {
        (spans[0][x as usize], spans[1][x as usize]) = (Span::new(x, WIDTH), Span::new(0, x));
        x += 1;
    }
    spans
};

pub(super) fn straight(transition: &Transition, veil: &mut Veil) {
    toothed(&Transition { band: HEIGHT, depth: 0, ..*transition }, veil);
}

#[inline]
pub(super) fn wavy(transition: &Transition, veil: &mut Veil) {
    let mut bends = [0; HEIGHT as usize];
    let wave = Sine::new(transition.depth.into(), 0.into(), step_of(transition.band));
    Cells::new(0, &mut bends).sine(wave);
    wipe(transition, veil, &|mut cells, x, slope| {
        let first = cells.lines().start;
        cells.ramp(Ramp::<16>::new(0, Num::from_raw(x), Num::from_raw(slope)));
        cells.add(&bends[first as usize..]);
    });
}

/// Each tooth is a piece of the edge with a steeper slope.
pub(super) fn toothed(transition: &Transition, veil: &mut Veil) {
    let Transition { band, depth, .. } = *transition;
    let rake = quotient(depth << 9, band) << 8;
    wipe(transition, veil, &|mut cells, x, slope| {
        let (mut top, mut x) = (0, x.wrapping_sub(depth << 16));
        while top < cells.lines().end {
            let tooth = Ramp::<16>::new(top, Num::from_raw(x), Num::from_raw(slope + rake));
            cells.part(top..top + band).ramp(tooth);
            (top, x) = (top + band, x.wrapping_add(slope.wrapping_mul(band)));
        }
    });
}

/// `draw` gets the lines that the edge crosses, and a straight edge's place on line 0 and its slope,
/// in 65,536ths, which may wrap.
fn wipe(transition: &Transition, veil: &mut Veil, draw: &dyn Fn(Cells<i32>, i32, i32)) {
    let facing = vec2(cos(transition.angle), sin(transition.angle));
    let facing = vec2((facing.x * LENGTH).round(), (facing.y * LENGTH).round());
    let (across, down) = (facing.x.abs(), facing.y.abs());
    let major = across.max(down);
    let reach = (WIDTH / 2 + transition.depth + 1) * across + HEIGHT / 2 * down;
    let reach = quotient(reach + major - 1, major);

    // The edge moves by whole pixels along the axis that it faces more, so no pixel comes back.
    let axis =
        if across == major { vec2(facing.x.signum(), 0) } else { vec2(0, facing.y.signum()) };
    let Vector2D { x, y } =
        vec2(WIDTH / 2, HEIGHT / 2) + axis * (reach - transition.remaining(2 * reach));
    let way = if facing.x < 0 { -1 } else { 1 };
    let slope = quotient((-way * facing.y) << 12, across.max(1)) << 4;

    // A line that the edge does not cross is all open or all covered.
    let above = way * facing.y.signum() * FAR;
    let mut edge = [0; _];
    let mut cells = Cells::new(0, &mut edge);
    cells.part(0..y - across).fill(above);
    cells.part(y + across..HEIGHT).fill(-above);
    let on_line_0 = ((x << 16) + slope / 2 + 0x7FFF).wrapping_sub(slope.wrapping_mul(y));
    draw(cells.part(y - across..y + across), on_line_0, slope);
    veil.outside(&Choice { runs: &AHEAD[usize::from(way < 0)], choices: &edge });
}
