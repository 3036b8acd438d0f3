//! When writes land, and which the audit calls late.

use rasterline_runner::{Frame, Hazard, Options, Writer};

use crate::asm::*;

/// The frame in which a halfword is stored to `address` on exactly this line and cycle.
fn store_at(address: u32, line: u32, cycle: u32, display: u32) -> Frame {
    store_value_at(address, 1, line, cycle, display)
}

fn store_value_at(address: u32, value: u32, line: u32, cycle: u32, display: u32) -> Frame {
    let mut asm = Asm::at(IWRAM);
    asm.stripes().display(display).store_at(line, cycle, address, value).stop();
    let mut frame = asm.frame(1);
    frame.writes.remove(0);
    frame
}

#[test]
fn the_window_is_cycles_1007_to_1231() {
    for address in [BG0HOFS, PALETTE + 2] {
        for (line, cycle, margin) in [
            (50, 0, -1),
            (50, 1006, -1007),
            (50, 1007, 224),
            (50, 1231, 0),
            (0, 0, -1),
            (227, 1231, 0),
            (200, 0, 28 * 1232 - 1),
            (159, 1006, -1007),
            (159, 1231, 68 * 1232),
        ] {
            let frame = store_at(address, line, cycle, BG0);
            let write = frame.writes[0];
            assert_eq!((write.line.into(), write.cycle.into()), (line, cycle));
            assert_eq!(write.margin(), Some(margin), "{write}");
            assert_eq!(frame.margin, Some(margin));
            assert_eq!(frame.late_writes.len(), usize::from(margin < 0));
            assert_eq!(frame.lines_written == [line as u8], line < 160 && cycle >= 1007);
        }
    }
}

#[test]
fn a_write_of_the_value_already_there_is_never_late_except_to_an_origin() {
    let late = |address, value| store_value_at(address, value, 50, 100, 0).late_writes.len();
    assert_eq!([BG0HOFS, PALETTE, DISPCNT, 0x0400_0054].map(|address| late(address, 0)), [0; 4]);
    assert_eq!([0x28, 0x2E, 0x38, 0x3E].map(|offset| late(DISPCNT + offset, 0)), [1; 4]);
    // Bits that the hardware lacks change nothing.
    assert_eq!([late(BG0HOFS, 0x200), late(PALETTE, 0x8000), late(BG0HOFS, 0x100)], [0, 0, 1]);
    assert_eq!(store_value_at(BG0HOFS, 0, 50, 100, 0).margin, None);
    assert_eq!(store_value_at(BG0HOFS, 0, 50, 1231, 0).margin, Some(0));
}

#[test]
fn a_layer_must_be_on_before_line_226_and_forced_blank_off_before_227() {
    for (before, after, line, cycle, late) in [
        (0, 0x100, 225, 1231, None),
        (0, 0x100, 226, 0, Some(1)),
        (0x100, 0x1100, 227, 1231, Some(2 * 1232)),
        (0x100, 0, 227, 100, None),
        (0x100, 0x2100, 227, 100, None),
        (0x180, 0x100, 226, 1231, None),
        (0x180, 0x100, 227, 0, Some(1)),
        (0x80, 0x100, 226, 9, Some(10)),
        (0x80, 0x180, 227, 9, None),
    ] {
        let frame = store_value_at(DISPCNT, after, line, cycle, before);
        let verdict = frame.late_writes.first().map(|write| (write.cycles_late(), write.hazard()));
        let expected = late.map(|_| (late, Some(Hazard::SpoilsTop)));
        assert_eq!(verdict, expected, "{before:#x} to {after:#x} on line {line}");
    }
    let mut asm = Asm::at(IWRAM);
    asm.sleep_until(226).poke16(DISPCNT, 0x180).poke16(DISPCNT, 0x100).stop();
    assert_eq!(asm.frame(1).late_writes[0].value, 0x100);
}

#[test]
fn forced_blank_excuses_any_write() {
    for address in [BG0HOFS, PALETTE, OAM, DISPCNT] {
        let frame = store_at(address, 50, 100, 0x80);
        assert_eq!((frame.writes.len(), frame.late_writes.len(), frame.margin), (1, 0, None));
    }
}

#[test]
fn dispstat_is_no_picture_write_and_mirrors_are() {
    assert_eq!(store_at(DISPSTAT, 50, 100, 0).writes, []);
    assert_eq!(store_at(PALETTE + 0x606, 50, 100, 0).late_writes[0].target(), "OBJ_PALETTE[3]");
}

