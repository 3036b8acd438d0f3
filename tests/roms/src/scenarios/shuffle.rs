//! A game that does everything at random: its effects, its back end, its overruns and its pauses.

use core::ops::Range;

use fastrand::Rng;
use rasterline::fixnum::{Num, Vector2D, vec2};
use rasterline::{
    Affine, AffineLayer, Alpha, Backend, Blend, Colour, ColourBlock, Control, Display, Fade, Field,
    Layer, Layers, LineTable, Matrix, Mode, Mosaic, Span, Target, Value, Window,
};

pub const STEPS: u32 = 2250;
/// The most claims in a step.
const SLOTS: u32 = 20;
/// The palette entries that are claimed. The game changes the background ones too.
pub const COLOURS: [u8; 6] = [0, 1, 2, 3, 77, 255];

/// Blocks of colours, with even and odd ends. The last two are narrow enough to differ by line.
pub const BLOCKS: [Range<usize>; 4] = [100..221, 261..301, 20..30, 41..54];

/// The colour that the game first gives a background palette entry.
pub fn first_colour(entry: usize) -> u16 {
    3 * entry as u16 + 1
}

/// A block's colour for an entry.
pub fn block_colour(number: i32, entry: usize) -> Colour {
    Colour::from_bits((number as usize + 37 * entry) as u16)
}

/// Keeps the CPU busy until the beam next comes to `line`. The handler can take all of many lines,
/// so it is enough to have passed it.
pub fn spin_until(line: u16, beam: impl Fn() -> u16) {
    let to_go = |from: u16| (line + 227 - from) % 228;
    let mut before = to_go(beam());
    loop {
        let now = to_go(beam());
        if now > before {
            return;
        }
        before = now;
    }
}

/// What a claim is on. A number is a background's or a window's, or indexes [`COLOURS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum On {
    ScrollX(u8),
    ScrollY(u8),
    Control(u8),
    Priority(u8),
    MosaicBit(u8),
    Affine(u8),
    Matrix(u8),
    Origin(u8),
    Display,
    GreenSwap,
    Mode,
    Columns(u8),
    Lines(u8),
    Inside,
    Outside,
    Mosaic,
    Blend,
    Alpha,
    Fade,
    Background(u8),
    Sprite(u8),
    /// One of [`BLOCKS`], from a line on, or different on each line.
    Block(u8),
    BlockByLine(u8),
}

#[derive(Clone, Debug)]
pub struct Claim {
    pub on: On,
    pub lines: Range<i32>,
    pub summed: bool,
    first: i32,
    /// What each line adds. With 0, the claim is a `hold`.
    slope: i32,
    /// The only lines that have values of their own, if not all do.
    varying: Option<Range<i32>>,
}

impl Claim {
    /// The number from which a line's value is made.
    pub fn number(&self, line: i32) -> i32 {
        let line = self.varying.as_ref().map_or(line, |varying| {
            let line = line.min(varying.end - 1).max(varying.start);
            line.max(self.lines.start.max(0)).min(self.lines.end.min(160) - 1)
        });
        (self.first + self.slope * line) & 0x7FFF
    }
}

/// One turn of the game's loop.
#[derive(Clone, Copy)]
pub struct Step(pub u32);

impl Step {
    /// The same numbers for `period` steps on end.
    pub(super) fn random(self, purpose: u32, period: u32) -> Rng {
        let turn = u64::from((self.0 + purpose) / period);
        Rng::with_seed((turn << 8 | u64::from(purpose)).wrapping_mul(0x9E37_79B9_7F4A_7C15))
    }

    /// How many plain backgrounds, and how many affine ones.
    pub fn layout(self) -> (u8, u8) {
        [(4, 0), (2, 1), (0, 2)][(self.0 / 250 % 3) as usize]
    }

    pub fn backend(self) -> Backend {
        if self.random(0, 3).bool() { Backend::Dma } else { Backend::Interrupt }
    }

    pub fn is_paused(self) -> bool {
        self.random(1, 4).u32(..25) == 0
    }

    /// The lines that the game spins until, before it commits. Most lie round the engine's own
    /// moments: the start of VBlank, and its end.
    pub fn overruns(self) -> impl Iterator<Item = u16> {
        let mut random = self.random(2, 1);
        let count = [0, 0, 0, 1, 1, 2][random.u32(..6) as usize];
        (0..count).map(move |_| {
            let lines = [0..228, 152..163, 212..228][random.u32(..3) as usize].clone();
            random.u16(lines)
        })
    }

    /// A background palette entry that the game sets in the middle of the picture, and its colour.
    pub fn recolour(self) -> Option<(u8, Colour)> {
        let mut random = self.random(3, 1);
        let entry = COLOURS.iter().chain(&[120, 121, 25]).nth(random.u32(..30) as usize)?;
        Some((*entry, Colour::from_bits(random.u16(..0x8000))))
    }

