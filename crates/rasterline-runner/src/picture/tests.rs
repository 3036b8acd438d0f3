//! Draws random scenes, and compares them with mGBA's pictures.

use std::ffi::CStr;

use super::*;
use crate::{
    hardware::*,
    mgba::{Core, Event, Line, Listener, flag},
};

/// Draws each line as mGBA is about to.
struct Painter(Vec<Row<u16>>);

impl Listener for Painter {
    fn event(&mut self, _: &Event) {}
    fn log(&mut self, _: u32, _: i32, _: bool, _: &CStr) {}

    fn line(&mut self, line: &Line) {
        let video = Video {
            registers: *line.registers,
            palette: *line.palette,
            oam: *line.oam,
            vram: line.vram.into(),
        };
        let windows = [WindowLatch { is_open: true, begins_opposite: false }; 2];
        let latches = Latches { origins: line.origins, windows };
        self.0.push(draw(&video, &latches, line.number as usize, &mut Reads::new()));
    }
}

/// A console that shows a random scene, with no mosaic, for ever.
fn scene(seed: u32) -> Core {
    let mut state = seed;
    let mut random = || {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (state >> 16) as u16
    };
    let mut core = Core::new(&[], &[]);
    PALETTE.step_by(2).for_each(|address| core.write(address, random()));
    // Few bits are set, so that many pixels are transparent.
    VRAM.step_by(2).for_each(|address| core.write(address, random() & random() & random()));
    for entry in 0..128 {
        // Sixteen sprites stay within a line's cycles. Their tiles are even, and do not wrap.
        // mGBA fades translucent sprites by a rule of its own, so only some scenes have them.
        let first =
            if entry < 16 { random() & if seed % 4 == 3 { 0x67FF } else { 0x63FF } } else { 0x200 };
        let attributes =
            [first, random() & 0xFEFF, random() & 0xFE8E, (random() & 0x1FF).wrapping_sub(0x100)];
        (0..)
            .zip(attributes)
            .for_each(|(n, value)| core.write(OAM.start + 8 * entry + 2 * n, value));
    }
    for layer in 0..4 {
        core.write(BG0CNT + 2 * layer, random() & 0xEF83);
        (0..2).for_each(|axis| core.write(BG0HOFS + 4 * layer + 2 * axis, random()));
    }
    for matrix in [BG2PA, BG2PA + 16] {
        (0..4)
            .for_each(|term| core.write(matrix + 2 * term, (random() & 0x1FF).wrapping_sub(0x100)));
        (0..2).for_each(|axis| core.write(matrix + 8 + 4 * axis, random() & 0x7FFF));
    }
    for address in [WIN0H, WIN0H + 2, WININ, WINOUT, BLDCNT, BLDALPHA, BLDY] {
        core.write(address, random());
    }
    [WIN0V, WIN0V + 2].into_iter().for_each(|address| core.write(address, 160));
    core.write(DISPCNT, (seed % 6) as u16 | 0x1400 | random() & 0x6B50);
    // An ARM branch to itself.
    core.write(EWRAM.start, 0xFFFE);
    core.write(EWRAM.start + 2, 0xEAFF);
    core.start(EWRAM.start);
    core
}

#[test]
fn random_scenes_look_as_they_do_in_mgba() {
    for seed in 0..36 {
        let (mut core, mut painter) = (scene(seed), Painter(Vec::new()));
        for _ in 0..2 {
            painter.0.clear();
            core.run_frame(0, flag::DRAW, &mut painter);
        }
        // mGBA blends with eight bits a channel, and so rounds differently.
        let differs = |(ours, theirs): &(&u16, &u32)| {
            (0..3).any(|n| {
                (u32::from(**ours) >> (5 * n) & 31).abs_diff(**theirs >> (8 * n + 3) & 31) > 1
            })
        };
        let wrong = painter.0.as_flattened().iter().zip(core.pixels()).filter(differs).count();
        // The two also disagree in a few corners, such as sprites that overlap.
        assert!(wrong < 240, "{wrong} pixels differ in scene {seed}");
    }
}
