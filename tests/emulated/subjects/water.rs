//! The `water` scene against a host rendering of every pixel, sprites included.

use std::collections::{BTreeSet, HashMap};
use std::f64::consts::TAU;
use std::ops::Range;

use rasterline_assets::{Image, TiledMap};
use rasterline_emulated::{Console, roms};
use rasterline_runner::{Frame, Keys, Screen};

use crate::backdrop::{Backdrop, art, channels, enter, roundings, sample};

const NEAR_SCROLL: [u32; 2] = [0x0400_0014, 0x0400_0016];
const WIN0H: u32 = 0x0400_0040;
/// The foam's palette changes last, by this many lines below the water line.
const SPREAD: i32 = 7;

/// What a pixel shows. Each has a twin of its own.
#[derive(Clone, Copy, PartialEq)]
enum Thing {
    Near,
    Far,
    Hero,
    Life,
}

/// A colour by day or night, above the water or below it.
fn lit(colour: u16, thing: Thing, is_night: bool, is_wet: bool) -> [i32; 3] {
    let mut levels = channels(colour).map(f64::from);
    let mut tint = |light: [f64; 3], haze: [f64; 3], share: f64, vivid: f64| {
        let [r, g, b] = [0, 1, 2]
            .map(|c| (levels[c] * light[c] * (1.0 - share) + 31.0 * haze[c] * share) / 255.0);
        let grey = 0.299 * r + 0.587 * g + 0.114 * b;
        levels = [r, g, b].map(|level| grey + (level - grey) * vivid);
    };
    match thing {
        Thing::Near if is_night => tint([232.0, 228.0, 255.0], [0.0; 3], 0.0, 1.0),
        Thing::Far if is_night => tint([150.0, 160.0, 255.0], [40.0, 40.0, 176.0], 0.15, 1.0),
        _ => {}
    }
    match thing {
        _ if !is_wet => {}
        Thing::Near => tint([184.0, 240.0, 255.0], [0.0, 120.0, 208.0], 0.24, 1.2),
        Thing::Far => tint([104.0, 208.0, 232.0], [8.0, 80.0, 152.0], 0.45, 1.0),
        _ => tint([216.0, 248.0, 255.0], [24.0, 160.0, 248.0], 0.18, 1.3),
    }
    levels.map(|level| level.clamp(0.0, 31.0).round() as i32)
}

/// The colour of each index that some indexed pictures use.
fn palette(pictures: &[&Image]) -> HashMap<u8, u16> {
    let pixels = pictures.iter().flat_map(|picture| {
        let places = (0..picture.height()).flat_map(|y| (0..picture.width()).map(move |x| (x, y)));
        places.filter_map(|(x, y)| picture.index(x, y).zip(picture.colour(x, y)))
    });
    pixels.collect()
}

/// What the console shows, and what the model takes from it: the sprites' shapes and the cone.
struct Seen {
    screen: Screen,
    frame: Frame,
    /// The frontmost sprite's palette and index, for each pixel.
    sprites: Vec<Option<(Thing, u8)>>,
    /// The middle of the hero.
    hero: (i32, i32),
}

impl Seen {
    fn next(console: &mut Console) -> Self {
        let frame = console.frame();
        assert!(!frame.lagged);
        let (mut sprites, mut hero) = (vec![None; 240 * 160], (0, 0));
        let (oam, tiles) = (console.read(0x0700_0000, 1024), console.read(0x0601_0000, 0x8000));
        let shown = oam.chunks(8).filter(|entry| entry[1] & 3 != 2);
        for (entry, [columns, lines]) in shown.zip(Backdrop::of(console).sprites) {
            let thing = if lines.len() == 32 { Thing::Hero } else { Thing::Life };
            if thing == Thing::Hero {
                hero = (columns.start + 16, lines.start + 16);
            }
            let first = usize::from(u16::from_le_bytes([entry[4], entry[5]]) & 0x3FF);
            for (v, y) in lines.enumerate().filter(|(_, y)| (0..160).contains(y)) {
                for (u, x) in columns.clone().enumerate().filter(|(_, x)| (0..240).contains(x)) {
                    let u = if entry[3] & 0x10 == 0 { u } else { columns.len() - 1 - u };
                    let tile = first + v / 8 * (columns.len() / 8) + u / 8;
                    let index = tiles[32 * tile + v % 8 * 4 + u % 8 / 2] >> (u % 2 * 4) & 15;
                    let pixel = &mut sprites[(y * 240 + x) as usize];
                    *pixel = pixel.or((index != 0).then_some((thing, index)));
                }
            }
        }
        Self { screen: console.screen(), frame, sprites, hero }
    }

