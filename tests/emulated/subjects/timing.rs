//! The heaviest rows with music playing, and the audit's verdict on agb's own handlers.

use rasterline_emulated::{Console, roms};
use rasterline_runner::{Activity, Audit, Emulator, Frame, Keys, Options};

use crate::backdrop::Backdrop;

/// The ROM proves that one halfword more is refused, and then goes through the heaviest row of each
/// of the handler's kinds.
fn heavy(keys: Keys, options: Options) -> Console {
    let mut console = Console::boot(&roms::program("heavy"), options);
    console.hold(keys);
    console
}

fn no_write_is_late_in_100_000_frames(keys: Keys, least_margin: i32) {
    let mut console = heavy(keys, Options::new());
    console.wait(30);
    console.take_audit();
    console.wait(100_000);
    let audit = console.audit();
    println!("{audit}");
    assert!(*audit.lines_written.as_ref().unwrap().end() >= 159, "{audit}");
    assert!(audit.margin >= Some(least_margin), "{audit}");
}

#[test]
fn slow_by_interrupt_no_write_is_late_in_100_000_frames() {
    no_write_is_late_in_100_000_frames(Keys::NONE, 16);
}

#[test]
fn slow_by_dma_no_write_is_late_in_100_000_frames() {
    // DMA0's burst adds its 4 cycles to whatever else holds the handler up.
    no_write_is_late_in_100_000_frames(Keys::A, 16 - 4);
}

/// agb commits at once if VBlank has come just before its wait. Mixing first would leave too little of
/// VBlank for the commit and for loading line 0.
#[test]
fn a_commit_that_meets_the_start_of_vblank_comes_before_the_mixing() {
    let mut console = heavy(Keys::L, Options::new().writes(true));
    console.wait(30);
    let mut commits = 0;
    for _ in 0..4000 {
        let frame = console.frame_undrawn();
        // Only the commit writes BLDCNT, as one of the last things that it does.
        if let Some(write) = frame.writes.iter().find(|write| write.address == 0x0400_0050) {
            assert!((160..176).contains(&write.line), "frame {}: {write:?}", frame.number);
            commits += 1;
        }
    }
    assert!((3000..3800).contains(&commits), "{commits} frames had a commit");
}

/// Whether one of the mixer's own DMA copies, of a note that plays faster than it was sampled, held
/// its interrupt up. With the engine or without it, agb can then misplace 16 samples of a buffer.
fn mixer_blocked_itself(frame: &Frame) -> bool {
    let mut copying = 0;
    frame.spans.iter().any(|span| {
        let blocked = span.activity == Activity::Interrupt && copying > 900;
        match span.activity {
            Activity::Dma(3) => copying += span.cycles,
            _ if span.cycles > 20 => copying = 0,
            _ => {}
        }
        blocked
    })
}

/// Each sample, left and right, of more than a minute; `None` just after the mixer blocked itself.
fn record(keys: Keys) -> Vec<Option<(i8, i8)>> {
    let mut console = heavy(keys | Keys::SELECT, Options::new().audio(true).spans(true));
    let (mut samples, mut unsure) = (Vec::new(), 0);
    for _ in 0..4200 {
        let frame = console.frame_undrawn();
        unsure = if mixer_blocked_itself(&frame) { 3 } else { unsure - i32::from(unsure > 0) };
        let [left, right] = frame.audio;
        samples.extend(left.into_iter().zip(right).map(|pair| (unsure == 0).then_some(pair)));
    }
    samples
}

#[test]
fn slow_the_sound_is_sample_for_sample_what_it_is_without_the_engine() {
    // The mixer starts at another moment of the frame, so its first buffers differ.
    let alone = &record(Keys::B)[20_000..][..2_200_000];
    assert!(alone.iter().flatten().any(|&(left, right)| left > 10 && left != right));
    for keys in [Keys::NONE, Keys::A, Keys::DOWN, Keys::A | Keys::UP | Keys::RIGHT] {
        let ours = record(keys);
        let start = ours.windows(500).position(|window| window == &alone[..500]).unwrap();
        let pairs = ours[start..].iter().zip(alone).filter_map(|(ours, alone)| ours.zip(*alone));
        assert!(pairs.clone().count() > 2_100_000);
        assert_eq!(pairs.into_iter().position(|(ours, alone)| ours != alone), None);
    }
}

#[test]
fn slow_mixing_asked_for_on_any_line_makes_no_write_late_and_loses_no_sample() {
    let mut console = Console::boot(&roms::program("music-anywhere"), Options::new().audio(true));
    console.wait(20);
    let samples = Vec::from_iter((0..1500).flat_map(|_| {
        let frame = console.frame_undrawn();
        assert!(frame.lines_written.len() > 40);
        frame.audio[0].clone()
    }));
    // Every channel loops one sound, whose length is no multiple of the mixer's buffer.
    let period =
        1 + samples[1..].windows(2000).position(|later| later == &samples[..2000]).unwrap();
    assert!(period % 560 != 0 && samples.iter().any(|&sample| sample > 10), "{period}");
    assert_eq!(samples.iter().zip(&samples[period..]).position(|(one, next)| one != next), None);
}

#[test]
fn slow_the_audit_fails_agbs_own_interrupt_handlers() {
    for name in ["agb-wave-irq", "agb-mode7-irq"] {
        let rom = roms::program(name);
        let (mut gba, mut audit) = (Emulator::new(&rom, Options::new()), Audit::new(&rom));
        (0..60).for_each(|_| audit.add(&gba.run_frame_undrawn()));
        assert!(!audit.on_time() && audit.late_writes.count > 1000, "{name}: {audit}");
    }
}

#[test]
fn slow_each_benchmark_does_its_work_on_time() {
    let lines = [("mode7", 159..=160), ("wave", 159..=160)];
    let both = lines
        .iter()
        .flat_map(|(work, lines)| ["irq", "dma"].map(|by| (format!("{work}-{by}"), lines.clone())));
    for (name, lines) in both.chain([("floor-irq".into(), 64..=64), ("world-irq".into(), 91..=125)])
    {
        let mut console = Console::boot(&roms::program(&name), Options::new());
        console.wait(60);
        for _ in 0..600 {
            let before = console.screen();
            let frame = console.frame();
            assert!(lines.contains(&frame.lines_written.len()) && !frame.lagged, "{name}");
            assert!(console.screen() != before, "{name} stands still");
            assert!(name != "world-irq" || Backdrop::of(&console).sprites.len() == 24);
        }
    }
}
