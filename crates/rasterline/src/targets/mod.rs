//! Registers with their types: what an effect drives.

mod affine;
mod block;
mod cells;
mod field;
mod layer;
mod multiplexer;
mod sprite;
mod stage;

use core::{marker::PhantomData, ops::Range};

pub use affine::{AffineTarget, AffineValue};
pub use block::ColourBlock;
pub use field::Field;
pub use layer::{AffineLayer, Layer};
pub(crate) use multiplexer::LONGEST_PAGE;
pub use multiplexer::Multiplexer;
pub use sprite::{SpriteEntry, SpriteMatrix, SpriteTarget};
pub use stage::Stage;

use crate::{
    Alpha, Blend, Colour, Display, Fade, Layers, LineTable, Mosaic, Register, Span, Value, Window,
    lines::{iwram, spread},
    table::{Kind, Lines, RESTING_ROW, Request, Stamp, flag},
};

/// A register or palette entry that takes a `V` on each line.
///
/// A background's targets come from its [`Layer`], and the rest from the functions here. On lines
/// that no effect claims, a register has the value that the game gave it. Where the hardware cannot
/// tell that value, the function asks for it, as `resting`.
///
/// Lines off the screen are ignored, so a range may slide in and out of view.
///
/// ```
/// use rasterline::{Colour, Fade, LineTable, Target};
///
/// static FLAG: [Colour; 3] = [Colour::BLACK, Colour::hex(0xF8_00_00), Colour::hex(0xF8_D0_00)];
///
/// let mut frame = LineTable::new();
/// Target::background_colour(17).table(&mut frame, 20, &FLAG);
/// Target::backdrop().hold(&mut frame, 0..80, Colour::WHITE);
/// Target::fade(Fade::NONE).drive(&mut frame, 144..160, |line| Fade::new(line - 144));
///
/// assert_eq!(Target::background_colour(17).value(&frame, 21), Some(FLAG[1]));
/// assert!(frame.check().is_ok());
/// ```
///
/// A value of the wrong type does not compile:
///
/// ```compile_fail
/// # use rasterline::{Colour, LineTable, Target};
/// Target::alpha().hold(&mut LineTable::new(), 0..80, Colour::WHITE);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target<V> {
    register: Register,
    resting: u16,
    kind: Kind,
    flags: u8,
    value: PhantomData<V>,
}

impl<V: Value> Target<V> {
    #[inline]
    const fn new(register: Register, resting: u16) -> Self {
        Self { register, resting, kind: Kind::Whole, flags: flag::of(register), value: PhantomData }
    }

    /// The register, as errors name it.
    #[inline]
    pub const fn register(self) -> Register {
        self.register
    }

    /// The same register, whose values now replace those of the effects shown so far, where they
    /// share lines. It cannot replace a [`Field`] or a [`ColourBlock`].
    ///
    /// ```
    /// use rasterline::{Colour, LineTable, Target};
    ///
    /// let (mut frame, sky) = (LineTable::new(), Target::backdrop());
    /// sky.hold(&mut frame, 0..100, Colour::WHITE);
    /// sky.overriding().hold(&mut frame, 40..60, Colour::BLACK);
    /// assert_eq!([59, 60].map(|line| sky.value(&frame, line).unwrap()), [Colour::BLACK, Colour::WHITE]);
    /// ```
    #[inline]
    #[must_use]
    pub const fn overriding(self) -> Self {
        Self { kind: Kind::Overriding, ..self }
    }

    /// Whether any effect shown so far claims it, on a line of the screen.
    #[inline]
    pub fn is_claimed(self, frame: &impl AsRef<LineTable>) -> bool {
        let table = frame.as_ref();
        table.may_claim(self.register) && table.claims_on(self.register).next().is_some()
    }

