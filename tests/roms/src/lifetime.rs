//! On-target tests of starting, switching off, dropping and forgetting the engine.

use agb::display::{Graphics, Rgb15};
use agb::{Gba, interrupt::VBlank};
use rasterline::{Backend, Colour, ErrorKind, LineTable, Target, agb::Raster};

use crate::hw::{BLDALPHA, DISPSTAT, DMA0_CONTROL, IE, VCOUNT, VECTOR, backdrop, spin_until};

const GAMES: u16 = 0x1234;

/// Gives the backdrop each line's number as its colour.
fn commit_ramp(raster: &mut Raster, gfx: &mut Graphics) {
    let mut frame = raster.frame(gfx);
    Target::backdrop().drive(&mut frame, 0..160, |line| Colour::from_bits(line as u16));
    frame.commit().unwrap();
}

fn start(gfx: &mut Graphics, backend: Backend) -> Raster {
    gfx.set_background_palette_colour_256(0, Rgb15(GAMES));
    let mut raster = Raster::new();
    raster.set_backend(backend);
    commit_ramp(&mut raster, gfx);
    raster
}

/// The stack has room for one table at most.
#[inline(never)]
fn boxed_table() -> alloc::boxed::Box<LineTable> {
    alloc::boxed::Box::new(const { LineTable::new() })
}

fn backdrop_on(line: u16) -> u16 {
    spin_until(line);
    backdrop()
}

#[test_case]
fn dropping_leaves_everything_as_it_was(gba: &mut Gba) {
    let mut gfx = gba.graphics.get();
    let _ = VBlank::get();
    gfx.frame().commit();
    let state = || {
        (VECTOR.read(), DISPSTAT.read() & !7, IE.read(), DMA0_CONTROL.read() >> 15, BLDALPHA.read())
    };
    let before = state();
    for backend in [Backend::Interrupt, Backend::Dma] {
        for line in [0, 80, 159, 160, 215, 216, 227] {
            let raster = start(&mut gfx, backend);
            assert_eq!(backdrop_on(70), 70);
            assert_ne!(state(), before);
            spin_until(line);
            drop(raster);
            assert_eq!((state(), backdrop_on(70)), (before, GAMES));
        }
    }
}

#[test_case]
fn with_effects_off_the_picture_is_flat(gba: &mut Gba) {
    let mut gfx = gba.graphics.get();
    for backend in [Backend::Interrupt, Backend::Dma] {
        let mut raster = start(&mut gfx, backend);
        spin_until(40);
        raster.set_effects(false);
        assert_eq!((backdrop(), DMA0_CONTROL.read() >> 15), (GAMES, 0));
        commit_ramp(&mut raster, &mut gfx);
        assert_eq!((raster.shows_effects(), backdrop_on(70)), (false, GAMES));
        raster.set_effects(true);
        assert_eq!([backdrop_on(90), backdrop_on(70)], [GAMES, 70]);
    }
}

#[test_case]
fn elapsed_counts_the_frames_that_passed(gba: &mut Gba) {
    let mut gfx = gba.graphics.get();
    let mut raster = start(&mut gfx, Backend::Interrupt);
    for missed in [0, 1, 0, 5, 2] {
        (0..missed).for_each(|_| spin_until(170 - 9));
        commit_ramp(&mut raster, &mut gfx);
        assert_eq!(raster.elapsed(), 1 + missed);
        spin_until(170);
    }
}

#[test_case]
fn in_vblank_waits_unless_vblank_is_fresh(gba: &mut Gba) {
    let raster = start(&mut gba.graphics.get(), Backend::Dma);
    for (from, runs_on) in [(165, 165), (177, 177), (178, 160), (0, 160), (159, 160)] {
        spin_until(from);
        assert!((runs_on..=runs_on + 1).contains(&raster.in_vblank(|| VCOUNT.read())));
    }
}

#[test_case]
fn a_refused_frame_leaves_the_last_good_one(gba: &mut Gba) {
    let mut gfx = gba.graphics.get();
    let mut raster = start(&mut gfx, Backend::Interrupt);
    for _ in 0..3 {
        let mut frame = raster.frame(&mut gfx);
        Target::backdrop().hold(&mut frame, 0..100, Colour::WHITE);
        Target::backdrop().hold(&mut frame, 60..160, Colour::BLACK);
        let error = frame.commit().unwrap_err();
        assert_eq!((error.kind(), error.line()), (ErrorKind::Conflict, 60));
        assert_eq!(backdrop_on(70), 70);
    }
}

#[test_case]
fn a_swapped_table_shows_its_own_effects_even_after_a_refusal(gba: &mut Gba) {
    let mut gfx = gba.graphics.get();
    let mut raster = start(&mut gfx, Backend::Dma);
    let mut own = boxed_table();
    for turn in 0..12 {
        // Each of the three tables is filled in one place and committed in another.
        own.clear();
        Target::backdrop().write(&mut *own, 0..160, |mut cells| {
            cells.fill_with(|line| Colour::from_bits(line as u16 + turn));
        });
        let refused = turn % 5 == 3;
        if refused {
            (1..20).for_each(|entry| {
                Target::background_colour(entry).hold(&mut *own, 9..20, Colour::WHITE)
            });
        }
        let mut frame = raster.frame(&mut gfx);
        core::mem::swap(frame.as_mut(), &mut *own);
        assert_eq!(frame.commit().is_err(), refused);
        assert_eq!(backdrop_on(70), 70 + turn - u16::from(refused));
    }
}

#[test_case]
fn the_ramp_is_on_screen(gba: &mut Gba) {
    let _raster = start(&mut gba.graphics.get(), Backend::Interrupt);
    agb::test_runner::assert_image_output("ramp.png");
}

/// It leaves the engine running for good, and tests run in the order of their names.
#[test_case]
fn z_forgetting_is_harmless(gba: &mut Gba) {
    let mut gfx = gba.graphics.get();
    let mut raster = start(&mut gfx, Backend::Dma);
    let mut frame = raster.frame(&mut gfx);
    Target::backdrop().hold(&mut frame, 0..160, Colour::WHITE);
    core::mem::forget(frame);
    assert_eq!(backdrop_on(70), 70);
    commit_ramp(&mut raster, &mut gfx);
    core::mem::forget(raster);
    // This takes over the stack that the engine stood on.
    core::hint::black_box([u32::MAX; 1024]);
    assert_eq!([backdrop_on(70), backdrop_on(20)], [70, 20]);
}
