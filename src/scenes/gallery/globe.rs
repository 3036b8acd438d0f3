//! A planet that turns behind a hole in the sky, under a title that bounces and flips.

use core::ops::Range;

use agb::display::object::GraphicsMode;
use agb::display::tiled::{AffineBackground, AffineBackgroundWrapBehaviour, RegularBackground};
use agb::display::{Priority, Rgb15};
use agb::input::Button;
use rasterline::prelude::*;

use super::art;
use crate::scene::{Colours, Input, Playing, Sound, Sounds, Tuner};
use crate::scenes::sprites::Sheet;

/// The title's rows in the sky's picture, and the lines on which it moves.
const TITLE_ROWS: Range<i32> = 160..192;
const TITLE_LINES: Range<i32> = 0..40;
/// The frames of one bounce. The title flips during every fourth.
const BOUNCE: i32 = 64;
/// The stars behind the title. They are sprites, since the title has their lines of the sky's layer.
const STARS: [(i32, i32); 9] =
    [(4, 6), (38, 30), (61, 1), (97, 29), (133, 2), (166, 31), (189, 3), (228, 12), (218, 32)];

pub struct Globe {
    planet: AffineBackground,
    sky: RegularBackground,
    shadow: Sheet,
    star: Sheet,
    globe: RowMap,
    title: RowMap,
    /// In pixels of the map a frame.
    spin: Num<i32, 8>,
    /// The shadow's weight in its blend, in sixteenths.
    shade: i32,
    clock: i32,
}

impl Globe {
    pub fn colours(colours: &mut Colours) {
        colours.background(art::PLANET.palette());
        colours.background(art::SKY.palette());
        colours.set(0, Rgb15::from(Colour::hex(0x08_08_20)));
        colours.sprites([&art::SHADOW[0], &art::STAR[0]]);
    }

    pub fn load() -> Self {
        let mut globe = RowMap::globe(0..128, art::CENTRE.into(), art::RADIUS);
        (globe.speed, globe.column) = (num!(0), num!(250));
        let mut title = RowMap::flip(TITLE_ROWS, 0).on(TITLE_LINES);
        title.speed = step_of(BOUNCE);
        Self {
            planet: art::PLANET
                .affine_background(Priority::P2, AffineBackgroundWrapBehaviour::Wrap),
            sky: art::SKY.background(Priority::P1),
            shadow: Sheet::load(&art::SHADOW),
            star: Sheet::load(&art::STAR),
            globe,
            title,
            spin: num!(0.5),
            shade: 9,
            clock: 0,
        }
    }
}

impl Playing for Globe {
    fn update(&mut self, input: &Input, elapsed: u32, sounds: &mut Sounds) {
        self.clock = (self.clock + 1) % (4 * BOUNCE);
        let pad = input.vector::<i32>();
        let column = self.globe.column - self.spin - pad.x * 2;
        self.globe.column = Num::from_raw(column.to_raw() & 0xFFFF);
        self.globe.phase = turned(self.globe.phase, step_of(256), -pad.y);
        self.globe.advance(elapsed);

        let is_asked = input.is_just_pressed(Button::A);
        if is_asked {
            sounds.play(Sound::Jump);
        }
        if is_asked || self.clock == 3 * BOUNCE || self.title.phase != num!(0) {
            self.title.advance(1);
        }
    }

    fn show(&mut self, frame: &mut Frame) {
        let (sky, planet) = (frame.background(&self.sky), frame.affine_background(&self.planet));
        self.globe.show(frame, planet);

        // The title is squashed as it lands, with its foot on the last of its lines.
        let lift = (sin(step_of(2 * BOUNCE) * (self.clock % BOUNCE)) * 14).round();
        let height = 32 - 2 * (5 - lift).max(0);
        self.title.height = height.into();
        self.title.centre.y = TITLE_LINES.end - height / 2 - (lift - 5).max(0);
        self.title.show(frame, sky);

        let shade = Num::from_raw(self.shade as u8);
        frame.blend().object_transparency(shade, num!(1) - shade).enable_background(planet);
        for (index, corner) in [(-32, -32), (32, -32), (-32, 32), (32, 32)].into_iter().enumerate()
        {
            let quarter = self.shadow.centred(index, self.globe.centre + corner.into());
            quarter.set_graphics_mode(GraphicsMode::AlphaBlending).show(frame);
        }
        for (star, place) in STARS.into_iter().enumerate() {
            let size = [1, 2, 3, 2, 1, 0, 0, 0].get((self.clock as usize / 8 + 7 * star) % 32);
            let star = self.star.centred(size.copied().unwrap_or(0), vec2(4, 4) + place.into());
            star.set_priority(Priority::P3).show(frame);
        }
    }

    fn tune(&mut self, tuner: &mut Tuner) {
        tuner.number("spin", &mut self.spin, num!(-4)..=num!(4), num!(0.25), "px");
        tuner.angle("roll", &mut self.globe.speed, -8..=8, 1);
        tuner.number("width", &mut self.globe.width, num!(0.25)..=num!(4), num!(0.25), "");
        tuner.number("shadow", &mut self.shade, 0..=16, 1, "/16");
    }
}