    /// Gives each of `lines` the value that `value_at` returns for it, from the top down.
    #[inline]
    #[track_caller]
    pub fn drive(
        self,
        frame: &mut impl AsMut<LineTable>,
        lines: Range<i32>,
        mut value_at: impl FnMut(i32) -> V,
    ) {
        self.fill(frame.as_mut(), Lines::all_varying(lines), |first, cells, base| {
            for (cell, line) in cells.iter_mut().zip(first..) {
                *cell = value_at(line).encode(base);
            }
        });
    }

    /// Gives one of `values` to each line, from `first_line` down. They are copied, so the table
    /// may be a `static` in the cartridge.
    #[inline]
    #[track_caller]
    pub fn table(self, frame: &mut impl AsMut<LineTable>, first_line: i32, values: &[V]) {
        let lines = lines_of(first_line, values);
        self.fill(frame.as_mut(), Lines::all_varying(lines), |first, cells, base| {
            encode(cells, &values[first.abs_diff(first_line) as usize..], base);
        });
    }

    /// As [`table`](Self::table), for values that never change. They are copied only when the claim
    /// is new or has moved, or the game has scrolled the layer. Otherwise it costs only its streaming.
    ///
    /// That holds for a frame's first four constants, each of which should be the only claim
    /// on its register. Show them before any effect that comes and goes.
    #[inline]
    #[track_caller]
    pub fn constant(
        self,
        frame: &mut impl AsMut<LineTable>,
        first_line: i32,
        values: &'static [V],
    ) {
        let (table, lines) = (frame.as_mut(), Lines::all_varying(lines_of(first_line, values)));
        let is_alone = table.latest_on(self.register).is_none();
        let (last, mut stamp) = (table.last_stamp(), Stamp::NONE);
        self.fill(table, lines, |first, cells, base| {
            let values = &values[first.abs_diff(first_line) as usize..];
            let form = u32::from(base) << 16 | cells.len() as u32;
            if is_alone {
                stamp = Stamp::new(values, cells, self.register, form);
            }
            if !is_alone || stamp != last {
                encode(cells, values, base);
            }
        });
        table.keep(stamp);
    }

    /// Gives all of `lines` one value, which costs the back end one write.
    #[inline]
    #[track_caller]
    pub fn hold(self, frame: &mut impl AsMut<LineTable>, lines: Range<i32>, value: V) {
        self.fill_from(frame.as_mut(), Lines::held(lines), None, |_, cells, base| {
            cells[0] = value.encode(base);
        });
    }

    /// As a [`hold`](Self::hold) for each of `bands`. They are quickest from the top down.
    ///
    /// ```
    /// use rasterline::{Colour, LineTable, Target};
    ///
    /// let (mut frame, sky) = (LineTable::new(), Target::backdrop());
    /// sky.hold_each(&mut frame, (0..8).map(|bar| (20 * bar..20 * bar + 12, Colour::rgb(bar, 0, 31))));
    /// assert_eq!([45, 55].map(|line| sky.value(&frame, line)), [Some(Colour::rgb(2, 0, 31)), None]);
    /// ```
    #[inline]
    #[track_caller]
    pub fn hold_each(
        self,
        frame: &mut impl AsMut<LineTable>,
        bands: impl IntoIterator<Item = (Range<i32>, V)>,
    ) {
        let mut bands = bands.into_iter().map(|(lines, value)| (Lines::held(lines), value));
        let (table, mut next) = (frame.as_mut(), bands.next());
        let cell_of = |value: V| {
            let mut cell = [value.encode(V::base(self.resting))];
            V::mend(self.register, &mut cell);
            cell[0]
        };
        while let Some((lines, value)) = next {
            let before = table.totals.on_screen;
            self.fill(table, lines, |_, cells, base| cells[0] = value.encode(base));
            let is_lowest = table.totals.on_screen != before && !table.totals.is_out_of_order;
            next = if is_lowest { table.hold_below(&mut bands, cell_of) } else { bands.next() };
        }
    }

