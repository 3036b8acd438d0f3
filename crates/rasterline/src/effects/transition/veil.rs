//! Hiding a part of the picture, beside the game's own windows and blending.

use core::ops::Range;

use super::{Transition, opening::Opening};
use crate::{
    ALL_LINES, Alpha, Blend, Colour, Fade, Field, HEIGHT, Layer, Layers, LineTable, Pane, Register,
    Setup, Span, Target, WIDTH, Window, effects::Shape,
};

/// What a [`Transition`] hides the picture with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cover {
    /// Black. It takes the hardware's blending, but for that of semi-transparent sprites.
    Black,
    /// White, likewise.
    White,
    /// The backdrop, which is given this colour. It leaves blending to the game, and suits a
    /// picture in which the backdrop never shows. It cannot fade.
    Backdrop(Colour),
    /// A background that the game has filled with a colour or a pattern, and that shows only where
    /// the picture is covered. Show the transition on every frame that shows this background. It leaves
    /// blending and the backdrop to the game. To fade, it takes blending, and must be in front of all else.
    ///
    /// ```
    /// use rasterline::prelude::*;
    ///
    /// let (mut frame, curtain) = (LineTable::new(), Layer::new(0, (0, 0)));
    /// let mut blinds = Transition::BLINDS;
    /// blinds.cover = Cover::Background(curtain); // The layer that `frame.background` has returned.
    /// blinds.show(&mut frame, &[]);
    /// assert!(frame.check().is_ok());
    /// ```
    Background(Layer),
}

// The bits of DISPCNT that switch these on.
const BACKGROUND_0: u16 = 0x0100;
const WINDOW_0: u16 = 0x2000;
const BOTH_WINDOWS: u16 = 0x6000;

const BLENDING_IS_TAKEN: &str = "the game blends too, and a black or white cover takes blending. \
    Use `Cover::Backdrop` or `Cover::Background`";
const FADE_IS_TAKEN: &str =
    "the game blends too, and a fade takes blending. Use a transition with a shape";
const BACKDROP_IS_TAKEN: &str =
    "an effect colours the backdrop too. Use a black or white cover, or `Cover::Background`";
const BACKDROP_CANNOT_FADE: &str =
    "the hardware cannot fade to the backdrop. Use a black or white cover, or `Cover::Background`";
const WINDOWS_ARE_TAKEN: &str = "the game's windows and the transition's are more than two, or one \
    is the sprites' window. Switch one off, or use a fade";
const WINDOW_IS_UNKNOWN: &str = "the game's window cannot be read. Give its area to `show_over`";

/// A `hold` with a closure of its own, which the compiler therefore fits to its register and its
/// lines. That saves 250 cycles of each.
macro_rules! hold_on_all_lines {
    ($table:expr, $target:expr, $value:expr) => {
        $target.write_varying($table, ALL_LINES, 0..0, |mut cells| cells.set(0, $value))
    };
}

/// The frame as one kind of [`Transition`] sees it. The kind calls one of `outside`, `outside_both`
/// and `fade`, and may also move the layers.
pub struct Veil<'a> {
    /// The frame's effects, for claims of the kind's own.
    pub table: &'a mut LineTable,
    /// The backgrounds that it may move.
    pub layers: &'a [Layer],
    setup: &'a Setup,
    transition: &'a Transition,
}

impl<'a> Veil<'a> {
    pub(super) fn new(
        table: &'a mut LineTable,
        setup: &'a Setup,
        layers: &'a [Layer],
        transition: &'a Transition,
    ) -> Self {
        Self { table, layers, setup, transition }
    }

    /// The lines that the transition is on.
    pub fn lines(&self) -> Range<i32> {
        self.transition.top..self.transition.bottom
    }

    /// Covers all that is outside a shape. The game may have one window of its own.
    pub fn outside(&mut self, opening: &dyn Shape) {
        self.cover(Opening::Shape(opening), None);
    }

    /// Covers all that is outside two shapes. It takes both windows.
    pub fn outside_both(&mut self, one: &dyn Shape, other: &dyn Shape) {
        self.cover(Opening::Shape(one), Some(Opening::Shape(other)));
    }

