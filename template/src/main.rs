//! Gather the pearls with the pad, and keep clear of the jellyfish.
#![no_std]
#![no_main]
#![cfg_attr(test, feature(custom_test_frameworks))]
#![cfg_attr(test, reexport_test_harness_main = "test_main")]
#![cfg_attr(test, test_runner(agb::test_runner::test_runner))]

extern crate alloc;

mod dive;

mod art {
    include!(concat!(env!("OUT_DIR"), "/art.rs"));
}

use agb::{display::Priority, input::ButtonController, sound::mixer::Frequency};
use agb_tracker::{Track, Tracker, include_xm};
use rasterline::{agb::Mixer, prelude::*};

use dive::Dive;

static TUNE: Track = include_xm!("sfx/tune.xm");

#[agb::entry]
fn main(mut gba: agb::Gba) -> ! {
    rasterline::agb::clean_up(&mut gba); // A flash cart's menu leaves its own picture behind.
    let mut input = ButtonController::new();
    let pad = core::iter::repeat_with(|| {
        input.update();
        input.vector()
    });
    play(&mut gba, pad);
    unreachable!("the pad never ends")
}

/// Plays one frame for each position of the pad.
fn play(gba: &mut agb::Gba, pad: impl Iterator<Item = Vector2D<i32>>) {
    let mut gfx = gba.graphics.get();
    art::REEF.palette().load(&mut gfx);
    let mut reef = art::REEF.background(Priority::P1);
    reef.set_scroll_pos((8, 0));
    let mut dive = Dive::new(1);

    let mut raster = Raster::new();
    let mut mixer = Mixer::new(gba.mixer.mixer(Frequency::Hz32768));
    let mut tracker = Tracker::new(&TUNE);
    let mut current = Wave::new(3, 64);
    let mut iris = Transition::IRIS;
    iris.progress = num!(1);

    for direction in pad {
        if dive.is_over() {
            iris.cover();
        } else {
            dive.update(direction);
        }
        current.advance(1);
        iris.advance(1);
        if iris.is_covered() {
            dive = dive.next();
            iris.uncover();
        }
        iris.centre = dive.diver();

        let mut frame = raster.frame(&mut gfx);
        let layer = frame.background(&reef);
        current.show(&mut frame, layer.scroll_x());
        dive.show(&mut frame);
        iris.show(&mut frame, &[layer]);
        frame.commit().expect("the effects fit");

        tracker.step(&mut mixer);
        mixer.frame();
    }
    gfx.frame().commit(); // The reef must be off the screen before its memory is freed.
}

/// `cargo test -- --bless` writes the pictures anew. Look at them before you commit them.
#[cfg(test)]
#[test_case]
fn the_iris_opens_and_the_diver_swims(gba: &mut agb::Gba) {
    let pad = (0..=60).map(|frame| {
        match frame {
            16 => agb::test_runner::assert_image_output("tests/opening.png"),
            60 => agb::test_runner::assert_image_output("tests/swimming.png"),
            _ => {}
        }
        vec2(-1, frame % 2)
    });
    play(gba, pad);
}
