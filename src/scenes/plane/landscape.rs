//! What every variant has: a camera, the ground under it, a sky, and the air between.

use alloc::vec::Vec;
use core::ops::RangeInclusive;

use agb::display::object::Sprite;
use agb::display::tiled::{AffineBackground, AffineMatrixBackground, RegularBackground};
use agb::display::{Palette16, Priority};
use agb::fixnum::{Num, num, vec2};
use agb::input::Button;
use rasterline::agb::{LoadedSprite, StreamedMap};
use rasterline::art::{Palette, Picture, Scaled};
use rasterline::effects::{Camera, Fog, Plane, Sky};
use rasterline::{AffineLayer, Angle, Colour, HEIGHT, Target};

use super::{art, laps::Point};
use crate::scene::{Colours, Frame, Input, Tuner};

const SKY: Sky = Sky::new(512, 95);
/// In degrees.
const FIELDS_OF_VIEW: RangeInclusive<i32> = 56..=84;
/// A quarter of a degree a frame.
const PITCH_PACE: Angle = Num::from_raw(45);

/// A prop or a racer at each of its sizes, in the cartridge and loaded.
pub type Sizes = &'static [Scaled<Sprite>];
pub type Steps = Vec<Scaled<LoadedSprite>>;

/// A variant's art and limits.
pub struct Place {
    pub sky: &'static Picture,
    /// From 160 lines above the horizon.
    pub air: &'static [Colour; 320],
    /// The props' palettes, hazier and hazier.
    pub hazes: &'static [Palette16; 3],
    /// The sizes, in 256ths, below which a prop takes each of them.
    pub hazy_below: [i32; 3],
    pub heights: RangeInclusive<i32>,
    /// In degrees. Through all of them, and every field of view, the horizon stays in view.
    pub pitches: RangeInclusive<i32>,
    /// Where the fog may start, and where it may end and by what steps.
    pub fog_starts: RangeInclusive<i32>,
    pub fog_ends: (RangeInclusive<i32>, i32),
}

impl Place {
    pub const PLAIN: Self = Self {
        sky: &art::PLAIN_SKY,
        air: &art::PLAIN_AIR,
        hazes: &art::PLAIN_HAZES,
        hazy_below: [125, 98, 80],
        heights: 28..=120,
        pitches: -10..=16,
        fog_starts: 40..=400,
        fog_ends: (500..=4000, 100),
    };

    pub fn colours(&self, ground: Palette, colours: &mut Colours) {
        colours.background(ground);
        colours.background(self.sky.palette());
        colours.set(0, self.air[150].into());
        self.hazes.iter().for_each(|haze| colours.sprite_palette(haze));
    }

    /// Loads a prop. Its small sizes are only ever seen far off, so they take the haze's colours.
    pub fn prop(&self, steps: Sizes) -> Steps {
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

/// Loads a racer, in a livery or else its own colours.
pub fn painted(steps: Sizes, livery: Option<&'static Palette16>) -> Steps {
    let load = |step: &'static Scaled<Sprite>| {
        let sprite = LoadedSprite::new(step.sprite(), Priority::P1);
        step.with_sprite(livery.into_iter().fold(sprite, LoadedSprite::with_palette))
    };
    steps.iter().map(load).collect()
}

/// Puts a camera as far behind a racer as has that stand on `line`.
pub fn chase(camera: &mut Camera, position: Point, yaw: Angle, line: i32) {
    camera.set_yaw(yaw).set_position(vec2(num!(0), num!(0)));
    let behind = camera.ground_at(vec2(120, line)).unwrap_or_default();
    camera.set_position(position - behind);
}

/// A map that lies flat.
pub trait Ground {
    /// Makes ready what `camera` sees, up to `far`.
    fn prepare(&mut self, _: &Camera, _far: i32) {}

