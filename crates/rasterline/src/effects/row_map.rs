//! A picture that is bent by choosing which of its rows each line shows.

mod curve;
mod layer;

pub use curve::Slice;
pub use layer::RowLayer;

use core::ops::Range;

use crate::{
    Angle, HEIGHT, LineTable, WIDTH,
    fixnum::{Num, Vector2D, vec2},
    lines::{Bend, quotient},
    maths::{cos, step_of, turned},
};
use curve::Curve;

const ONE: Num<i32, 8> = Num::from_raw(1 << 8);
/// How far from line 0 a shape's centre may lie, and the greatest height of a shape.
const FURTHEST: i32 = 1000;
const TALLEST: i32 = 4096;
/// The way from a shape's top to its bottom.
const WHOLE: i32 = 1 << 20;

/// Gives each line of the screen a row of a picture, and on an affine layer a width too.
///
/// The picture's `rows` are laid on a *shape*, which is `height` lines high. They make a loop, so
/// that one turn is all of them, and the first follows the last. With `u` going from −1 to 1 down
/// the shape, a line shows the row at the angle `phase + twist × line + turns × along(u)`. For a
/// flat shape `along(u)` is `(u + 1) ÷ 2`, and for a round one it is `asin(u) ÷ π + ½`.
///
/// On its other lines the layer shows nothing: see [`blank_row`](Self::blank_row).
///
/// ```
/// use rasterline::prelude::*;
///
/// let (mut frame, layer) = (LineTable::new(), Layer::new(0, (0, 0)));
/// let mut drum = RowMap::cylinder(0..120, 80, 40);
/// drum.show(&mut frame, layer);
/// assert_eq!([39, 80, 100].map(|line| drum.row_at(line)), [None, Some(30), Some(40)]);
/// assert_eq!(layer.scroll_y().value(&frame, 100), Some(40 - 100));
///
/// drum.advance(1); // Once a frame, to make it roll.
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RowMap {
    /// The middle of the shape on the screen, within 1,000 pixels of its corner. A plain layer keeps
    /// the game's horizontal scroll, and ignores `x`.
    pub centre: Vector2D<i32>,
    /// The shape's height in lines, up to 4,096. Below 0, the picture is upside down.
    pub height: Num<i32, 8>,
    /// On an affine layer, the screen pixels that one pixel of a row covers, where the shape is
    /// widest. It starts as 1, and is at least 1/128.
    pub width: Num<i32, 8>,
    /// On an affine layer, the column of the picture that lies at `centre`.
    pub column: Num<i32, 8>,
    /// How much of the picture shows from the shape's top to its bottom: 1 is all its rows.
    pub turns: Angle,
    /// What each line of the screen adds to the angle.
    pub twist: Angle,
    /// How far the picture has rolled, or how far a [flip](Self::flip) or a
    /// [squeeze](Self::squeeze) has gone.
    pub phase: Angle,
    /// How far the phase moves in a frame.
    pub speed: Angle,
    /// A transparent row of the map, for the lines outside the shape. It starts as −1, which is the
    /// map's last row, so change it only if the picture reaches that far.
    pub blank_row: i32,
    first_row: i32,
    rows: u32,
    curve: Curve,
    motion: Motion,
    top: i32,
    bottom: i32,
}

/// What the phase does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Motion {
    Roll,
    Flip,
    Squeeze,
}

impl RowMap {
    /// The picture's `rows`, stretched evenly over `height` lines about the line `centre`. It stands
    /// still.
    ///
    /// # Panics
    /// Unless there are 1 to 1,024 rows. The same goes for every other preset.
    #[track_caller]
    pub const fn stretch(rows: Range<i32>, centre: i32, height: i32) -> Self {
        let count = rows.end.saturating_sub(rows.start);
        assert!(matches!(count, 1..=1024), "a row map takes 1 to 1,024 rows");
        Self {
            centre: vec2(WIDTH / 2, centre),
            height: Num::from_raw(height.saturating_mul(1 << 8)),
            width: ONE,
            column: Num::from_raw((WIDTH / 2) << 8),
            turns: step_of(1),
            twist: Num::from_raw(0),
            phase: Num::from_raw(0),
            speed: Num::from_raw(0),
            blank_row: -1,
            first_row: rows.start,
            rows: count as u32,
            curve: Curve::Flat,
            motion: Motion::Roll,
            top: 0,
            bottom: HEIGHT,
        }
    }

