//! Which late writes a player would see, and the faults that are not about lateness.

use rasterline_runner::{Audit, Frame, Hazard, Note, Options};
use serde_json::Value;

use crate::{asm::*, workspace::Workspace};

const BG0CNT: u32 = DISPCNT + 8;
const BG2CNT: u32 = DISPCNT + 0x0C;
const BG2PD: u32 = DISPCNT + 0x26;
const BG2X: u32 = DISPCNT + 0x28;
const BG2Y: u32 = DISPCNT + 0x2C;
const WIN0H: u32 = DISPCNT + 0x40;
const WIN0V: u32 = DISPCNT + 0x44;
const WININ: u32 = DISPCNT + 0x48;
const MOSAIC: u32 = DISPCNT + 0x4C;
const BLDCNT: u32 = DISPCNT + 0x50;
const BLDY: u32 = DISPCNT + 0x54;
const MAP: u32 = VRAM + 0x4000;
const SPRITE_TILES: u32 = VRAM + 0x1_0000;

/// A halfword to store: its line, cycle, address and value.
type Store = (u32, u32, u32, u32);

/// Sets up the stripes and these halfwords, and makes the stores in frame 1.
fn program(display: u32, setup: &[(u32, u32)], stores: &[Store]) -> Asm {
    let mut asm = Asm::at(IWRAM);
    asm.stripes();
    setup
        .iter()
        .fold(&mut asm, |asm, &(address, value)| asm.poke16(address, value))
        .display(display);
    stores
        .iter()
        .fold(&mut asm, |asm, &(line, cycle, address, value)| {
            asm.store_at(line, cycle, address, value)
        })
        .stop();
    asm
}

fn faults(frame: &Frame) -> Vec<Hazard> {
    let shown = frame.late_writes.iter().filter(|write| !write.is_harmless());
    shown.filter_map(|write| write.hazard()).collect()
}

/// Whether a store in the middle of line 50 is a fault.
fn shows(display: u32, setup: &[(u32, u32)], address: u32, value: u32) -> bool {
    !faults(&program(display, setup, &[(50, 300, address, value)]).frame(1)).is_empty()
}

/// One solid sprite of colour 1, on lines 48 to 55. The other entries are in the top left corner.
fn sprite() -> Vec<(u32, u32)> {
    let tile = (0..16).map(|halfword| (SPRITE_TILES + 32 + 2 * halfword, 0x1111));
    tile.chain([(OAM, 48), (OAM + 4, 1), (PALETTE + 0x202, 31)]).collect()
}

#[test]
fn a_colour_matters_only_if_a_pixel_of_the_line_has_it() {
    let colours = [0, 1, 2, 200, 257, 258, 273];
    let verdicts = colours.map(|index| shows(BG0 | 0x1000, &sprite(), PALETTE + 2 * index, 0x7C00));
    assert_eq!(verdicts, [true, true, false, false, true, false, false]);
    let below_the_sprite = program(BG0 | 0x1000, &sprite(), &[(56, 300, PALETTE + 0x202, 1)]);
    assert_eq!(faults(&below_the_sprite.frame(1)), []);
}

#[test]
fn a_register_matters_only_if_its_layer_window_or_blend_is_on() {
    assert!(shows(BG0, &[], BG0HOFS, 1) && !shows(BG0, &[], BG0HOFS + 4, 1));
    let window = [(WIN0H, 100), (WIN0V, 160), (WININ, 1)];
    assert!(shows(BG0 | 0x2000, &window, WIN0H, 200) && !shows(BG0, &window, WIN0H, 200));
    assert!(shows(BG0, &[(BLDCNT, 0xC1)], BLDY, 8) && !shows(BG0, &[], BLDY, 8));
    assert!(!shows(BG0, &[], BG2X, 0x100));
}

