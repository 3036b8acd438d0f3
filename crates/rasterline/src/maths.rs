//! Angles, and sines from a table, for effects of your own.

use agb_fixnum::Num;

/// An angle in turns, as agb counts them: 1 is a full circle. Only the fraction matters, so an
/// angle may wrap.
pub type Angle = Num<i32, 16>;

const STEPS: usize = 1024;

/// The sine at each of 1,024 steps round a circle, and again at the first, with 14 bits of
/// fraction.
pub(crate) static SINE: [i16; STEPS + 1] = {
    let mut table = [0; STEPS + 1];
    let mut step = 0;
    while step <= STEPS {
        table[step] = round(exact_sine(step as f64 / STEPS as f64) * 16384.0) as i16;
        step += 1;
    }
    table
};

/// The sine of 0 to 1 `turns`, in floating point, for building tables at compile time.
const fn exact_sine(turns: f64) -> f64 {
    // sin(2πt) = sin(π − 2πt), whose series converges quickly, as the argument is within ±π.
    let x = (0.5 - turns) * core::f64::consts::TAU;
    let (mut sum, mut term, mut power) = (x, x, 1.0);
    while power < 25.0 {
        term *= -x * x / ((power + 1.0) * (power + 2.0));
        sum += term;
        power += 2.0;
    }
    sum
}

const fn round(value: f64) -> i32 {
    (value + if value < 0.0 { -0.5 } else { 0.5 }) as i32
}

/// The sine of an angle, to within 0.0001. It is `const`, so it can build a table at compile time.
///
/// ```
/// use rasterline::{fixnum::num, maths::sin};
///
/// assert_eq!(sin(num!(0.25)), num!(1));
/// assert_eq!(sin(num!(-0.25)), num!(-1));
/// ```
#[inline]
pub const fn sin(angle: Angle) -> Num<i32, 14> {
    let angle = angle.to_raw() as u16 as usize;
    let (step, between) = (angle >> 6, angle as i32 & 63);
    let (before, after) = (SINE[step] as i32, SINE[step + 1] as i32);
    Num::from_raw(before + (((after - before) * between + 32) >> 6))
}

/// The cosine of an angle, as [`sin`] gives the sine.
///
/// ```
/// use rasterline::{fixnum::num, maths::cos};
///
/// assert_eq!(cos(num!(0.5)), num!(-1));
/// ```
#[inline]
pub const fn cos(angle: Angle) -> Num<i32, 14> {
    sin(Num::from_raw(angle.to_raw().wrapping_add(0x4000)))
}

/// The angle to add on each line or frame so that a full turn takes `period` of them (at least 1).
///
/// ```
/// use rasterline::{fixnum::num, maths::step_of};
///
/// assert_eq!(step_of(8), num!(0.125));
/// ```
#[inline]
pub const fn step_of(period: i32) -> Angle {
    let period = if period < 1 { 1 } else { period as u32 };
    Num::from_raw(((0x1_0000 + period / 2) / period) as i32)
}

/// `angle + step × times`, kept within one turn so that it can run for ever.
///
/// ```
/// use rasterline::{fixnum::num, maths::turned};
///
/// assert_eq!(turned(num!(0.5), num!(0.25), 3), num!(0.25));
/// ```
#[inline]
pub const fn turned(angle: Angle, step: Angle, times: i32) -> Angle {
    Num::from_raw(angle.to_raw().wrapping_add(step.to_raw().wrapping_mul(times)) & 0xFFFF)
}
