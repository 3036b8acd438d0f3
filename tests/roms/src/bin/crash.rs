//! Panics under mode 7, in the middle of the picture.
//!
//! Held at boot, A chooses the interrupt back end, B adds fog, Select a mode split, and Start a
//! mosaic. Up panics on line 20 and not on line 100. R leaves every effect out.
#![no_std]
#![no_main]

use agb::display::Priority;
use agb::display::tiled::{AffineBackground, AffineBackgroundSize, AffineBackgroundWrapBehaviour};
use agb::input::{Button, ButtonState};
use rasterline::effects::{Camera, Fog, ModeSplit, MosaicBand, Plane};
use rasterline::{Backend, Control, Layers, agb::Raster};
use rasterline_test_roms::hw::spin_until;

#[agb::entry]
fn main(mut gba: agb::Gba) -> ! {
    let mut gfx = gba.graphics.get();
    let keys = ButtonState::current();
    let (size, wrap) = (AffineBackgroundSize::Background16x16, AffineBackgroundWrapBehaviour::Wrap);
    let ground = AffineBackground::new(Priority::P1, size, wrap);
    let (mut raster, camera) = (Raster::new(), Camera::new());
    raster.set_backend(if keys.is_pressed(Button::A) { Backend::Interrupt } else { Backend::Dma });
    for _ in 0..5 {
        let mut frame = raster.frame(&mut gfx);
        let layer = frame.affine_background(&ground);
        if !keys.is_pressed(Button::R) {
            Plane::new(&camera).show(&mut frame, layer);
        }
        if keys.is_pressed(Button::B) {
            Fog::new(80, 900).show(&mut frame, layer, &camera);
        }
        if keys.is_pressed(Button::Select) {
            ModeSplit::new(Control::from_bits(0)).on(0..48).show(&mut frame);
        }
        if keys.is_pressed(Button::Start) {
            MosaicBand::new(8, 16).on(60..140).show(&mut frame, Layers::BG2);
        }
        frame.commit().expect("the effects fit");
    }
    spin_until(if keys.is_pressed(Button::Up) { 20 } else { 100 });
    panic!("the hero has no sword")
}
