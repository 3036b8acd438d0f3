//! Tells a line-by-line effect on a sprite from a stray write that cuts it.
//!
//! An effect writes one attribute in the HBlank of several lines. A console shows all of those
//! writes one line lower than mGBA does, so the effect looks the same. We call such a series steady.

use crate::hardware::oam::{ENTRIES, moves_rows};

/// One frame's writes to OAM. Each is noted by the line being prepared when it landed.
#[derive(Clone)]
pub struct History {
    /// For each halfword, the lines for which it was written in HBlank.
    written: Vec<Vec<u8>>,
    /// For each entry, the lines for which a write changed its Y or its height.
    moved: Vec<Vec<u8>>,
}

impl History {
    pub fn new() -> Self {
        Self { written: vec![Vec::new(); 4 * ENTRIES], moved: vec![Vec::new(); ENTRIES] }
    }

    pub fn clear(&mut self) {
        self.written.iter_mut().chain(&mut self.moved).for_each(Vec::clear);
    }

    pub fn add(&mut self, halfword: usize, flipped: u16, line: u8, in_hblank: bool) {
        let note = |lines: &mut Vec<u8>| {
            if lines.last() != Some(&line) {
                lines.push(line);
            }
        };
        if in_hblank {
            note(&mut self.written[halfword]);
        }
        if moves_rows(halfword, flipped) {
            note(&mut self.moved[halfword / 4]);
        }
    }

    /// Whether a write in HBlank is one of a series on one sprite. A change of Y or height
    /// ends a series, since a multiplexer has then put another sprite in the entry. Writes on
    /// adjacent lines are a series whatever they change.
    pub fn is_steady(&self, halfword: usize, line: u8) -> bool {
        if self.written[halfword].iter().any(|other| other.abs_diff(line) == 1) {
            return true;
        }
        let is_matrix = halfword % 4 == 3;
        let moved = if is_matrix { &[][..] } else { &self.moved[halfword / 4] };
        if moved.contains(&line) {
            return false;
        }
        let same_sprite =
            |other: u8| !moved.iter().any(|at| (line.min(other)..=line.max(other)).contains(at));
        self.written[halfword].iter().any(|&other| other != line && same_sprite(other))
    }
}
