//! The emulated console: boot conditions, memory, pictures, sound and the log.

use rasterline_runner::{Bios, Emulator, FRAME_CYCLES, Keys, Level, Options};

use crate::asm::*;

#[test]
fn junk_is_everywhere_and_the_same_each_time() {
    let boot = |junk| Asm::at(CARTRIDGE).stop().boot(Options::new().junk(junk));
    let (clean, dirty, again) = (boot(false), boot(true), boot(true));
    for end in [0x0204_0000, 0x0300_8000, 0x0400_0020, 0x0500_0400, 0x0601_8000, 0x0700_0400] {
        assert_eq!(clean.read(end - 8, 8), [0; 8]);
        assert_ne!(dirty.read(end - 8, 8), [0; 8]);
        assert_eq!(dirty.read(end - 8, 8), again.read(end - 8, 8));
    }
}

#[test]
fn the_picture_that_a_menu_left_is_not_audited() {
    let mut asm = Asm::at(CARTRIDGE);
    asm.poll(130).poke16(PALETTE, 0).poke16(DISPCNT, 0).poke16(BG0HOFS, 1).stop();
    let frame = asm.boot(Options::new().junk(true)).run_frame();
    assert_eq!(Vec::from_iter(frame.late_writes.iter().map(|write| write.address)), [BG0HOFS]);
    assert_eq!(frame.errors().count(), 0);
}

#[test]
fn a_slow_cart_ignores_waitcnt() {
    let cycles = |waitcnt, slow| {
        let mut asm = Asm::at(CARTRIDGE);
        asm.poke16(0x0400_0204, waitcnt).forever(|asm| asm.sleep_until(10).work(100));
        frames(&mut asm.boot(Options::new().slow_cart(slow)), 3)[2].cycles()
    };
    assert!(cycles(0x4317, false) < cycles(0, false));
    assert_eq!(cycles(0x4317, true), cycles(0, false));
}

#[test]
fn multiboot_runs_from_ewram_whatever_junk_was_there() {
    let mut asm = Asm::at(EWRAM);
    // The entry point, a branch over the rest of the multiboot header; then MOV r2, pc.
    asm.branch(0xE, EWRAM + 0xE8).nops(9).word(0xE1A0_200F).set(0, IWRAM).word(0xE580_2000).stop();
    for file in [asm.image(), asm.elf()] {
        let rom = open(&file).unwrap();
        let mut gba = Emulator::new(&rom, Options::new().junk(true));
        gba.write_u32(CARTRIDGE, 1);
        gba.run_frame();
        assert!(rom.is_multiboot());
        assert_eq!(gba.read_u32(IWRAM), EWRAM + 0xF0);
    }
}

#[test]
fn a_multiboot_program_starts_as_the_bios_would_leave_it() {
    const POSTFLG: u32 = 0x0400_0300;
    let mut asm = Asm::at(EWRAM);
    for (register, copy) in [(POSTFLG, IWRAM), (DISPSTAT + 2, IWRAM + 2)] {
        asm.set(0, register).ldrh(1, 0).set(0, copy).strh(1, 0);
    }
    let rom = open(&asm.stop().elf()).unwrap();
    for rom in [rom.with_bios(&Bios::from_bytes(&bios()).unwrap()), rom] {
        let mut gba = Emulator::new(&rom, Options::new());
        gba.run_frame();
        assert_eq!([IWRAM, IWRAM + 2].map(|address| gba.read_u16(address)), [1, 126]);
    }
}

#[test]
fn memory_takes_bytes_at_any_address() {
    let mut gba = key_display().boot(Options::new());
    for start in [EWRAM, IWRAM, PALETTE, VRAM, OAM, CARTRIDGE + 8] {
        gba.write(start, &[1; 6]);
        gba.write(start + 1, &[2, 3, 4, 5]);
        assert_eq!(gba.read(start, 6), [1, 2, 3, 4, 5, 1]);
    }
}

#[test]
fn symbols_are_demangled() {
    let rom = open(&tearing().elf()).unwrap();
    let tear = rom.symbol("game::tear").unwrap();
    assert_eq!(rom.function_at(tear.address + tear.size - 1), Some(tear));
    assert_eq!(rom.function_at(tear.address - 1), rom.symbol("main"));
    assert_eq!(rom.function_at(tear.address + tear.size), None);
}

#[test]
fn buttons_reach_the_screen_and_undrawn_frames_leave_it() {
    let mut gba = key_display().boot(Options::new());
    gba.hold(Keys::A | Keys::L);
    frames(&mut gba, 2);
    assert_eq!(gba.screen().pixel(239, 159), 0x3FF & !0x201);
    gba.hold(Keys::NONE);
    gba.run_frame_undrawn();
    assert_eq!(gba.screen().pixel(0, 0), 0x3FF & !0x201);
    gba.run_frame();
    assert_eq!(gba.screen().pixels(), [0x3FF; 240 * 160]);
}

