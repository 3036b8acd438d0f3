//! The panel's first two rows, which last from scene to scene.

use rasterline::Backend;

use crate::{audio::Audio, tuner::Tuner};

pub struct Settings {
    /// `None` leaves the scene's effects out, to show the flat picture behind them.
    pub backend: Option<Backend>,
    pub music: bool,
}

impl Settings {
    pub const ROWS: usize = 2;

    pub fn new() -> Self {
        Self { backend: Some(Backend::Interrupt), music: Audio::is_possible() }
    }

    pub fn tune(&mut self, tuner: &mut Tuner) {
        let backends =
            [("interrupt", Some(Backend::Interrupt)), ("DMA", Some(Backend::Dma)), ("off", None)];
        tuner.choice("back end", &mut self.backend, &backends);
        if Audio::is_possible() {
            tuner.switch("music", &mut self.music);
        } else {
            tuner.choice("music", &mut self.music, &[("none", false)]);
        }
    }
}
