//! Saved states, so that many tests can start from one moment without playing up to it again.

use std::sync::Arc;

use super::{Emulator, recorder::Recorder};
use crate::{hardware::Keys, mgba::CoreState, program::Rom};

/// A moment between two frames of an [`Emulator`]. It lives in memory only.
#[derive(Clone)]
pub struct State {
    core: CoreState,
    rom: Rom,
    recorder: Recorder,
    keys: Keys,
}

impl Emulator {
    /// Saves the console's state, with its buttons and its screen. The cartridge's save memory is
    /// not part of it.
    pub fn save_state(&self) -> State {
        let (rom, recorder) = (self.rom.clone(), self.recorder.clone());
        State { core: self.core.save_state(), rom, recorder, keys: self.keys }
    }

    /// Goes on from a saved state, which may be another emulator's. It keeps its own options.
    ///
    /// # Panics
    /// Unless the state was saved with the same [`Rom`], or a clone of it.
    #[track_caller]
    pub fn load_state(&mut self, state: &State) {
        assert!(
            Arc::ptr_eq(&self.rom.program, &state.rom.program) && self.core.load_state(&state.core),
            "the state was saved with another ROM"
        );
        let options = self.recorder.options;
        (self.recorder, self.keys) = (state.recorder.clone(), state.keys);
        self.recorder.options = options;
    }
}
