//! Everything at once: a gradient, cloud bands, a shimmering sun, their reflections and a round
//! window, with a mosaic and a fade on top.

use core::ops::Range;

use agb::display::{Priority, WinIn, tiled::RegularBackground};
use agb::fixnum::{Rect, num, vec2};
use agb::input::Button;
use rasterline::effects::{Band, FadeBand, MosaicBand, Parallax, Reflection, Shimmer, Spotlight};
use rasterline::{Blend, Fade, HEIGHT, Layer, Layers, Target, WIDTH, Window};

use super::sprites::Sheet;
use crate::scene::{Colours, Frame, Input, Playing, Scene, Sound, Sounds, Tuner, Variant};

mod art {
    include!(concat!(env!("OUT_DIR"), "/sunset.rs"));
}

const WATERLINE: i32 = 104;
const MOSAIC_LINES: Range<i32> = 66..132;
/// The palette entry of the sun's disc.
const DISC: u8 = 1;
/// The scroll that centres the 256 px pictures.
const REST: (i32, i32) = (8, 0);
/// All but the panel.
const SCENERY: Layers = Layers::BG1.with(Layers::BG2).with(Layers::BG3);
const DIMMED: Blend = Blend::darken(SCENERY.with(Layers::SPRITES).with(Layers::BACKDROP));
/// The frames in which the boat crosses the bay, and the gulls the sky.
const CROSSING: i32 = 2560;

pub struct Sunset {
    /// Land, clouds and sun.
    pictures: [RegularBackground; 3],
    boat: Sheet,
    gulls: Sheet,
    palm: Sheet,
    clouds: Parallax<4>,
    shimmer: Shimmer,
    water: Reflection,
    window: Spotlight,
    wind: i32,
    /// How much darker it is outside the window, in sixteenths.
    dusk: i32,
    /// Whether each is on, and its strength.
    mosaic: (bool, i32),
    nightfall: (bool, i32),
    clock: i32,
}

impl Scene for Sunset {
    const NAME: &str = "sunset";
    const TITLE: &str = "All at once";
    const VARIANTS: &[Variant] = &[Variant::new("sunset", "✚ window  Ⓐ mosaic  Ⓑ fade")];
    const USES_WINDOW: bool = true;

    fn colours(_: usize, colours: &mut Colours) {
        for picture in [&art::LAND, &art::CLOUDS, &art::SUN] {
            colours.background(picture.palette());
        }
        colours.set(0, art::AIR[52].into());
        colours.sprites([&art::BOAT[0], &art::GULL[0], &art::PALM[0]]);
    }

    fn load(_: usize) -> Self {
        let layers =
            [(&art::LAND, Priority::P1), (&art::CLOUDS, Priority::P2), (&art::SUN, Priority::P3)];
        Self {
            pictures: layers.map(|(picture, priority)| {
                let mut background = picture.background(priority);
                background.set_scroll_pos(REST);
                background
            }),
            boat: Sheet::load(&art::BOAT),
            gulls: Sheet::load(&art::GULL),
            palm: Sheet::load(&art::PALM),
            clouds: Parallax::new([
                Band::new(0..28, num!(0.25)),
                Band::new(28..50, num!(0.125)),
                Band::new(50..66, num!(0.0625)),
                Band::new(66..WATERLINE, num!(0.03125)),
            ]),
            shimmer: Shimmer::new(3).on(50..WATERLINE),
            water: Reflection::new(WATERLINE, 7),
            window: Spotlight::new((120, 88), 56),
            wind: 2,
            dusk: 2,
            mosaic: (false, 12),
            nightfall: (false, 15),
            clock: 0,
        }
    }
}

impl Playing for Sunset {
    fn update(&mut self, input: &Input, elapsed: u32, sounds: &mut Sounds) {
        self.clock = if self.clock + 1 == CROSSING { 0 } else { self.clock + 1 };
        self.clouds.position = self.clouds.position.wrapping_add(self.wind);
        self.shimmer.advance(elapsed);
        self.water.advance(elapsed);
        let screen = Rect::new(vec2(0, 0), vec2(WIDTH, HEIGHT));
        self.window.centre = screen.clamp_point(self.window.centre + input.vector::<i32>() * 2);
        for (button, on) in [(Button::A, &mut self.mosaic.0), (Button::B, &mut self.nightfall.0)] {
            if input.is_just_pressed(button) {
                *on = !*on;
                sounds.play(Sound::Adjust);
            }
        }
    }

