use std::{fmt, io::Cursor, path::Path};

use crate::files::{self, Error};

/// A picture of 240×160 pixels, in the console's 15-bit colours: red in bits 0–4, then green and
/// blue.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Screen(Vec<u16>);

impl Screen {
    /// Pixels in a line.
    pub const WIDTH: usize = 240;
    /// Lines in a picture.
    pub const HEIGHT: usize = 160;

    /// Makes a picture from the colour at each (x, y), as a test's model of an effect would.
    ///
    /// ```
    /// # use rasterline_runner::Screen;
    /// let black = Screen::from_fn(|_, _| 0);
    /// let stripe = Screen::from_fn(|_, y| if y == 7 { 0x7FFF } else { 0 });
    /// assert_eq!(black.differing_lines(&stripe), [7]);
    /// ```
    pub fn from_fn(mut colour: impl FnMut(usize, usize) -> u16) -> Self {
        let places = 0..Self::WIDTH * Self::HEIGHT;
        Self(places.map(|i| colour(i % Self::WIDTH, i / Self::WIDTH) & 0x7FFF).collect())
    }

    pub(crate) fn from_rgb(pixels: impl Iterator<Item = [u8; 3]>) -> Self {
        let colour = |rgb: [u8; 3]| {
            let [red, green, blue] = rgb.map(|level| u16::from(level >> 3));
            red | green << 5 | blue << 10
        };
        Self(pixels.map(colour).collect())
    }

    /// Reads a PNG of any colour type and depth. Alpha is ignored.
    ///
    /// # Errors
    /// If the file is missing, damaged, over 16 MiB or not 240×160.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let broken = |error| Error::in_file(path, format!("not a readable PNG: {error}"));
        let mut decoder = png::Decoder::new(Cursor::new(files::read(path, 16)?));
        decoder.set_transformations(png::Transformations::normalize_to_color8());
        let mut reader = decoder.read_info().map_err(broken)?;
        let (width, height) = reader.info().size();
        if (width as usize, height as usize) != (Self::WIDTH, Self::HEIGHT) {
            return Err(Error::in_file(path, format!("it is {width}×{height}, not 240×160")));
        }
        let samples = reader.output_color_type().0.samples();
        let mut bytes = vec![0; Self::WIDTH * Self::HEIGHT * samples];
        reader.next_frame(&mut bytes).map_err(broken)?;
        Ok(Self::from_rgb(bytes.chunks_exact(samples).map(|pixel| match *pixel {
            [red, green, blue, ..] => [red, green, blue],
            _ => [pixel[0]; 3],
        })))
    }

    /// Writes a PNG. A file already there is replaced in one step, or not at all.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        files::write_png(path.as_ref(), Self::WIDTH, &self.to_rgb())
    }

    /// The colours, line by line.
    pub fn pixels(&self) -> &[u16] {
        &self.0
    }

    /// The colours of line `y`.
    pub fn line(&self, y: usize) -> &[u16] {
        &self.0[y * Self::WIDTH..][..Self::WIDTH]
    }

    /// The colour at (`x`, `y`).
    pub fn pixel(&self, x: usize, y: usize) -> u16 {
        self.line(y)[x]
    }

    /// The colours with eight bits each of red, green and blue, line by line.
    pub fn to_rgb(&self) -> Vec<[u8; 3]> {
        let widen = |level: u16| (level << 3 | level >> 2) as u8;
        self.0.iter().map(|colour| [0, 5, 10].map(|shift| widen(colour >> shift & 31))).collect()
    }

    /// The lines on which the two pictures differ.
    pub fn differing_lines(&self, other: &Self) -> Vec<usize> {
        (0..Self::HEIGHT).filter(|&y| self.line(y) != other.line(y)).collect()
    }
}

// A failed `assert_eq!` would otherwise print 38,400 numbers twice.
impl fmt::Debug for Screen {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let sum = self
            .0
            .iter()
            .fold(0, |sum: u32, &colour| sum.wrapping_mul(31).wrapping_add(colour.into()));
        write!(f, "Screen({sum:08x})")
    }
}
