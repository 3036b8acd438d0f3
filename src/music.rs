//! The tune and the sound effects, through agb's tracker and mixer.

use agb::fixnum::{Num, num};
use agb::include_wav;
use agb::sound::mixer::{ChannelId, Frequency, MixerController, SoundChannel, SoundData};
use agb_tracker::{Track, Tracker, include_xm};
use rasterline::agb::Mixer;

use crate::sound::Sound;

/// Four channels in A minor: 36 bars at 24 frames a beat.
static THEME: Track = include_xm!("sfx/theme.xm");

/// The mixer's rate in Hz, which the tracker requires.
const MIXER_RATE: u32 = 32_768;
/// The rate in Hz of every effect's file but `note.wav`.
const EFFECT_RATE: u32 = 16_384;
/// Samples in one period of `note.wav`.
const NOTE_PERIOD: u32 = 112;
/// Samples in one firing of `engine.wav`.
const ENGINE_PERIOD: u32 = 128;
/// A4, C5, D5, E5 and G5 in tenths of a Hz: the pentatonic scale, which suits any bar of the tune.
const LANE_PITCHES: [u32; 5] = [4400, 5233, 5873, 6593, 7840];

/// The mixer with the tune playing.
pub struct Music<'gba> {
    mixer: Mixer<'gba>,
    tracker: Tracker,
    /// The effects that may still be sounding, the older first. Each channel costs about 3% of a
    /// frame, and mixing has to end inside VBlank, so there are two.
    effects: [Option<ChannelId>; 2],
    /// While it runs, it takes the place of the older effect.
    engine: Option<ChannelId>,
    /// Frames that the tune has yet to make up.
    behind: u32,
}

impl<'gba> Music<'gba> {
    /// Starts the tune from its first bar.
    pub fn new(controller: &'gba mut MixerController) -> Self {
        Self {
            mixer: Mixer::new(controller.mixer(Frequency::Hz32768)),
            tracker: Tracker::new(&THEME),
            effects: [None; 2],
            engine: None,
            behind: 0,
        }
    }

    /// Takes the tune back to its first bar.
    pub fn restart(&mut self) {
        self.tracker.stop(&mut self.mixer);
        self.tracker = Tracker::new(&THEME);
        self.behind = 0;
    }

    /// Starts an effect, in place of the oldest if two are sounding.
    pub fn play(&mut self, sound: Sound) {
        let [older, newer] = self.effects;
        if let Some(channel) = older.and_then(|id| self.mixer.channel(&id)) {
            channel.stop();
        }
        // The tune leaves room for an effect and a half before the sum clips.
        if let Some(channel) = newer.and_then(|id| self.mixer.channel(&id)) {
            channel.volume(num!(0.5));
        }
        self.effects = [newer, self.mixer.play_sound(channel(sound))];
    }

    /// Keeps an engine running at a pitch in Hz, or stops it. Call it after [`play`](Self::play).
    pub fn run_engine(&mut self, pitch: Option<u32>) {
        let unwanted = if pitch.is_some() { self.effects[0].take() } else { self.engine.take() };
        if let Some(channel) = unwanted.and_then(|id| self.mixer.channel(&id)) {
            channel.stop();
        }
        let Some(pitch) = pitch else { return };
        if self.engine.is_none() {
            let mut channel = SoundChannel::new(include_wav!("sfx/engine.wav"));
            channel.should_loop();
            self.engine = self.mixer.play_sound(channel);
        }
        if let Some(channel) = self.engine.as_ref().and_then(|id| self.mixer.channel(id)) {
            channel.playback(playback(pitch * ENGINE_PERIOD));
        }
    }

    /// Moves the tune on by frames that it has missed. Mixing has to end inside VBlank, so it
    /// makes up one at each call.
    pub fn skip(&mut self, frames: u32) {
        self.behind += frames;
        if self.behind > 0 {
            self.behind -= 1;
            self.tracker.step(&mut self.mixer);
        }
    }

    /// Plays one video frame of the tune. It does not allocate, so an interrupt handler may call it.
    pub fn frame(&mut self) {
        self.tracker.step(&mut self.mixer);
        self.mixer.frame();
    }
}

fn channel(sound: Sound) -> SoundChannel {
    let mut rate = EFFECT_RATE;
    let data: SoundData = match sound {
        Sound::Cursor => include_wav!("sfx/cursor.wav"),
        Sound::Adjust => include_wav!("sfx/adjust.wav"),
        Sound::Panel => include_wav!("sfx/panel.wav"),
        Sound::Transition => include_wav!("sfx/transition.wav"),
        Sound::Jump => include_wav!("sfx/jump.wav"),
        Sound::Step => include_wav!("sfx/step.wav"),
        Sound::Bump => include_wav!("sfx/bump.wav"),
        Sound::Warp => include_wav!("sfx/warp.wav"),
        Sound::Shot => include_wav!("sfx/shot.wav"),
        Sound::Blast => include_wav!("sfx/blast.wav"),
        Sound::Volley => include_wav!("sfx/volley.wav"),
        Sound::Hurt => include_wav!("sfx/hurt.wav"),
        Sound::Roar => include_wav!("sfx/roar.wav"),
        Sound::Lap => include_wav!("sfx/lap.wav"),
        #[cfg(feature = "water")]
        Sound::Splash => include_wav!("sfx/splash.wav"),
        #[cfg(feature = "water")]
        Sound::Bubble => include_wav!("sfx/bubble.wav"),
        Sound::Skid => include_wav!("sfx/skid.wav"),
        Sound::Pass => include_wav!("sfx/pass.wav"),
        Sound::Lane(lane) => match LANE_PITCHES.get(usize::from(lane)) {
            Some(pitch) => {
                rate = pitch * NOTE_PERIOD / 10;
                include_wav!("sfx/note.wav")
            }
            None => include_wav!("sfx/scratch.wav"),
        },
    };
    let mut channel = SoundChannel::new(data);
    channel.playback(playback(rate));
    channel
}

/// The mixer's speed for so many samples a second.
fn playback(rate: u32) -> Num<u32, 8> {
    Num::from_raw((rate * 256 + MIXER_RATE / 2) / MIXER_RATE)
}