    fn show(&mut self, frame: &mut Frame) {
        let layers @ [_, clouds, sun] =
            self.pictures.each_ref().map(|picture| frame.background(picture));
        for (entry, colours) in [(0, &art::AIR[..]), (DISC, &art::GLOW)] {
            let (entry, lines) = (Target::background_colour(entry), 0..colours.len() as i32);
            entry.write(frame, lines, |mut cells| cells.copy(colours));
        }
        self.clouds.show(frame, clouds.scroll_x());
        self.shimmer.show(frame, sun.scroll_x());
        self.water.show(frame, &layers);
        self.show_dusk(frame, layers);
        // With blocks a pixel wide it shows nothing.
        let (narrowest, widest) = if self.mosaic.0 { (2, self.mosaic.1) } else { (1, 1) };
        MosaicBand::new(narrowest, widest).on(MOSAIC_LINES).show(frame, SCENERY);
        self.show_sprites(frame);
    }

    fn tune(&mut self, tuner: &mut Tuner) {
        tuner.number("wind", &mut self.wind, -16..=16, 1, "");
        tuner.number("shimmer", &mut self.shimmer.amplitude, num!(0)..=num!(12), num!(0.5), "px");
        tuner.number("ripple", &mut self.water.amplitude, num!(0)..=num!(24), num!(1), "px");
        tuner.angle("ripple pace", &mut self.water.speed, 0..=30, 1);
        tuner.number("window", &mut self.window.radius, 0..=120, 4, "px");
        tuner.number("dusk", &mut self.dusk, 0..=12, 1, "/16");
        tuner.switch("mosaic", &mut self.mosaic.0);
        tuner.number("mosaic size", &mut self.mosaic.1, 2..=16, 1, "px");
        tuner.switch("fade", &mut self.nightfall.0);
        tuner.number("fade depth", &mut self.nightfall.1, 0..=16, 1, "/16");
    }
}

impl Sunset {
    /// Dims what is outside the window: the water more than the sky, and at nightfall the heights.
    fn show_dusk(&self, frame: &mut Frame, layers: [Layer; 3]) {
        self.window.show(frame, Window::W0);
        let windows = frame.windows();
        windows.win_in(WinIn::Win0).enable_objects();
        windows.win_out().enable_objects().enable_blending();
        for layer in layers {
            windows.win_in(WinIn::Win0).enable_background(layer);
            windows.win_out().enable_background(layer);
        }

        let dusk = Fade::new(self.dusk);
        let top = if self.nightfall.0 { Fade::new(self.nightfall.1) } else { dusk };
        FadeBand::new(DIMMED, top, dusk).on(0..WATERLINE).show(frame);
        let foot = Fade::new(top.sixteenths() + 3);
        FadeBand::new(DIMMED, Fade::new(self.dusk + 2), foot).on(WATERLINE..HEIGHT).show(frame);
    }

    fn show_sprites(&mut self, frame: &mut Frame) {
        let sway = [0, 1, 2, 1][self.clock as usize / 32 % 4];
        self.palm.show(frame, sway, (-2, 32));
        self.palm.show(frame, 3 + sway, (-2, 96));

        let (boat, keel) = (self.clock as usize / 16 % 2, WATERLINE + 12);
        let x = (self.clock / 8 + 170) % 320 - 40;
        self.boat.centred(boat, vec2(x, keel - 15)).set_vflip(false).show(frame);
        let mirrored = vec2(x - self.water.offset_at(keel + 8).x, keel + 15);
        self.boat.centred(boat, mirrored).set_vflip(true).show(frame);

        for (gull, (lead, y)) in [(120, 38), (134, 31), (150, 42)].into_iter().enumerate() {
            let wing = (self.clock as usize / 8 + gull) % 4;
            self.gulls.show(frame, wing, (280 - (self.clock / 4 + lead) % 320, y));
        }
    }
}
