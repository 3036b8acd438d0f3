//! When writes land, and which the audit calls late.

use rasterline_runner::{Audit, Frame, Options, Writer};

use crate::asm::*;

/// The frame in which a halfword is stored to `address` on exactly this line and cycle.
fn store_at(address: u32, line: u32, cycle: u32, display: u32) -> Frame {
    let mut asm = Asm::at(IWRAM);
    // Awake on cycle 7 of the line before; a store fetches for one cycle and writes on the next.
    asm.display(display).set(4, address).sleep_until((line + 227) % 228);
    asm.nops(1232 - 8 + cycle).strh(5, 4).stop();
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
            let frame = store_at(address, line, cycle, 0);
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
fn sprite_attributes_are_on_time_only_in_vblank() {
    assert_eq!(store_at(OAM + 42, 50, 1100, 0).late_writes[0].target(), "OAM[5].attr1");
    assert_eq!(store_at(OAM, 159, 1231, 0).late_writes.len(), 1);
    assert_eq!(store_at(OAM, 227, 1231, 0).late_writes, []);
    assert!(store_at(OAM, 50, 1100, 0).lines_written.is_empty());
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
    asm.display(0).set(4, BG0HOFS).sleep_until(159).nops(1232 - 8 - 1).word(0xE884_000F).stop();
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
            let pc = asm.sleep_until(20).here();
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
fn hblank_dma(target: u32, words: u32) -> Frame {
    Asm::at(IWRAM)
        .display(0)
        .dma(0, IWRAM, target, 0xA760_0000 | words)
        .enable(0, 0)
        .halt()
        .frame(2)
}

#[test]
fn hblank_dma_takes_two_cycles_and_two_a_word() {
    let frame = hblank_dma(BG0HOFS, 4);
    assert_eq!((frame.cpu_cycles, frame.dma_cycles), (0, 160 * (2 + 2 * 4)));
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
    assert_eq!(late.len(), 159);
    assert_eq!(
        late[0].to_string(),
        "line 1, cycle 0: BG_PALETTE[147] = 0xea00, 1 cycles late, by DMA0"
    );
}

#[test]
fn sprites_have_1210_cycles_a_line() {
    let overflows = |display, count: usize, attributes: [u16; 2]| {
        let mut gba = Asm::at(IWRAM).display(display).stop().boot(Options::new());
        for sprite in 0..128 {
            let [first, second] = if sprite < count { attributes } else { [0x200, 0] };
            gba.write_u32(OAM + 8 * sprite as u32, u32::from(second) << 16 | u32::from(first));
        }
        let frame = frames(&mut gba, 2).remove(1);
        let mut audit = Audit::new(gba.rom());
        audit.add(&frame);
        assert_eq!(audit.passed(), frame.sprite_overflows.is_empty());
        Vec::from_iter(frame.sprite_overflows.iter().map(|line| (line.line, line.cycles)))
    };
    let on = |lines: std::ops::Range<u8>, cycles| Vec::from_iter(lines.map(|line| (line, cycles)));
    let (plain, affine, doubled) = ([10, 0xC000], [0x10A, 0xC000], [0x3F0, 0xC000]);
    assert_eq!(overflows(0x1000, 18, plain), []);
    assert_eq!(overflows(0x1000, 19, plain), on(10..74, 19 * 64));
    assert_eq!(overflows(0x1020, 15, plain), on(10..74, 15 * 64));
    assert_eq!(overflows(0x1000, 8, affine), []);
    assert_eq!(overflows(0x1000, 9, affine), on(10..74, 9 * 138));
    assert_eq!(overflows(0x1000, 5, doubled), on(0..112, 5 * 266));
    assert_eq!(overflows(0x0000, 128, plain), []);
    assert_eq!(overflows(0x1080, 128, plain), []);
}