    /// The rows at their own size, rolling upward as on a television that has lost its hold. They go
    /// round once in 128 frames.
    #[track_caller]
    pub const fn roll(rows: Range<i32>, centre: i32) -> Self {
        let height = rows.end.saturating_sub(rows.start);
        Self { speed: step_of(128), ..Self::stretch(rows, centre, height) }
    }

    /// The rows as a card that turns head over heels, once in 128 frames. It is
    /// `height × cos(phase)` high.
    #[track_caller]
    pub const fn flip(rows: Range<i32>, centre: i32) -> Self {
        Self { motion: Motion::Flip, ..Self::roll(rows, centre) }
    }

    /// The rows squeezed flat and let go again, once in 128 frames. They are
    /// `height × (1 + cos(phase)) ÷ 2` high.
    #[track_caller]
    pub const fn squeeze(rows: Range<i32>, centre: i32) -> Self {
        Self { motion: Motion::Squeeze, ..Self::roll(rows, centre) }
    }

    /// The rows wrapped once round a cylinder that lies on its side, and turns in 256 frames.
    #[track_caller]
    pub const fn cylinder(rows: Range<i32>, centre: i32, radius: i32) -> Self {
        let flat = Self::stretch(rows, centre, radius.saturating_mul(2));
        Self { curve: Curve::Cylinder, turns: step_of(2), speed: step_of(256), ..flat }
    }

    /// The rows from pole to pole of a globe, for an affine layer. It is a cylinder whose rows are
    /// narrowed by `√(1 − u²)`, so the picture's first `2 × radius` columns fill a circle.
    ///
    /// It rolls upward, once in 256 frames. To turn it about its poles instead, set `speed` to 0
    /// and move [`column`](Self::column) along a map that wraps. The map then goes on beyond the
    /// circle, so cover that part with another layer, or cut it off with a window.
    #[track_caller]
    pub const fn globe(rows: Range<i32>, centre: Vector2D<i32>, radius: i32) -> Self {
        let column = Num::from_raw(radius.saturating_mul(1 << 8));
        let cylinder = Self::cylinder(rows, centre.y, radius);
        Self { curve: Curve::Globe, turns: step_of(1), centre, column, ..cylinder }
    }

    /// A twisted column as high as the screen, which turns in 256 frames. The rows are its views from
    /// all round, as the converter's `TwisterStrip` draws them, and a line shows the one for the
    /// angle `phase + twist × line`.
    #[track_caller]
    pub const fn twister(rows: Range<i32>, twist: Angle) -> Self {
        let flat = Self::stretch(rows, HEIGHT / 2, HEIGHT);
        Self { turns: Num::from_raw(0), twist, speed: step_of(256), ..flat }
    }

    /// Returns the same map, cut to these lines. The shape stays where it is, and the other lines
    /// are free for another map on the same layer.
    #[inline]
    #[must_use]
    pub const fn on(self, lines: Range<i32>) -> Self {
        Self { top: lines.start, bottom: lines.end, ..self }
    }

    #[inline]
    const fn lines(&self) -> Range<i32> {
        self.top..self.bottom
    }

    /// Lets some frames pass. Give it `raster.elapsed()`, so that it keeps time when the game lags.
    #[inline]
    pub fn advance(&mut self, frames: u32) {
        self.phase = turned(self.phase, self.speed, frames as i32);
    }

    /// The row that a line of the screen shows, or `None` outside the shape or the map's lines.
    pub fn row_at(&self, line: i32) -> Option<i32> {
        let is_shown = self.lines().contains(&line) && (0..HEIGHT).contains(&line);
        let (lines, mut bend) = is_shown.then(|| self.bend(line..line + 1))?;
        (!lines.is_empty()).then(|| bend.next_row(self.curve.leads()(bend.down)))
    }

