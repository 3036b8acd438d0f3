//! A flight through a cave, between a floor of lava and a roof of crystal. Both are one map.

use agb::display::tiled::{AffineBackground, AffineBackgroundWrapBehaviour};
use agb::display::{Priority, Rgb15};
use agb::input::Button;
use rasterline::prelude::*;

use super::art;
use crate::scene::{Colours, Input, Playing, Sounds, Tuner};
use crate::scenes::sprites::Sheet;

/// The map's first palette entry, and how many of its 16 colours are rock. The rest are lava.
const FIRST_ENTRY: usize = 16;
const ROCK: usize = 8;
/// How near the camera may come to the floor or the roof, in pixels.
const HEADROOM: i32 = 12;
const FULL_LOCK: i32 = 32;
/// The frames in which the craft, left alone, weaves to both sides.
const WEAVE: i32 = 512;

/// The haze above the horizon and below it. Between them it is plain, which leaves those lines time
/// to change from the roof's colours to the floor's.
const HAZE: Colour = Colour::hex(0x78_20_48);
static GLOWS: [Gradient; 2] = [
    Gradient::dithered(&[(0, Colour::hex(0x08_08_30)), (56, Colour::hex(0x28_10_50)), (76, HAZE)]),
    Gradient::dithered(&[
        (85, HAZE),
        (98, Colour::hex(0x90_30_20)),
        (159, Colour::hex(0x40_08_10)),
    ]),
];

pub struct Tunnel {
    rock: AffineBackground,
    craft: Sheet,
    camera: Camera,
    /// The roof's altitude, and where the fog hides everything, in pixels.
    roof: Num<i32, 8>,
    sight: i32,
    speed: Num<i32, 8>,
    /// From `-FULL_LOCK`, to the left, to `FULL_LOCK`.
    lock: i32,
    clock: i32,
}

impl Tunnel {
    /// The palette has the roof's colours. The floor's replace them at the horizon.
    pub fn colours(colours: &mut Colours) {
        for (entry, &colour) in (FIRST_ENTRY..).zip(art::ROOF[0]) {
            colours.set(entry, Rgb15(colour));
        }
        colours.set(0, HAZE.into());
        colours.sprites([&art::CRAFT[0]]);
    }

    pub fn load() -> Self {
        Self {
            rock: art::ROCK.affine_background(Priority::P2, AffineBackgroundWrapBehaviour::Wrap),
            craft: Sheet::load(&art::CRAFT),
            camera: Camera::new(),
            roof: num!(64),
            sight: 560,
            speed: num!(2),
            lock: 0,
            clock: 0,
        }
    }

    /// The floor's colours, with the lava's glow swelling and sinking.
    fn floor_colours(&self) -> [Colour; 16] {
        let mut colours = [Colour::BLACK; 16];
        for (entry, colour) in art::ROCK.palette().iter() {
            colours[usize::from(entry) - FIRST_ENTRY] = Colour::from_bits(colour);
        }
        let swell = (sin(step_of(WEAVE / 4) * self.clock) + 1) / 2;
        let embers = PaletteTint::new(Colour::rgb(28, 19, 12));
        PaletteTint::NONE.mix(&embers, swell.change_base()).apply(&mut colours[ROCK..]);
        colours
    }
}

impl Playing for Tunnel {
    fn update(&mut self, input: &Input, _: u32, _: &mut Sounds) {
        self.clock = (self.clock + 1) % WEAVE;
        let pad = input.vector::<i32>();
        let weave = (sin(step_of(WEAVE) * self.clock) * (FULL_LOCK / 2)).round();
        let lock = if pad.x == 0 { weave } else { pad.x * FULL_LOCK };
        self.lock += (lock - self.lock).clamp(-2, 2);
        let speed = if input.is_pressed(Button::A) { self.speed * 2 } else { self.speed };
        let height = self.camera.height() - Num::from_raw(128 * pad.y);
        self.camera.set_height(height.clamp(HEADROOM.into(), self.roof - HEADROOM));
        self.camera.turn(Angle::from_raw(7 * self.lock)).travel(speed);
    }

    fn show(&mut self, frame: &mut Frame) {
        let (rock, camera) = (frame.affine_background(&self.rock), &self.camera);
        Plane::new(camera).tunnel(self.roof).show(frame, rock);
        Fog::new(self.sight / 6, self.sight).tunnel(self.roof).show(frame, rock, camera);
        for glow in &GLOWS {
            glow.show(frame, Target::backdrop());
        }
        let map = ColourBlock::new(FIRST_ENTRY..FIRST_ENTRY + 16);
        map.from_line(frame, camera.horizon() - 1, &self.floor_colours());

        let bob = (sin(step_of(WEAVE / 8) * self.clock) * 2).round();
        let climb = (camera.height() - self.roof / 2).round();
        let corner = vec2(WIDTH / 2 - 32 + self.lock / 2, 92 + bob - climb);
        let bank = (self.lock.unsigned_abs() as usize / 11).min(2);
        self.craft.show_flipped(frame, bank, corner, self.lock < 0);
    }

    fn tune(&mut self, tuner: &mut Tuner) {
        tuner.number("roof", &mut self.roof, num!(32)..=num!(128), num!(4), "px");
        tuner.number("fog", &mut self.sight, 200..=1200, 40, "px");
        tuner.number("speed", &mut self.speed, num!(0)..=num!(6), num!(0.5), "px");
    }
}