    fn register(&self, line: i32, address: u32) -> i32 {
        self.frame.lines[line as usize].register(address).into()
    }

    /// Between window edges less than a tile apart, and for 3 px after, mGBA can draw wrong pixels.
    fn slivers(&self, line: i32) -> Vec<Range<i32>> {
        let [cone, glow] = [WIN0H, WIN0H + 2].map(|address| self.register(line, address));
        let edges = BTreeSet::from([0, cone >> 8, cone & 0xFF, glow >> 8, glow & 0xFF, 240]);
        let runs = edges.iter().zip(edges.iter().skip(1));
        runs.filter(|&(start, end)| end - start < 8).map(|(&start, end)| start..end + 3).collect()
    }

    fn is_in_cone(&self, x: i32, line: i32) -> bool {
        let edges = self.register(line, WIN0H);
        (edges >> 8..edges & 0xFF).contains(&x)
    }
}

#[derive(Clone, Copy, Debug)]
struct State {
    clock: i32,
    camera: (i32, i32),
    /// How far the dialogue box reaches each way from line 130.
    opening: i32,
}

impl State {
    fn water_line(self) -> i32 {
        184 + (4.0 * (f64::from(self.clock) / 128.0 * TAU).sin()).round() as i32 - self.camera.1
    }

    /// A layer's offsets on a line that shows this row of it.
    fn ripple(self, line: i32, row: i32, amplitude: f64) -> impl Iterator<Item = i32> + Clone {
        let amplitude = if line < self.water_line() { 0.0 } else { amplitude };
        roundings(amplitude * (f64::from(self.clock + row) / 64.0 * TAU).sin())
    }
}

struct Model {
    is_night: bool,
    near: Image,
    /// Far, sky, deep, words and paper.
    pictures: [Image; 5],
    /// Of the near picture, the hero and the rest of the sprites.
    palettes: [HashMap<u8, u16>; 3],
}

impl Model {
    fn new(time: &str) -> Self {
        let open = |name: &str| art(&format!("water/{}", name.replace('*', time)));
        let map = TiledMap::open(roms::in_repository("gfx/water/ruin.tmx")).unwrap();
        let life = ["fish", "foam", "spray", "bubble"].map(open);
        let palettes = [&[&open("tiles")][..], &[&open("hero")], &life.each_ref()].map(palette);
        let pictures = ["far", "sky-*", "deep-*", "words-*", "paper"].map(open);
        Self { is_night: time == "night", near: map.image().unwrap(), pictures, palettes }
    }

    fn words(&self, state: State, x: i32, line: i32) -> Option<u16> {
        let [.., words, paper] = &self.pictures;
        let from_middle = if line < 130 { 129 - line } else { line - 130 };
        let from_edge = state.opening - 1 - from_middle;
        let row = match from_edge {
            ..0 => return None,
            0..6 if line < 130 => from_edge,
            0..6 => 47 - from_edge,
            _ => line - 106,
        };
        let is_paper = words.index(x as usize, row as usize) == Some(1);
        if is_paper { sample(paper, 0, line - 106) } else { sample(words, x, row) }
    }

    /// The waterfalls' eight colours move on by one in two frames.
    fn near(&self, state: State, x: i32, y: i32) -> Option<u16> {
        let colour = sample(&self.near, x, y)?;
        Some(match self.near.index(x.rem_euclid(512) as usize, y as usize).map(i32::from) {
            Some(index @ 1..=8) => {
                self.palettes[0][&(1 + ((index - 1 + state.clock / 2) % 8) as u8)]
            }
            _ => colour,
        })
    }