#[test]
fn a_write_across_the_end_of_a_frame_belongs_to_the_next() {
    let mut asm = Asm::at(IWRAM);
    asm.display(0).set(4, BG0HOFS).before_store_on(159, 1231).word(0xE884_000F).stop();
    let places = |frame: Frame| Vec::from_iter(frame.writes.iter().map(|w| (w.line, w.cycle)));
    assert_eq!(places(asm.frame(1))[1..], [(159, 1231); 2]);
    assert_eq!(places(asm.frame(2)), [(160, 0), (160, 0), (160, 1), (160, 1), (160, 2), (160, 2)]);
}

#[test]
fn each_store_of_an_stm_has_its_own_cycle() {
    // STMIA, STMIB, STMDA and STMDB of r5 and r6, each aimed at the same two words.
    let modes = [(0xE884_0060, 0), (0xE984_0060, -4), (0xE804_0060, 4), (0xE904_0060, 8)];
    for (instruction, offset) in modes {
        for (address, cycles) in [(BG0HOFS, [8, 8, 9, 9]), (PALETTE, [8, 9, 10, 11])] {
            let mut asm = Asm::at(IWRAM);
            asm.set(4, address.wrapping_add_signed(offset)).set(5, 0x2_0001).set(6, 0x4_0003);
            let pc = asm.before_store_on(20, 8).here();
            let frame = asm.word(instruction).stop().frame(1);
            let writes = frame.writes.iter().map(|w| (w.address, w.value, w.cycle, w.writer));
            let expected = (0..4)
                .map(|i| (address + 2 * i, i as u16 + 1, cycles[i as usize], Writer::Cpu(pc)));
            assert_eq!(Vec::from_iter(writes), Vec::from_iter(expected));
        }
    }
}

#[test]
fn bytes_words_and_thumb_stores_are_seen() {
    let mut asm = Asm::at(IWRAM);
    asm.poke8(BG0HOFS + 1, 1).poke32(0x0400_0028, 0x0002_0003);
    // ADD r2, pc, #1; BX r2; then in Thumb STRH r1, [r0] and a branch to itself.
    let pc = asm.word(0xE28F_2001).word(0xE12F_FF12).here();
    let writes = asm.word(0xE7FE_8001).frame(0).writes;
    let seen = Vec::from_iter(writes.iter().map(|w| format!("{} {}", w.target(), w.value)));
    assert_eq!(seen, ["BG0HOFS 256", "BG2X_L 3", "BG2X_H 2", "BG2X_L 3"]);
    assert_eq!(writes[3].writer, Writer::Cpu(pc));
}

/// Repeats a burst of `words` from IWRAM to the palette or registers in every HBlank.
/// Its source moves on, through memory in which no two bursts are alike.
fn hblank_dma(target: u32, words: u32) -> Frame {
    let mut asm = Asm::at(IWRAM);
    asm.display(0).dma(0, IWRAM + 0x1000, target, 0xA660_0000 | words).enable(0, 0).halt();
    let mut gba = asm.boot(Options::new().writes(true));
    (0x400..0x2000).for_each(|word| gba.write_u32(IWRAM + 4 * word, word * 0x1_0001));
    frames(&mut gba, 2).remove(1)
}

#[test]
fn hblank_dma_takes_two_cycles_and_two_a_word() {
    let mut frame = hblank_dma(BG0HOFS, 4);
    frame.writes.remove(0);
    assert_eq!(frame.dma_cycles, 160 * (2 + 2 * 4));
    assert_eq!(frame.lines_written, Vec::from_iter(0..160));
    // mGBA starts a burst on cycle 1011; each word is a read and then a write.
    let cycles = frame.writes[..8].iter().step_by(2).map(|write| write.cycle);
    assert_eq!(Vec::from_iter(cycles), [1012, 1014, 1016, 1018]);
    assert_eq!((frame.writes[0].writer, frame.margin), (Writer::Dma(0), Some(1231 - 1018)));
}

#[test]
fn a_long_burst_runs_into_the_next_line() {
    // Three cycles a word to the palette: 73 words end on cycle 1229.
    assert_eq!(hblank_dma(PALETTE, 73).margin, Some(2));
    let late = hblank_dma(PALETTE, 74).late_writes;
    // After that the source has run through IWRAM.
    assert!(late.iter().take(90).map(|write| write.line).eq(1..=90));
    assert_eq!(
        late[0].to_string(),
        "line 1, cycle 0: BG_PALETTE[147] = 0x0449, 1 cycles late, by DMA0"
    );
}