    /// Its value on a line, or `None` if no effect claims it there. Summed offsets come as their
    /// sum, so a sprite can follow several effects at once.
    pub fn value(self, frame: &impl AsRef<LineTable>, line: i32) -> Option<V> {
        let (table, line) = (frame.as_ref(), usize::try_from(line).ok()?);
        let claim = table.claim_at(self.register, line)?;
        let cells = table.store.halfwords(claim.place);
        let base = V::base(cells[RESTING_ROW]);
        (claim.kind() != Kind::Field).then(|| V::decode(cells[claim.lines.cell_of(line)], base))
    }

    /// Claims `lines`: see [`LineTable::fill`]. A scroll register or a window's edges bring a column
    /// in IWRAM, as they change on most lines and DMA carries them.
    #[inline]
    #[track_caller]
    fn fill(self, table: &mut LineTable, lines: Lines, write: impl FnOnce(i32, &mut [u16], u16)) {
        let source = if V::IS_STREAMED_MOST { Some(&iwram::HALFWORDS) } else { None };
        self.fill_from(table, lines, source, write);
    }

    /// Copies the bits that the claims so far give the lines from `first` down (for a scroll, the
    /// offsets), and says whether there were any. Unclaimed lines are left as they are.
    pub(crate) fn read_bits(self, table: &LineTable, first: usize, bits: &mut [u16]) -> bool {
        let mut any = false;
        for claim in table.claims_on(self.register) {
            let (cells, lines) = (table.store.halfwords(claim.place), claim.lines.all());
            let lines = lines.start.max(first)..lines.end.min(first + bits.len());
            if lines.is_empty() || claim.kind() == Kind::Field {
                continue;
            }
            any = true;
            let base = V::base(cells[RESTING_ROW]);
            let rows = claim.lines.cell_of(lines.start)..claim.lines.cell_of(lines.end - 1) + 1;
            let bits = &mut bits[lines.start - first..lines.end - first];
            // Above and below the rows that vary, a line has the nearest one's value.
            let (above, bits) =
                bits.split_at_mut(rows.start.saturating_sub(lines.start).min(lines.len() - 1));
            let (own, below) = bits.split_at_mut(rows.len());
            subtract(own, &cells[rows], base);
            spread(above, own[0]);
            spread(below, own[own.len() - 1]);
        }
        any
    }

    #[inline]
    #[track_caller]
    fn fill_from(
        self,
        table: &mut LineTable,
        lines: Lines,
        source: Option<&'static iwram::Source>,
        write: impl FnOnce(i32, &mut [u16], u16),
    ) {
        let Self { register, resting, kind, flags, .. } = self;
        table.fill(
            register,
            Request { kind, flags, resting },
            lines,
            V::base(resting),
            source,
            |first, cells, base| {
                write(first, cells, base);
                V::mend(register, cells);
            },
        );
    }
}

#[inline(never)] // Alone, the loop keeps its variables in Thumb's few registers.
fn subtract(bits: &mut [u16], cells: &[u16], base: u16) {
    for (bits, cell) in bits.iter_mut().zip(cells) {
        *bits = cell.wrapping_sub(base);
    }
}

/// Four cells at a time, as a turn of a Thumb loop costs more than a cell.
#[inline(never)]
fn encode<V: Value>(cells: &mut [u16], values: &[V], base: u16) {
    let (value_blocks, other_values) = values[..cells.len()].as_chunks::<4>();
    let (blocks, others) = cells.as_chunks_mut();
    for (block, values) in blocks.iter_mut().zip(value_blocks) {
        *block = values.map(|value| value.encode(base));
    }
    for (cell, value) in others.iter_mut().zip(other_values) {
        *cell = value.encode(base);
    }
}

/// The lines that a table covers from `first_line` on.
#[inline]
fn lines_of<V>(first_line: i32, values: &[V]) -> Range<i32> {
    first_line..first_line.saturating_add(i32::try_from(values.len()).unwrap_or(i32::MAX))
}

