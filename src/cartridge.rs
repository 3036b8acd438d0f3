//! The main loop: play a scene, shut the iris, load the next behind it, and open it again.

use agb::display::object::PaletteVramSingle;
use agb::display::{Graphics, Palette16, Rgb15};
use agb::{Gba, println};
use rasterline::{Backend, agb::Raster};

use crate::audio::{Audio, Sounds};
use crate::console::Clock;
use crate::controls::{Command, Controls, Event};
use crate::overlay::{Overlay, card::Card, iris};
use crate::scene::{Colours, Playing, Sound, forget_unused_sprites};
use crate::scenes::SCENES;

/// Frames from a press to the start of the next scene.
const CHANGE_FRAMES: u32 = 32;

#[derive(Clone, Copy, Default)]
struct Place {
    scene: usize,
    variant: usize,
}

impl Place {
    fn after(self, command: Command) -> Self {
        let first_of = |scene| Self { scene: scene % SCENES.len(), variant: 0 };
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

struct Cartridge<'gba> {
    graphics: Graphics<'gba>,
    raster: Raster,
    overlay: Overlay,
    audio: Audio<'gba>,
    sounds: Sounds,
    clock: Clock,
    controls: Controls,
    place: Place,
    asked_at: Option<u32>,
}

pub fn run(gba: &mut Gba) -> ! {
    static BLACK: Palette16 = Palette16::new([Rgb15::BLACK; 16]);
    let any_palette = PaletteVramSingle::new(&BLACK);
    let graphics = gba.graphics.get();
    let mut cartridge = Cartridge {
        overlay: Overlay::new(&graphics),
        graphics,
        audio: Audio::new(&mut gba.mixer, gba.timers.timers().timer2),
        raster: Raster::new(),
        sounds: Sounds::default(),
        clock: Clock::start(),
        controls: Controls::new(),
        place: Place::default(),
        asked_at: Some(0),
    };
    cartridge.raster.set_backend(Backend::Interrupt);
    cartridge.show_black();
    loop {
        cartridge.visit(&any_palette);
    }
}

impl Cartridge<'_> {
    fn visit(&mut self, any_palette: &PaletteVramSingle) {
        let start = self.asked_at.take().unwrap_or(0).wrapping_add(CHANGE_FRAMES);
        let Place { scene: index, variant } = self.place;
        let listing = &SCENES[index];
        let (card, colours) = self.audio.during(|| {
            forget_unused_sprites(any_palette);
            iris::prepare(&mut self.overlay);
            (Card::draw(&mut self.overlay, SCENES, index, variant), Colours::of(listing, variant))
        });
        self.show_black();
        let _loaded = self.raster.in_vblank(|| colours.load(&mut self.graphics));
        let mut scene = self.audio.during(|| (listing.load)(variant));
        self.show_black();
        self.controls.forget_taps();
        scene.update(self.controls.scene_input(false), 1, &mut self.sounds);
        let mut backdrop = Some(colours.backdrop());
        while backdrop.is_some() || start.wrapping_sub(self.clock.now()).cast_signed() > 0 {
            self.show(&mut *scene, listing.uses_window, 0, card.lines(), backdrop.take());
        }
        if variant == 0 {
            println!("scene: {}", listing.name);
        }
        self.controls.forget_taps();

        let (mut card, mut open, mut elapsed) = (Some(card), 0, 1);
        while self.asked_at.is_none() || open > 0 {
            if self.asked_at.is_some() {
                if open == iris::OPEN {
                    card = None;
                    iris::prepare(&mut self.overlay);
                }
                open -= 1;
            } else if open < iris::OPEN {
                open += 1;
                if open == iris::OPEN {
                    iris::put_away(&mut self.overlay);
                }
            } else if let Some(shown) = &mut card
                && !shown.update(&mut self.overlay, elapsed)
            {
                self.overlay.erase(0..shown.rows());
                card = None;
            }
            scene.update(self.controls.scene_input(true), elapsed, &mut self.sounds);
            let top = card.as_ref().map_or(0, Card::lines);
            elapsed = self.show(&mut *scene, listing.uses_window, open, top, None);
        }
        self.overlay.erase(0..32);
        self.show_black();
        self.audio.during(|| drop(scene));
        self.show_black();
    }

    fn show(
        &mut self,
        scene: &mut dyn Playing,
        uses_window: bool,
        open: u32,
        top: usize,
        backdrop: Option<Rgb15>,
    ) -> u32 {
        let mut frame = self.raster.frame(&mut self.graphics);
        let layer = self.overlay.show(&mut frame);
        if let Some(colour) = backdrop {
            frame.set_background_palette_colour_256(0, colour);
        }
        scene.show(&mut frame);
        if uses_window {
            frame.windows().win_in(agb::display::WinIn::Win0).enable_background(layer);
            frame.windows().win_out().enable_background(layer);
        }
        if open < iris::OPEN {
            iris::show(&mut frame, layer, open, top);
        }
        frame.commit().expect("the scene's effects fit");
        self.after_commit()
    }

    fn show_black(&mut self) {
        let mut frame = self.raster.frame(&mut self.graphics);
        self.overlay.show(&mut frame);
        frame.set_background_palette_colour_256(0, Rgb15::BLACK);
        frame.commit().expect("there is no effect");
        self.after_commit();
    }

    fn after_commit(&mut self) -> u32 {
        self.overlay.upload();
        self.raster.in_vblank(|| self.audio.frame(true, core::mem::take(&mut self.sounds)));
        let mut elapsed = 0;
        while let Some(held) = self.clock.tick() {
            elapsed += 1;
            self.controls.frame(held, |event| {
                if let Event::Go(command) = event {
                    self.place = self.place.after(command);
                    self.asked_at = Some(self.clock.now());
                    self.sounds.play(Sound::Transition);
                }
            });
        }
        elapsed
    }
}
