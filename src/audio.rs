//! When the music plays. Without the feature `music`, nothing here makes a sound.

use crate::sound::Sound;

/// The sound effects that start with the next picture. The mixer has room for two.
#[derive(Default)]
pub struct Sounds {
    effects: [Option<Sound>; 2],
    engine: Option<u32>,
    rewind: bool,
}

impl Sounds {
    /// Starts an effect. Of more than two in a frame, the last two sound.
    pub fn play(&mut self, sound: Sound) {
        self.effects = [self.effects[1], Some(sound)];
    }

    /// Runs an engine through this frame, at a pitch in Hz. It leaves room for one effect.
    #[allow(dead_code, reason = "a build with fewer scenes may have no engine")]
    pub fn engine(&mut self, pitch: u32) {
        self.engine = Some(pitch);
    }

    /// Takes the tune back to its first bar.
    pub fn rewind(&mut self) {
        self.rewind = true;
    }
}

#[cfg(feature = "music")]
pub use mixed::Audio;
#[cfg(not(feature = "music"))]
pub use silent::Audio;

#[cfg(feature = "music")]
mod mixed {
    use agb::sound::mixer::MixerController;

    use super::Sounds;
    use crate::{
        console::{WaitStates, sound},
        music::Music,
    };

    pub struct Audio<'gba> {
        music: Music<'gba>,
        running: bool,
    }

    impl<'gba> Audio<'gba> {
        /// Starts stopped.
        pub fn new(mixer: &'gba mut MixerController) -> Self {
            let music = Music::new(mixer);
            sound::set_running(false);
            Self { music, running: false }
        }

        /// Whether there can be music. From a slow ROM, mixing outlasts VBlank, and the mixer's DMA
        /// copies would hold up the writes of the first lines.
        pub fn is_possible() -> bool {
            WaitStates::now().are_fast()
        }

        /// Moves the sound on by a frame if it is `wanted`, and otherwise stops the mixer.
        /// The tune keeps time through the `missed` frames before this one.
        pub fn frame(&mut self, wanted: bool, sounds: Sounds, missed: u32) {
            if sounds.rewind {
                self.music.restart();
            }
            let running = wanted && Self::is_possible();
            if running != self.running {
                self.running = running;
                sound::set_running(running);
            }
            if running {
                self.music.skip(missed);
                sounds.effects.into_iter().flatten().for_each(|sound| self.music.play(sound));
                self.music.run_engine(sounds.engine);
                self.music.frame();
            }
        }

        /// Keeps the music going through `work`, which may take many frames.
        pub fn during<R>(&mut self, work: impl FnOnce() -> R) -> R {
            if self.running { sound::playing_during(&mut self.music, work) } else { work() }
        }
    }
}

#[cfg(not(feature = "music"))]
mod silent {
    use agb::sound::mixer::MixerController;

    use super::Sounds;

    pub struct Audio<'gba>(core::marker::PhantomData<&'gba ()>);

    impl Audio<'_> {
        pub fn new(_: &mut MixerController) -> Self {
            Self(core::marker::PhantomData)
        }

        pub fn is_possible() -> bool {
            false
        }

        pub fn frame(&mut self, _wanted: bool, _: Sounds, _missed: u32) {}

        pub fn during<R>(&mut self, work: impl FnOnce() -> R) -> R {
            work()
        }
    }
}
