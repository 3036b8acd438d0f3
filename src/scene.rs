//! What a scene is, and what the cartridge hands it.
#![allow(dead_code, reason = "a build with fewer scenes uses less of this")]

use alloc::boxed::Box;

pub use agb::input::ButtonController as Input;
pub use rasterline::agb::Frame;
use rasterline::effects::Transition;

pub use crate::{audio::Sounds, colours::Colours, sound::Sound, tuner::Tuner};

/// One effect on show. It is built afresh each time it is entered, and dropped when it is left.
///
/// BG0, background palette 15 and 128 tiles are the panel's. So that the panel stays on top and
/// legible, a scene keeps its sprites below priority 0 and never blends or hides BG0. It also
/// leaves one halfword a line and eight claims for the iris.
pub trait Scene: Playing + 'static {
    /// The name in the debug log.
    const NAME: &str;
    /// The name on the title card: at most 20 characters.
    const TITLE: &str;
    /// What Start steps through.
    const VARIANTS: &[Variant];
    /// Whether the scene enables window 0. The cartridge then adds BG0 inside and outside it.
    const USES_WINDOW: bool = false;

    /// Names every palette that the variant uses. They are loaded in a VBlank before [`load`].
    ///
    /// [`load`]: Self::load
    fn colours(variant: usize, colours: &mut Colours);

    /// Builds the variant behind a black screen, while an interrupt plays the music. With the drop
    /// of the scene before, it may take 14 frames of CPU time.
    fn load(variant: usize) -> Self;
}

/// What a loaded [`Scene`] does on each frame.
pub trait Playing {
    /// Moves on by `elapsed` frames: 1 unless the last frame lagged. `input` has the pad, A and B,
    /// and nothing while the panel is open.
    fn update(&mut self, input: &Input, elapsed: u32, sounds: &mut Sounds);

    /// Shows the scene as its load or last update left it. BG0 is in the frame already. Nothing
    /// may move here: a scene that loads quickly is shown more often before its first update.
    fn show(&mut self, frame: &mut Frame);

    /// A transition of the scene's own, while it is under way.
    fn transition(&mut self) -> Option<&mut Transition> {
        None
    }

    /// Lists the scene's rows of the panel, from the top.
    fn tune(&mut self, tuner: &mut Tuner);
}

/// A scene's map or preset.
pub struct Variant {
    /// At most 16 characters.
    pub name: &'static str,
    /// What the pad, A and B do: one or two lines of at most 40 characters.
    pub help: &'static str,
}

impl Variant {
    pub const fn new(name: &'static str, help: &'static str) -> Self {
        Self { name, help }
    }
}

/// Of variants that have nothing in common, a multiboot image has room for the first only.
pub const fn those_that_fit(variants: &'static [Variant]) -> &'static [Variant] {
    if cfg!(feature = "multiboot") { variants.split_at(1).0 } else { variants }
}

/// A scene's line in the cartridge's list, with its type erased. A scene whose variants are
/// different types writes its own, and implements [`Playing`] for each.
pub struct Listing {
    pub name: &'static str,
    pub title: &'static str,
    pub variants: &'static [Variant],
    pub uses_window: bool,
    pub colours: fn(usize, &mut Colours),
    pub load: fn(usize) -> Box<dyn Playing>,
}

impl Listing {
    pub const fn of<S: Scene>() -> Self {
        Self {
            name: S::NAME,
            title: S::TITLE,
            variants: S::VARIANTS,
            uses_window: S::USES_WINDOW,
            colours: S::colours,
            load: |variant| Box::new(S::load(variant)),
        }
    }
}
