//! `rasterline record`.

use std::io::{self, BufWriter};

use clap::value_parser;
use rasterline_runner::{Screen, replace_file};

use crate::{
    Outcome,
    film::Film,
    print::{note, say},
    run::{self, Run},
    shot::Picture,
};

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
    /// Keep every Nth frame, sharp. A GIF shows at most 50 a second, so 1 plays slow [default: blend
    /// each two frames, as the console's screen does]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=600))]
    every: Option<u64>,
}

pub fn run(args: &Args) -> Outcome {
    let run = Run::open(&args.run, args.skip)?;
    let path = args.run.output(args.picture.output.as_deref(), "gif")?;
    // Frame 0 draws only the bottom of a picture.
    let first = args.skip.max(1).min(run.frames - 1);
    let every = args.every.unwrap_or(1);
    let is_kept = |number: u64| number >= first && (number - first).is_multiple_of(every);
    let (mut ending, mut is_empty) = (None, false);
    let written = replace_file(&path, |file| {
        // The GIF's header waits for its first picture, so that a pipe gets nothing if none comes.
        let (mut file, mut film) = (Some(file), None);
        // The first of two frames that are to be blended.
        let mut earlier = None;
        let ending = ending.insert(run.play(is_kept, |gba, frame, _| {
            if !is_kept(frame.number) || frame.crash().is_some() {
                return Ok(());
            }
            if let Some(file) = file.take() {
                film = Some(Film::new(BufWriter::new(file), args.picture.scale)?);
            }
            let (screen, frames) = match (args.every, earlier.take()) {
                (Some(every), _) => (gba.screen(), every),
                (None, Some(earlier)) => (blend(&earlier, &gba.screen()), 2),
                (None, None) => {
                    earlier = Some(gba.screen());
                    return Ok(());
                }
            };
            film.as_mut().map_or(Ok(()), |film| film.add(screen, frames))
        })?);
        let Some(mut film) = film else {
            is_empty = true;
            return Err(io::Error::other("no frame was recorded"));
        };
        // A last frame with no partner would show a flickering sprite as solid, or not at all.
        if let Some(screen) = earlier.filter(|_| film.is_empty()) {
            film.add(screen, 2)?;
        }
        if ending.crash.is_some() {
            film.add(ending.gba.screen(), CRASH_FRAMES)?;
        }
        film.finish()
    });
    match &ending {
        Some(ending) if is_empty && ending.crash.is_some() => {
            args.picture.save_crash(&args.run, &ending.gba.screen(), &path);
            note("no GIF was written, as the crash came before its first frame");
        }
        Some(ending) if is_empty && !ending.failures.is_empty() => {}
        _ => say(written.map(|()| path.display())?),
    }
    ending.map_or(Ok(false), |ending| run.conclude(&ending))
}

/// The mean of two frames. The console's screen is slow, so a sprite that is shown in every other
/// frame looks half transparent on it.
fn blend(first: &Screen, second: &Screen) -> Screen {
    Screen::from_fn(|x, y| {
        let mean = |channel: u16| {
            (((first.pixel(x, y) & channel) + (second.pixel(x, y) & channel)) / 2) & channel
        };
        mean(0x001F) | mean(0x03E0) | mean(0x7C00)
    })
}