    fn shows_line(&self, seen: &Seen, state: State, line: i32) -> bool {
        let [far, sky, deep, ..] = &self.pictures;
        let ((left, top), depth) = (state.camera, line - state.water_line());
        let far_row = top * 3 / 8 + line;
        let slivers = seen.slivers(line);
        let shows_pixel = |x: i32, near_offset: i32, far_offset: i32| {
            if slivers.iter().any(|sliver| sliver.contains(&x)) {
                return true;
            }
            let shown = seen.screen.pixel(x as usize, line as usize);
            if let Some(colour) = self.words(state, x, line) {
                return shown == colour;
            }
            let [across, down] = [x - seen.hero.0, line - seen.hero.1].map(f64::from);
            let is_in_glow = (across + 0.5).hypot(down + 0.5) <= 22.0;
            let is_dark = self.is_night && !is_in_glow && !seen.is_in_cone(x, line);
            let is = |colour: [i32; 3]| {
                let expected = colour.map(|level| level - level * 9 * i32::from(is_dark) / 16);
                (0..3).all(|c| (expected[c] - channels(shown)[c]).abs() <= i32::from(is_dark))
            };
            let front = seen.sprites[(line * 240 + x) as usize]
                .map(|(thing, index)| {
                    (self.palettes[1 + usize::from(thing == Thing::Life)][&index], thing)
                })
                .or_else(|| {
                    Some((self.near(state, left + x + near_offset, top + line)?, Thing::Near))
                })
                .or_else(|| Some((sample(far, left / 2 + x + far_offset, far_row)?, Thing::Far)));
            let Some((colour, thing)) = front else {
                return is(channels(
                    sample(if depth < 0 { sky } else { deep }, 0, far_row).unwrap(),
                ));
            };
            // The change takes some lines, and the foam must hide the scenery's.
            let lines_to_change = match thing {
                Thing::Near | Thing::Far => 0,
                Thing::Hero => 1,
                Thing::Life => SPREAD,
            };
            is(lit(colour, thing, self.is_night, depth >= 0))
                || depth < lines_to_change && is(lit(colour, thing, self.is_night, false))
        };
        state.ripple(line, top + line, 1.5).any(|near| {
            state.ripple(line, far_row, 3.0).any(|far| (0..240).all(|x| shows_pixel(x, near, far)))
        })
    }

    /// Plays the route, and returns each frame's state, which must give all its pixels.
    fn follow(&self, route: &[(Keys, u32)]) -> Vec<State> {
        let (mut console, mut states) = (enter("water", self.is_night.into()), Vec::<State>::new());
        for keys in route.iter().flat_map(|&(keys, frames)| (0..frames).map(move |_| keys)) {
            console.hold(keys);
            let seen = Seen::next(&mut console);
            let [left, top] = NEAR_SCROLL.map(|address| seen.register(0, address) as i16 as i32);
            let clocks = states.last().map_or(0..80, |last| last.clock + 1..last.clock + 2);
            let opening = states.last().map_or(0, |last| last.opening);
            let guesses = clocks.flat_map(|clock| {
                [opening, opening + 2, opening - 2].into_iter().flat_map(move |opening| {
                    let state = State { clock, camera: (left, top), opening };
                    let offsets = state.ripple(0, top, 1.5);
                    offsets.map(move |offset| State { camera: (left - offset, top), ..state })
                })
            });
            let fits = |&state: &State| (0..160).all(|line| self.shows_line(&seen, state, line));
            let state = guesses.clone().find(fits).unwrap_or_else(|| {
                let wrong =
                    |state| (0..160).filter(|&y| !self.shows_line(&seen, state, y)).collect();
                let tried = guesses.map(|state| (state, state.water_line(), wrong(state)));
                let best = tried.min_by_key(|(.., lines): &(_, _, Vec<_>)| lines.len());
                panic!("the nearest state, its water line and the lines that differ: {best:?}")
            });
            states.push(state);
        }
        states
    }
}

