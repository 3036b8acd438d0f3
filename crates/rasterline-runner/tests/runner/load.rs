//! Cycles a frame, and lag frames.

use rasterline_runner::{Activity, FRAME_CYCLES, Frame, Options, Profile};

use crate::asm::*;

fn lags(asm: &Asm) -> Vec<bool> {
    frames(&mut asm.boot(Options::new()), 6)[2..].iter().map(|frame| frame.lagged).collect()
}

#[test]
fn the_load_is_the_time_awake() {
    let cycles =
        |nops| Asm::at(IWRAM).forever(|asm| asm.sleep_until(10).nops(nops)).frame(3).cycles();
    // Two pokes of 10 cycles each, 70 for the BIOS's call, and a branch of 3.
    assert_eq!(cycles(0), 93);
    assert_eq!(cycles(3000), 3093);
    assert_eq!(Asm::at(IWRAM).stop().frame(3).cpu_cycles, FRAME_CYCLES);
}

#[test]
fn a_dma_copy_is_not_the_cpus_time_even_across_frames() {
    let mut asm = Asm::at(IWRAM);
    asm.sleep_until(159).dma(3, IWRAM, IWRAM + 0x4000, 0x8400_0000 | 2000).stop();
    let (first, second) = (asm.frame(0), asm.frame(1));
    assert_eq!(first.dma_cycles + second.dma_cycles, 2 + 2 * 2000);
    assert!((1100..1232).contains(&first.dma_cycles));
    assert_eq!(second.cycles(), FRAME_CYCLES);
}

#[test]
fn a_frame_lags_when_its_work_does_not_end_in_it() {
    let halting = |passes| lags(Asm::at(IWRAM).forever(|asm| asm.sleep_until(160).work(passes)));
    assert_eq!(halting(70_000), [false; 4]);
    assert_eq!(halting(71_000), [false, true, false, true]);

    let polling = |passes| lags(Asm::at(IWRAM).forever(|asm| asm.poll(160).work(passes)));
    assert_eq!(polling(69_000), [false; 4]);
    assert_eq!(polling(71_000), [false, true, false, true]);

    assert_eq!(lags(Asm::at(IWRAM).forever(|asm| asm.work(1000))), [true; 4]);
    assert_eq!(lags(Asm::at(CARTRIDGE).stop()), [false; 4]);
}

#[test]
fn a_loop_that_waits_for_vblank_twice_lags() {
    let lag_frames = |body: &dyn Fn(&mut Asm) -> &mut Asm| {
        let mut asm = Asm::at(IWRAM);
        asm.display(0).set(4, KEYINPUT).set(5, BG0HOFS).forever(body);
        frames(&mut asm.boot(Options::new()), 20)[8..].iter().filter(|frame| frame.lagged).count()
    };
    let waits: [fn(&mut Asm) -> &mut Asm; 2] =
        [|asm| asm.sleep_until(160), |asm| asm.poll(159).poll(160)];
    for wait in waits {
        assert_eq!(lag_frames(&|asm| wait(asm.ldrh(6, 4).strh(6, 5))), 0);
        assert_eq!(lag_frames(&|asm| wait(wait(asm.ldrh(6, 4).strh(6, 5)))), 6);
        assert_eq!(lag_frames(&|asm| wait(wait(asm.ldrh(6, 4)).strh(6, 5))), 6);
        assert_eq!(lag_frames(&|asm| wait(wait(asm.strh(6, 5)))), 6, "it reads no buttons");
        // These keep up: one draws less often than it reads the buttons, and one has nothing to do.
        assert_eq!(lag_frames(&|asm| wait(wait(asm.ldrh(6, 4)).ldrh(6, 4).strh(6, 5))), 0);
        assert_eq!(lag_frames(&wait), 0);
    }
    // An overrun counts once, though the loop then sleeps for most of a frame.
    assert_eq!(lag_frames(&|asm| asm.ldrh(6, 4).work(71_000).sleep_until(160)), 6);
}

/// Waits for VBlank through the BIOS, woken on every line by a handler with `nops` of work in it.
fn with_handler(nops: u32) -> Asm {
    with_handler_ending(nops, &[0xE12F_FF1E]) // BX lr
}

fn with_handler_ending(nops: u32, ending: &[u32]) -> Asm {
    let mut asm = Asm::at(IWRAM);
    let handler = IWRAM + 0x400;
    asm.function("main").poke32(0x0300_7FFC, handler).enable(VBLANK | HBLANK, 0);
    asm.poke16(0x0400_0208, 1).set(4, KEYINPUT);
    asm.forever(|asm| asm.word(0xEF05_0000).ldrh(5, 4));
    asm.nops((handler - asm.here()) / 4).function("handler").nops(nops);
    // Acknowledge to the hardware and to the BIOS.
    asm.set(0, 0x0400_0202).ldrh(1, 0).strh(1, 0).set(0, 0x0300_7FF8).strh(1, 0);
    ending.iter().fold(&mut asm, |asm, &word| asm.word(word));
    asm
}

