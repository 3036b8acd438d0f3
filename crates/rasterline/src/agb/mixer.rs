//! agb's mixer, run at a moment when it cannot make an effect tear.

use agb::fixnum::Num;
use agb::sound::mixer::{self, ChannelId, SoundChannel};

use crate::hw::sound::{Lent, copy_of};

/// agb's mixer, which the engine runs in each VBlank. It has the same methods, and each is safe on
/// any line. With the feature `tracker`, `agb_tracker` plays through it too.
///
/// ```ignore
/// let mut mixer = Mixer::new(gba.mixer.mixer(Frequency::Hz32768));
/// loop {
///     tracker.step(&mut mixer);
///     mixer.frame();
/// }
/// ```
///
/// Sound goes on through lag frames and saves. While there is no [`Raster`](super::Raster), it works
/// as agb's own does.
pub struct Mixer<'gba> {
    mixer: Lent<'gba>,
    /// The game changes a copy of a channel, because the real one may be mixed at any moment.
    copy: Option<Copied>,
}

struct Copied {
    id: ChannelId,
    channel: SoundChannel,
    /// Its position when it was copied.
    position: Num<u32, 8>,
}

impl<'gba> Mixer<'gba> {
    /// Takes agb's mixer over.
    pub fn new(mixer: mixer::Mixer<'gba>) -> Self {
        Self { mixer: Lent::new(mixer), copy: None }
    }

    /// Call it once a frame, on any line. The changes that were made to channels are heard from the
    /// next VBlank on.
    pub fn frame(&mut self) {
        self.mixer.with(|mixer| hand_back(&mut self.copy, mixer));
        self.mixer.mix_if_safe();
    }

    /// Starts a sound, as agb's `play_sound` does.
    pub fn play_sound(&mut self, channel: SoundChannel) -> Option<ChannelId> {
        self.mixer.with(|mixer| {
            hand_back(&mut self.copy, mixer);
            mixer.play_sound(channel)
        })
    }

    /// A sound that is still playing, to change or stop.
    pub fn channel(&mut self, id: &ChannelId) -> Option<&mut SoundChannel> {
        self.mixer.with(|mixer| {
            hand_back(&mut self.copy, mixer);
            let playing = mixer.channel(id);
            self.copy =
                playing.map(|it| Copied { id: *id, channel: copy_of(it), position: it.pos() });
        });
        self.copy.as_mut().map(|copy| &mut copy.channel)
    }
}

/// Gives a channel the changes that were made to its copy. It may have played on meanwhile.
fn hand_back(copy: &mut Option<Copied>, mixer: &mut mixer::Mixer) {
    if let Some(Copied { id, mut channel, position }) = copy.take()
        && let Some(playing) = mixer.channel(&id)
    {
        if channel.pos() == position {
            channel.set_pos(playing.pos());
        }
        *playing = channel;
    }
}

#[cfg(feature = "tracker")]
impl agb_tracker::Mixer for Mixer<'_> {
    type ChannelId = ChannelId;
    type SoundChannel = SoundChannel;

    fn channel(&mut self, id: &ChannelId) -> Option<&mut SoundChannel> {
        self.channel(id)
    }

    fn play_sound(&mut self, channel: SoundChannel) -> Option<ChannelId> {
        self.play_sound(channel)
    }
}
