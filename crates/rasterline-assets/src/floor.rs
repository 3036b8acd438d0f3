//! Draws a flat texture in perspective, and gives the rate at which each row must scroll.

use crate::image::Filter;
use crate::{Image, Result};

/// The rate of a row that moves with the camera, and shows the texture at its own size.
const UNIT: f64 = 1024.0;
/// The most that a floor's width, height or depth may be.
const MAX_SIDE: usize = 4096;
/// The slowest row. Below this, one pixel covers more than 64 of the texture's.
const MIN_RATE: f64 = 16.0;
/// The most texture pixels that all of a floor's pixels may cover between them: seconds of work.
const MAX_TEXELS: f64 = (1 << 25) as f64;

/// The geometry of a floor, ceiling or ground that scrolls by line.
///
/// A row's *rate* is both its scale and its speed, in 1024ths: a row at 2048 shows the texture
/// twice as wide, and moves 2 px for each of the camera's. Its distance is in inverse proportion.
///
/// ```
/// use rasterline_assets::{Floor, Image, Picture};
///
/// let boards = Image::open("gfx/boards.png")?;
/// let floor = Floor::new(256, 64).rates(1035.5, 13.83).depth(128).draw(&boards)?;
/// assert_eq!(floor.rates()[63], 1907);
///
/// let stage = Image::stack(&[&Image::open("gfx/wall.png")?, floor.image()])?;
/// assert_eq!(Picture::plain16(&stage, 0..2)?.height(), 20);
/// # Ok::<(), rasterline_assets::Error>(())
/// ```
///
/// A whole build script:
///
/// ```no_run
/// use rasterline_assets::{Floor, Image, Module, Picture, Result};
///
/// fn main() -> Result {
///     let wall = Image::open("gfx/wall.png")?;
///     let boards = Floor::new(256, 64).rates(1035.5, 13.83).draw(&Image::open("gfx/boards.png")?)?;
///     let mut art = Module::new();
///     art.add("STAGE", &Picture::plain16(&Image::stack(&[&wall, boards.image()])?, 0..8)?);
///     art.table("RATES", boards.rates());
///     art.write("floor.rs")
/// }
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Floor {
    width: usize,
    rows: usize,
    first_rate: f64,
    rate_step: f64,
    depth: Option<usize>,
    centre: usize,
    endless: bool,
    sharp: bool,
}

/// A floor's picture and its rates, computed from the same numbers.
#[derive(Clone, Debug)]
pub struct DrawnFloor {
    image: Image,
    rates: Vec<u16>,
    periods: Vec<u16>,
}

impl Floor {
    /// A picture `width` px wide and `rows` high, whose rates rise from 1024 toward 2048.
    pub fn new(width: usize, rows: usize) -> Self {
        Self {
            width,
            rows,
            first_rate: UNIT,
            rate_step: UNIT / rows as f64,
            depth: None,
            centre: width / 2,
            endless: false,
            sharp: false,
        }
    }

    /// Gives row `i` the rate `first + step * i`. A negative step makes a ceiling.
    pub fn rates(self, first: f64, step: f64) -> Self {
        Self { first_rate: first, rate_step: step, ..self }
    }

    /// Shows this many rows of the repeating texture, in place of its height once.
    pub fn depth(self, texture_rows: usize) -> Self {
        Self { depth: Some(texture_rows), ..self }
    }

    /// Moves the vanishing point to column `x`, from the middle.
    ///
    /// The texture's middle lies on it, so a symmetrical texture needs half the tiles.
    pub fn centre(self, x: usize) -> Self {
        Self { centre: x, ..self }
    }

    /// Makes each row repeat after a whole number of pixels, so that its scroll can wrap unseen.
    ///
    /// Rates are rounded to match, and are exact because the texture's width must be a power of
    /// two. Edges stay straight when that width times the step is a multiple of 1024.
    pub fn endless(self) -> Self {
        Self { endless: true, ..self }
    }

    /// Gives each pixel the colour that covers most of it, never one in between.
    ///
    /// A ground whose palette entries are swapped by line needs this.
    pub fn sharp(self) -> Self {
        Self { sharp: true, ..self }
    }

