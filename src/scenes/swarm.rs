//! A boss that fills the screen with bullets, over two swirling layers.

mod bar;
mod boss;
mod bullets;
mod patterns;
mod ship;
mod swirl;

use agb::fixnum::{num, vec2};

use super::gun::Gun;
use crate::scene::{Colours, Frame, Input, Playing, Scene, Sound, Sounds, Tuner, Variant};
use {bar::StatusBar, boss::Boss, bullets::Bullets, patterns::Pattern, ship::Ship, swirl::Swirl};

mod art {
    include!(concat!(env!("OUT_DIR"), "/swarm.rs"));
}

const HELP: &str = "✚ dodge  Ⓐ fire";

pub struct Swarm {
    swirl: Swirl,
    bar: StatusBar,
    boss: Boss,
    patterns: [Pattern; 2],
    bullets: Bullets,
    ship: Ship,
    gun: Gun,
    /// Frames, wrapping.
    clock: u16,
}

impl Scene for Swarm {
    const NAME: &str = "swarm";
    const TITLE: &str = "Bullet swarm";
    const VARIANTS: &[Variant] =
        &[Variant::new("rings", HELP), Variant::new("spirals", HELP), Variant::new("petals", HELP)];

    fn colours(variant: usize, colours: &mut Colours) {
        Swirl::colours(variant, colours);
        colours.background(art::BAR.palette());
        colours.sprites([&art::BOSS[0], &art::BULLETS[0], &art::SHIP[0]]);
        colours.sprites([&art::SHOT[0], &art::BLAST[0]]);
    }

    fn load(variant: usize) -> Self {
        Self {
            swirl: Swirl::new(variant),
            bar: StatusBar::new(boss::LIFE),
            boss: Boss::new(),
            patterns: patterns::ATTACKS[variant],
            bullets: Bullets::new(),
            ship: Ship::new(),
            gun: Gun::new(vec2(0, -7), &art::SHOT[0], &art::BLAST),
            clock: 0,
        }
    }
}

impl Playing for Swarm {
    fn update(&mut self, input: &Input, _elapsed: u32, sounds: &mut Sounds) {
        // The bar changes at once, so it tells of the last frame, which the beam is now drawing.
        self.bar.update(self.bullets.count(), self.bullets.left_out(), self.boss.life());

        self.clock = self.clock.wrapping_add(1);
        self.swirl.advance();
        self.boss.update(self.clock);
        self.ship.update(input);
        self.gun.update(input, self.ship.muzzle(), sounds, |shot| self.boss.stops(shot));
        if self.boss.has_just_fallen() {
            self.bullets.clear();
            sounds.play(Sound::Roar);
        }
        if self.boss.life() > 0 {
            for pattern in &mut self.patterns {
                pattern.update(self.boss.column(), &mut self.bullets, sounds);
            }
        }
        if self.bullets.fly(self.ship.place()) {
            self.ship.hit(sounds);
        }
    }

    fn show(&mut self, frame: &mut Frame) {
        self.swirl.show(frame);
        self.bar.show(frame);
        self.gun.show(frame);
        self.ship.show(frame, self.clock);
        self.bullets.show(frame);
        // The boss comes last, to be behind its bullets. A lower priority would not do, as a sprite's
        // clear pixels lend their priority to whatever earlier sprite lies there.
        self.boss.show(frame, self.clock);
    }

    fn tune(&mut self, tuner: &mut Tuner) {
        self.bullets.tune(tuner);
        let spiral = &mut self.patterns[1];
        tuner.number("arms", &mut spiral.count, 1..=12, 1, "");
        tuner.angle("twist", &mut spiral.twist, -15..=15, 1);
        tuner.number("speed", &mut spiral.speed, num!(0.25)..=num!(1.5), num!(0.0625), "px");
        tuner.number("wobble", &mut self.boss.wobble, 0..=16, 1, "px");
        self.swirl.tune(tuner);
    }
}
