//! A comparison of a value in memory with a number, as in `expect memory lives u8 >= 3`.

use std::{cmp::Ordering, fmt, ops::RangeInclusive};

use super::words::quoted;
use crate::{console::Emulator, hardware::READABLE, program::Rom};

const USAGE: &str = "`memory` takes a symbol or an address, a width, a comparison and a number, as in \
    `memory lives u8 >= 3` or `memory 0x02000000 i16 == -1`";

/// Each way to write a comparison, and the orderings that pass it. Longer spellings come first.
const COMPARISONS: [(&str, &[Ordering]); 7] = {
    use Ordering::{Equal, Greater, Less};
    [
        ("==", &[Equal]),
        ("!=", &[Less, Greater]),
        ("<=", &[Less, Equal]),
        (">=", &[Greater, Equal]),
        ("<", &[Less]),
        (">", &[Greater]),
        ("=", &[Equal]),
    ]
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Comparison {
    /// The place as it was typed, for messages.
    place: String,
    /// `None` if the offset is the whole address.
    symbol: Option<String>,
    offset: u32,
    width: Width,
    operator: (&'static str, &'static [Ordering]),
    number: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Width {
    bytes: u32,
    is_signed: bool,
}

impl Width {
    fn parse(word: &str) -> Result<Self, String> {
        let widths = ["u8", "u16", "u32", "i8", "i16", "i32"];
        let place = widths.iter().position(|width| width.eq_ignore_ascii_case(word));
        let refusal =
            || format!("{} is no width; the widths are {}", quoted(word), widths.join(", "));
        place
            .map(|place| Self { bytes: 1 << (place % 3), is_signed: place >= 3 })
            .ok_or_else(refusal)
    }

    fn values(self) -> RangeInclusive<i64> {
        let count = 1 << (8 * self.bytes);
        if self.is_signed { -count / 2..=count / 2 - 1 } else { 0..=count - 1 }
    }
}

impl Comparison {
    /// Reads what follows the word `memory`.
    pub fn parse(text: &str) -> Result<Self, String> {
        let (left, rest) = text.split_at(text.find(['=', '!', '<', '>']).ok_or(USAGE)?);
        let operator =
            COMPARISONS.into_iter().find(|(sign, _)| rest.starts_with(sign)).ok_or(USAGE)?;
        let (place, width) = left.trim().rsplit_once(' ').ok_or(USAGE)?;
        let (width, typed) = (Width::parse(width)?, rest[operator.0.len()..].trim());
        let values = width.values();
        let number = number(typed).filter(|number| values.contains(number)).ok_or_else(|| {
            let (least, most) = values.into_inner();
            format!("{} is not a whole number from {least} to {most}", quoted(typed))
        })?;

        let address = |word: &str| {
            let address = self::number(word.trim()).and_then(|number| u32::try_from(number).ok());
            address.ok_or_else(|| format!("{} is not an address or an offset", quoted(word.trim())))
        };
        let (symbol, offset) = match place.split_once('+') {
            _ if place.starts_with(char::is_numeric) => (None, address(place)?),
            Some((symbol, offset)) => (Some(symbol.trim().to_owned()), address(offset)?),
            None => (Some(place.to_owned()), 0),
        };
        Ok(Self { place: place.to_owned(), symbol, offset, width, operator, number })
    }

    /// Where its value lies while `rom` runs.
    pub fn address(&self, rom: &Rom) -> Result<u32, String> {
        let base = self.symbol.as_ref().map(|name| rom.find_symbol(name)).transpose()?;
        let address = base.map_or(0, |symbol| symbol.address).saturating_add(self.offset);
        let end = address.saturating_add(self.width.bytes);
        if READABLE.iter().any(|memory| memory.contains(&address) && end <= memory.end) {
            Ok(address)
        } else {
            Err(format!("{address:#010x} is not in the console's memory"))
        }
    }

    /// Whether it holds now. If not, the error gives the value found.
    pub fn check(&self, gba: &Emulator) -> Result<(), String> {
        let bytes = gba.read(self.address(gba.rom())?, self.width.bytes as usize);
        let raw = bytes.iter().rev().fold(0, |value, &byte| value << 8 | i64::from(byte));
        let is_negative = raw > *self.width.values().end();
        let value = if is_negative { raw - (1 << (8 * self.width.bytes)) } else { raw };
        if self.operator.1.contains(&value.cmp(&self.number)) {
            Ok(())
        } else {
            Err(format!("{} is {value} ({raw:#x}), not {self}", quoted(&self.place)))
        }
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.operator.0, self.number)
    }
}

/// A whole number in decimal, or in hexadecimal after `0x`.
fn number(word: &str) -> Option<i64> {
    let word = word.to_lowercase().replace('_', "");
    match word.split_once("0x") {
        Some((sign @ ("" | "-"), digits)) => {
            i64::from_str_radix(&format!("{sign}{digits}"), 16).ok()
        }
        _ => word.parse().ok(),
    }
}
