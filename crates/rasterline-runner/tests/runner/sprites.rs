//! The scan of OAM: each line's budget, and writes during the picture.

use std::ops::Range;

use rasterline_runner::{Audit, Emulator, Frame, Hazard, Options};

use crate::asm::*;

const SPRITES: u32 = 0x1000;
const HBLANK_FREE: u32 = 0x20;
/// The first two attributes, as a word. Add Y, and X shifted by 16.
const HIDDEN: u32 = 0x200;
const LARGE: u32 = 0xC000_0000;
const AFFINE: u32 = 0x100;
const DOUBLED: u32 = 0x300;

fn boot(asm: &Asm, sprites: &[u32]) -> Emulator {
    let mut gba = asm.boot(Options::new().writes(true));
    for entry in 0..128 {
        gba.write_u32(OAM + 8 * entry as u32, *sprites.get(entry).unwrap_or(&HIDDEN));
    }
    // Every sprite has pixels, and no two rows or columns of one are alike.
    gba.write(VRAM + 0x1_0000, &Vec::from_iter((0..0x8000).map(|at: u32| (at * at % 251) as u8)));
    gba.write(PALETTE + 0x200, &Vec::from_iter(1..=32));
    gba
}

fn overflows(frame: &Frame) -> Vec<(u8, u32)> {
    frame.sprite_overflows.iter().map(|line| (line.line, line.cycles)).collect()
}

fn still(display: u32, sprites: &[u32]) -> Vec<(u8, u32)> {
    let mut gba = boot(Asm::at(IWRAM).display(display).stop(), sprites);
    let (frame, mut audit) = (frames(&mut gba, 2).remove(1), Audit::new(gba.rom()));
    audit.add(&frame);
    assert_eq!(audit.passed(), frame.sprite_overflows.is_empty());
    overflows(&frame)
}

fn on(lines: Range<u8>, cycles: u32) -> Vec<(u8, u32)> {
    lines.map(|line| (line, cycles)).collect()
}

#[test]
fn sprites_have_1210_cycles_a_line() {
    let plain = LARGE + 10;
    assert_eq!(still(SPRITES, &[plain; 18]), []);
    assert_eq!(still(SPRITES, &[plain; 19]), on(10..74, 19 * 64));
    assert_eq!(still(SPRITES | HBLANK_FREE, &[plain; 15]), on(10..74, 15 * 64));
    assert_eq!(still(SPRITES, &[plain + AFFINE; 8]), []);
    assert_eq!(still(SPRITES, &[plain + AFFINE; 9]), on(10..74, 9 * 138));
    assert_eq!(still(SPRITES, &[LARGE + DOUBLED + 240; 5]), on(0..112, 5 * 266));
    assert_eq!(still(0, &[plain; 128]), []);
    assert_eq!(still(SPRITES | 0x80, &[plain; 128]), []);
}

#[test]
fn each_entry_skipped_before_the_last_sprite_costs_two() {
    for skipped in [HIDDEN, 100, LARGE + 10 + (240 << 16)] {
        let after = |count| still(SPRITES, &[vec![skipped; count], vec![LARGE + 10; 18]].concat());
        assert_eq!((after(29), after(30)), (vec![], on(10..74, 1212)));
    }
}

#[test]
fn pixels_off_the_left_edge_cost_nothing() {
    let at = |x: i32, mode| LARGE + mode + 10 + ((x as u32 & 511) << 16);
    assert_eq!(still(SPRITES, &[at(-64, 0); 128]), []);
    assert_eq!(still(SPRITES, &[at(-33, 0); 37]), []);
    assert_eq!(still(SPRITES, &[at(-33, 0); 38]), on(10..74, 38 * 32));
    assert_eq!(still(SPRITES, &[at(-33, AFFINE); 17]), on(10..74, 17 * 72));
    assert_eq!(still(SPRITES, &[at(-100, DOUBLED); 19]), on(10..138, 19 * 66));
    assert_eq!(still(SPRITES, &[at(239, 0); 19]), on(10..74, 19 * 64));
}

/// A word for OAM: its line, cycle, offset and value. Lines are at least two apart.
type Store = (u32, u32, u32, u32);

fn with_stores(display: u32, sprites: &[u32], stores: &[Store]) -> Frame {
    let mut asm = Asm::at(IWRAM);
    asm.display(display);
    for &(line, cycle, offset, value) in stores {
        // STR r5, [r4].
        asm.set(4, OAM + offset).set(5, value).before_store_on(line, cycle).word(0xE584_5000);
    }
    frames(&mut boot(asm.stop(), sprites), 2).remove(1)
}

fn verdict(sprites: &[u32], stores: &[Store]) -> Option<Hazard> {
    let frame = with_stores(SPRITES, sprites, stores);
    let late = frame.writes.iter().filter(|write| write.hazard().is_some());
    assert!(late.eq(&frame.late_writes));
    frame.late_writes.first()?.hazard()
}

const CUTS: Option<Hazard> = Some(Hazard::CutsSprite);
const RACES: Option<Hazard> = Some(Hazard::RacesScan);