    pub fn layer(self, index: u8) -> Layer {
        let mut random = self.random(4 + u32::from(index), 1);
        Layer::new(index, (random.i32(0..512), random.i32(0..512)))
    }

    pub fn affine_layer(self, index: u8) -> AffineLayer {
        AffineLayer::new(index, affine(self.random(8 + u32::from(index), 1).i32(0..0x8000)))
    }

    /// The game's DISPCNT: its mode, its backgrounds, and the sprites.
    pub fn display(self) -> u16 {
        let (plain, affine) = self.layout();
        0x1040 | ((1 << plain) - 1) << 8 | ((1 << affine) - 1) << 10 | u16::from(affine)
    }

    /// The mode that a claim on it asks for. An affine layer's origin moves only in its own modes.
    pub fn mode(self, number: i32) -> u16 {
        if self.layout().1 == 0 { number as u16 & 1 } else { self.display() & 7 }
    }

    /// Each slot keeps its target for a while. In half of the steps the lines move too: they cross,
    /// shrink to nothing and leave the screen. So plans both stand and fall.
    pub fn claims(self) -> impl Iterator<Item = Claim> {
        let slots = [0, 1, 1, 2, 3, 5, 8, 8, 12, SLOTS][self.random(12, 16).u32(..10) as usize];
        (0..slots).map(move |slot| {
            let mut random = self.random(16 + slot, 5 + 3 * slot);
            let on = self.target(&mut random);
            let start = if random.bool() { 0 } else { random.i32(-5..160) };
            let end = if random.bool() { 160 } else { start + random.i32(0..60) };
            let age = ((self.0 + 16 + slot) % (5 + 3 * slot)) as i32
                * i32::from(self.random(13, 8).bool());
            let lines = start + age * random.i32(-4..=4)..end + age * random.i32(-6..=3);
            let lines = if matches!(on, On::Block(_)) { lines.start..160 } else { lines };
            let from = lines.start + random.i32(-3..20);
            let varying = from..from + random.i32(0..30);
            let is_affine = matches!(on, On::Affine(_) | On::Matrix(_) | On::Origin(_));
            let varying = (random.u32(..3) == 0 && !is_affine).then_some(varying);
            let summed = matches!(on, On::ScrollX(_) | On::ScrollY(_)) && random.u32(..4) > 0;
            let held = matches!(on, On::Priority(_) | On::MosaicBit(_) | On::Mode | On::Block(_))
                || random.u32(..4) == 0;
            let mut values = self.random(64 + slot, 1);
            let slope = if held { 0 } else { 2 * values.i32(0..500) + 1 };
            Claim { on, lines, summed, first: values.i32(0..0x8000), slope, varying }
        })
    }

    fn target(self, random: &mut Rng) -> On {
        let (plain, affine) = self.layout();
        loop {
            let (layer, window, colour) = (random.u8(..4), random.u8(..2), random.u8(..6));
            let is_affine = (2..2 + affine).contains(&layer);
            return match random.u32(..32) {
                0..4 if layer < plain => On::ScrollX(layer),
                4..7 if layer < plain => On::ScrollY(layer),
                7 if layer < plain => On::Control(layer),
                8 if layer < plain || is_affine => On::Priority(layer),
                9 if layer < plain || is_affine => On::MosaicBit(layer),
                0..4 | 10 if is_affine => On::Affine(layer),
                4 | 11 if is_affine => On::Origin(layer),
                12 => On::Columns(window),
                13 if colour < 2 => On::GreenSwap,
                13 => On::Lines(window),
                14 => On::Inside,
                15 => On::Outside,
                16 => On::Mosaic,
                17 => On::Blend,
                18 => On::Alpha,
                19 => On::Fade,
                20..24 => On::Background(colour),
                24 | 25 => On::Sprite(colour),
                5 | 26 if is_affine => On::Matrix(layer),
                27 => On::Display,
                28 => On::Mode,
                29 | 30 => On::Block(random.u8(..4)),
                31 => On::BlockByLine(random.u8(2..4)),
                _ => continue,
            };
        }
    }

    /// Makes the step's claims.
    pub fn show(self, table: &mut LineTable) {
        // The multiplexer loads its first sprites as its claim is opened: first, or last.
        let sprites_first = self.random(113, 5).bool();
        if sprites_first {
            self.show_sprites(table);
        }
        self.show_claims(table);
        if !sprites_first {
            self.show_sprites(table);
        }
    }

