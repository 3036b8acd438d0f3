//! The `swarm` scene against a host rendering: every bullet, the boss, the backdrop and the bar.

mod model;

use std::collections::{HashMap, HashSet};

use rasterline_assets::Image;
use rasterline_emulated::Console;
use rasterline_runner::{Keys, Screen};

use crate::backdrop::{Backdrop, art, enter, sample};
use crate::panel;
use model::{BAR, Bullet, Model};

/// The panel's row for the multiplexer's entries.
const ENTRIES_ROW: usize = 3;

/// The scene, beside its model.
struct Fight {
    console: Console,
    model: Model,
    /// The emulator's frame at the model's time 0.
    start: i32,
    bar: Image,
    bullets: Image,
    bullet_colours: HashSet<u16>,
}

/// A frame of it.
struct Sight {
    screen: Screen,
    time: i32,
    bullets: Vec<Bullet>,
    /// The pixels that the ship, a shot or a blast may cover.
    covered: HashSet<(i32, i32)>,
}

impl Fight {
    /// Finds the scene's age from its first frame.
    fn enter(variant: usize) -> Self {
        let bullets = art("swarm/bullets");
        let pixels = (0..24).flat_map(|x| (0..8).map(move |y| (x, y)));
        let mut fight = Self {
            console: enter("swarm", variant),
            model: Model::new(variant),
            start: 0,
            bar: art("swarm/bar"),
            bullet_colours: pixels.filter_map(|(x, y)| bullets.colour(x, y)).collect(),
            bullets,
        };
        let now = fight.console.frame().number as i32;
        let ages: Vec<_> =
            (0..80).filter(|&age| fight.wrong_line(&fight.sight(age), 0.0).is_none()).collect();
        assert_eq!(ages.len(), 1, "{ages:?}");
        fight.start = now - ages[0];
        fight
    }

    fn next(&mut self) -> Sight {
        let frame = self.console.frame();
        assert!(!frame.lagged);
        self.sight(frame.number as i32 - self.start)
    }

    fn sight(&self, time: i32) -> Sight {
        let mut covered = HashSet::new();
        for [columns, lines] in Backdrop::of(&self.console).sprites {
            if matches!(columns.len(), 16 | 32) {
                covered.extend(columns.flat_map(|x| lines.clone().map(move |y| (x, y))));
            }
        }
        Sight { screen: self.console.screen(), time, bullets: self.model.bullets(time), covered }
    }

    /// The first line that has anything but the boss and the backdrop between the model's bullets.
    fn wrong_line(&self, sight: &Sight, wobble: f64) -> Option<i32> {
        let mut is_bullet = vec![[false; 240]; BAR as usize];
        for &bullet in &sight.bullets {
            for corner in bullet.corners() {
                self.pixels(bullet, corner).for_each(|(x, y, _)| is_bullet[y][x] = true);
            }
        }
        (0..BAR).find(|&line| {
            let is_clear = |&x: &i32| {
                !is_bullet[line as usize][x as usize] && !sight.covered.contains(&(x, line))
            };
            let columns: Vec<_> = (0..240).filter(is_clear).collect();
            !self.model.shows(&sight.screen, line, &columns, sight.time, wobble)
        })
    }

    /// The column, line and colour of each pixel of a bullet that is above the bar.
    fn pixels(
        &self,
        bullet: Bullet,
        corner: (i32, i32),
    ) -> impl Iterator<Item = (usize, usize, u16)> {
        (0..64).filter_map(move |pixel| {
            let colour = sample(&self.bullets, 8 * bullet.tint as i32 + pixel % 8, pixel / 8)?;
            let (x, y) = (corner.0 + pixel % 8, corner.1 + pixel / 8);
            ((0..240).contains(&x) && (0..BAR).contains(&y))
                .then_some((x as usize, y as usize, colour))
        })
    }

    /// The bullets that are not whole. Only another bullet that is near may lie over one.
    fn missing(&self, sight: &Sight) -> Vec<Bullet> {
        let is_whole = |bullet: Bullet| {
            let is_crowded = sight.bullets.iter().any(|other| {
                other.id != bullet.id
                    && (other.x - bullet.x).abs().max((other.y - bullet.y).abs()) < 9.0
            });
            bullet.corners().any(|corner| {
                self.pixels(bullet, corner).all(|(x, y, colour)| {
                    let shown = sight.screen.pixel(x, y);
                    shown == colour
                        || is_crowded && self.bullet_colours.contains(&shown)
                        || sight.covered.contains(&(x as i32, y as i32))
                })
            })
        };
        sight
            .bullets
            .iter()
            .copied()
            .filter(|&bullet| bullet.is_surely_shown() && !is_whole(bullet))
            .collect()
    }

