//! `rasterline shot`.

use std::{
    convert::Infallible,
    error::Error,
    path::{Path, PathBuf},
};

use clap::value_parser;
use rasterline_runner::{Screen, write_png};

use crate::{
    Outcome,
    print::{note, say},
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

impl Picture {
    fn save(&self, screen: &Screen, path: &Path) -> Result<(), rasterline_runner::Error> {
        let scale = usize::from(self.scale);
        write_png(path, Screen::WIDTH * scale, &enlarge(&screen.to_rgb(), Screen::WIDTH, scale))
    }

    /// Saves a crash screen beside `output`, under a name of its own, so that it replaces no good picture.
    pub fn save_crash(&self, run: &run::Args, screen: &Screen, output: &Path) {
        let save = || -> Result<_, Box<dyn Error>> {
            // There is no room beside a device such as /dev/stdout.
            let is_device = output.exists() && !output.is_file();
            let rom = Path::new(run.console.rom.file_name().unwrap_or_default());
            let name = if is_device { rom } else { output }.with_extension("crash.png");
            let path = run.output(Some(&name), "png")?;
            self.save(screen, &path)?;
            Ok(path)
        };
        match save() {
            Ok(path) => note(format_args!("its screen is in {}", path.display())),
            Err(error) => note(format_args!("its screen was not saved: {error}")),
        }
    }
}

pub fn run(args: &Args) -> Outcome {
    let run = Run::open(&args.run, 0)?;
    let path = args.run.output(args.picture.output.as_deref(), "png")?;
    let ending = run.play(|_| false, |_, _, _| Ok::<_, Infallible>(()))?;
    if ending.crash.is_some() {
        args.picture.save_crash(&args.run, &ending.gba.screen(), &path);
    } else if ending.failures.is_empty() {
        args.picture.save(&ending.gba.screen(), &path)?;
        say(path.display());
    }
    run.conclude(&ending)
}

/// Repeats each pixel of rows `width` wide, `scale` times across and down.
pub fn enlarge<T: Copy>(pixels: &[T], width: usize, scale: usize) -> Vec<T> {
    let rows = pixels.chunks(width).flat_map(|row| std::iter::repeat_n(row, scale));
    rows.flatten().flat_map(|&pixel| std::iter::repeat_n(pixel, scale)).collect()
}
