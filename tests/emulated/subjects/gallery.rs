//! The `gallery` scene against its formulas.

use std::collections::BTreeSet;
use std::f64::consts::PI;

use rasterline_assets::{Dither, Painting};
use rasterline_emulated::{Console, roms};
use rasterline_runner::{Keys, Options};

use crate::backdrop::art;

const COLOUR: u16 = 0x7FFF;

fn enter(variant: usize) -> Console {
    let mut console = Console::scene("gallery", variant, Options::new().lines(true));
    console.wait(250);
    console
}

#[test]
fn the_painting_shows_every_pixel_that_the_converter_chose() {
    let path = roms::in_repository("gfx/gallery/painting/lake.png");
    let painting = Painting::open(path, 20..44, Dither::Diffused).unwrap();
    let (picture, mut console) = (painting.picture(), enter(3));
    // By day the picture is not darkened. The sun and the gulls pass behind it.
    console.wait(200);
    let (screen, mut colours) = (console.screen(), BTreeSet::new());
    for (x, y) in (0..240 * 160).map(|n| (n % 240, n / 240)) {
        let entry = usize::from(picture.map()[y / 8 * 30 + x / 8]);
        let [across, down] =
            [(x, 10), (y, 11)].map(|(at, bit)| (at % 8) ^ ((entry >> bit & 1) * 7));
        let byte = picture.tiles().bytes()[(entry & 0x3FF) * 32 + down * 4 + across / 2];
        let index = usize::from(byte >> (across % 2 * 4) & 15);
        if index != 0 {
            let colour = painting.colours()[y * 24 + (entry >> 12) * 16 + index - 20];
            assert_eq!(screen.pixel(x, y), colour, "({x}, {y})");
            colours.insert(colour);
        }
    }
    assert!(colours.len() > 1000, "{} colours", colours.len());
}

#[test]
fn the_globes_lit_side_shows_its_map_on_a_sphere() {
    let (planet, mut console) = (art("gallery/globe/planet"), enter(0));
    let mut columns = BTreeSet::new();
    for _ in 0..6 {
        console.wait(41);
        let screen = console.screen();
        // The globe's radius is 54 px about (120, 102). These pixels are clear of its shadow.
        let pixels = || (84..100).flat_map(|y| (96..116).map(move |x| (x, y)));
        let fits = |column: f64| {
            pixels().all(|(x, y)| {
                let mut near = [-0.3, 0.3].into_iter().flat_map(|dx| [(dx, -0.3), (dx, 0.3)]);
                near.any(|(dx, dy)| {
                    let u = (y as f64 + 0.5 + dy - 102.0) / 54.0;
                    let across = column + (x as f64 + 0.5 + dx - 120.0) / (1.0 - u * u).sqrt();
                    let row = 128.0 * (u.asin() / PI + 0.5);
                    planet.colour(across.rem_euclid(256.0) as usize, row as usize)
                        == Some(screen.pixel(x, y))
                })
            })
        };
        columns.insert((0..512).find(|&half| fits(f64::from(half) / 2.0)).expect("some turn fits"));
    }
    assert!(columns.len() > 3, "it turns: {columns:?}");
}

#[test]
fn the_drum_and_the_twister_show_the_rows_of_their_formulas() {
    let mut console = enter(1);
    for _ in 0..20 {
        console.wait(23);
        let lines = console.frame().lines;
        let row = |layer: u32, y: usize| {
            f64::from(lines[y].register(0x0400_0012 + 4 * layer).wrapping_add(y as u16) % 256)
        };
        let apart = |rows: f64, of: f64| (rows + of / 2.0).rem_euclid(of) - of / 2.0;
        let along = |y: usize| 208.0 * 0.875 * ((y as f64 - 79.5) / 60.0).asin() / PI;
        for y in 21..139 {
            let error = apart(row(2, y) - row(2, 80) - (along(y) - along(80)), 208.0);
            assert!(error.abs() < 1.5, "line {y} of the drum is {error} rows out");
        }
        assert_eq!([19, 140].map(|y| row(2, y)), [255.0; 2]);
        let twist: f64 = (1..160).map(|y| apart(row(1, y) - row(1, y - 1), 256.0)).sum();
        for y in 0..160 {
            let error = apart(row(1, y) - row(1, 0) - twist * y as f64 / 159.0, 256.0);
            assert!(error.abs() < 1.5, "line {y} of the twister is {error} rows out");
        }
    }
}

#[test]
fn the_tunnels_roof_and_floor_each_keep_to_their_own_colours() {
    let (roof, mut console) = (art("gallery/tunnel/roof"), enter(2));
    for keys in [Keys::UP, Keys::DOWN | Keys::LEFT] {
        console.hold(keys);
        console.wait(120);
        for (y, line) in console.frame().lines.iter().enumerate() {
            let is_roofs = |n: usize| Some(line.palette[16 + n] & COLOUR) == roof.colour(n, 0);
            let weight = line.register(0x0400_0052) & 31;
            assert!(weight == 0 || (1..16).all(|n| is_roofs(n) == (y < 80)), "line {y}");
            assert!(weight > 0 || (50..110).contains(&y), "line {y} is hidden");
        }
    }
}