    /// How far a line's row is from the line, for a sprite to follow, or 0 where there is no row.
    pub fn offset_at(&self, line: i32) -> i32 {
        self.row_at(line).map_or(0, |row| row - line)
    }

    /// Shows it on a plain or an affine layer, for this frame. It claims the one's vertical scroll,
    /// or the other's matrix and origin.
    #[inline]
    #[track_caller]
    pub fn show(&self, frame: &mut impl AsMut<LineTable>, layer: impl RowLayer) {
        layer.show_preset(frame.as_mut(), self);
    }

    /// Shows it on a shape of your own. `slice_at` gets the `u` of each line of the shape, from −1 at
    /// the top to 1 at the bottom. It runs [from IWRAM](crate::lines::in_iwram).
    ///
    /// ```
    /// use rasterline::prelude::*;
    ///
    /// // A scroll that is curled up toward its top, where its rows crowd together.
    /// let (mut frame, layer) = (LineTable::new(), Layer::new(0, (0, 0)));
    /// RowMap::stretch(0..128, 80, 128).show_with(&mut frame, layer, |u| {
    ///     let above = (-u + 1) / 2;
    ///     Slice::new(-(above * above) + 1)
    /// });
    /// assert_eq!(layer.scroll_y().value(&frame, 80), Some(96 - 80));
    /// ```
    #[inline]
    #[track_caller]
    pub fn show_with(
        &self,
        frame: &mut impl AsMut<LineTable>,
        layer: impl RowLayer,
        mut slice_at: impl FnMut(Num<i32, 14>) -> Slice,
    ) {
        layer.show_shape(frame.as_mut(), self, move |down| {
            let Slice { along, narrowing } =
                slice_at(Num::from_raw((down >> 17) as i32 - (1 << 14)));
            (along.wrapping_sub((down >> 16) as i32), narrowing)
        });
    }

    /// Its shape's lines among `within`, which lie on the screen, and the loop's state on the first.
    fn bend(&self, within: Range<i32>) -> (Range<i32>, Bend) {
        let height = self.height.to_raw().clamp(-TALLEST << 8, TALLEST << 8);
        let scaled = |share: i32| (height * (share >> 4)) >> 10;
        let (height, phase) = match self.motion {
            Motion::Roll => (height, self.phase.to_raw()),
            Motion::Flip => (scaled(cos(self.phase).to_raw()), 0),
            Motion::Squeeze => (scaled((cos(self.phase).to_raw() + (1 << 14)) >> 1), 0),
        };
        let (centre, tall) = (self.centre.y.clamp(-FURTHEST, FURTHEST), height.abs());
        let step = quotient((WHOLE << 8) + tall / 2, tall.max(ONE.to_raw()));
        let step = if height < 0 { -step } else { step };
        // A line is sampled through its middle.
        let down_at = |line: i32| WHOLE / 2 + step * (line - centre) + (step >> 1);
        let is_outside = |line: i32| !(0..WHOLE).contains(&down_at(line));
        let half = (tall + ONE.to_raw()) >> 9;
        let mut start = (centre - half).max(within.start).min(within.end);
        let mut end = (centre + half).min(within.end).max(start);
        while start < end && is_outside(start) {
            start += 1;
        }
        while start < end && is_outside(end - 1) {
            end -= 1;
        }

        let (turns, twist) = (self.turns.to_raw() >> 4, self.twist.to_raw() << 16);
        let angle = (phase << 16).wrapping_add(twist.wrapping_mul(start));
        let bend = Bend {
            down: (down_at(start) << 12) as u32,
            step: step << 12,
            angle: angle.wrapping_add(down_at(start).wrapping_mul(turns)),
            spin: twist.wrapping_add(step.wrapping_mul(turns)),
            turns: turns << 4,
            rows: self.rows,
            first_row: self.first_row,
            ..Bend::default()
        };
        (start..end, bend)
    }
}
