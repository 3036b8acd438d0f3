//! What the self-check found, its verdict, and the one screen that shows both.

use alloc::{
    format,
    string::{String, ToString},
    vec::Vec,
};
use core::fmt;

use agb::display::Priority;
use agb::display::tiled::{
    DynamicTile16, RegularBackground, RegularBackgroundSize, TileEffect, TileFormat,
};
use rasterline::Backend;

use crate::console::{Timing, WaitStates};
use crate::overlay::Ink::{Blue, Cream, Gold, Green, Navy, Night, Red, Silver, White};
use crate::overlay::text::{Face, Strip, Style};
use crate::overlay::{COLUMNS, PALETTE_BANK, ROWS};
use crate::scenes::SCENES;

pub const BACK_ENDS: [(&str, Backend); 2] =
    [("interrupt", Backend::Interrupt), ("DMA", Backend::Dma)];

const LEFT: usize = 5;
/// Where each back end's three figures end, in px.
const RIGHT_EDGES: [[usize; 3]; 2] = [[78, 118, 142], [172, 212, 236]];
/// Under the verdict and the headings, and above the two rows of the footer.
const SCENE_ROWS: core::ops::Range<usize> = 4..ROWS - 2;
const _: () = assert!(SCENES.len() <= SCENE_ROWS.end - SCENE_ROWS.start, "they outgrow the screen");

const PASSED: Style = Style::new(Green, Night, Night);
const FAILED: Style = Style::new(Red, White, White);
const HEADING: Style = Style::new(Blue, Cream, Gold);
const STRIPES: [Style; 2] = [Style::new(Night, White, White), Style::new(Navy, White, White)];
const FOOTER: Style = Style::new(Blue, White, Silver);

/// Of one scene on one back end.
#[derive(Clone, Copy)]
pub struct Findings {
    timing: Timing,
    lag_frames: u32,
}

impl Findings {
    pub fn of(timing: Timing, lag_frames: u32) -> Self {
        Self { timing, lag_frames }
    }

    fn figures(&self) -> [String; 3] {
        let margin = self.timing.margin.map_or("none".into(), |margin| margin.to_string());
        [self.timing.late_rows.to_string(), margin, self.lag_frames.to_string()]
    }
}

impl fmt::Display for Findings {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [late, margin, lag] = self.figures();
        write!(f, "late {late}, margin {margin}, lag {lag}")
    }
}

pub struct Report {
    /// Of the row that was late on purpose.
    pub trial: Timing,
    pub scenes: Vec<[Findings; 2]>,
    pub wait_states: WaitStates,
    pub music: bool,
}

impl Report {
    pub fn passes(&self) -> bool {
        self.has_caught_the_trial() && self.scenes.iter().flatten().all(|found| self.allows(found))
    }

    fn has_caught_the_trial(&self) -> bool {
        self.trial.late_rows > 0
    }

    /// The iris has rows in every scene, so to have timed none is a fault. A slow cart may lag.
    fn allows(&self, findings: &Findings) -> bool {
        findings.timing.margin >= Some(0)
            && (findings.lag_frames == 0 || !self.wait_states.are_fast())
    }

    pub fn draw(&self) -> RegularBackground {
        let size = RegularBackgroundSize::Background32x32;
        let mut page = RegularBackground::new(Priority::P0, size, TileFormat::FourBpp);
        let mut put = |row: usize, strip: &Strip, style: &Style| {
            for (column, &ink) in strip.0[..COLUMNS].iter().enumerate() {
                let mut tile = DynamicTile16::new();
                style.paint(ink, &mut tile.data_mut().as_chunks_mut().0[0]);
                let place = (column as i32, row as i32);
                page.set_tile_dynamic16(place, &tile, TileEffect::new(false, false, PALETTE_BANK));
            }
        };

        let (verdict, style) =
            if self.passes() { ("Check passed", &PASSED) } else { ("Check failed", &FAILED) };
        for (row, face) in [Face::TitleTop, Face::TitleBottom].into_iter().enumerate() {
            put(row, &line(face, (8 * COLUMNS - face.width(verdict)) / 2, verdict), style);
        }

        let mut names = Strip::new();
        for ((name, _), [first, _, last]) in BACK_ENDS.into_iter().zip(RIGHT_EDGES) {
            let middle = (first - Face::Text.width("late") + last) / 2;
            names.write(Face::Text, middle - Face::Text.width(name) / 2, name);
        }
        put(2, &names, &HEADING);
        put(3, &columns("scene", [["late", "margin", "lag"]; 2]), &HEADING);

        for (index, row) in SCENE_ROWS.enumerate() {
            let Some(both) = self.scenes.get(index) else {
                put(row, &Strip::new(), &STRIPES[0]);
                continue;
            };
            let is_good = both.iter().all(|findings| self.allows(findings));
            let strip = columns(SCENES[index].name, both.map(|findings| findings.figures()));
            put(row, &strip, if is_good { &STRIPES[index % 2] } else { &FAILED });
        }

        let (trial, style) = match self.trial.margin.filter(|_| self.has_caught_the_trial()) {
            Some(margin) => (format!("caught, margin {margin}"), &FOOTER),
            None => ("MISSED".into(), &FAILED),
        };
        put(ROWS - 2, &line(Face::Text, LEFT, &format!("row late on purpose: {trial}")), style);
        let (first, next) = self.wait_states.rom();
        let conditions = format!(
            "WAITCNT {:04X}: {first}+{next}{}, {}",
            self.wait_states.0,
            if self.wait_states.prefetches() { ", prefetch" } else { "" },
            if self.music { "music" } else { "no music" },
        );
        put(ROWS - 1, &line(Face::Text, LEFT, &conditions), &FOOTER);
        page
    }
}

fn line(face: Face, x: usize, text: &str) -> Strip {
    let mut strip = Strip::new();
    strip.write(face, x, text);
    strip
}

fn columns(name: &str, figures: [[impl AsRef<str>; 3]; 2]) -> Strip {
    let mut strip = line(Face::Text, LEFT, name);
    for (figure, &right) in figures.as_flattened().iter().zip(RIGHT_EDGES.as_flattened()) {
        strip.write_before(right, [figure.as_ref()].into_iter());
    }
    strip
}
