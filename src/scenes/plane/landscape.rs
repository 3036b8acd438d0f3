//! What both variants have: a camera, the ground under it, a sky, and the air between.

use alloc::vec::Vec;
use core::ops::RangeInclusive;

use agb::display::object::Sprite;
use agb::display::tiled::{
    AffineBackground, AffineBackgroundWrapBehaviour, AffineMatrixBackground, RegularBackground,
};
use agb::display::{Palette16, Priority};
use agb::fixnum::{Num, num};
use agb::input::Button;
use rasterline::agb::LoadedSprite;
use rasterline::art::{Picture, Scaled};
use rasterline::effects::{Camera, Fog, Plane, Sky};
use rasterline::{Angle, Colour, HEIGHT, Target};

use crate::scene::{Colours, Frame, Input, Tuner};

const SKY: Sky = Sky::new(512, 95);
/// In degrees. Through all of them, and every field of view, the horizon stays on screen.
const PITCHES: RangeInclusive<i32> = -10..=16;
const FIELDS_OF_VIEW: RangeInclusive<i32> = 56..=84;
const HIGHEST_HORIZON: i32 = 15;
/// A quarter of a degree a frame.
const PITCH_PACE: Angle = Num::from_raw(45);

/// A prop or a kart at each of its sizes.
pub type Steps = Vec<Scaled<LoadedSprite>>;

/// A variant's art and limits.
pub struct Place {
    pub ground: &'static Picture,
    pub wrap: AffineBackgroundWrapBehaviour,
    pub sky: &'static Picture,
    /// From 160 lines above the horizon.
    pub air: &'static [Colour; 320],
    /// The props' palettes, hazier and hazier.
    pub hazes: &'static [Palette16; 3],
    /// The sizes, in 256ths, below which a prop takes each of them.
    pub hazy_below: [i32; 3],
    pub heights: RangeInclusive<i32>,
}

impl Place {
    pub fn colours(&self, colours: &mut Colours) {
        colours.background(self.ground.palette());
        colours.background(self.sky.palette());
        colours.set(0, self.air[150].into());
        self.hazes.iter().for_each(|haze| colours.sprite_palette(haze));
    }

    /// Loads a prop. Its small sizes are only ever seen far off, so they take the haze's colours.
    pub fn prop(&self, steps: &'static [Scaled<Sprite>]) -> Steps {
        let load = |step: &'static Scaled<Sprite>| {
            let sprite = LoadedSprite::new(step.sprite(), Priority::P1);
            step.with_sprite(match self.hazy_below.iter().rposition(|&size| step.scale() < size) {
                Some(haze) => sprite.with_palette(&self.hazes[haze]),
                None => sprite,
            })
        };
        steps.iter().map(load).collect()
    }
}

pub struct Landscape {
    pub camera: Camera,
    place: &'static Place,
    ground: AffineBackground,
    sky: RegularBackground,
    fog: Fog,
    /// Where the fog starts, and where it hides everything.
    fog_reach: (i32, i32),
}

impl Landscape {
    pub fn load(place: &'static Place, height: i32, pitch_degrees: i32, fog: (i32, i32)) -> Self {
        let mut camera = Camera::new();
        camera.set_height(height.into()).set_pitch(degrees(pitch_degrees));
        Self {
            camera,
            place,
            ground: place.ground.affine_background(Priority::P3, place.wrap),
            sky: place.sky.background(Priority::P2),
            fog: Fog::new(fog.0, fog.1),
            fog_reach: fog,
        }
    }

    /// Up and Down change the height or, with B, the pitch.
    pub fn update(&mut self, input: &Input) {
        let (camera, down) = (&mut self.camera, input.y_tri() as i32);
        if down != 0 && input.is_pressed(Button::B) {
            let pitch = camera.pitch() + PITCH_PACE * down;
            camera.set_pitch(pitch.clamp(degrees(*PITCHES.start()), degrees(*PITCHES.end())));
        } else if down != 0 {
            let (lowest, highest) = self.place.heights.clone().into_inner();
            let height = camera.height() - camera.height() / 64 * down;
            camera.set_height(height.clamp(lowest.into(), highest.into()));
        }
    }

    pub fn show(&mut self, frame: &mut Frame) {
        let camera = &self.camera;
        frame.background(self.sky.set_scroll_pos(SKY.scroll(camera)));
        // With the effects off, the map shows from above, round the camera.
        let corner = camera.position() - (120, 80).into();
        let flat = AffineMatrixBackground { x: corner.x, y: corner.y, ..Default::default() };
        let ground = frame.affine_background(self.ground.set_transform(flat));

        Plane::new(camera).within(HIGHEST_HORIZON..HEIGHT).show(frame, ground);
        self.fog.show(frame, ground, camera);
        let top = (HEIGHT - camera.horizon()).clamp(0, HEIGHT) as usize;
        Target::backdrop().table(frame, 0, &self.place.air[top..]);
    }

    pub fn tune(&mut self, tuner: &mut Tuner) {
        let camera = &mut self.camera;
        let (mut height, mut pitch, mut view) =
            (camera.height().round(), camera.pitch(), camera.field_of_view());
        if tuner.number("height", &mut height, self.place.heights.clone(), 2, "px") {
            camera.set_height(height.into());
        }
        if tuner.angle("pitch", &mut pitch, PITCHES, 1) {
            camera.set_pitch(pitch);
        }
        if tuner.angle("view angle", &mut view, FIELDS_OF_VIEW, 2) {
            camera.set_field_of_view(view);
        }
        let (near, far) = &mut self.fog_reach;
        if tuner.number("fog from", near, 40..=400, 20, "px")
            | tuner.number("fog to", far, 500..=4000, 100, "px")
        {
            self.fog = Fog::new(*near, *far);
        }
    }
}

fn degrees(degrees: i32) -> Angle {
    let degree: Angle = num!(0.002777);
    degree * degrees
}
