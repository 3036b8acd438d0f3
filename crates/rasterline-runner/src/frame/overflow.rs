use std::fmt;

/// A line with more sprites than the hardware can draw. On a console the last ones drop out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SpriteOverflow {
    /// The line.
    pub line: u8,
    /// The cycles that its sprites need, with 2 for each entry skipped on the way to the last.
    pub cycles: u32,
    /// The cycles that they have: 1,210, or 954 when DISPCNT keeps the HBlank free.
    pub budget: u32,
}

impl fmt::Display for SpriteOverflow {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "line {}: sprites need {} cycles of {}", self.line, self.cycles, self.budget)
    }
}