    pub(super) fn cover(&mut self, opening: Opening, second: Option<Opening>) {
        match (&self.setup.windows, self.setup.sprite_window, second) {
            ([None, None], None, _) => {
                self.open(Window::W0, opening);
                if let Some(second) = second {
                    self.open(Window::W1, second);
                }
                self.switch_on(Layers::ALL, second.map(|_| Layers::ALL));
            }
            ([Some(pane), None], None, None) => {
                self.around_games(Window::W0, pane, opening.shape())
            }
            ([None, Some(pane)], None, None) => {
                self.around_games(Window::W1, pane, opening.shape())
            }
            _ => self.refuse(Target::inside_windows().register(), WINDOWS_ARE_TAKEN),
        }
    }

    /// Fades the whole picture toward the cover, as far as the progress says.
    pub fn fade(&mut self) {
        if self.game_blends() {
            return self.refuse(Target::blend().register(), FADE_IS_TAKEN);
        }
        let (lines, left) = (self.lines(), self.transition.remaining(16));
        let faded = Layers::ALL.without(self.transition.spared);
        let (blend, alpha) = match self.transition.cover {
            // A semi-transparent sprite is blended and not faded, so its weights fade in its place.
            // They can only darken it: on the way to white it is opaque.
            Cover::Black if self.setup.blend.bottom() != Layers::NONE => {
                let (top, bottom) = self.setup.alpha.weights();
                let alpha = Alpha::new((top * left) >> 4, (bottom * left) >> 4);
                (Blend::darken(faded).with_bottom(self.setup.blend.bottom()), Some(alpha))
            }
            Cover::Black => (Blend::darken(faded), None),
            Cover::White => (Blend::brighten(faded), None),
            Cover::Background(layer) => {
                (Blend::alpha(layer.into(), Layers::ALL), Some(Alpha::new(16 - left, left)))
            }
            Cover::Backdrop(_) => {
                return self.refuse(Target::blend().register(), BACKDROP_CANNOT_FADE);
            }
        };
        if left == 16 && lines == ALL_LINES {
            return self.hide_cover();
        }
        Target::blend().hold(self.table, lines.clone(), blend);
        Target::fade(Fade::NONE).hold(self.table, lines.clone(), Fade::new(16 - left));
        if let Some(alpha) = alpha {
            Target::alpha().hold(self.table, lines.clone(), alpha);
        }
        if self.game_has_windows() {
            let fading = |shown: Layers| shown | Layers::BLENDING | self.covers_layer();
            let inside =
                self.setup.windows.map(|it| fading(it.map_or(Layers::NONE, |it| it.shows)));
            let outside = [self.setup.outside, self.setup.sprite_window.unwrap_or_default()];
            let outside = outside.map(fading);
            Target::inside_windows().hold(self.table, lines.clone(), inside);
            Target::outside_windows().hold(self.table, lines, outside);
        }
    }

    /// Shapes a window as an opening, which is as wide as the screen off the transition's lines.
    fn open(&mut self, window: Window, opening: Opening) {
        let (lines, [columns, height]) = (self.lines(), self.edges(window));
        match opening {
            Opening::Bars(bars) if lines == ALL_LINES && !columns.is_claimed(self.table) => {
                bars.hold(self.table, window);
            }
            _ => columns.overriding().write(self.table, ALL_LINES, |mut cells| {
                let Range { start, end } = opening.shape().lines();
                let shown = start.max(lines.start)..end.min(lines.end);
                if lines != ALL_LINES {
                    cells.fill(Span::new(0, WIDTH));
                    cells.part(lines).fill(Span::EMPTY);
                } else if shown != ALL_LINES {
                    cells.part(0..start).fill(Span::EMPTY);
                    cells.part(end..HEIGHT).fill(Span::EMPTY);
                }
                if !shown.is_empty() {
                    opening.shape().trace(cells.part(shown));
                }
            }),
        }
        hold_on_all_lines!(self.table, height.overriding(), Span::new(0, HEIGHT));
    }

