//! The time that the hardware needs to draw each line's sprites.

use std::fmt;

use crate::{Screen, mgba::Line};

/// A line with more sprites than the hardware can draw. On a console the last ones drop out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SpriteOverflow {
    /// The line.
    pub line: u8,
    /// The cycles that its sprites need.
    pub cycles: u32,
    /// The cycles that they have: 1,210, or 954 when DISPCNT keeps the HBlank free.
    pub budget: u32,
}

impl fmt::Display for SpriteOverflow {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "line {}: sprites need {} cycles of {}", self.line, self.cycles, self.budget)
    }
}

/// Width and height, by shape and size. The fourth shape is prohibited.
const SIZES: [[(u32, u8); 4]; 3] = [
    [(8, 8), (16, 16), (32, 32), (64, 64)],
    [(16, 8), (32, 8), (32, 16), (64, 32)],
    [(8, 16), (8, 32), (16, 32), (32, 64)],
];

/// Each line's cost, worked out again only when the sprite attributes change.
#[derive(Default)]
pub struct SpriteBudget {
    oam: Vec<u16>,
    costs: Vec<u32>,
}

impl SpriteBudget {
    pub fn check(&mut self, line: &Line) -> Option<SpriteOverflow> {
        let display = |bit: u32| line.registers[0] >> bit & 1 != 0;
        let (hblank_free, forced_blank, sprites_on) = (display(5), display(7), display(12));
        if forced_blank || !sprites_on {
            return None;
        }
        if self.oam != line.oam {
            self.oam = line.oam.to_vec();
            self.costs = costs(line.oam);
        }
        let cycles = self.costs[line.number as usize];
        let budget = if hblank_free { 954 } else { 1210 };
        (cycles > budget).then_some(SpriteOverflow { line: line.number as u8, cycles, budget })
    }
}

fn costs(oam: &[u16]) -> Vec<u32> {
    let mut costs = vec![0; Screen::HEIGHT];
    for sprite in oam.chunks_exact(4) {
        let Some(sizes) = SIZES.get(usize::from(sprite[0] >> 14)) else { continue };
        let (width, height) = sizes[usize::from(sprite[1] >> 14)];
        let (cycles, height) = match sprite[0] >> 8 & 3 {
            0 => (width, height),
            1 => (10 + 2 * width, height),
            2 => continue, // Hidden.
            _ => (10 + 4 * width, 2 * height),
        };
        // Y has eight bits, so a sprite low enough comes in at the top.
        for line in (0..height).map(|row| (sprite[0] as u8).wrapping_add(row)) {
            if let Some(cost) = costs.get_mut(usize::from(line)) {
                *cost += cycles;
            }
        }
    }
    costs
}
