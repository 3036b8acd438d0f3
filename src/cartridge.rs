//! The main loop: play a scene, shut the iris, load the next behind it, and open it again.

mod check;

use agb::display::{Graphics, Rgb15, WinIn};
use agb::{Gba, input::ButtonState, println, sound::mixer::MixerController};
use rasterline::{LineTable, agb::Raster, effects::Transition};

use crate::audio::{Audio, Sounds};
use crate::colours::{Colours, LoadedColours};
use crate::console::Clock;
use crate::controls::{Command, Controls, Event};
use crate::overlay::{Overlay, card::Card, iris};
use crate::panel::{Panel, Subject};
use crate::scene::{Playing, Sound};
use crate::scenes::SCENES;
use crate::settings::Settings;

/// Frames from a press until the iris starts to open on the next scene. A scene that loads sooner
/// waits, so that its frames do not depend on the speed of the cartridge.
const CHANGE_FRAMES: u32 = 32;

/// A scene and its variant.
#[derive(Clone, Copy, Default)]
struct Place {
    scene: usize,
    variant: usize,
    /// Whether Start led here, from another variant.
    same_scene: bool,
}

impl Place {
    fn after(self, command: Command) -> Self {
        let first_of = |scene| Self { scene: scene % SCENES.len(), ..Self::default() };
        match command {
            Command::PreviousScene => first_of(self.scene + SCENES.len() - 1),
            Command::NextScene => first_of(self.scene + 1),
            Command::NextVariant => {
                Self { variant: (self.variant + 1) % SCENES[self.scene].variants.len(), ..self }
            }
            Command::Restart => first_of(0),
        }
    }
}

/// A scene from its load until it is left.
struct Visit<'a> {
    scene: &'a mut dyn Playing,
    uses_window: bool,
    card: Option<Card>,
    iris: Transition,
    /// The backdrop's colour, until the first frame has set it.
    backdrop: Option<Rgb15>,
}

struct Cartridge<'gba> {
    graphics: Graphics<'gba>,
    raster: Raster,
    overlay: Overlay,
    panel: Panel,
    settings: Settings,
    audio: Audio<'gba>,
    sounds: Sounds,
    clock: Clock,
    controls: Controls,
    /// Where the buttons have led, and on which frame, if the screen has yet to follow.
    place: Place,
    asked_at: Option<u32>,
}

pub fn run(gba: &mut Gba) -> ! {
    let (is_check, timers) = (check::is_asked_for(), gba.timers.timers());
    let mut cartridge = Cartridge::new(gba.graphics.get(), &mut gba.mixer, is_check);
    if is_check {
        check::run(&mut cartridge, timers.timer3);
    }
    cartridge.show_black();
    loop {
        cartridge.visit(|_, _| ());
    }
}

// IWRAM leaves the stack about 7 KiB, most of which a scene may need. The functions that are never
// inlined have large variables, which would otherwise lie under it all the while.
impl<'gba> Cartridge<'gba> {
    #[inline(never)]
    fn new(graphics: Graphics<'gba>, mixer: &'gba mut MixerController, is_check: bool) -> Self {
        // First, so that the time which the rest takes changes no frame.
        let clock = if is_check {
            Clock::start(check::buttons_on)
        } else {
            Clock::start(|_| ButtonState::current())
        };
        Self {
            overlay: Overlay::new(&graphics),
            graphics,
            panel: Panel::new(),
            settings: Settings::new(),
            audio: Audio::new(mixer),
            raster: Raster::sparing_iwram(),
            sounds: Sounds::default(),
            clock,
            controls: Controls::new(),
            place: Place::default(),
            asked_at: Some(0),
        }
    }

    /// Frees what the last scene left, draws a variant's title card, and loads its colours, all but the backdrop's.
    #[inline(never)]
    fn prepare(&mut self, Place { scene, variant, .. }: Place) -> (Card, LoadedColours, Rgb15) {
        let (card, colours) = self.audio.during(|| {
            self.raster.unload(&mut self.graphics);
            iris::prepare(&mut self.overlay);
            let card = Card::draw(&mut self.overlay, SCENES, scene, variant);
            (card, Colours::of(|colours| (SCENES[scene].colours)(variant, colours)))
        });
        self.show_black();
        (card, self.raster.in_vblank(|| colours.load(&mut self.graphics)), colours.backdrop())
    }

