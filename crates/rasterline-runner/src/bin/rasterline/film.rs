//! Writes screens as a GIF that keeps the console's time.

use std::io::{self, Write};

use rasterline_runner::{FRAME_CYCLES, Screen};

use crate::shot::enlarge;

const CYCLES_A_SECOND: u64 = 1 << 24;
/// Browsers slow a picture of one centisecond down to ten.
const SHORTEST_DELAY: u64 = 2;

/// A GIF being written. Each picture stores only what changed since the one before.
pub struct Film<W: Write> {
    encoder: gif::Encoder<W>,
    scale: u16,
    shown: Option<Screen>,
    /// The last picture, held back until it is known how long it stays.
    pending: Option<gif::Frame<'static>>,
    frames: u64,
    centiseconds_written: u64,
}

impl<W: Write> Film<W> {
    pub fn new(writer: W, scale: u16) -> io::Result<Self> {
        let (width, height) = (Screen::WIDTH as u16 * scale, Screen::HEIGHT as u16 * scale);
        let mut encoder =
            gif::Encoder::new(writer, width, height, &[]).map_err(io::Error::other)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
        Ok(Self { encoder, scale, shown: None, pending: None, frames: 0, centiseconds_written: 0 })
    }

    pub fn is_empty(&self) -> bool {
        self.shown.is_none()
    }

    /// Shows `screen` for `frames` of the console's frames.
    pub fn add(&mut self, screen: Screen, frames: u64) -> io::Result<()> {
        // A delay has 16 bits, so a long stillness takes several pictures.
        if self.shown.as_ref() != Some(&screen) || self.delay() > 60_000 {
            self.flush()?;
            self.pending = Some(changes(self.shown.as_ref(), &screen, self.scale));
            self.shown = Some(screen);
        }
        self.frames += frames;
        Ok(())
    }

    /// Centiseconds that the pending picture must stay for the film to keep the console's time.
    fn delay(&self) -> u64 {
        let due = self.frames * u64::from(FRAME_CYCLES) * 100 / CYCLES_A_SECOND;
        due - self.centiseconds_written
    }

    fn flush(&mut self) -> io::Result<()> {
        let Some(mut picture) = self.pending.take() else { return Ok(()) };
        picture.delay = self.delay().max(SHORTEST_DELAY) as u16;
        self.centiseconds_written += self.delay();
        self.encoder.write_lzw_pre_encoded_frame(&picture).map_err(io::Error::other)
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.flush()?;
        self.encoder.into_inner().map_err(io::Error::other)?.flush()
    }
}

/// The smallest rectangle that turns `old` into `new`, compressed.
fn changes(old: Option<&Screen>, new: &Screen, scale: u16) -> gif::Frame<'static> {
    let changed = |x, y| old.is_none_or(|old| old.pixel(x, y) != new.pixel(x, y));
    let extent = |length, any_changed: &dyn Fn(usize) -> bool| {
        let first = (0..length).find(|&i| any_changed(i)).unwrap_or(0);
        first..(0..length).rfind(|&i| any_changed(i)).unwrap_or(0) + 1
    };
    let rows = extent(Screen::HEIGHT, &|y| (0..Screen::WIDTH).any(|x| changed(x, y)));
    let columns = extent(Screen::WIDTH, &|x| rows.clone().any(|y| changed(x, y)));

    let colours = new.to_rgb();
    let encode = |see_through: bool| {
        let places = rows.clone().flat_map(|y| columns.clone().map(move |x| (x, y)));
        let rgba = places.flat_map(|(x, y)| {
            let [red, green, blue] = colours[y * Screen::WIDTH + x];
            if see_through && !changed(x, y) { [0; 4] } else { [red, green, blue, 255] }
        });
        let (width, height) = (columns.len() as u16, rows.len() as u16);
        // Exact for up to 256 colours, and quantised beyond.
        let mut picture = gif::Frame::from_rgba_speed(width, height, &mut Vec::from_iter(rgba), 10);
        picture.buffer = enlarge(&picture.buffer, columns.len(), scale.into()).into();
        (picture.width, picture.height) = (width * scale, height * scale);
        (picture.left, picture.top) = (columns.start as u16 * scale, rows.start as u16 * scale);
        picture.dispose = gif::DisposalMethod::Keep;
        picture.make_lzw_pre_encoded();
        picture
    };
    // Leaving unchanged pixels out helps a still scene, but breaks up the runs of a scrolling one.
    std::cmp::min_by_key(encode(false), encode(true), |picture| picture.buffer.len())
}
