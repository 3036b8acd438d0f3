//! The heaviest rows with music playing, and the audit's verdict on agb's own handlers.

use rasterline_emulated::{Console, roms};
use rasterline_runner::{Audit, Emulator, Keys, Options};

/// The ROM proves that one halfword more is refused, and then goes through the heaviest row of each
/// of the handler's kinds.
fn heavy(keys: Keys, options: Options) -> Console {
    let mut console = Console::boot(&roms::program("heavy"), options);
    console.hold(keys);
    console
}

fn no_write_is_late_in_100_000_frames(keys: Keys) {
    let mut console = heavy(keys, Options::new());
    console.wait(30);
    console.take_audit();
    console.wait(100_000);
    let audit = console.audit();
    println!("{audit}");
    assert!(*audit.lines_written.as_ref().unwrap().start() >= 159, "{audit}");
    assert!(audit.margin >= Some(16), "{audit}");
}

#[test]
fn by_interrupt_no_write_is_late_in_100_000_frames() {
    no_write_is_late_in_100_000_frames(Keys::NONE);
}

#[test]
fn by_dma_no_write_is_late_in_100_000_frames() {
    no_write_is_late_in_100_000_frames(Keys::A);
}

#[test]
fn the_sound_is_sample_for_sample_what_it_is_without_the_engine() {
    let record = |keys| {
        let mut console = heavy(keys, Options::new().audio(true));
        let mut sides = [Vec::new(), Vec::new()];
        for _ in 0..4200 {
            sides
                .iter_mut()
                .zip(console.frame_undrawn().audio)
                .for_each(|(all, more)| all.extend(more));
        }
        sides.map(|side| {
            side.into_iter().skip_while(|&sample| sample == 0).take(2_200_000).collect::<Vec<_>>()
        })
    };
    let alone = record(Keys::B);
    assert!(
        alone.iter().all(|side| side.len() == 2_200_000 && side.iter().any(|&sample| sample > 40))
    );
    assert_ne!(alone[0], alone[1], "the tune is in stereo");
    for keys in [Keys::NONE, Keys::A] {
        for (side, alone) in record(keys).iter().zip(&alone) {
            assert_eq!(side.len(), alone.len());
            assert_eq!(side.iter().zip(alone).position(|(ours, theirs)| ours != theirs), None);
        }
    }
}

#[test]
fn the_audit_fails_agbs_own_interrupt_handlers() {
    for name in ["agb-wave-irq", "agb-mode7-irq"] {
        let rom = roms::program(name);
        let (mut gba, mut audit) = (Emulator::new(&rom, Options::new()), Audit::new(&rom));
        (0..60).for_each(|_| audit.add(&gba.run_frame_undrawn()));
        assert!(!audit.on_time() && audit.late_writes.count > 1000, "{name}: {audit}");
    }
}

#[test]
fn each_benchmark_does_its_work_on_time() {
    let lines = [("mode7", 159..=160), ("wave", 159..=160)];
    let both = lines
        .iter()
        .flat_map(|(work, lines)| ["irq", "dma"].map(|by| (format!("{work}-{by}"), lines.clone())));
    for (name, lines) in
        both.chain([("floor-irq".into(), 64..=64), ("world-irq".into(), 100..=160)])
    {
        let mut console = Console::boot(&roms::program(&name), Options::new());
        console.wait(60);
        for _ in 0..120 {
            let before = console.screen();
            let frame = console.frame();
            assert!(lines.contains(&frame.lines_written.len()) && !frame.lagged, "{name}");
            assert!(console.screen() != before, "{name} stands still");
        }
    }
}
