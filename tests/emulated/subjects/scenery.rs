//! The host's rendering of a streamed world, for `field` and `shooter`. It reads the Tiled file and
//! its picture itself, and so shares no tile, map or ring with the cartridge.

use std::collections::HashSet;
use std::fs;
use std::ops::Range;

use rasterline_emulated::{Console, roms};
use rasterline_runner::Frame;

use crate::backdrop::{Backdrop, art};

pub type Point = (i32, i32);

/// The scroll registers of BG1, the ground.
pub const GROUND_X: u32 = 0x0400_0014;
const GROUND_Y: u32 = 0x0400_0016;
const GROUND_CONTROL: u32 = 0x0400_000A;

/// A whole world, painted.
pub struct World {
    pub width: i32,
    pub height: i32,
    pixels: Vec<u16>,
    /// Each colour that cycles, paired with each that it may become.
    cycling: HashSet<(u16, u16)>,
}

impl World {
    /// Paints the two layers of `gfx/folder/map`. `rule` gives the upper layer's row for each row.
    pub fn paint(
        folder: &str,
        map: &str,
        cycles: [&str; 2],
        rule: impl Fn(usize) -> usize,
    ) -> Self {
        let text = fs::read_to_string(roms::in_repository(format!("gfx/{folder}/{map}"))).unwrap();
        let layers: Vec<Vec<Vec<usize>>> = (text.split("<data encoding=\"csv\">").skip(1))
            .map(|data| data.split('<').next().unwrap().split_whitespace())
            .map(|rows| rows.map(|row| row.split(',').flat_map(str::parse).collect()).collect())
            .collect();
        let tiles = art(&format!("{folder}/tiles"));
        // The tile sets are 16 cells wide.
        let size = tiles.width() / 16;
        let (width, height) = (layers[0][0].len() * size, layers[0].len() * size);
        let pixel = |x: usize, y: usize| {
            let colour = |layer: usize, row: usize| {
                let cell = layers[layer][row][x / size].checked_sub(1)?;
                tiles.colour(cell % 16 * size + x % size, cell / 16 * size + y % size)
            };
            colour(1, rule(y / size)).or(colour(0, y / size)).expect("the ground has no hole")
        };
        let pixels = (0..width * height).map(|n| pixel(n % width, n / width)).collect();

        let mut cycling = HashSet::new();
        for cycle in cycles.map(art) {
            for (x, y) in (0..cycle.width()).flat_map(|x| (0..cycle.height()).map(move |y| (x, y)))
            {
                cycling.insert((cycle.colour(x, 0).unwrap(), cycle.colour(x, y).unwrap()));
            }
        }
        Self { width: width as i32, height: height as i32, pixels, cycling }
    }

    /// Asserts that `lines` of the screen, where no sprite covers them, are the crop whose top left
    /// corner `corner_at` gives for each.
    #[track_caller]
    pub fn assert_shown(
        &self,
        console: &Console,
        lines: Range<i32>,
        corner_at: impl Fn(i32) -> Point,
    ) {
        let (screen, sprites) = (console.screen(), Backdrop::of(console).sprites);
        let covered: i32 = sprites.iter().map(|[x, y]| x.len() as i32 * y.len() as i32).sum();
        assert!(covered < 240 * 160 / 3, "sprites hide too much to tell");
        for y in lines {
            let (left, top) = corner_at(y);
            let start = (top + y).rem_euclid(self.height) * self.width;
            let row = &self.pixels[start as usize..][..self.width as usize];
            let crop = row[left.rem_euclid(self.width) as usize..].iter().chain(row);
            for (x, (&actual, &expected)) in (0..).zip(screen.line(y as usize).iter().zip(crop)) {
                assert!(
                    actual == expected
                        || self.cycling.contains(&(expected, actual))
                        || sprites.iter().any(|[xs, ys]| xs.contains(&x) && ys.contains(&y)),
                    "pixel ({x}, {y}) is {actual:04x}, not {expected:04x} as from ({left}, {top})"
                );
            }
        }
    }
}

/// The ground's scroll on the first line. The frame needs `Options::lines`.
pub fn scroll(frame: &Frame) -> Point {
    (frame.lines[0].register(GROUND_X).into(), frame.lines[0].register(GROUND_Y).into())
}

/// The shortest move between two values of a scroll register.
pub fn moved(from: i32, to: i32) -> i32 {
    (to - from + 256).rem_euclid(512) - 256
}

/// The column and row of each entry that the frame set in the map of the ground (0) or of the layer
/// above (1). The frame needs `Options::lines` and `Options::vram`.
pub fn entries_set(frame: &Frame, layer: u32) -> Vec<Point> {
    let block = u32::from(frame.lines[0].register(GROUND_CONTROL + 2 * layer)) >> 8 & 31;
    let map = 0x0600_0000 + block * 2048;
    let writes =
        frame.vram_writes.iter().filter(|write| (map..map + 4096).contains(&write.address));
    let entries = writes.map(|write| (write.address - map) as i32 / 2);
    entries.map(|entry| (entry / 1024 * 32 + entry % 32, entry / 32 % 32)).collect()
}

/// Asserts that no entry was set under the picture that the frame drew, which would tear it.
#[track_caller]
pub fn assert_laid_off_screen(frame: &Frame) {
    let (left, top) = scroll(frame);
    for (column, row) in [0, 1].into_iter().flat_map(|layer| entries_set(frame, layer)) {
        let (x, y) = ((column * 8 + 7 - left).rem_euclid(512), (row * 8 + 7 - top).rem_euclid(256));
        assert!(x >= 240 + 7 || y >= 160 + 7, "entry ({column}, {row}) was set while on screen");
    }
}
