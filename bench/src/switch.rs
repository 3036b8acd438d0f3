//! The work of the `switch` benchmark and its twin: the 23 claims of the cartridge's sunset.

use agb::fixnum::num;
use rasterline::effects::{Band, FadeBand, MosaicBand, Parallax, Reflection, Shimmer, Spotlight};
use rasterline::{Backend, Blend, Colour, Fade, Layers, Target, Window, agb::Raster};

use crate::wave::bars;

const WATERLINE: i32 = 104;
static AIR: [Colour; 160] = [Colour::hex(0xF8_80_40); 160];

/// If it `switches`, it drops or adds an effect on every third frame, and changes back end on every
/// seventh. Otherwise it keeps them all, by DMA.
pub fn run(mut gba: agb::Gba, switches: bool) -> ! {
    let mut gfx = gba.graphics.get();
    let backgrounds = [(); 3].map(|()| bars(&mut gfx));
    let mut raster = Raster::new();
    let bands = [0..28, 28..50, 50..66, 66..WATERLINE];
    let mut clouds = Parallax::new(bands.map(|lines| Band::new(lines, num!(0.25))));
    let (mut shimmer, mut water) =
        (Shimmer::new(3).on(50..WATERLINE), Reflection::new(WATERLINE, 7));
    let dimmed = Blend::darken(Layers::ALL);
    let mut count = 0;
    loop {
        count += u32::from(core::hint::black_box(switches));
        raster.set_backend(if count / 7 % 2 == 0 { Backend::Dma } else { Backend::Interrupt });
        let mut frame = raster.frame(&mut gfx);
        let layers = backgrounds.each_ref().map(|background| frame.background(background));
        if count / 3 % 2 == 0 {
            Target::backdrop().table(&mut frame, 0, &AIR);
        }
        Target::background_colour(1).table(&mut frame, 0, &AIR);
        clouds.show(&mut frame, layers[1].scroll_x());
        shimmer.show(&mut frame, layers[2].scroll_x());
        water.show(&mut frame, &layers);
        Spotlight::new((120, 88), 56).show(&mut frame, Window::W0);
        FadeBand::new(dimmed, Fade::new(15), Fade::new(2)).on(0..WATERLINE).show(&mut frame);
        FadeBand::new(dimmed, Fade::new(4), Fade::new(16)).on(WATERLINE..160).show(&mut frame);
        MosaicBand::new(2, 12)
            .on(66..132)
            .show(&mut frame, Layers::BG0 | Layers::BG1 | Layers::BG2);
        frame.commit().expect("the effects fit");
        clouds.position += 2;
        shimmer.advance(1);
        water.advance(1);
    }
}
