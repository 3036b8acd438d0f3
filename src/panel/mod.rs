//! The live panel: a menu of parameters, a CPU meter, and a plot of the line table.
//!
//! It draws one thing a frame, so that it adds little to the load that it shows.

mod menu;
mod meter;
mod plot;

use alloc::vec::Vec;

use agb::input::Button;
use rasterline::agb::Raster;

use crate::controls::Press;
use crate::overlay::{Overlay, ROWS};
use crate::scene::{Playing, Sound, Sounds};
use crate::settings::Settings;
use crate::tuner::{Nudge, Tuner};
use menu::Menu;
use meter::Meter;
use plot::Plot;

/// The tiles of `frame.png` that the panel uses. They become the overlay's first.
const FRAME_TILES: core::ops::Range<usize> = 3..10;
/// The presses that can wait while a scene loads.
const PATIENCE: usize = 16;

pub struct Panel {
    open: bool,
    cursor: usize,
    presses: Vec<Press>,
    /// Which of the table's columns is plotted.
    plotted: usize,
    /// What is on the overlay.
    drawn: Option<(Menu, Meter, Plot)>,
}

/// What the panel acts on.
pub struct Subject<'a> {
    pub settings: &'a mut Settings,
    pub scene: &'a mut dyn Playing,
    pub raster: &'a Raster,
}

impl Subject<'_> {
    fn tune(&mut self, tuner: &mut Tuner, plotted: &mut usize) {
        self.settings.tune(tuner);
        self.scene.tune(tuner);
        let registers = self.raster.shown().columns().map(|column| column.register());
        tuner.register("plot", plotted, registers);
    }
}

impl Panel {
    pub fn new() -> Self {
        let presses = Vec::with_capacity(PATIENCE);
        Self { open: false, cursor: 0, presses, plotted: 0, drawn: None }
    }

    pub fn is_open(&self) -> bool {
        self.open
    }

    /// Notes a press, for [`obey`](Self::obey).
    pub fn hear(&mut self, press: Press) {
        if self.presses.len() < PATIENCE {
            self.presses.push(press);
        }
    }

    /// Closes it, and forgets the presses that are waiting.
    pub fn close(&mut self) {
        self.open = false;
        self.presses.clear();
    }

    /// Gives up the overlay, and the rows of a scene that is being left.
    pub fn leave_scene(&mut self) {
        self.drawn = None;
        self.plotted = 0;
        self.cursor = self.cursor.min(Settings::ROWS - 1);
    }

    /// Acts on the presses since the last frame, and says whether that was this frame's work.
    pub fn obey(&mut self, subject: &mut Subject, sounds: &mut Sounds) -> bool {
        let mut has_tuned = false;
        for index in 0..self.presses.len() {
            let Press { button, repeated } = self.presses[index];
            let direction = match button {
                Button::Select => {
                    (self.open, self.cursor) = (!self.open, 0);
                    sounds.play(Sound::Panel);
                    continue;
                }
                _ if !self.open => continue,
                Button::Up | Button::Left => -1,
                _ => 1,
            };
            if matches!(button, Button::Left | Button::Right) {
                let mut tuner = Tuner::nudging(Nudge { row: self.cursor, direction, repeated });
                subject.tune(&mut tuner, &mut self.plotted);
                if tuner.changed() {
                    has_tuned = true;
                    sounds.play(Sound::Adjust);
                    self.drawn.iter_mut().for_each(|(menu, ..)| menu.doubt());
                }
            } else {
                let mut tuner = Tuner::reading(0, &mut []);
                subject.tune(&mut tuner, &mut self.plotted);
                let row = self.cursor.wrapping_add_signed(direction as isize);
                if row < tuner.rows() {
                    self.cursor = row;
                    sounds.play(Sound::Cursor);
                }
            }
        }
        self.presses.clear();
        has_tuned
    }

    /// Brings one part of the overlay up to date. Nothing else may be on it.
    pub fn draw(&mut self, overlay: &mut Overlay, subject: &mut Subject) {
        if !self.open {
            if self.drawn.take().is_some() {
                overlay.erase(0..ROWS);
            }
            return;
        }
        let Some((menu, meter, plot)) = &mut self.drawn else {
            overlay.raise(0);
            overlay.load_frame(FRAME_TILES);
            self.drawn = Some((Menu::new(overlay), Meter::new(overlay), Plot::new()));
            return;
        };
        meter.count(subject.raster);
        if menu.draw(overlay, self.cursor, |tuner| subject.tune(tuner, &mut self.plotted)) {
            return;
        }
        if meter.is_due() {
            meter.draw(overlay, subject.raster, subject.settings.music);
            // Some values change by themselves.
            menu.doubt();
        } else {
            plot.draw(overlay, subject.raster.shown().columns().nth(self.plotted));
        }
    }
}
