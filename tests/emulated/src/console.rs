use std::{ops::Deref, sync::LazyLock};

use rasterline_runner::{Audit, Emulator, Frame, Keys, Options, Rom, State};

use crate::{SCENES, quick, roms};

/// Boot, and any change of scene or variant, end within this many frames.
pub const CHANGE_FRAMES: u32 = 45;

/// Frames for which [`Console::press`] holds a button, and then leaves it up.
const PRESS_FRAMES: u32 = 2;

/// An emulator that panics on the first frame with a late write, even a harmless one, a line with
/// too many sprites, a crash or an mGBA error.
/// It dereferences to the [`Emulator`], for its screen and memory.
pub struct Console {
    gba: Emulator,
    audit: Audit,
    log: Vec<String>,
}

/// A [`Console`]'s state and log.
#[derive(Clone)]
pub struct Saved(State, Vec<String>);

/// The cartridge as R brings it to each scene from power-on, so that no test has to play that again.
static ARRIVALS: LazyLock<Vec<(String, Saved)>> = LazyLock::new(|| {
    let mut console = Console::boot(&roms::cartridge(), Options::new());
    console.wait(CHANGE_FRAMES);
    let arrive = |_| {
        let arrival = (console.scene_name().unwrap_or_default().to_owned(), console.save());
        console.change(Keys::R);
        arrival
    };
    SCENES.map(arrive).into()
});

impl Console {
    /// Powers on, and runs nothing yet.
    pub fn boot(rom: &Rom, options: Options) -> Self {
        Self { gba: Emulator::new(rom, options), audit: Audit::new(rom), log: Vec::new() }
    }

    /// Boots the cartridge and [goes to](Self::go_to) a scene and variant.
    #[track_caller]
    pub fn scene(name: &str, variant: usize, options: Options) -> Self {
        let mut console = Self::boot(&roms::cartridge(), options);
        let is_plain_boot = options.junk(false).slow_cart(false) == options;
        match ARRIVALS.iter().find(|(scene, _)| scene == name && is_plain_boot) {
            Some((_, saved)) => console.load(saved),
            None => console.wait(CHANGE_FRAMES),
        }
        console.go_to(name, variant);
        console
    }

    /// Presses R until the cartridge logs the scene, then Start `variant` times. It returns
    /// [`CHANGE_FRAMES`] after the last press began, with a fresh [`audit`](Self::audit).
    #[track_caller]
    pub fn go_to(&mut self, name: &str, variant: usize) {
        for _ in SCENES {
            if self.scene_name() != Some(name) {
                self.change(Keys::R);
            }
        }
        assert_eq!(self.scene_name(), Some(name), "this build of the cartridge lacks the scene");
        for _ in 0..variant {
            self.change(Keys::START);
        }
        self.take_audit();
    }

    /// Presses L, R or Start, and waits until the change has ended.
    #[track_caller]
    pub fn change(&mut self, key: Keys) {
        self.press(key);
        self.wait(CHANGE_FRAMES - 2 * PRESS_FRAMES);
    }

    /// Saves this moment.
    pub fn save(&self) -> Saved {
        Saved(self.gba.save_state(), self.log.clone())
    }

    /// Goes back to a saved moment. The audit goes on.
    pub fn load(&mut self, Saved(state, log): &Saved) {
        self.gba.load_state(state);
        self.log.clone_from(log);
    }

    /// The scene that the cartridge last logged.
    pub fn scene_name(&self) -> Option<&str> {
        self.log.iter().rev().find_map(|line| line.strip_prefix("scene: "))
    }

    /// Every line that the program has logged.
    pub fn log(&self) -> &[String] {
        &self.log
    }

    /// Holds exactly these buttons from now on.
    pub fn hold(&mut self, keys: Keys) {
        self.gba.hold(keys);
    }

    /// Two frames down and two up, as a script's `press` is.
    #[track_caller]
    pub fn press(&mut self, keys: Keys) {
        for keys in [keys, Keys::NONE] {
            self.hold(keys);
            self.wait(PRESS_FRAMES);
        }
    }

    /// Runs one frame, and draws it.
    #[track_caller]
    pub fn frame(&mut self) -> Frame {
        let frame = self.gba.run_frame();
        self.check(frame)
    }

    /// Runs one frame faster, leaving the screen as it was.
    #[track_caller]
    pub fn frame_undrawn(&mut self) -> Frame {
        let frame = self.gba.run_frame_undrawn();
        self.check(frame)
    }

    /// Runs some frames faster, leaving the screen as it was.
    #[track_caller]
    pub fn wait_undrawn(&mut self, frames: u32) {
        for _ in 0..frames {
            self.frame_undrawn();
        }
    }

    /// Runs some frames, and draws the last.
    #[track_caller]
    pub fn wait(&mut self, frames: u32) {
        if frames > 0 {
            self.wait_undrawn(frames - 1);
            self.frame();
        }
    }

    /// The lag frames, lines written and smallest margin since the last
    /// [`take_audit`](Self::take_audit).
    pub fn audit(&self) -> &Audit {
        &self.audit
    }

    /// Returns the audit so far, and starts another.
    pub fn take_audit(&mut self) -> Audit {
        std::mem::replace(&mut self.audit, Audit::new(self.gba.rom()))
    }

    /// The emulator, to write to its memory. Frames run on it directly are not audited.
    pub fn emulator(&mut self) -> &mut Emulator {
        &mut self.gba
    }

    #[track_caller]
    fn check(&mut self, frame: Frame) -> Frame {
        quick::count_frame();
        self.audit.add(&frame);
        self.log.extend(frame.printed().map(String::from));
        assert!(self.audit.passed(), "{}", self.audit);
        if let Some(write) = frame.late_writes.first() {
            panic!("frame {}, harmless but late: {}", frame.number, self.audit.describe(write));
        }
        frame
    }
}

impl Deref for Console {
    type Target = Emulator;

    fn deref(&self) -> &Emulator {
        &self.gba
    }
}