    /// Window 1 becomes the opening, and shows what the game has outside its window. Window 0,
    /// which wins where they overlap, becomes the part of the game's window that is in the opening.
    #[inline(never)] // Its arrays are large.
    fn around_games(&mut self, window: Window, pane: &Pane, opening: &dyn Shape) {
        let columns = Target::window_columns(window, Span::EMPTY);
        let (resting, height) = match pane.area {
            Some([columns, lines]) => (columns, lines),
            None if columns.is_claimed(self.table) => (Span::EMPTY, Span::new(0, HEIGHT)),
            None => return self.refuse(columns.register(), WINDOW_IS_UNKNOWN),
        };
        let height = Target::window_lines(window, height).value(self.table, 0).unwrap_or(height);
        let (mut games, mut open) = ([resting; _], [Span::EMPTY; _]);
        columns.read(self.table, &mut games);
        self.open(Window::W1, Opening::Shape(opening));
        Target::window_columns(Window::W1, Span::EMPTY).read(self.table, &mut open);

        let (top, bottom) = height.bounds();
        let [clipped, height] = self.edges(Window::W0).map(Target::overriding);
        height.hold(self.table, ALL_LINES, Span::new(0, HEIGHT));
        clipped.write(self.table, ALL_LINES, |mut cells| {
            for (games, open) in games.iter_mut().zip(&open) {
                *games = games.within(*open);
            }
            cells.copy(&games);
            cells.part(0..top).fill(Span::EMPTY);
            cells.part(bottom..HEIGHT).fill(Span::EMPTY);
        });
        self.switch_on(pane.shows, Some(self.setup.outside));
    }

    /// Switches window 0 on, and perhaps window 1, to show these layers. The cover is outside them.
    fn switch_on(&mut self, first: Layers, second: Option<Layers>) {
        let lines = self.lines();
        let (covered, taken) = match self.transition.cover {
            Cover::Black | Cover::White if self.game_blends() => {
                return self.refuse(Target::blend().register(), BLENDING_IS_TAKEN);
            }
            cover @ (Cover::Black | Cover::White) => {
                let toward = if cover == Cover::Black { Blend::darken } else { Blend::brighten };
                let blend = toward(Layers::BACKDROP).with_bottom(self.setup.blend.bottom());
                hold_on_all_lines!(self.table, Target::blend(), blend);
                hold_on_all_lines!(self.table, Target::fade(Fade::NONE), Fade::FULL);
                (Layers::BLENDING, Layers::BLENDING)
            }
            Cover::Backdrop(_)
                if lines == ALL_LINES && Target::backdrop().is_claimed(self.table) =>
            {
                return self.refuse(Target::backdrop().register(), BACKDROP_IS_TAKEN);
            }
            Cover::Backdrop(colour) => {
                Target::backdrop().hold(self.table, lines.clone(), colour);
                (Layers::NONE, Layers::NONE)
            }
            Cover::Background(layer) => (layer.into(), Layers::NONE),
        };
        let covered = covered | self.transition.spared;
        let windows = if second.is_some() { BOTH_WINDOWS } else { WINDOW_0 };
        Field::display().overriding().hold(self.table, ALL_LINES, BOTH_WINDOWS, windows);
        hold_on_all_lines!(self.table, Target::outside_windows(), [covered, Layers::NONE]);

        // Off the transition's lines, a background that is the cover shows as any other does.
        let inside = [first, second.unwrap_or_default()].map(|shown| shown.without(taken));
        let uncovered = inside.map(|shown| shown.without(self.covers_layer()));
        let shown = Target::inside_windows();
        if uncovered == inside {
            return hold_on_all_lines!(self.table, shown, inside);
        }
        for (lines, layers) in
            [(0..lines.start, inside), (lines.clone(), uncovered), (lines.end..HEIGHT, inside)]
        {
            if !lines.is_empty() {
                shown.hold(self.table, lines, layers);
            }
        }
    }

    /// Leaves the picture as it is, with no window and no blending.
    pub(super) fn hide_cover(&mut self) {
        if let Cover::Background(layer) = self.transition.cover {
            let bit = BACKGROUND_0 << layer.index();
            Field::display().overriding().hold(self.table, ALL_LINES, bit, 0);
        }
    }

    fn covers_layer(&self) -> Layers {
        match self.transition.cover {
            Cover::Background(layer) => layer.into(),
            _ => Layers::NONE,
        }
    }

    /// A window's columns and lines, which go back to the game's own area after the frame.
    fn edges(&self, window: Window) -> [Target<Span>; 2] {
        let area = self.setup.windows[window as usize].and_then(|pane| pane.area);
        let [columns, lines] = area.unwrap_or([Span::EMPTY; 2]);
        [Target::window_columns(window, columns), Target::window_lines(window, lines)]
    }

    fn game_has_windows(&self) -> bool {
        self.setup.windows.iter().any(Option::is_some) || self.setup.sprite_window.is_some()
    }

    fn game_blends(&self) -> bool {
        self.setup.blend.acts() || Target::blend().is_claimed(self.table)
    }

    #[cold]
    fn refuse(&mut self, register: Register, reason: &'static str) {
        self.table.refuse_because(register, reason);
    }
}