    /// Draws the texture, repeating both ways, in its own colours only.
    pub fn draw(&self, texture: &Image) -> Result<DrawnFloor> {
        self.check(texture)?;
        let tile_width = texture.width() as f64;
        let periods: Vec<f64> = (0..self.rows)
            .map(|row| self.rate(row as f64) / UNIT * tile_width)
            .map(|period| if self.endless { period.round().max(1.0) } else { period })
            .collect();
        let depth = self.depth.unwrap_or(texture.height()) as f64;
        let texels = periods.iter().enumerate().map(|(row, period)| {
            let down = depth * (self.progress(row + 1) - self.progress(row));
            self.width as f64 * (tile_width / period).max(1.0) * down.max(1.0)
        });
        let texels = texels.sum::<f64>().round();
        if texels > MAX_TEXELS {
            return Err(texture.error(format!(
                "the floor covers {texels} px of the texture; the limit is {MAX_TEXELS}: give it \
                 less `depth`, or faster `rates`"
            )));
        }
        texture.warn_of_later_frames();
        let filter = Filter::repeating(texture);
        let image = texture.redraw(self.width, self.rows, |x, row| {
            let across = |x: usize| {
                tile_width / 2.0 + (x as f64 - self.centre as f64) * tile_width / periods[row]
            };
            let down = depth * self.progress(row)..depth * self.progress(row + 1);
            let footprint = filter.cover(across(x)..across(x + 1), down);
            let ink = if self.sharp { footprint.commonest() } else { footprint.mean() };
            ink.filter(|_| footprint.is_opaque())
        });
        let rounded = |scale: f64| periods.iter().map(|p| (p * scale).round() as u16).collect();
        Ok(DrawnFloor { image, rates: rounded(UNIT / tile_width), periods: rounded(1.0) })
    }

    fn rate(&self, row: f64) -> f64 {
        self.first_rate + self.rate_step * row
    }

    /// How far through the depth the top edge of `row` lies, from 0 to 1.
    fn progress(&self, row: usize) -> f64 {
        // With distance z = 1 / rate, this is (z(top) - z(row)) / (z(top) - z(bottom)).
        let edge = |row: usize| self.rate(row as f64 - 0.5).max(MIN_RATE / 2.0);
        row as f64 / self.rows as f64 * edge(self.rows) / edge(row)
    }

    fn check(&self, texture: &Image) -> Result {
        let refuse = |cause: String| Err(texture.error(cause));
        texture.check_grid(1, 1, "texels")?;
        let depth = self.depth.unwrap_or(1);
        for (what, size) in [("width", self.width), ("height", self.rows), ("depth", depth)] {
            if !(1..=MAX_SIDE).contains(&size) {
                return refuse(format!("the floor's {what} is {size}; it must be 1 to {MAX_SIDE}"));
            }
        }
        // Both the rate and the period must fit 16 bits.
        let max_rate = f64::from(u16::MAX) * (UNIT / texture.width() as f64).min(1.0);
        for row in [0, self.rows - 1] {
            let rate = self.rate(row as f64);
            if !(MIN_RATE..=max_rate).contains(&rate) {
                return refuse(format!(
                    "the floor's row {row} has the rate {rate}; it must be {MIN_RATE} to {max_rate}"
                ));
            }
        }
        if self.endless && !(UNIT as usize).is_multiple_of(texture.width()) {
            return refuse(format!(
                "is {} px wide; an endless floor needs a power of two, at most {UNIT}",
                texture.width()
            ));
        }
        Ok(())
    }
}

impl DrawnFloor {
    /// The picture, for [`Picture`](crate::Picture) or [`Image::stack`].
    pub fn image(&self) -> &Image {
        &self.image
    }

    /// Each row's scroll for one pixel of the camera's, in 1024ths of a pixel.
    pub fn rates(&self) -> &[u16] {
        &self.rates
    }

    /// The texture's width on each row, in pixels. Exact if the floor is [endless](Floor::endless).
    pub fn periods(&self) -> &[u16] {
        &self.periods
    }
}
