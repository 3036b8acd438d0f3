//! The panel's rows. Whatever has parameters lists them to a [`Tuner`], which reads or changes them.

use core::ops::RangeInclusive;

use agb::fixnum::Num;
use rasterline::{Angle, Register};

/// What one row of the panel says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Row {
    pub label: &'static str,
    pub value: Value,
}

/// The right-hand side of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    Word(&'static str),
    Number { raw: i32, fraction_bits: u8, unit: &'static str },
    Register(Register),
}

/// A press of Left or Right on a row.
#[derive(Clone, Copy)]
pub struct Nudge {
    pub row: usize,
    /// -1 or 1.
    pub direction: i32,
    /// A held button runs through numbers, but takes one step through words.
    pub repeated: bool,
}

/// Goes down a list of parameters once. Each method adds a row, and returns whether its value has
/// just changed. Labels have at most 11 characters, and units 5.
pub struct Tuner<'a> {
    listed: usize,
    nudge: Option<Nudge>,
    changed: bool,
    first_read: usize,
    read: &'a mut [Option<Row>],
}

impl<'a> Tuner<'a> {
    /// Copies rows into `read`, from row `first` on.
    pub fn reading(first: usize, read: &'a mut [Option<Row>]) -> Self {
        Self { listed: 0, nudge: None, changed: false, first_read: first, read }
    }

    /// Changes one row's value by a step.
    pub fn nudging(nudge: Nudge) -> Self {
        Self { nudge: Some(nudge), ..Self::reading(0, &mut []) }
    }

    /// How many rows have been listed.
    pub fn rows(&self) -> usize {
        self.listed
    }

    /// Whether any value has changed.
    pub fn changed(&self) -> bool {
        self.changed
    }

    /// A number that moves by `step` and stops at the ends of `range`.
    #[allow(dead_code, reason = "a build with fewer scenes may have no number")]
    pub fn number<T: Number>(
        &mut self,
        label: &'static str,
        value: &mut T,
        range: RangeInclusive<T>,
        step: T,
        unit: &'static str,
    ) -> bool {
        let before = value.to_raw();
        let raw = self.nudge_here().map_or(before, |nudge| {
            let moved = before.saturating_add(nudge.direction * step.to_raw());
            moved.clamp(range.start().to_raw(), range.end().to_raw())
        });
        *value = T::from_raw(raw);
        self.add(label, Value::Number { raw, fraction_bits: T::FRACTION_BITS, unit }, raw != before)
    }

    /// One of `options`, which lie from left to right.
    pub fn choice<T: Copy + PartialEq>(
        &mut self,
        label: &'static str,
        value: &mut T,
        options: &[(&'static str, T)],
    ) -> bool {
        let before = options.iter().position(|(_, option)| option == value).unwrap_or(0);
        let index = self.nudge_here().filter(|nudge| !nudge.repeated).map_or(before, |nudge| {
            before.saturating_add_signed(nudge.direction as isize).min(options.len() - 1)
        });
        if index != before {
            *value = options[index].1;
        }
        self.add(label, Value::Word(options[index].0), index != before)
    }

    /// On, and to the right off.
    pub fn switch(&mut self, label: &'static str, value: &mut bool) -> bool {
        self.choice(label, value, &[("on", true), ("off", false)])
    }

    /// An angle in whole degrees, which stays exact until it is changed.
    #[allow(dead_code, reason = "a build with fewer scenes may have no angle")]
    pub fn angle(
        &mut self,
        label: &'static str,
        angle: &mut Angle,
        range: RangeInclusive<i32>,
        step: i32,
    ) -> bool {
        let mut degrees = (*angle * 360).round();
        let changed = self.number(label, &mut degrees, range, step, "°");
        if changed {
            *angle = Angle::new(degrees) / 360;
        }
        changed
    }

    /// One of `registers`, by its place among them.
    pub fn register(
        &mut self,
        label: &'static str,
        place: &mut usize,
        registers: impl Iterator<Item = Register>,
    ) {
        let before = *place;
        let step = self.nudge_here().filter(|nudge| !nudge.repeated).map_or(0, |n| n.direction);
        let chosen =
            registers.enumerate().take(before.saturating_add_signed(step as isize) + 1).last();
        *place = chosen.map_or(before, |(index, _)| index);
        let value =
            chosen.map_or(Value::Word("nothing"), |(_, register)| Value::Register(register));
        self.add(label, value, *place != before);
    }

    fn nudge_here(&self) -> Option<Nudge> {
        self.nudge.filter(|nudge| nudge.row == self.listed)
    }

    fn add(&mut self, label: &'static str, value: Value, changed: bool) -> bool {
        if let Some(row) = self.read.get_mut(self.listed.wrapping_sub(self.first_read)) {
            *row = Some(Row { label, value });
        }
        self.listed += 1;
        self.changed |= changed;
        changed
    }
}

/// A type that [`Tuner::number`] can step.
pub trait Number: Copy {
    const FRACTION_BITS: u8 = 0;
    fn to_raw(self) -> i32;
    fn from_raw(raw: i32) -> Self;
}

macro_rules! whole_numbers {
    ($($type:ty)*) => {$(
        impl Number for $type {
            fn to_raw(self) -> i32 {
                self as i32
            }

            fn from_raw(raw: i32) -> Self {
                raw as Self
            }
        }
    )*};
}

whole_numbers!(u8 i16 u16 i32 u32 usize);

impl<const N: usize> Number for Num<i32, N> {
    const FRACTION_BITS: u8 = N as u8;

    fn to_raw(self) -> i32 {
        Num::to_raw(self)
    }

    fn from_raw(raw: i32) -> Self {
        Num::from_raw(raw)
    }
}

#[cfg(test)]
mod tests {
    use agb::{Gba, fixnum::num};

    use super::*;

    fn nudged(row: usize, direction: i32, repeated: bool) -> Tuner<'static> {
        Tuner::nudging(Nudge { row, direction, repeated })
    }

    #[test_case]
    fn a_number_stops_at_its_ends(_: &mut Gba) {
        let mut value = 1u8;
        assert!(nudged(0, -1, true).number("", &mut value, 0..=255, 4, ""));
        assert_eq!(value, 0);
        assert!(!nudged(0, -1, false).number("", &mut value, 0..=255, 4, ""));
        let mut height: Num<i32, 8> = num!(7.75);
        assert!(nudged(0, 1, false).number("", &mut height, num!(1.)..=num!(8.), num!(0.5), ""));
        assert_eq!(height, num!(8.));
    }

    #[test_case]
    fn only_the_nudged_row_changes(_: &mut Gba) {
        let (mut first, mut second) = (true, true);
        let mut tuner = nudged(1, 1, false);
        tuner.switch("", &mut first);
        tuner.switch("", &mut second);
        assert_eq!((first, second, tuner.rows()), (true, false, 2));
    }

    #[test_case]
    fn a_held_button_does_not_run_through_words(_: &mut Gba) {
        assert!(!nudged(0, 1, true).switch("", &mut true));
    }

    #[test_case]
    fn reading_starts_at_the_row_asked_for(_: &mut Gba) {
        let mut read = [None; 2];
        let mut tuner = Tuner::reading(1, &mut read);
        tuner.switch("fog", &mut true);
        tuner.switch("sky", &mut false);
        assert_eq!(read, [Some(Row { label: "sky", value: Value::Word("off") }), None]);
    }
}