#[test]
fn a_harmless_write_is_counted_and_has_no_say_in_the_verdict_or_the_margin() {
    let asm = program(BG0, &[], &[(50, 300, PALETTE + 400, 1), (60, 1200, BG0HOFS, 1)]);
    let frame = asm.frame(1);
    let [write] = frame.late_writes[..] else { panic!("{:?}", frame.late_writes) };
    assert!(write.is_harmless() && frame.writes.contains(&write));
    assert_eq!((write.cycles_late(), frame.margin), (Some(301), Some(31)));

    let folder = Workspace::with_rom(&asm.elf());
    folder.write("a.script", "wait 5");
    folder.run("test game.gba --scripts a.script", 0, &[]);
    folder.run("audit game.gba --frames 5", 0, &["harmless writes:  1"]);
    let json: Value =
        serde_json::from_str(&folder.run("audit game.gba --frames 5 --json", 0, &[])).unwrap();
    assert!(json["late_writes"]["count"] == 0 && json["harmless_writes"]["count"] == 1);
}

#[test]
fn a_line_is_judged_as_it_was_and_not_as_the_frame_left_it() {
    let (late, hides, reveals) =
        ((50, 300, PALETTE + 2, 1), (90, 1100, DISPCNT, 0), (90, 1100, DISPCNT, BG0));
    assert_eq!(faults(&program(BG0, &[], &[late, hides]).frame(1)), [Hazard::Tears]);
    assert_eq!(faults(&program(0, &[], &[late, reveals]).frame(1)), []);
}

#[test]
fn a_frame_of_one_colour_passes_unless_a_console_streaks_it_frame_after_frame() {
    let streaks = |count| {
        let mut asm = Asm::at(IWRAM);
        asm.display(0);
        for _ in 0..count {
            asm.store_at(50, 100, PALETTE, 31).nops(99).poke16(PALETTE, 0).sleep_until(161);
        }
        let frames = frames(&mut asm.stop().boot(Options::new()), 4);
        Vec::from_iter(frames.iter().map(|frame| faults(frame).len()))
    };
    assert_eq!((streaks(1), streaks(3)), (vec![0; 4], vec![0, 0, 2, 2]));
    assert!(shows(0, &[], PALETTE, 31), "two colours are not one");
}

#[test]
fn tiles_and_maps_must_not_change_under_the_line_being_drawn() {
    // Line 50 is row 2 of the tiles in row 6 of the map.
    assert!(shows(BG0, &[], VRAM + 2 * 4, 0) && shows(BG0, &[], MAP + 2 * (6 * 32 + 9), 1));
    for address in [VRAM + 3 * 4, VRAM + 32, MAP + 2 * 7 * 32, MAP + 2 * (6 * 32 + 31)] {
        assert!(!shows(BG0, &[], address, 1), "{address:#x}");
    }
    let frame = |cycle| program(BG0, &[], &[(50, cycle, VRAM + 8, 0)]).frame(1);
    assert_eq!(frame(1100).late_writes, []);
    assert!(frame(300).late_writes[0].to_string().contains("VRAM[0x8] = 0x0000, 30"));
    assert!(
        shows(0x403, &[], VRAM + 2 * 240 * 50, 31) && !shows(0x403, &[], VRAM + 2 * 240 * 51, 31)
    );
}

#[test]
fn a_sprites_tiles_are_read_a_line_early() {
    // Line 50 is the sprite's row 2.
    let is_fault = |line, cycle| {
        let store = (line, cycle, SPRITE_TILES + 32 + 2 * 4, 0);
        !faults(&program(BG0 | 0x1000, &sprite(), &[store]).frame(1)).is_empty()
    };
    let verdicts = [(48, 1100), (49, 500), (49, 1100), (50, 500), (50, 1100)]
        .map(|(line, cycle)| is_fault(line, cycle));
    assert_eq!(verdicts, [false, true, true, true, false]);
}

#[test]
fn a_sprite_that_is_cut_matters_only_if_it_has_pixels() {
    assert!(shows(BG0 | 0x1000, &sprite(), OAM + 2, 40));
    assert!(!shows(BG0 | 0x1000, &[(OAM, 48)], OAM + 2, 40));
}

#[test]
fn a_layer_that_is_on_too_late_for_line_0_matters_only_if_it_has_pixels_there() {
    let top = |setup: &[_]| faults(&program(0, setup, &[(227, 500, DISPCNT, BG0)]).frame(1));
    assert_eq!(top(&[]), [Hazard::SpoilsTop]);
    assert_eq!(top(&[(VRAM, 0), (VRAM + 4, 0)]), []);
}

