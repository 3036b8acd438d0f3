//! `rasterline shot`.

use std::path::PathBuf;

use clap::value_parser;
use rasterline_runner::{Screen, write_png};

use crate::{
    Outcome,
    print::say,
    run::{self, Run},
};

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    #[command(flatten)]
    run: run::Args,
    #[command(flatten)]
    picture: Picture,
}

/// Where a picture goes, and at what size.
#[derive(clap::Args)]
pub struct Picture {
    /// The file to write [default: named after the ROM, in the current folder]
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Draw each pixel N times as wide and high
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=8))]
    pub scale: u16,
}

pub fn run(args: &Args) -> Outcome {
    let run = Run::open(&args.run, 0)?;
    let path = args.run.output(args.picture.output.as_deref(), "png")?;
    let scale = usize::from(args.picture.scale);
    let is_last = |number| number + 1 == run.frames;
    let ending = run.play(is_last, |gba, frame, _| {
        if !is_last(frame.number) || frame.crash().is_some() {
            return Ok(());
        }
        let pixels = enlarge(&gba.screen().to_rgb(), Screen::WIDTH, scale);
        write_png(&path, Screen::WIDTH * scale, &pixels)
    })?;
    let finished = ending.crash.is_none();
    if finished {
        say(path.display());
    }
    Ok(finished)
}

/// Repeats each pixel of rows `width` wide, `scale` times across and down.
pub fn enlarge<T: Copy>(pixels: &[T], width: usize, scale: usize) -> Vec<T> {
    let rows = pixels.chunks(width).flat_map(|row| std::iter::repeat_n(row, scale));
    rows.flatten().flat_map(|&pixel| std::iter::repeat_n(pixel, scale)).collect()
}
