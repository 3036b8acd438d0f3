//! The self-check: plays every variant of every scene on both back ends, and times each row.

mod report;

use alloc::vec::Vec;

use agb::input::{Button, ButtonState};
use agb::{println, timer::Timer};
use rasterline::{ALL_LINES, Backend, Colour, Target};

use super::{Cartridge, Place};
use crate::console::{Stopwatch, Timing, WaitStates};
use crate::{scenes::SCENES, settings::Settings};
use report::{BACK_ENDS, Findings, Report};

/// The frames that all the visits share: 100 seconds, which leaves 20 for a slow cart's loads.
const ALL_FRAMES: u32 = 5972;
/// A visit's frames, from the closing of one iris to the closing of the next.
const VISIT_FRAMES: u32 = {
    let (mut visits, mut scene) = (0, 0);
    while scene < SCENES.len() {
        visits += (BACK_ENDS.len() * SCENES[scene].variants.len()) as u32;
        scene += 1;
    }
    let share = ALL_FRAMES / if visits < 20 { 20 } else { visits };
    assert!(share >= super::CHANGE_FRAMES + LEAST_PLAY, "the self-check has no time for so many");
    share
};
/// However long a variant takes to load, it plays for this many frames.
const LEAST_PLAY: u32 = 30;

/// Whether L and R are held. A multiboot image has no room for the check.
pub fn is_asked_for() -> bool {
    !cfg!(feature = "multiboot") && ButtonState::current().all_pressed(Button::L | Button::R)
}

/// Plays in the player's place: it keeps moving, and now and then presses A and B.
pub fn buttons_on(frame: u32) -> ButtonState {
    let pad =
        if frame & 64 == 0 { Button::Right | Button::Up } else { Button::Left | Button::Down };
    match frame % 48 {
        ..24 => pad | Button::A,
        24..32 => pad | Button::B,
        _ => pad,
    }
}

#[cold]
#[inline(never)]
pub(super) fn run(cartridge: &mut Cartridge, timer_3: Timer) -> ! {
    cartridge.settings.music = false;
    cartridge.show_black();
    let report = Stopwatch::during(timer_3, |stopwatch| {
        let trial = make_a_row_late(cartridge, stopwatch);
        println!("check: a row late on purpose: {}", Findings::of(trial, 0));
        cartridge.settings = Settings::new();
        cartridge.asked_at = Some(cartridge.clock.now());
        let mut scenes = Vec::with_capacity(SCENES.len());
        for (index, scene) in SCENES.iter().enumerate() {
            scenes.push(BACK_ENDS.map(|(name, backend)| {
                cartridge.settings.backend = Some(backend);
                let findings = play(cartridge, index, stopwatch);
                println!("check: {}, {name}: {findings}", scene.name);
                findings
            }));
        }
        Report { trial, scenes, wait_states: WaitStates::now(), music: cartridge.settings.music }
    });

    show(cartridge, &report)
}

#[inline(never)]
fn show(cartridge: &mut Cartridge, report: &Report) -> ! {
    cartridge.settings.music = false;
    cartridge.show_black();
    let page = report.draw();
    let mut frame = cartridge.raster.frame(&mut cartridge.graphics);
    frame.background(&page);
    frame.commit().expect("there is no effect");
    println!("check: {}", if report.passes() { "passed" } else { "FAILED" });
    loop {
        agb::halt();
    }
}

/// Shows that the check can fail. The screen looks black throughout.
#[inline(never)]
fn make_a_row_late(cartridge: &mut Cartridge, stopwatch: &mut Stopwatch) -> Timing {
    cartridge.raster.set_backend(Backend::Interrupt);
    let mut frame = cartridge.raster.frame(&mut cartridge.graphics);
    Target::backdrop().drive(&mut frame, ALL_LINES, |line| Colour::rgb(0, 0, line / 2 % 2));
    frame.commit().expect("one effect fits");
    stopwatch.hold_up_a_row();
    cartridge.show_black();
    stopwatch.take()
}

/// Visits each variant of a scene, from the opening of the iris to its closing.
fn play(cartridge: &mut Cartridge, scene: usize, stopwatch: &mut Stopwatch) -> Findings {
    let by_dma = cartridge.settings.backend == Some(Backend::Dma);
    let mut lag_frames = 0;
    for variant in 0..SCENES[scene].variants.len() {
        cartridge.place = Place { scene, variant, same_scene: variant > 0 };
        let (end, mut played) = (cartridge.asked_at.unwrap_or(0) + VISIT_FRAMES, 0);
        cartridge.visit(|cartridge, elapsed| {
            if by_dma && cartridge.raster.shown().columns().next().is_some() {
                stopwatch.watch_dma();
            }
            played += elapsed;
            lag_frames += elapsed.saturating_sub(1);
            let now = cartridge.clock.now();
            if now >= end && played >= LEAST_PLAY {
                cartridge.asked_at.get_or_insert(now);
            }
        });
    }
    Findings::of(stopwatch.take(), lag_frames)
}