#[test]
fn interrupts_are_counted_and_placed() {
    let frame =
        |nops| frames(&mut with_handler(nops).boot(Options::new().spans(true)), 3).remove(2);
    let (short, long) = (frame(0), frame(50));
    assert_eq!(long.interrupt_cycles - short.interrupt_cycles, 50 * 229);
    assert_eq!(long.cpu_cycles - short.cpu_cycles, 50 * 229);
    assert!(!long.lagged);

    let line = Vec::from_iter(long.spans.iter().filter(|span| span.line == 80));
    let activities = Vec::from_iter(line.iter().map(|span| span.activity));
    assert_eq!(
        activities,
        [Activity::Halted, Activity::Interrupt, Activity::Program, Activity::Halted]
    );
    assert!((1007..1030).contains(&line[1].cycle));
    assert_eq!(long.spans.iter().map(|span| u32::from(span.cycles)).sum::<u32>(), FRAME_CYCLES);
}

/// An interrupt that is taken just as a line begins makes mGBA's line a little longer.
#[test]
fn the_beam_keeps_its_place_through_interrupts_at_every_phase_of_a_line() {
    let (mut asm, handler) = (Asm::at(IWRAM), IWRAM + 0x400);
    asm.display(0).dma(0, IWRAM, BG0HOFS, 0xA760_0001);
    // Timer 0 interrupts every 1,231 cycles.
    asm.poke32(0x0300_7FFC, handler).poke16(0x0400_0200, 8).poke32(0x0400_0100, 0xC1_0000 - 1231);
    asm.poke16(0x0400_0208, 1).forever(|asm| asm.nops(7));
    asm.nops((handler - asm.here()) / 4).poke16(0x0400_0202, 8).word(0xE12F_FF1E); // BX lr
    let frames = frames(&mut asm.boot(Options::new().writes(true)), 200);
    let earliest = |frame: &Frame| frame.writes.iter().map(|write| write.cycle).min().unwrap();
    assert_eq!(earliest(&frames[199]), earliest(&frames[3]));
}

#[test]
fn an_interrupt_ends_however_its_handler_returns() {
    let usual = with_handler(0).frame(2);
    let program = usual.cpu_cycles - usual.interrupt_cycles;
    let check = |ending: &[u32], more: i32| {
        let frame = with_handler_ending(0, ending).frame(2);
        assert_eq!(frame.interrupt_cycles as i32 - usual.interrupt_cycles as i32, 229 * more);
        assert_eq!(frame.cpu_cycles - frame.interrupt_cycles, program);
    };
    // The BIOS's own POP {r0-r3, r12, lr} and SUBS pc, lr, #4, which saves the jump to them.
    check(&[0xE8BD_500F, 0xE25E_F004], -3);
    // A visit to system mode, as a handler that nests makes, and then BX lr.
    check(&[0xE321_F09F, 0xE1A0_0000, 0xE321_F092, 0xE12F_FF1E], 3);
}

#[test]
fn the_bios_halt_is_no_load() {
    let mut asm = Asm::at(IWRAM);
    let frame = asm.forever(|asm| asm.enable(VBLANK, 0).word(0xEF02_0000)).frame(2);
    assert!((20..200).contains(&frame.cycles()) && !frame.lagged, "{}", frame.cycles());
}

#[test]
fn functions_get_their_own_cycles_and_counting_them_changes_nothing() {
    let asm = with_handler(50);
    let mut gba = asm.boot(Options::new().instructions(true));
    let mut profile = Profile::new(gba.rom());
    frames(&mut gba, 5)[2..].iter().for_each(|frame| profile.add(frame));
    // Two constants of 4 cycles, a load of 3, two stores of 2 and a return of 3.
    assert!(
        profile.functions().contains(&("handler", 229 * (50 + 18))),
        "{:?}",
        profile.functions()
    );
    assert!(profile.functions().iter().any(|function| function.0 == "(BIOS)"));
    assert_eq!(profile.cpu.median(), asm.frame(3).cpu_cycles);
}

#[test]
fn a_stall_lags_the_program_but_not_its_interrupts() {
    let mut gba = with_handler(50).boot(Options::new());
    let calm = frames(&mut gba, 3).remove(2);
    gba.stall(2 * FRAME_CYCLES);
    let stalled = frames(&mut gba, 4);
    assert_eq!(
        Vec::from_iter(stalled.iter().map(|frame| frame.lagged)),
        [true, true, false, false]
    );
    assert_eq!(stalled[1].cycles(), FRAME_CYCLES);
    assert_eq!(stalled[1].interrupt_cycles, calm.interrupt_cycles);
}

#[test]
fn a_profile_has_the_median_and_the_worst() {
    let mut asm = Asm::at(IWRAM);
    for nops in [100, 500, 200, 400, 300] {
        asm.sleep_until(10).nops(nops);
    }
    let mut gba = asm.sleep_until(10).stop().boot(Options::new());
    let mut profile = Profile::new(gba.rom());
    frames(&mut gba, 6)[1..].iter().for_each(|frame| profile.add(frame));
    assert_eq!((profile.total.median(), profile.total.worst(), profile.worst_frame), (390, 590, 2));
}
