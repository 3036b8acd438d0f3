//! Constant blocks of colours that come, go and move, beside other effects.

use core::ops::Range;

use fastrand::Rng;
use rasterline::prelude::*;

/// The entries that the blocks may take. The game gives each its own number as its colour.
pub const ENTRIES: Range<usize> = 16..48;
/// The game gives this entry the number of the step that is on the screen.
pub const STEP_ENTRY: usize = 255;

static COLOURS: [Colour; 200 * 32] = {
    let (mut colours, mut index) = ([Colour::BLACK; _], 0);
    while index < colours.len() {
        colours[index] = Colour::from_bits(0x1000 + index as u16);
        index += 1;
    }
    colours
};

pub struct Block {
    pub entries: Range<usize>,
    pub first_line: i32,
    pub colours: &'static [Colour],
}

/// What a step shows. Each lasts for six steps, so that both tables keep it.
pub struct Case {
    pub blocks: [Option<Block>; 2],
    pub backend: Backend,
    has_wave: bool,
    has_gradient: bool,
}

impl Case {
    pub fn of(step: u16) -> Self {
        let random = &mut Rng::with_seed(u64::from(step / 6));
        let (kind, backend) =
            (random.u8(..6), [Backend::Interrupt, Backend::Dma][usize::from(random.bool())]);
        let mut block = |entries: Range<usize>| {
            let rows = if random.bool() { 200 } else { usize::from(random.u8(1..160)) };
            let (first_line, skipped) =
                (random.i32(-40..60), usize::from(random.u8(..=200 - rows as u8)));
            let colours = &COLOURS[skipped * entries.len()..][..rows * entries.len()];
            Some(Block { entries, first_line, colours })
        };
        let blocks = match kind {
            0 | 1 => [block(16..48), None],
            2 => [block(20..44), None],
            3 => [block(18..20), None],
            4 => [block(16..22), block(42..48)],
            _ => [None, None],
        };
        Self {
            blocks,
            backend,
            has_wave: kind > 1 && random.bool(),
            has_gradient: kind > 1 && random.bool(),
        }
    }

    pub fn show(&self, frame: &mut impl AsMut<LineTable>) {
        if self.has_wave {
            Wave::new(4, 40).show(frame, Layer::new(1, (0, 0)).scroll_x());
        }
        for Block { entries, first_line, colours } in self.blocks.iter().flatten() {
            ColourBlock::new(entries.clone()).constant(frame, *first_line, colours);
        }
        if self.has_gradient {
            Gradient::new(&[(30, Colour::BLACK), (120, Colour::WHITE)])
                .show(frame, Target::backdrop());
        }
    }
}
