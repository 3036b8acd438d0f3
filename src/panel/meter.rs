//! The CPU meter: the share of each frame in which the CPU or DMA is busy.

use rasterline::agb::Raster;

use super::menu::{self, HEADER, WIDTH};
use crate::console::Tile;
use crate::overlay::Ink::{self, Blue, Cream, Gold, Green, Night, Red};
use crate::overlay::text::{Face, Figures, Strip, Style};
use crate::overlay::{Cell, Overlay};

/// The frames that a reading is the mean of.
const PERIOD: u32 = 16;
const FRAME_LINES: u32 = 228;
const LINE_CYCLES: u32 = 1232;
/// What the sound's DMA takes from each line.
const SOUND_CYCLES: u32 = 5;

const TEXT_TILES: usize = 6;
const BAR_TILES: usize = WIDTH - TEXT_TILES;
const FIRST_TILE: usize = menu::END_TILE;
/// After the text come the bar's tiles: full, partly full, and empty.
pub const END_TILE: usize = FIRST_TILE + TEXT_TILES + 3;
const STYLE: Style = Style::new(Blue, Cream, Gold);

pub struct Meter {
    frames: u32,
    spare_lines: u32,
}

impl Meter {
    pub fn new(overlay: &mut Overlay) -> Self {
        paint(overlay, None);
        Self { frames: 0, spare_lines: 0 }
    }

    /// Counts the last frame. One that lagged had no time to spare.
    pub fn count(&mut self, raster: &Raster) {
        self.frames += 1;
        self.spare_lines += if raster.elapsed() == 1 { raster.spare_lines() } else { 0 };
    }

    pub fn is_due(&self) -> bool {
        self.frames >= PERIOD
    }

    /// Shows the mean of the frames counted, and starts again.
    pub fn draw(&mut self, overlay: &mut Overlay, raster: &Raster, music: bool) {
        let spare = (self.spare_lines + self.frames / 2) / self.frames;
        let sound = if music { SOUND_CYCLES * spare } else { 0 };
        let busy = (FRAME_LINES - spare) * LINE_CYCLES + raster.streaming_cycles(spare) + sound;
        let frame = FRAME_LINES * LINE_CYCLES;
        paint(overlay, Some(((100 * busy + frame / 2) / frame).min(100) as usize));
        (self.frames, self.spare_lines) = (0, 0);
    }
}

fn paint(overlay: &mut Overlay, percent: Option<usize>) {
    let mut strip = Strip::new();
    strip.write(Face::Text, 1, "CPU");
    if let Some(percent) = percent {
        strip.write_before(8 * TEXT_TILES - 3, [Figures::whole(percent).as_str(), "%"].into_iter());
    }
    let (text, bar) = overlay.tiles_mut(FIRST_TILE..END_TILE).split_at_mut(TEXT_TILES);
    for (tile, &cell) in text.iter_mut().zip(&strip.0) {
        STYLE.paint(cell, tile);
    }

    let percent = percent.unwrap_or(0);
    let length = percent * 8 * BAR_TILES / 100;
    let ink = match percent {
        ..=65 => Green,
        66..=90 => Gold,
        _ => Red,
    };
    bar.copy_from_slice(&[8, length % 8, 0].map(|filled| bar_tile(filled, ink)));
    let parts =
        (0..BAR_TILES).map(|tile| TEXT_TILES + (tile.cmp(&(length / 8)) as isize + 1) as usize);
    overlay.lay(HEADER, 1, (0..TEXT_TILES).chain(parts).map(|tile| Cell::tile(FIRST_TILE + tile)));
}

fn bar_tile(filled: usize, ink: Ink) -> Tile {
    let empty = u32::MAX.unbounded_shl(4 * filled as u32);
    let (paper, edge, middle) = (Blue.row(), Night.row(), ink.row() & !empty | Night.row() & empty);
    [edge, middle, middle, middle, middle, edge, paper, paper]
}
