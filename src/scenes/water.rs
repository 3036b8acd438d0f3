//! A drowned temple. From the water line down every colour gives way to its twin, and two layers
//! ripple.

mod diver;
mod lamp;
mod life;
mod view;
mod words;

use alloc::vec::Vec;
use core::ops::Range;

use agb::fixnum::{Rect, num};
use agb::input::Button;
use rasterline::art::{MapObject, Picture};
use rasterline::effects::PaletteCycle;
use rasterline::{ALL_LINES, Angle, Colour, ColourBlock, HEIGHT, Target, maths};

use self::{diver::Diver, lamp::Lamp, life::Life, view::View, words::Words};
use crate::scene::{Colours, Frame, Input, Playing, Scene, Sound, Sounds, Tuner, Variant};

mod art {
    include!(concat!(env!("OUT_DIR"), "/water.rs"));
}

/// The palette entries of the near picture and then the far one.
const SCENERY: Range<usize> = 16..96;
/// Those among them that the waterfalls cycle.
const FALLS: Range<usize> = 1..9;

/// A time of day. Each pair is above the water, and then below it.
struct Light {
    near: [&'static [Colour; 64]; 2],
    far: [&'static [Colour; 16]; 2],
    /// A colour for each row of the far picture.
    backdrop: [&'static [Colour; 256]; 2],
    words: &'static Picture,
}

static LIGHTS: [Light; 2] = [
    Light {
        near: [&art::NEAR_DAY, &art::WET_NEAR_DAY],
        far: [&art::FAR_DAY, &art::WET_FAR_DAY],
        backdrop: [&art::SKY_DAY, &art::DEEP_DAY],
        words: &art::WORDS_DAY,
    },
    Light {
        near: [&art::NEAR_NIGHT, &art::WET_NEAR_NIGHT],
        far: [&art::FAR_NIGHT, &art::WET_FAR_NIGHT],
        backdrop: [&art::SKY_NIGHT, &art::DEEP_NIGHT],
        words: &art::WORDS_NIGHT,
    },
];

/// The water's place in the level.
struct Sea {
    /// The row of its surface, as it is now.
    surface: i32,
    falls: Vec<Rect<i32>>,
}

pub struct Temple {
    light: &'static Light,
    view: View,
    /// The twins of [`SCENERY`], in which the waterfalls cycle too.
    twins: [Colour; 80],
    cycles: [PaletteCycle<'static>; 2],
    sea: Sea,
    /// The surface's row at rest, how far the tide lifts it, and how far it bobs each way.
    level: i32,
    tide: i32,
    swell: i32,
    shows_twins: bool,
    shows_foam: bool,
    diver: Diver,
    life: Life,
    /// The diver's palette and the fishes', which are slow to find.
    sprite_blocks: [ColourBlock; 2],
    words: Words,
    lamp: Option<Lamp>,
    clock: u16,
}

impl Scene for Temple {
    const NAME: &str = "water";
    const TITLE: &str = "Water line";
    const VARIANTS: &[Variant] = &[
        Variant::new("by day", "✚ swim  Ⓐ talk  Ⓑ leap"),
        Variant::new("by night", "✚ swim and aim  Ⓐ talk  Ⓑ leap"),
    ];
    const USES_WINDOW: bool = true;

    fn colours(variant: usize, colours: &mut Colours) {
        let light = &LIGHTS[variant];
        for (entry, &colour) in SCENERY.zip(light.near[0].iter().chain(light.far[0])) {
            colours.set(entry, colour.into());
        }
        colours.set(0, light.backdrop[0][80].into());
        colours.background(light.words.palette());
        colours.sprites([&art::HERO[0], &art::FISH[0]]);
    }

    fn load(variant: usize) -> Self {
        let light = &LIGHTS[variant];
        let place = |name| area(art::LEVEL.object(name).expect("the map places it")).position;
        let falls = art::LEVEL.objects().iter().filter(|object| object.class() == "fall");
        let mut twins = [Colour::BLACK; 80];
        twins[..64].copy_from_slice(light.near[1]);
        twins[64..].copy_from_slice(light.far[1]);
        let (diver, life) = (Diver::new(place("start")), Life::new());
        let first_fall = (SCENERY.start + FALLS.start) as u8;
        Self {
            light,
            view: View::new(place("start")),
            twins,
            cycles: light.near.map(|colours| PaletteCycle::new(first_fall, &colours[FALLS], 2)),
            sea: Sea { surface: place("sea").y, falls: falls.map(area).collect() },
            level: place("sea").y,
            tide: 0,
            swell: 4,
            shows_twins: true,
            shows_foam: true,
            sprite_blocks: [diver.colours(), life.colours()].map(ColourBlock::new),
            diver,
            life,
            words: Words::new(light.words),
            lamp: (variant == 1).then(Lamp::new),
            clock: 0,
        }
    }
}

impl Playing for Temple {
    fn update(&mut self, input: &Input, elapsed: u32, sounds: &mut Sounds) {
        self.clock = self.clock.wrapping_add(elapsed as u16);
        let bob = maths::sin(turn(self.clock, 512)) * self.swell;
        self.sea.surface = self.level - self.tide + bob.round();
        self.view.ripple.advance(elapsed);
        self.cycles[0].advance(elapsed);
        self.cycles[1].phase = self.cycles[0].phase;

        self.diver.update(input, &self.sea, sounds);
        self.view.follow(self.diver.place());
        self.life.update(&self.diver, &self.sea, self.clock, sounds);
        if let Some(lamp) = &mut self.lamp {
            lamp.update(input.vector(), &self.diver, self.clock);
        }
        if input.is_just_pressed(Button::A) {
            self.words.toggle();
            sounds.play(Sound::Panel);
        }
        self.words.update();
    }

    fn show(&mut self, frame: &mut Frame) {
        let camera = self.view.camera();
        let line = self.sea.surface - camera.y;
        let [near, far] = self.view.show(frame, line);
        self.show_colours(frame, line);
        let words = self.words.show(frame);

        self.diver.show(frame, camera, self.clock);
        if self.shows_foam {
            self.life.show_foam(frame, &self.sea, camera, self.clock);
        }
        self.life.show(frame, &self.sea, camera, self.clock);

        let outside = frame.windows().win_out();
        outside.enable_background(near).enable_background(far).enable_background(words);
        outside.enable_objects();
        if let Some(lamp) = &self.lamp {
            lamp.show(frame, &self.diver, camera, [near, far], words);
        }
    }

    fn tune(&mut self, tuner: &mut Tuner) {
        tuner.switch("twins", &mut self.shows_twins);
        tuner.switch("foam", &mut self.shows_foam);
        tuner.number("tide", &mut self.tide, 0..=96, 2, "px");
        tuner.number("swell", &mut self.swell, 0..=8, 1, "px");
        let (ripple, widest) = (&mut self.view.ripple, view::WIDEST_RIPPLE.into());
        tuner.number("ripple", &mut ripple.amplitude, num!(0)..=widest, num!(0.5), "px");
        tuner.angle("ripple step", &mut ripple.step, 1..=45, 1);
        tuner.angle("ripple pace", &mut ripple.speed, 0..=30, 1);
        tuner.angle("falls", &mut self.cycles[0].speed, 0..=90, 5);
        if let Some(lamp) = &mut self.lamp {
            lamp.tune(tuner);
        }
    }
}

impl Temple {
    fn show_colours(&mut self, frame: &mut Frame, line: i32) {
        self.cycles[0].show(frame);
        for (entry, colour) in self.cycles[1].entries() {
            self.twins[usize::from(entry) - SCENERY.start] = colour;
        }
        let line = if self.shows_twins { line } else { HEIGHT };
        // They change in this order, over several lines. The diver is in front of the foam, which
        // hides the scenery's change and is itself in the fishes' palette.
        let [diver, fish] = self.sprite_blocks;
        diver.from_line(frame, line, &art::WET_HERO);
        ColourBlock::new(SCENERY).from_line(frame, line, &self.twins);
        fish.from_line(frame, line, &art::WET_FISH);

        let far_row = self.view.far_camera().y as usize;
        let [sky, deep] = self.light.backdrop.map(|rows| &rows[far_row..]);
        let line = line.clamp(0, HEIGHT);
        Target::backdrop().write(frame, ALL_LINES, |mut cells| {
            cells.part(0..line).copy(sky);
            cells.part(line..HEIGHT).copy(&deep[line as usize..]);
        });
    }
}

fn area(object: &MapObject) -> Rect<i32> {
    Rect::new(object.position().into(), object.size().into())
}

/// An angle that grows by `rate` 65,536ths of a turn a frame, with no jump when the clock wraps.
fn turn(clock: u16, rate: u16) -> Angle {
    Angle::from_raw(clock.wrapping_mul(rate).into())
}
