//! `rasterline record`.

use std::io::{self, BufWriter, Write};

use clap::value_parser;
use rasterline_runner::{FRAME_CYCLES, Screen, replace_file};

use crate::{
    Outcome,
    print::{note, say},
    run::{self, Run},
    shot::{Picture, enlarge},
};

const CYCLES_A_SECOND: u64 = 1 << 24;
/// Browsers slow a picture of one centisecond down to ten.
const SHORTEST_DELAY: u64 = 2;
/// Frames for which a crash screen stays, before the film starts again.
const CRASH_FRAMES: u64 = 180;

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    #[command(flatten)]
    run: run::Args,
    #[command(flatten)]
    picture: Picture,
    /// Leave out the first N frames, such as the boot
    #[arg(long, value_name = "N", default_value_t = 0)]
    skip: u64,
    /// Keep every Nth frame. A GIF shows at most 50 a second, so 1 plays slow
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = value_parser!(u64).range(1..=600))]
    every: u64,
}

pub fn run(args: &Args) -> Outcome {
    let run = Run::open(&args.run, args.skip)?;
    let path = args.run.output(args.picture.output.as_deref(), "gif")?;
    // Frame 0 draws only the bottom of a picture.
    let first = args.skip.max(1).min(run.frames - 1);
    let is_kept = |number: u64| number >= first && (number - first).is_multiple_of(args.every);
    let (mut finished, mut early_crash) = (false, None);
    let written = replace_file(&path, |file| {
        // The film begins with its first picture, so that a pipe gets nothing if there is none.
        let (mut file, mut film) = (Some(file), None);
        let ending = run.play(is_kept, |gba, frame, _| {
            if !is_kept(frame.number) || frame.crash().is_some() {
                return Ok(());
            }
            if let Some(file) = file.take() {
                film = Some(Film::new(BufWriter::new(file), args.picture.scale)?);
            }
            film.iter_mut().try_for_each(|film| film.add(gba.screen(), args.every))
        })?;
        finished = ending.crash.is_none();
        let Some(mut film) = film else {
            early_crash = ending.crash_screen;
            return Err(io::Error::other("no frame was recorded"));
        };
        if let Some(screen) = ending.crash_screen {
            film.add(screen, CRASH_FRAMES)?;
        }
        film.finish()
    });
    if let Some(screen) = early_crash {
        args.picture.save_crash(&args.run, &screen, &path);
        note("no GIF was written, as the crash came before its first frame");
        return Ok(false);
    }
    written?;
    say(path.display());
    Ok(finished)
}

/// A GIF being written. Each picture stores only what changed since the one before.
struct Film<W: Write> {
    encoder: gif::Encoder<W>,
    scale: u16,
    shown: Option<Screen>,
    /// The last picture, held back until it is known how long it stays.
    pending: Option<gif::Frame<'static>>,
    frames: u64,
    centiseconds_written: u64,
}

impl<W: Write> Film<W> {
    fn new(writer: W, scale: u16) -> io::Result<Self> {
        let (width, height) = (Screen::WIDTH as u16 * scale, Screen::HEIGHT as u16 * scale);
        let mut encoder =
            gif::Encoder::new(writer, width, height, &[]).map_err(io::Error::other)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
        Ok(Self { encoder, scale, shown: None, pending: None, frames: 0, centiseconds_written: 0 })
    }

    /// Shows `screen` for `frames` of the console's frames.
    fn add(&mut self, screen: Screen, frames: u64) -> io::Result<()> {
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

    fn finish(mut self) -> io::Result<()> {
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
