//! The transitions whose opening is a circle, a rectangle or a polygon.

use core::ops::Range;

use super::{
    Transition, Veil,
    opening::{Bars, Opening},
};
use crate::{
    HEIGHT, Span, WIDTH,
    effects::{Polygon, Shape, Spotlight},
    fixnum::{Num, Vector2D, vec2},
    lines::{Cells, Ramp, quotient},
    maths::{cos, sin},
};

#[inline]
pub(super) fn iris(transition: &Transition, veil: &mut Veil) {
    let Vector2D { x, y } = transition.reach();
    let farthest = (x * x + y * y).cast_unsigned().isqrt().cast_signed() + 1;
    veil.outside(&Spotlight::new(transition.centre, transition.remaining(farthest)));
}

#[inline]
pub(super) fn diamond(transition: &Transition, veil: &mut Veil) {
    let (Vector2D { x, y }, reach) = (transition.centre, transition.reach());
    let r = transition.remaining(reach.x + reach.y);
    veil.outside(&Polygon::new([(x, y - r), (x + r, y), (x, y + r), (x - r, y)]));
}

pub(super) fn rectangle(transition: &Transition, veil: &mut Veil) {
    let shrunk = |centre: i32, size: i32| {
        let [before, after] = [centre, size - centre].map(|it| transition.remaining(it.max(0)));
        centre - before..centre + after
    };
    let Range { start, end } = shrunk(transition.centre.x, WIDTH);
    let lines = shrunk(transition.centre.y, HEIGHT);
    veil.cover(Opening::Bars(&Bars::rectangle(Span::new(start, end), lines)), None);
}

/// The half that the hand is in keeps a sector. Until the hand points down, the left half is whole.
#[inline]
pub(super) fn clock(transition: &Transition, veil: &mut Veil) {
    let (centre, reach, turned) = (transition.centre, transition.reach(), transition.progress);
    let length = 2 * (reach.x + reach.y);
    let hand = vec2((sin(turned) * length).round(), -(cos(turned) * length).round());
    let sector = Sector { centre, hand, quarter: (turned * 4).floor() };
    let left_half =
        Bars::rectangle(Span::new(0, centre.x), 0..if sector.quarter < 2 { HEIGHT } else { 0 });
    veil.cover(Opening::Shape(&sector), Some(Opening::Bars(&left_half)));
}

/// What is left between a clock's hand and the next half turn. The hand reaches off the screen.
struct Sector {
    centre: Vector2D<i32>,
    hand: Vector2D<i32>,
    /// The quarter turns that the hand has made.
    quarter: i32,
}

impl Shape for Sector {
    fn lines(&self) -> Range<i32> {
        let (middle, tip) = (self.centre.y, self.centre.y + self.hand.y);
        match self.quarter {
            0 => tip..HEIGHT,
            1 => middle..HEIGHT,
            2 => 0..tip,
            3 => 0..middle,
            _ => 0..0,
        }
    }

    fn trace(&self, mut cells: Cells<Span>) {
        let Self { centre, hand, quarter } = *self;
        cells.fill(if quarter < 2 { Span::new(centre.x, WIDTH) } else { Span::new(0, centre.x) });
        // On the lines that the hand crosses, the other edge is the screen's or the centre's.
        let other = [WIDTH, centre.x, 0, centre.x][quarter as usize & 3];
        let slope = quotient((hand.x * hand.y.signum()) << 16, hand.y.abs().max(1));
        let on_middle = (centre.x << 16) + slope / 2 + 0x7FFF;
        cells.part(centre.y + hand.y.min(0)..centre.y + hand.y.max(0)).between(
            Ramp::new(centre.y, Num::from_raw(on_middle), Num::from_raw(slope)),
            Ramp::new(0, other.into(), 0.into()),
        );
    }
}