    /// The bar's bullets, those left out, and the boss's life.
    fn readings(&self, sight: &Sight) -> [usize; 3] {
        let glyph = |column: usize| {
            let is_shown = |glyph: &usize| {
                (0..64).map(|pixel| (pixel % 8, pixel / 8)).all(|(x, y)| {
                    self.bar.colour(8 * glyph + x, 16 + y)
                        == Some(sight.screen.pixel(8 * column + x, 152 + y))
                })
            };
            (0..19).find(is_shown).expect("a digit or a piece of the gauge")
        };
        let number =
            |first: usize| (first..first + 3).fold(0, |sum, column| 10 * sum + glyph(column));
        [number(6), number(16), (23..29).map(|column| glyph(column) - 10).sum()]
    }
}

/// Follows a variant through a whole tide of its backdrop.
fn every_bullet_is_shown_and_counted(variant: usize) {
    let (mut fight, mut peak) = (Fight::enter(variant), 0);
    for _ in 0..200 {
        fight.console.wait(2);
        let sight = fight.next();
        let (time, [count, left_out, _]) = (sight.time, fight.readings(&sight));
        assert_eq!(fight.wrong_line(&sight, 0.0), None, "at {time}");
        let missing = fight.missing(&sight);
        assert!(
            missing.is_empty() && left_out == 0,
            "at {time}: {left_out}, {:?}",
            missing.first()
        );
        let least = sight.bullets.iter().filter(|bullet| bullet.is_surely_shown()).count();
        assert!((least..=sight.bullets.len()).contains(&count), "{count} at {time}");
        peak = peak.max(count);
    }
    println!("{peak} bullets at the peak");
    assert!(peak >= 400);
}

#[test]
fn rings() {
    every_bullet_is_shown_and_counted(0);
}

#[test]
fn spirals() {
    every_bullet_is_shown_and_counted(1);
}

#[test]
fn petals() {
    every_bullet_is_shown_and_counted(2);
}

#[test]
fn with_too_few_entries_the_bullets_take_turns() {
    let mut fight = Fight::enter(0);
    panel::set(&mut fight.console, ENTRIES_ROW, Keys::LEFT, 9);
    fight.console.wait(200);
    let (mut absences, mut longest, mut total) = (HashMap::new(), 0, 0);
    for _ in 0..100 {
        let sight = fight.next();
        let (missing, [_, left_out, _]) = (fight.missing(&sight), fight.readings(&sight));
        // Its neighbours or the ship can hide the gap that one leaves.
        assert!(
            (left_out / 2..=left_out).contains(&missing.len()),
            "{left_out}, {}",
            missing.len()
        );
        assert_eq!(fight.wrong_line(&sight, 0.0), None);
        let absence = |bullet: &Bullet| (bullet.id, absences.get(&bullet.id).unwrap_or(&0) + 1);
        absences = missing.iter().map(absence).collect();
        longest = absences.values().fold(longest, |most: i32, &frames| most.max(frames));
        total += left_out;
    }
    println!("{total} left out, for {longest} frames at most");
    assert!(total > 500 && longest <= 5);
}

#[test]
fn a_hit_wobbles_the_boss_until_it_settles() {
    let mut fight = Fight::enter(0);
    fight.console.press(Keys::A);
    let mut reeling = None;
    for _ in 0..60 {
        let sight = fight.next();
        if fight.readings(&sight)[2] == 47 {
            reeling = Some(reeling.map_or(32, |frames: i32| (frames - 1).max(0)));
        }
        let wobble = (6.0 * f64::from(reeling.unwrap_or(0)) / 32.0 * 4.0).round() / 4.0;
        assert_eq!(fight.wrong_line(&sight, wobble), None, "{reeling:?}");
    }
    assert_eq!(reeling, Some(0));
}

#[test]
fn the_last_hit_clears_the_bullets_and_the_fight_begins_again() {
    let mut fight = Fight::enter(0);
    let mut read_until = |keys, life| {
        fight.console.hold(keys);
        let mut readings = (0..600).map(|_| {
            fight.console.frame();
            fight.readings(&fight.sight(0))
        });
        readings.find(|readings| readings[2] == life).expect("the gauge gets there")
    };
    assert!(read_until(Keys::A, 1)[0] > 300);
    assert_eq!(read_until(Keys::A, 0)[0], 0);
    read_until(Keys::NONE, 48);
    assert!(read_until(Keys::A, 24)[0] > 300);
}

#[test]
fn the_ship_bursts_on_the_first_bullet_to_reach_it() {
    for (keys, x) in [(Keys::NONE, 120.0), (Keys::LEFT, 90.0)] {
        let mut fight = Fight::enter(0);
        fight.console.hold(keys);
        fight.console.wait(30);
        fight.console.hold(Keys::NONE);
        let has_burst = (0..600).any(|_| {
            let sight = fight.next();
            let distance = |bullet: &Bullet| (bullet.x - x).abs().max((bullet.y - 132.0).abs());
            let is_any_within = |sign: f64| {
                sight.bullets.iter().any(|bullet| distance(bullet) <= 2.0 + sign * bullet.slack)
            };
            let has_burst = sight.covered.len() == 32 * 32;
            assert!(if has_burst { is_any_within(1.0) } else { !is_any_within(-1.0) });
            has_burst
        });
        assert!(has_burst);
    }
}