#[test]
fn an_entry_may_be_reused_between_its_old_and_new_sprites() {
    // The old one is on lines 40-47.
    for (line, cycle, new_top, expected) in [
        (47, 1100, 49, None),
        (48, 500, 50, None),
        (48, 30, 49, None),
        (20, 500, 100, None),
        // A console has prepared line 48 without it.
        (47, 1100, 48, CUTS),
        (48, 500, 49, CUTS),
        // mGBA loses line 47.
        (47, 500, 100, CUTS),
        (46, 1100, 100, CUTS),
        (48, 45, 49, RACES),
    ] {
        assert_eq!(verdict(&[40], &[(line, cycle, 0, new_top)]), expected, "{line}, {cycle}");
    }
    assert_eq!(with_stores(0, &[40], &[(44, 500, 0, 100)]).late_writes, []);
}

#[test]
fn line_0_is_prepared_during_line_227() {
    let moved = 5 << 16;
    assert_eq!(with_stores(SPRITES, &[0], &[(227, 39, 0, moved)]).margin, Some(0));
    assert_eq!(verdict(&[0], &[(227, 40, 0, moved)]), RACES);
    assert_eq!(verdict(&[0], &[(227, 500, 0, moved)]), CUTS);
    assert_eq!(verdict(&[0], &[(227, 1100, 0, moved)]), CUTS);
    assert_eq!(verdict(&[1], &[(227, 500, 0, moved + 1)]), None);
    // The scan reaches entry 127 on cycle 294.
    let last = |cycle| verdict(&[], &[(227, cycle, 8 * 127, 0)]);
    assert_eq!([200, 294, 400].map(last), [None, RACES, CUTS]);
}

#[test]
fn a_matrix_belongs_to_the_sprites_that_use_it() {
    let (user, store) = (AFFINE + 40 + (1 << 25), (44, 500, 32 + 4, 0x80 << 16));
    assert_eq!(verdict(&[user], &[store]), CUTS);
    assert_eq!(verdict(&[user - (1 << 25), user - AFFINE], &[store]), None);
}

#[test]
fn a_series_of_changes_to_one_sprite_is_steady_and_a_single_one_cuts_it() {
    let x = |line, cycle| (line, cycle, 0, LARGE + 40 + (line << 16));
    assert_eq!(verdict(&[LARGE + 40], &[x(50, 1100)]), CUTS);
    assert_eq!(verdict(&[LARGE + 40], &[x(50, 1100), x(70, 1100)]), None);
    assert_eq!(verdict(&[LARGE + 40], &[x(50, 600), x(70, 600)]), CUTS);
    // A multiplexer that sets the next sprite's tile too soon.
    let reuses = [(30, 1100, 4, 1), (32, 1100, 0, 40), (44, 1100, 4, 2), (50, 1100, 0, 60)];
    assert_eq!(verdict(&[0], &reuses), CUTS);
}

/// Sets one halfword of OAM in every HBlank, by DMA.
fn each_line(display: u32, sprites: &[u32], offset: u32, value: impl Fn(u32) -> u32) -> Audit {
    let mut asm = Asm::at(IWRAM);
    asm.display(display).dma(0, EWRAM, OAM + offset, 0xA240_0001).stop();
    let mut gba = boot(&asm, sprites);
    (0..160).for_each(|line| gba.write_u32(EWRAM + 2 * line, value(line)));
    let mut audit = Audit::new(gba.rom());
    frames(&mut gba, 2).iter().for_each(|frame| audit.add(frame));
    audit
}

#[test]
fn a_steady_effect_passes_with_a_note() {
    let wobble = |line| 0xC000 + line % 7;
    let stretch = |line| AFFINE + line / 2 + line % 2 * 2;
    for audit in [
        each_line(SPRITES, &[LARGE + 40], 2, wobble),
        each_line(SPRITES, &[LARGE + 40], 4, |line| line / 50),
        each_line(SPRITES, &[LARGE + AFFINE + 40], 6, wobble),
        each_line(SPRITES, &[LARGE + AFFINE], 0, stretch),
        each_line(SPRITES, &[LARGE + AFFINE], 0, |line| AFFINE + line / 8),
    ] {
        assert!(audit.passed(), "{audit}");
        assert_eq!(audit.to_string().matches("one line lower").count(), 1);
    }
    assert!(!each_line(SPRITES, &[], 2, wobble).sprites_lag_a_line);
}

#[test]
fn on_a_crowded_line_the_scan_runs_into_hblank() {
    let behind = |display, count: usize| {
        let sprites = [vec![LARGE + 40; count], vec![40]].concat();
        let audit = each_line(display, &sprites, 8 * count as u32 + 2, |line| line);
        (audit.late_writes.first.first().and_then(|late| late.1.hazard()), audit.sprites_lag_a_line)
    };
    assert_eq!(behind(SPRITES | HBLANK_FREE, 14), (None, true));
    assert_eq!(behind(SPRITES, 16), (RACES, false));
    // The write comes first, so a console shows it on the same line as mGBA.
    assert_eq!(behind(SPRITES, 18), (None, false));
}

#[test]
fn the_budget_is_that_of_oam_as_each_line_finds_it() {
    let crowd = [LARGE + 40; 18];
    let joins = with_stores(SPRITES, &crowd, &[(80, 500, 8 * 18, LARGE + 90)]);
    assert_eq!((overflows(&joins), joins.late_writes), (on(90..104, 19 * 64), vec![]));
    let leaves = with_stores(SPRITES, &[LARGE + 40; 19], &[(20, 500, 0, HIDDEN)]);
    assert_eq!(overflows(&leaves), []);
}
