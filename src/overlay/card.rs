//! The title card: a scene's name, variant and buttons, along the top of the screen.

use core::iter::repeat_n;

use super::Ink::{Azure, Blue, Bronze, Cream, Cyan, Gold, Navy, Night, Silver, Steel, White};
use super::text::{Face, Figures, Strip, Style};
use super::{COLUMNS, Cell, Overlay, ROWS, iris};
use crate::{console::TILES, scene::Listing};

/// Frames of play that the card stays for. It then slides off the top.
const STAY: u32 = 140;
/// Lines a frame.
const SLIDE: u32 = 3;

const MARGIN: usize = 6;
const RIGHT: usize = COLUMNS * 8 - MARGIN + 1;
/// The card's thin lower edge, above the iris's black and above nothing.
const EDGE_ON_BLACK: Cell = Cell::tile(1);
const EDGE: Cell = Cell::tile(2);

const SKY: [super::Ink; 8] = [Azure, Blue, Blue, Blue, Blue, Blue, Blue, Blue];
const TITLE_TOP: Style =
    Style::shaded(SKY, [White, White, White, White, White, Cream, Cream, Cream]);
const TITLE_BOTTOM: Style =
    Style::shaded([Blue; 8], [Gold, Gold, Gold, Gold, Bronze, Bronze, Bronze, Bronze]);
const COUNTER: Style = Style::shaded(SKY, [Silver; 8]);
const VARIANT: Style = Style::new(Blue, Cyan, Cyan);
const HELP: Style = Style::new(Navy, White, Silver);
const FOOTER: Style = Style::new(Night, Silver, Steel);

/// A card on the overlay.
pub struct Card {
    /// In tiles.
    rows: usize,
    next_tile: usize,
    age: u32,
}

impl Card {
    /// Draws the card of a variant of scene number `index`, over whatever is in its rows.
    pub fn draw(overlay: &mut Overlay, scenes: &[Listing], index: usize, variant: usize) -> Self {
        let mut card = Self { rows: 0, next_tile: iris::FRAME_TILES, age: 0 };
        let Listing { title, variants, .. } = scenes[index];

        let [mut top, mut bottom] = [Strip::new(), Strip::new()];
        top.write(Face::TitleTop, MARGIN, title);
        let title_end = bottom.write(Face::TitleBottom, MARGIN, title).div_ceil(8);
        let (number, count) = (Figures::whole(index + 1), Figures::whole(scenes.len()));
        top.write_before(RIGHT, [number.as_str(), "/", count.as_str()].into_iter());
        let pips = if variants.len() > 1 { variants.len() } else { 0 };
        let pips = (0..pips).map(|pip| if pip == variant { "●" } else { "○" });
        bottom.write_before(RIGHT, [variants[variant].name, " "].into_iter().chain(pips));
        card.add_row(
            overlay,
            &top,
            |column| if column < title_end { &TITLE_TOP } else { &COUNTER },
        );
        card.add_row(overlay, &bottom, |c| if c < title_end { &TITLE_BOTTOM } else { &VARIANT });

        for line in variants[variant].help.lines() {
            card.add_line(overlay, line, &HELP);
        }
        let footer = match variants.len() {
            1 => "L R scene    SELECT panel",
            _ => "L R scene    START variant    SELECT panel",
        };
        card.add_line(overlay, footer, &FOOTER);
        overlay.lay(card.rows, 0, repeat_n(EDGE_ON_BLACK, COLUMNS));
        card.rows += 1;
        card
    }

    /// Takes away the black below the card, once the iris is open.
    pub fn clear_below(&self, overlay: &mut Overlay) {
        overlay.lay(self.rows - 1, 0, repeat_n(EDGE, COLUMNS));
        overlay.erase(self.rows..ROWS);
    }

    /// The rows of the map that the card is on.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The lines that the card hides. Its last row is a thin edge.
    pub fn lines(&self) -> usize {
        self.rows * 8 - 5
    }

    /// Ages the card, and returns whether it is still on screen.
    pub fn update(&mut self, overlay: &mut Overlay, elapsed: u32) -> bool {
        self.age += elapsed;
        let risen = self.age.saturating_sub(STAY) * SLIDE;
        overlay.raise(risen.min(self.lines() as u32) as i32);
        risen < self.lines() as u32
    }

    fn add_line(&mut self, overlay: &mut Overlay, text: &str, style: &'static Style) {
        let mut strip = Strip::new();
        strip.write(Face::Text, MARGIN, text);
        self.add_row(overlay, &strip, |_| style);
    }

    /// Only the cells with ink get a tile of their own.
    fn add_row(
        &mut self,
        overlay: &mut Overlay,
        strip: &Strip,
        style_at: impl Fn(usize) -> &'static Style,
    ) {
        let mut paint = |overlay: &mut Overlay, column, ink| {
            let tile = self.next_tile;
            assert!(tile < TILES, "the title card has too much text");
            style_at(column).paint(ink, &mut overlay.tiles_mut(tile..tile + 1)[0]);
            self.next_tile += 1;
            Cell::tile(tile)
        };
        let paper = paint(overlay, 0, [0; 2]);
        for (column, &ink) in strip.0[..COLUMNS].iter().enumerate() {
            let cell = if ink == [0; 2] { paper } else { paint(overlay, column, ink) };
            overlay.lay(self.rows, column, [cell]);
        }
        self.rows += 1;
    }
}
