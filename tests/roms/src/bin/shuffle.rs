//! Plays the `shuffle` scenario. The first sprite's position tells which step is on screen.
//!
//! Held at boot, A leaves out the effects and the overruns, and B adds the game's own timer, VBlank
//! and VCount handlers.
#![no_std]
#![no_main]

use agb::display::object::{DynamicSprite16, Object, PaletteVramSingle, Size};
use agb::display::tiled::{
    AffineBackground, AffineBackgroundSize, AffineBackgroundWrapBehaviour, AffineMatrixBackground,
    RegularBackground, RegularBackgroundSize, TileFormat,
};
use agb::display::{Palette16, Priority, Rgb15};
use agb::external::portable_atomic::AtomicU32;
use agb::input::{Button, ButtonState};
use agb::interrupt::Interrupt;
use rasterline::{Affine, Matrix, agb::Raster};
use rasterline_test_roms::hw;
use rasterline_test_roms::scenarios::shuffle::{STEPS, Step, first_colour};

static PALETTE: Palette16 = Palette16::new([Rgb15(0x2345); 16]);
/// Calls of the game's timer, VBlank and VCount handlers.
static CALLS: [AtomicU32; 3] = [const { AtomicU32::new(0) }; 3];

#[agb::entry]
fn main(mut gba: agb::Gba) -> ! {
    let mut gfx = gba.graphics.get();
    let keys = ButtonState::current();
    let flat = keys.is_pressed(Button::A);
    let mut timer = gba.timers.timers().timer2;
    let _handlers = keys.is_pressed(Button::B).then(|| {
        agb::println!("{:p}", &CALLS);
        hw::raise_vcount(100);
        timer.set_overflow_amount(50_000).set_interrupt(true).set_enabled(true);
        let interrupts = [timer.interrupt(), Interrupt::VBlank, Interrupt::VCounter];
        [0, 1, 2].map(|index| hw::count(interrupts[index], &CALLS[index]))
    });

    let mut plain = [Priority::P1; 4].map(|priority| {
        RegularBackground::new(
            priority,
            RegularBackgroundSize::Background32x32,
            TileFormat::FourBpp,
        )
    });
    let mut affine = [Priority::P2; 2].map(|priority| {
        let wrap = AffineBackgroundWrapBehaviour::Wrap;
        AffineBackground::new(priority, AffineBackgroundSize::Background16x16, wrap)
    });
    let mut raster = Raster::new();
    raster.in_vblank(|| {
        (0..256).for_each(|entry| {
            gfx.set_background_palette_colour_256(entry, Rgb15(first_colour(entry)))
        });
    });
    let palette = raster.in_vblank(|| PaletteVramSingle::new(&PALETTE));
    let mut marker = Object::new(DynamicSprite16::new(Size::S8x8).to_vram(palette));

    for step in (1..=STEPS).map(Step) {
        raster.set_backend(step.backend());
        raster.set_effects(!step.is_paused());
        let mut frame = raster.frame(&mut gfx);
        let (plain_count, affine_count) = step.layout();
        for (background, index) in plain.iter_mut().zip(0..plain_count) {
            frame.background(background.set_scroll_pos(step.layer(index).scroll()));
        }
        for (background, index) in affine.iter_mut().zip(2..2 + affine_count) {
            let Affine { matrix: Matrix { a, b, c, d }, origin } =
                step.affine_layer(index).transform();
            background.set_transform(AffineMatrixBackground {
                a,
                b,
                c,
                d,
                x: origin.x,
                y: origin.y,
            });
            frame.affine_background(background);
        }
        marker.set_pos((step.0 as i32 % 512, step.0 as i32 / 512)).show(&mut frame);
        frame.sprite_matrix(step.sprite_matrix());
        for index in 0..2 {
            let (look, place) = step.sprite(index);
            frame.sprite(look, place);
        }
        if !flat {
            step.show(frame.as_mut());
            step.overruns().for_each(hw::spin_until);
        }
        if let Some((entry, colour)) = step.recolour() {
            frame.set_background_palette_colour_256(entry.into(), colour.into());
        }
        // The host knows which steps must be refused.
        let _ = frame.commit();
    }
    loop {
        agb::halt();
    }
}
