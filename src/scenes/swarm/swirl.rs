//! The backdrop: two blended layers, each with a distortion that drifts and colours that cycle.

use agb::display::{Layer, Priority, tiled::RegularBackground};
use agb::fixnum::{Num, num};
use rasterline::effects::Distortion::{self, Horizontal, Interlaced, Vertical};
use rasterline::effects::{Backdrop, Drift, PaletteCycle};
use rasterline::{Colour, art::Picture};

use super::{art, bar};
use crate::scene::{Colours, Frame, Tuner};

/// Each variant's front layer and back one.
static SETTINGS: [[Setting; 2]; 3] = [
    [Setting::new(&art::COMB, 0, Vertical), Setting::new(&art::RIPPLES, 1, Interlaced)],
    [Setting::new(&art::LATTICE, 0, Horizontal), Setting::new(&art::POOLS, 1, Vertical)],
    [Setting::new(&art::SCALES, 0, Horizontal), Setting::new(&art::FLAMES, 1, Interlaced)],
];
/// The drift turns back after this many frames.
const TIDE: u32 = 256;

struct Setting {
    picture: &'static Picture,
    distortion: Distortion,
    /// The picture's bank of the palette, all of which cycles: its first entry, and its colours.
    first: u8,
    colours: [Colour; 15],
}

impl Setting {
    const fn new(picture: &'static Picture, bank: u8, distortion: Distortion) -> Self {
        let (first, mut colours, mut index) = (16 * bank + 1, [Colour::BLACK; 15], 0);
        while index < colours.len() {
            if let Some(colour) = picture.palette().colour(first + index as u8) {
                colours[index] = Colour::from_bits(colour);
            }
            index += 1;
        }
        Self { picture, distortion, first, colours }
    }
}

struct Sheet {
    background: RegularBackground,
    wave: Backdrop,
    cycle: PaletteCycle<'static>,
}

impl Sheet {
    /// `frames` is how long its colours take to move by one entry.
    fn new(setting: &'static Setting, priority: Priority, wavelength: i32, frames: u8) -> Self {
        let mut wave = Backdrop::new(setting.distortion, 4, wavelength).on(0..bar::TOP);
        wave.drift =
            Drift { amplitude: num!(0.03125), step: Num::from_raw(1), squeeze: num!(0.0009765625) };
        let cycle = PaletteCycle::new(setting.first, &setting.colours, frames);
        Self { background: setting.picture.background(priority), wave, cycle }
    }
}

pub struct Swirl {
    sheets: [Sheet; 2],
    /// The front layer's share of the blend, in 16ths.
    mix: u8,
    is_cycling: bool,
    frames: u32,
}

impl Swirl {
    pub fn colours(variant: usize, colours: &mut Colours) {
        SETTINGS[variant].iter().for_each(|setting| colours.background(setting.picture.palette()));
    }

    pub fn new(variant: usize) -> Self {
        let [front, back] = &SETTINGS[variant];
        let mut sheets =
            [Sheet::new(front, Priority::P2, 128, 8), Sheet::new(back, Priority::P3, 256, 4)];
        sheets[1].wave.speed = -sheets[1].wave.speed / 2;
        Self { sheets, mix: 8, is_cycling: true, frames: 0 }
    }

    pub fn advance(&mut self) {
        self.frames = self.frames.wrapping_add(1);
        for Sheet { wave, cycle, .. } in &mut self.sheets {
            wave.advance(1);
            cycle.advance(self.is_cycling.into());
            if self.frames.is_multiple_of(TIDE) {
                wave.drift = -wave.drift;
            }
        }
    }

    pub fn show(&self, frame: &mut Frame) {
        let [front, back] = self.sheets.each_ref().map(|sheet| {
            let layer = frame.background(&sheet.background);
            sheet.wave.show(frame, layer);
            layer
        });
        // New colours are dear, so the layers take turns, on frames when the boss does not fire.
        if self.frames % 2 == 1 {
            self.sheets[self.frames as usize / 2 % 2].cycle.show(frame);
        }
        let mut blend = frame.blend().alpha(Num::from_raw(self.mix), Num::from_raw(16 - self.mix));
        blend.enable_background(Layer::Top, front);
        blend.enable_background(Layer::Bottom, back);
    }

    pub fn tune(&mut self, tuner: &mut Tuner) {
        let kinds =
            [("horizontal", Horizontal), ("interlaced", Interlaced), ("vertical", Vertical)];
        for (label, sheet) in ["front", "back"].into_iter().zip(&mut self.sheets) {
            tuner.choice(label, &mut sheet.wave.distortion, &kinds);
        }
        tuner.number("blend", &mut self.mix, 0..=16, 1, "/16");
        tuner.switch("cycle", &mut self.is_cycling);
    }
}