/// Down to the floor, then up to the surface and the top of the waterfall, and off onto a ledge.
/// The dialogue box is open while the water line leaves by the bottom.
const TOUR: [(Keys, u32); 9] = [
    (Keys::NONE, 20),
    (Keys::DOWN, 120),
    (Keys::RIGHT, 36),
    (Keys::UP, 100),
    (Keys::A, 2),
    (Keys::UP, 120),
    (Keys::LEFT, 50),
    (Keys::A, 2),
    (Keys::NONE, 20),
];

fn every_pixel_is_the_models(time: &str) {
    let states = Model::new(time).follow(&TOUR);
    let lines = BTreeSet::from_iter(states.iter().map(|state| state.water_line()));
    assert!(lines.first() < Some(&-20) && lines.last() > Some(&170), "{lines:?}");
    let mut openings = Vec::from_iter(states.iter().map(|state| state.opening));
    openings.dedup();
    assert!(openings.into_iter().eq((0..12).chain((0..=12).rev()).map(|step| 2 * step)));
}

#[test]
fn by_day_every_pixel_is_the_models_as_the_water_line_leaves_by_the_top_and_the_bottom() {
    every_pixel_is_the_models("day");
}

#[test]
fn by_night_every_pixel_is_the_models_too() {
    every_pixel_is_the_models("night");
}

#[test]
fn over_96_entries_change_and_the_floating_hero_is_half_of_each() {
    let seen = Seen::next(&mut enter("water", 0));
    let [top, bottom] = [0, 159].map(|line| &seen.frame.lines[line].palette);
    let changed = top.iter().zip(bottom.iter()).filter(|(dry, wet)| (*dry ^ *wet) & 0x7FFF != 0);
    assert!(changed.count() >= 96);

    let dry = palette(&[&art("water/hero")]);
    let is_dry = seen.sprites.iter().zip(seen.screen.pixels()).filter_map(|(sprite, shown)| {
        sprite.filter(|&(thing, _)| thing == Thing::Hero).map(|(_, index)| dry[&index] == *shown)
    });
    let (above, below): (Vec<_>, Vec<_>) = is_dry.partition(|&is_dry| is_dry);
    assert!(above.len() > 50 && below.len() > 50, "{} and {}", above.len(), below.len());
}

#[test]
fn by_night_the_change_takes_at_most_seven_lines() {
    let lines = enter("water", 1).frame().lines;
    let changed = lines.windows(2).map(|pair| {
        pair[0].palette.iter().zip(&pair[1].palette).skip(1).filter(|(old, new)| old != new).count()
    });
    let counts = Vec::from_iter(changed.filter(|&count| count > 0));
    assert!(counts.len() <= 7 && counts.iter().sum::<usize>() == 112, "{counts:?}");
}

#[test]
fn the_cone_turns_to_where_the_pad_points() {
    let mut console = enter("water", 1);
    // Each way in turns, and the lamp's place on the hero, who swims on his front to either side.
    for (keys, heading, lamp) in [
        (Keys::DOWN, 0.25, (5, -13)),
        (Keys::RIGHT, 0.0, (12, -10)),
        (Keys::DOWN | Keys::LEFT, 0.375, (-12, -10)),
        (Keys::UP, 0.75, (-5, -13)),
    ] {
        console.hold(keys);
        console.wait(50);
        let seen = Seen::next(&mut console);
        for (x, line) in (0..160).flat_map(|line| (0..240).map(move |x| (x, line))) {
            let [across, down] = [x - seen.hero.0 - lamp.0, line - seen.hero.1 - lamp.1];
            let (across, down) = (f64::from(across) + 0.5, f64::from(down) + 0.5);
            let off_axis = ((down.atan2(across) / TAU - heading + 0.5).rem_euclid(1.0) - 0.5).abs();
            let (to_side, to_rim) = (1.0 / 16.0 - off_axis, 168.0 - across.hypot(down));
            if to_side.abs() > 0.003 && to_rim.abs() > 2.0 {
                let is_inside = to_side > 0.0 && to_rim > 0.0;
                assert_eq!(seen.is_in_cone(x, line), is_inside, "{heading}: ({x}, {line})");
            }
        }
    }
}
