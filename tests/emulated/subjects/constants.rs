//! Constant blocks of colours, on both back ends.

use rasterline::Backend;
use rasterline_emulated::{Console, roms};
use rasterline_runner::{Keys, Options};

use crate::scenarios::constants::{Block, Case, ENTRIES, STEP_ENTRY};

const COLOUR: u16 = 0x7FFF;

#[test]
fn constant_blocks_are_right_on_every_line_through_changes_and_lag() {
    let mut console = Console::boot(&roms::program("art"), Options::new().lines(true));
    console.hold(Keys::DOWN);
    console.wait(20);
    let (mut carried, mut lagged, mut last) = (0, 0, 0);
    for _ in 0..900 {
        let frame = console.frame();
        let step = frame.lines[0].palette[STEP_ENTRY];
        let case = Case::of(step);
        for (y, line) in (0..).zip(&frame.lines) {
            let mut expected = Vec::from_iter(ENTRIES.map(|entry| entry as u16));
            for Block { entries, first_line, colours } in case.blocks.iter().flatten() {
                let rows = Vec::from_iter(colours.chunks(entries.len()));
                if first_line + rows.len() as i32 > 0 {
                    let row = rows[(y - first_line).clamp(0, rows.len() as i32 - 1) as usize];
                    for (entry, colour) in entries.clone().zip(row) {
                        expected[entry - ENTRIES.start] = colour.bits();
                    }
                }
            }
            let shown = Vec::from_iter(line.palette[ENTRIES].iter().map(|colour| colour & COLOUR));
            assert_eq!(shown, expected, "step {step}, line {y}");
        }
        let is_wide = case.blocks[0].as_ref().is_some_and(|block| block.entries == ENTRIES);
        let is_by_dma = frame.dma_cycles > 20_000;
        assert!(!is_by_dma || case.backend == Backend::Dma, "step {step}");
        carried += u32::from(is_by_dma);
        lagged += u32::from(is_wide && step == last);
        last = step;
    }
    assert!(carried > 30 && lagged > 20, "{carried} frames by DMA, and {lagged} that lag");
}