#[test]
fn each_line_has_the_state_that_drew_it() {
    let mut asm = Asm::at(IWRAM);
    asm.poke32(0x0400_0028, 1000).poke16(0x0400_0022, 3).display(0x401).sleep_until(30);
    asm.nops(1020).poke16(BG0HOFS, 7).poke16(PALETTE, 31).poke16(VRAM + 0x1_8002, 5).stop();
    let mut gba = asm.boot(Options::new().lines(true).vram(true));
    let frame = frames(&mut gba, 2).remove(1);
    for (y, line) in frame.lines.iter().enumerate() {
        let expected = if y > 30 { (7, 31) } else { (0, 0) };
        assert_eq!((line.register(BG0HOFS), line.palette[0]), expected);
        assert_eq!(gba.screen().pixel(0, y), expected.1);
        assert_eq!(line.origins[0][0], 1000 + 3 * y as i32);
    }
    assert_eq!(frame.lines.len(), 160);
    let [write] = frame.vram_writes[..] else { panic!("{:?}", frame.vram_writes) };
    assert_eq!((write.line, write.address, write.margin()), (30, VRAM + 0x1_0002, None));
}

#[test]
fn audio_is_the_samples_that_each_fifo_played() {
    let samples = Vec::from_iter((0..4000).map(|i| (i % 251 + 1) as u8));
    let mut asm = Asm::at(IWRAM);
    // A on timer 0 and B on timer 1, which overflow every 512 and 1,024 cycles.
    asm.poke16(0x0400_0084, 0x80).poke16(0x0400_0082, 0x7300);
    asm.dma(1, EWRAM, 0x0400_00A0, 0xB640_0000).dma(2, EWRAM + 100, 0x0400_00A4, 0xB640_0000);
    asm.poke32(0x0400_0100, 0x0080_FE00).poke32(0x0400_0104, 0x0080_FC00).stop();
    let mut gba = asm.boot(Options::new().audio(true));
    gba.write(EWRAM, &samples);
    let frames = frames(&mut gba, 4);
    for (fifo, start, period) in [(0, 0, 512), (1, 100, 1024)] {
        let played = frames.iter().flat_map(|frame| &frame.audio[fifo]).map(|&sample| sample as u8);
        // The first overflow finds the FIFO empty.
        let played = Vec::from_iter(played.skip(1));
        assert_eq!(played, samples[start..][..played.len()]);
        assert!(frames[2].audio[fifo].len().abs_diff(FRAME_CYCLES as usize / period) <= 1);
    }
}

#[test]
fn the_log_tells_the_program_from_mgba() {
    let frame = Asm::at(IWRAM).log(INFO, "100%s").poke16(0x0400_004E, 1).stop().frame(0);
    assert_eq!(Vec::from_iter(frame.printed()), ["100%s"]);
    let errors = Vec::from_iter(frame.errors().map(|log| (log.level, log.to_string())));
    assert_eq!(errors, [(Level::Error, "mGBA: Invalid video register: 0x04E".to_owned())]);

    let flood = Asm::at(IWRAM).forever(|asm| asm.poke16(0x0400_004E, 1)).frame(1);
    assert_eq!(flood.logs.len(), 16);
}

#[test]
fn the_beam_keeps_its_place_when_the_cycle_counter_wraps() {
    let mut gba = tearing().boot(Options::new());
    let wrap = (1 << 32) / u64::from(FRAME_CYCLES);
    for number in 0..wrap + 3 {
        let late = gba.run_frame_undrawn().late_writes;
        assert!(
            number == 0 || (late.len(), late[0].line, late[0].cycle) == (1, 50, WAKE as u16 + 1)
        );
    }
}

#[test]
fn a_reset_keeps_the_save_and_nothing_else() {
    // Adds 1 to the first byte of SRAM, and to that of EWRAM: LDRB, ADD, STRB.
    let mut asm = Asm::at(CARTRIDGE);
    for address in [0x0E00_0000, EWRAM] {
        asm.set(0, address).word(0xE5D0_1000).word(0xE281_1001).word(0xE5C0_1000);
    }
    let mut gba = asm.stop().boot(Options::new());
    let counts = [0, 1, 2].map(|number| {
        gba.reset();
        assert_eq!(gba.run_frame().number, number);
        (gba.read(0x0E00_0000, 1)[0], gba.read(EWRAM, 1)[0])
    });
    // Blank SRAM holds 0xFF.
    assert_eq!(counts, [(0, 1), (1, 1), (2, 1)]);
}

#[test]
fn a_bios_image_serves_calls_even_after_a_reset() {
    let rom = open(&logs_on_our_bios().elf()).unwrap();
    assert_eq!(Emulator::new(&rom, Options::new()).run_frame().printed().count(), 0);
    let bios = Bios::from_bytes(&bios()).unwrap();
    let mut gba = Emulator::new(&rom.with_bios(&bios), Options::new());
    for _ in 0..2 {
        let frame = gba.run_frame();
        assert_eq!((Vec::from_iter(frame.printed()), frame.errors().count()), (vec!["ours"], 0));
        gba.reset();
    }
}