    fn show_claims(self, table: &mut LineTable) {
        for claim in self.claims() {
            let (c, lines) = (&claim, claim.lines.clone());
            let window = |number: u8| [Window::W0, Window::W1][usize::from(number)];
            let entry = |number: u8| COLOURS[usize::from(number)];
            let colour = |n| Colour::from_bits(n as u16);
            let span = |n| Span::new(n & 63, 64 + (n >> 6 & 63));
            let pair = |n| [layers(n), layers(n >> 6)];
            let scroll = |table: &mut LineTable, target: Target<i32>| {
                put(table, c, if c.summed { target.summed() } else { target }, |n| n);
            };
            match claim.on {
                On::ScrollX(layer) => scroll(table, self.layer(layer).scroll_x()),
                On::ScrollY(layer) => scroll(table, self.layer(layer).scroll_y()),
                On::Control(layer) => {
                    put(table, c, self.layer(layer).control(), |n| {
                        Control::from_bits(n as u16 & 0x0743)
                    });
                }
                On::Priority(layer) => self.layer(layer).priority().hold(table, lines, c.first & 3),
                On::MosaicBit(layer) => {
                    self.layer(layer).mosaic().hold(table, lines, c.first & 1 == 1)
                }
                On::Affine(layer) => {
                    self.affine_layer(layer).affine().drive(table, lines, |y| affine(c.number(y)));
                }
                On::Matrix(layer) => {
                    let matrix = self.affine_layer(layer).matrix();
                    matrix.drive(table, lines, |y| affine(c.number(y)).matrix);
                }
                On::Display => put(table, c, Target::display(), |n| {
                    Display::from_bits(self.display() | n as u16 & 0x6020)
                }),
                On::GreenSwap => put(table, c, Target::green_swap(), |n| n & 1 == 1),
                On::Mode => {
                    let modes = [Mode::Plain, Mode::Mixed, Mode::Affine];
                    Field::mode().hold(table, lines, modes[usize::from(self.mode(c.first))]);
                }
                On::Origin(layer) => {
                    self.affine_layer(layer).origin().drive(table, lines, |y| origin(c.number(y)));
                }
                On::Columns(w) => {
                    put(table, c, Target::window_columns(window(w), Span::EMPTY), span)
                }
                On::Lines(w) => put(table, c, Target::window_lines(window(w), Span::EMPTY), span),
                On::Inside => put(table, c, Target::inside_windows(), pair),
                On::Outside => put(table, c, Target::outside_windows(), pair),
                On::Mosaic => put(table, c, Target::mosaic(Mosaic::NONE), |n| {
                    Mosaic::backgrounds(1 + (n & 15), 1 + (n >> 4 & 15))
                }),
                On::Blend => {
                    put(table, c, Target::blend(), |n| Blend::alpha(layers(n), layers(n >> 6)))
                }
                On::Alpha => put(table, c, Target::alpha(), |n| Alpha::new(n & 15, n >> 4 & 15)),
                On::Fade => put(table, c, Target::fade(Fade::NONE), |n| Fade::new(n & 15)),
                On::Background(n) => put(table, c, Target::background_colour(entry(n)), colour),
                On::Block(n) => {
                    let entries = BLOCKS[usize::from(n)].clone();
                    let colours: [_; 121] =
                        core::array::from_fn(|at| block_colour(c.first, entries.start + at));
                    ColourBlock::new(entries.clone()).from_line(
                        table,
                        lines.start,
                        &colours[..entries.len()],
                    );
                }
                On::BlockByLine(n) => {
                    let entries = &BLOCKS[usize::from(n)];
                    ColourBlock::new(entries.clone()).drive(table, lines, |y, colours| {
                        let number = c.number(y);
                        for (colour, entry) in colours.iter_mut().zip(entries.clone()) {
                            *colour = block_colour(number, entry);
                        }
                    });
                }
                On::Sprite(n) => put(table, c, Target::sprite_colour(entry(n)), colour),
            }
        }
    }
}

fn put<V: Value>(table: &mut LineTable, claim: &Claim, target: Target<V>, make: impl Fn(i32) -> V) {
    if claim.slope == 0 {
        target.hold(table, claim.lines.clone(), make(claim.number(0)));
    } else if let Some(varying) = claim.varying.clone() {
        target.write_varying(table, claim.lines.clone(), varying, |mut cells| {
            cells.fill_with(|line| make(claim.number(line)));
        });
    } else {
        target.drive(table, claim.lines.clone(), |line| make(claim.number(line)));
    }
}

/// Bits 0 and 1 choose the first two backgrounds.
fn layers(number: i32) -> Layers {
    [Layers::NONE, Layers::BG0, Layers::BG1, Layers::BG0 | Layers::BG1][number as usize & 3]
}

pub fn origin(number: i32) -> Vector2D<Num<i32, 8>> {
    vec2(Num::from_raw(number * 7), Num::from_raw(-number * 3))
}

pub fn affine(number: i32) -> Affine {
    let [a, b, c, d] =
        [0, 2, 4, 6].map(|shift| Num::from_raw((number >> shift & 511) as i16 - 200));
    Affine { matrix: Matrix { a, b, c, d }, origin: origin(number) }
}