    fn show(&mut self, frame: &mut Frame, transform: AffineMatrixBackground) -> AffineLayer;
}

impl Ground for AffineBackground {
    fn show(&mut self, frame: &mut Frame, transform: AffineMatrixBackground) -> AffineLayer {
        frame.affine_background(self.set_transform(transform))
    }
}

impl Ground for StreamedMap {
    fn prepare(&mut self, camera: &Camera, far: i32) {
        self.follow(camera, far);
    }

    fn show(&mut self, frame: &mut Frame, transform: AffineMatrixBackground) -> AffineLayer {
        StreamedMap::show(self.set_transform(transform), frame)
    }
}

pub struct Landscape<G = AffineBackground> {
    pub camera: Camera,
    place: &'static Place,
    ground: G,
    sky: RegularBackground,
    fog: Fog,
    /// Where the fog starts, and where it hides everything.
    fog_reach: (i32, i32),
}

impl<G: Ground> Landscape<G> {
    pub fn load(
        place: &'static Place,
        ground: G,
        height: i32,
        pitch_degrees: i32,
        fog: (i32, i32),
    ) -> Self {
        let mut camera = Camera::new();
        camera.set_height(height.into()).set_pitch(degrees(pitch_degrees));
        Self {
            camera,
            place,
            ground,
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
            let (least, most) = self.place.pitches.clone().into_inner();
            camera.set_pitch(pitch.clamp(degrees(least), degrees(most)));
        } else if down != 0 {
            let (lowest, highest) = self.place.heights.clone().into_inner();
            let height = camera.height() - camera.height() / 64 * down;
            camera.set_height(height.clamp(lowest.into(), highest.into()));
        }
    }

    /// Makes the ground ready for where the camera is. [`show`](Self::show) does so too.
    pub fn prepare(&mut self) {
        self.ground.prepare(&self.camera, self.fog_reach.1);
    }

    /// Shows it in the camera's viewport, and in any `second` camera's.
    pub fn show(&mut self, frame: &mut Frame, second: Option<&Camera>) {
        self.prepare();
        let camera = &self.camera;
        let sky = frame.background(self.sky.set_scroll_pos(SKY.scroll(camera)));
        // With the effects off, the map shows from above, round the camera.
        let corner = camera.position() - (120, 80).into();
        let flat = AffineMatrixBackground { x: corner.x, y: corner.y, ..Default::default() };
        let ground = self.ground.show(frame, flat);

        self.show_view(frame, ground, camera);
        if let Some(camera) = second {
            SKY.show(frame, sky, camera);
            self.show_view(frame, ground, camera);
        }
    }

    fn show_view(&self, frame: &mut Frame, ground: AffineLayer, camera: &Camera) {
        Plane::new(camera).show(frame, ground);
        self.fog.show(frame, ground, camera);
        let lines = camera.viewport();
        let top = (HEIGHT + lines.start - camera.horizon()).clamp(0, HEIGHT) as usize;
        Target::backdrop().write(frame, lines, |mut cells| cells.copy(&self.place.air[top..]));
    }

    pub fn tune(&mut self, tuner: &mut Tuner) {
        let camera = &mut self.camera;
        let (mut height, mut pitch, mut view) =
            (camera.height().round(), camera.pitch(), camera.field_of_view());
        if tuner.number("height", &mut height, self.place.heights.clone(), 2, "px") {
            camera.set_height(height.into());
        }
        if tuner.angle("pitch", &mut pitch, self.place.pitches.clone(), 1) {
            camera.set_pitch(pitch);
        }
        if tuner.angle("view angle", &mut view, FIELDS_OF_VIEW, 2) {
            camera.set_field_of_view(view);
        }
        let (near, far) = &mut self.fog_reach;
        let (ends, step) = self.place.fog_ends.clone();
        if tuner.number("fog from", near, self.place.fog_starts.clone(), 20, "px")
            | tuner.number("fog to", far, ends, step, "px")
        {
            self.fog = Fog::new(*near, *far);
        }
    }
}

fn degrees(degrees: i32) -> Angle {
    let degree: Angle = num!(0.002777);
    degree * degrees
}