impl Target<i32> {
    /// The same scroll register, whose offsets now add to other effects' on the lines that they
    /// share. It is enough that one of two effects is summed.
    ///
    /// ```
    /// use rasterline::{Layer, LineTable};
    ///
    /// let (mut frame, scroll) = (LineTable::new(), Layer::new(0, (0, 0)).scroll_x());
    /// scroll.hold(&mut frame, 0..100, 40);
    /// scroll.summed().drive(&mut frame, 80..160, |line| line % 2);
    /// assert_eq!([79, 81, 101].map(|line| scroll.value(&frame, line)), [Some(40), Some(41), Some(1)]);
    /// ```
    #[inline]
    #[must_use]
    pub const fn summed(self) -> Self {
        Self { kind: Kind::Summed, ..self }
    }
}

impl Target<Colour> {
    /// The colour behind every layer: background colour 0.
    #[inline]
    pub const fn backdrop() -> Self {
        Self::background_colour(0)
    }

    /// An entry of the background palette. Colour c of 16-colour palette p is entry 16 p + c.
    #[inline]
    pub const fn background_colour(entry: u8) -> Self {
        Self::new(Register::PALETTE.plus(entry as u16), 0)
    }

    /// An entry of the sprite palette.
    #[inline]
    pub const fn sprite_colour(entry: u8) -> Self {
        Self::new(Register::PALETTE.plus(256 + entry as u16), 0)
    }
}

impl Target<Display> {
    /// The whole of DISPCNT.
    #[inline]
    pub const fn display() -> Self {
        Self::new(Register::DISPCNT, 0)
    }
}

impl Target<bool> {
    /// Whether each pair of pixels across the picture exchange their greens.
    #[inline]
    pub const fn green_swap() -> Self {
        Self::new(Register::GREENSWP, 0)
    }
}

impl Target<Span> {
    /// A window's left and right edges, which give it its shape. The game switches the window on.
    /// On agb, one that the game has not placed is as high as the screen; on the `gba` crate, the
    /// game sets its top and bottom too.
    #[inline]
    pub const fn window_columns(window: Window, resting: Span) -> Self {
        Self::new(Register::WIN0H.plus(window as u16), resting.0)
    }

    /// A window's top and bottom edges. The hardware acts on an edge only on the line that it
    /// names, so a change to one that the beam has passed does nothing. A bottom edge of 228 or
    /// more, which it would never meet, becomes 160.
    #[inline]
    pub const fn window_lines(window: Window, resting: Span) -> Self {
        Self::new(Register::WIN0V.plus(window as u16), resting.as_lines().0)
    }
}

impl Target<[Layers; 2]> {
    /// What shows inside window 0, and inside window 1.
    #[inline]
    pub const fn inside_windows() -> Self {
        Self::new(Register::WININ, 0)
    }

    /// What shows outside every window, and inside the sprites' window.
    #[inline]
    pub const fn outside_windows() -> Self {
        Self::new(Register::WINOUT, 0)
    }
}

impl Target<Mosaic> {
    /// The size of mosaic blocks.
    #[inline]
    pub const fn mosaic(resting: Mosaic) -> Self {
        Self::new(Register::MOSAIC, resting.0)
    }
}

impl Target<Blend> {
    /// Which layers blend, and how.
    #[inline]
    pub const fn blend() -> Self {
        Self::new(Register::BLDCNT, 0)
    }
}

impl Target<Alpha> {
    /// The weights of an alpha blend.
    #[inline]
    pub const fn alpha() -> Self {
        Self::new(Register::BLDALPHA, 0)
    }
}

impl Target<Fade> {
    /// How far a brightening or darkening goes.
    #[inline]
    pub const fn fade(resting: Fade) -> Self {
        Self::new(Register::BLDY, resting.0)
    }
}