#[test]
fn video_capture_is_not_hblank_dma() {
    let verdict = |target, control: u32| {
        let mut asm = Asm::at(IWRAM);
        asm.stripes()
            .display(BG0)
            .sleep_until(170)
            .dma(3, IWRAM + 0xC0, target, control << 16 | 1)
            .stop();
        faults(&asm.frame(1)).first().copied()
    };
    assert_eq!(verdict(BG0HOFS, 0xB240), Some(Hazard::Captured));
    assert_eq!(verdict(PALETTE + 2, 0xB240), Some(Hazard::Captured));
    assert_eq!([verdict(BG0HOFS, 0xA240), verdict(BG0HOFS + 4, 0xB240)], [None; 2]);
}

/// The faults in frames 1 and 2, where BG0 shows only inside a window that starts with these rows.
fn window(rows: u32, stores: &[Store]) -> [Vec<Hazard>; 2] {
    let asm = program(BG0 | 0x2000, &[(WIN0H, 0x10E0), (WIN0V, rows), (WININ, 1)], stores);
    [1, 2].map(|number| faults(&asm.frame(number)))
}

#[test]
fn the_beam_must_meet_a_windows_edges() {
    let (missed, met) = ([vec![Hazard::MissesEdge], vec![]], [vec![], vec![]]);
    let moved = |from, to| window(from, &[(60, 1100, WIN0V, to)]);
    assert_eq!([moved(0x8C96, 0x1478), moved(0x8C96, 0x3C78)], [missed.clone(), missed.clone()]);
    assert_eq!([moved(0x8C96, 0x3D78), moved(0x1478, 0x1450)], [met.clone(), met.clone()]);
    // A bottom edge that is missed leaves the window open into the next frame.
    assert_eq!(moved(0x1478, 0x1428), [[Hazard::MissesEdge]; 2]);
    // There is no line 228, so that edge is never met.
    assert_eq!(window(0x14E4, &[])[1], [Hazard::MissesEdge]);
    assert_eq!(
        [window(0x14E3, &[]), window(0x00E4, &[]), window(0x7814, &[])].map(|[_, later]| later),
        [[]; 3]
    );
    // The line after a change to a window that wraps round begins as the line before ended.
    assert_eq!(window(160, &[(60, 1100, WIN0H, 0xE010)]), missed);
    assert_eq!(window(160, &[(60, 1100, WIN0H, 0x20F0)]), met);
}

#[test]
fn a_late_origin_moves_every_later_line() {
    // Of mode 4's bitmap, row 100 alone has a pixel on the left.
    let bitmap = [(VRAM + 240 * 100, 1)];
    assert!(shows(0x404, &bitmap, BG2Y, 50 << 8), "line 50 is the same, but line 100 is not");
    assert_eq!(faults(&program(0x404, &bitmap, &[(49, 1100, BG2Y, 50 << 8)]).frame(1)), []);
}

#[test]
fn effects_that_a_console_draws_a_little_differently_pass_with_a_note() {
    let notes = |display, setup: &[_], address, value| {
        let mut gba = program(display, setup, &[(50, 1100, address, value)]).boot(Options::new());
        let mut audit = Audit::new(gba.rom());
        frames(&mut gba, 3).iter().for_each(|frame| audit.add(frame));
        assert!(audit.passed() && audit.to_string().matches("note: ").count() == audit.notes.len());
        Vec::from_iter(audit.notes)
    };
    let mosaic = [(BG0CNT, 0x0840)];
    assert_eq!(notes(BG0, &mosaic, MOSAIC, 0x30), [Note::MosaicHeight]);
    assert_eq!([notes(BG0, &mosaic, MOSAIC, 0x03), notes(BG0, &[], MOSAIC, 0x30)], [[]; 2]);
    assert_eq!(notes(0, &[], DISPCNT, BG0), [Note::LayerSwitchedOn]);
    assert_eq!(notes(0x402, &[(BG2CNT, 0x0800)], BG2PD, 0x80), [Note::AffineStep]);
    assert_eq!([notes(BG0, &[], DISPCNT, 0), notes(BG0, &[], BG2PD, 0x80)], [[]; 2]);
}