    /// Loads the scene that was asked for, plays it until another is, and drops it. `watch` is
    /// called after each frame of play, with the frames that it took.
    #[inline(never)]
    fn visit(&mut self, watch: impl FnMut(&mut Self, u32)) {
        let start = self.asked_at.take().unwrap_or(0).wrapping_add(CHANGE_FRAMES);
        let Place { scene: index, variant, same_scene } = self.place;
        self.place.same_scene = true;
        let listing = &SCENES[index];
        let (card, _colours, backdrop) = self.prepare(self.place);
        let mut scene = self.audio.during(|| (listing.load)(variant));
        self.show_black();

        let mut visit = Visit {
            scene: &mut *scene,
            uses_window: listing.uses_window,
            card: Some(card),
            iris: iris::shut(),
            backdrop: Some(backdrop),
        };
        self.show(&mut visit);
        while self.asked_at.is_none() && start.wrapping_sub(self.clock.now()).cast_signed() > 0 {
            self.show(&mut visit);
        }
        if !same_scene {
            println!("scene: {}", listing.name);
        }
        self.play(&mut visit, watch);

        self.overlay.erase(0..32);
        self.show_black();
        self.audio.during(|| drop(scene));
    }

    fn play(&mut self, visit: &mut Visit, mut watch: impl FnMut(&mut Self, u32)) {
        self.controls.forget_taps();
        let mut elapsed = 1;
        while self.asked_at.is_none() || !visit.iris.is_covered() {
            self.update_overlay(visit, elapsed);
            let input = self.controls.scene_input(!self.panel.is_open());
            visit.scene.update(input, elapsed, &mut self.sounds);
            elapsed = self.show(visit);
            watch(self, elapsed);
        }
    }

    /// The iris, the title card and the panel take turns on the overlay.
    fn update_overlay(&mut self, visit: &mut Visit, elapsed: u32) {
        let overlay = &mut self.overlay;
        if self.asked_at.is_some() {
            if iris::is_open(&visit.iris) {
                visit.card = None;
                self.panel.leave_scene();
                iris::prepare(overlay);
            }
            visit.iris.cover();
            visit.iris.advance(1);
            return;
        }
        let mut subject =
            Subject { settings: &mut self.settings, scene: visit.scene, raster: &self.raster };
        let has_tuned = self.panel.obey(&mut subject, &mut self.sounds);
        if !iris::is_open(&visit.iris) {
            visit.iris.advance(1);
            if let Some(card) = visit.card.as_ref().filter(|_| iris::is_open(&visit.iris)) {
                card.clear_below(overlay);
            }
        } else if let Some(card) = &mut visit.card {
            if self.panel.is_open() || !card.update(overlay, elapsed) {
                overlay.erase(0..card.rows());
                visit.card = None;
            }
        } else if !has_tuned {
            self.panel.draw(overlay, &mut subject);
        }
    }

    /// Shows a frame of the scene, and returns the frames that it took.
    #[inline(never)]
    fn show(&mut self, visit: &mut Visit) -> u32 {
        self.raster.set_backend(self.settings.backend.unwrap_or_default());
        let mut frame = self.raster.frame(&mut self.graphics);
        let layer = self.overlay.show(&mut frame);
        if let Some(colour) = visit.backdrop.take() {
            frame.set_background_palette_colour_256(0, colour);
        }
        let has_effects = self.settings.backend.is_some();
        let has_iris = !iris::is_open(&visit.iris)
            && !visit.scene.transition().is_some_and(|own| {
                has_effects && iris::hand_over(&visit.iris, own, layer, self.asked_at.is_some())
            });
        visit.scene.show(&mut frame);
        if !has_effects {
            LineTable::clear(frame.as_mut());
        }
        if visit.uses_window {
            frame.windows().win_in(WinIn::Win0).enable_background(layer);
            frame.windows().win_out().enable_background(layer);
        }
        if has_iris {
            iris::show(&mut frame, visit.iris, layer, visit.card.as_ref().map_or(0, Card::lines));
        }
        frame.commit().expect("the scene's effects fit");
        self.after_commit(self.raster.elapsed() - 1)
    }

    fn show_black(&mut self) {
        let mut frame = self.raster.frame(&mut self.graphics);
        self.overlay.show(&mut frame);
        frame.set_background_palette_colour_256(0, Rgb15::BLACK);
        frame.commit().expect("there is no effect");
        self.after_commit(0);
    }

    /// Does VBlank's work, and reads the buttons of each frame since the last call, which it counts.
    fn after_commit(&mut self, unmixed_frames: u32) -> u32 {
        self.overlay.upload();
        let sounds = core::mem::take(&mut self.sounds);
        self.audio.frame(self.settings.music, sounds, unmixed_frames);
        let mut elapsed = 0;
        while let Some(held) = self.clock.tick() {
            elapsed += 1;
            self.controls.frame(held, |event| match event {
                Event::Panel(press) => self.panel.hear(press),
                Event::Go(command) => {
                    self.place = self.place.after(command);
                    self.asked_at = Some(self.clock.now());
                    self.sounds.play(Sound::Transition);
                    if command == Command::Restart {
                        self.settings = Settings::new();
                        self.panel.close();
                        self.sounds.rewind();
                    }
                }
            });
        }
        elapsed
    }
}
