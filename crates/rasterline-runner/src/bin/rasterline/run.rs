//! The flags that the commands share, and the run that they describe.

use std::{
    iter,
    path::{Path, PathBuf},
};

use clap::value_parser;
use rasterline_runner::{Bios, Emulator, Error, Frame, Level, Options, Rom, Script};

use crate::progress::Progress;

/// The console, and what is plugged into it.
#[derive(clap::Args)]
pub struct Console {
    /// A .gba or ELF file, for a cartridge or multiboot
    pub rom: PathBuf,
    /// Serve BIOS calls and interrupts from this image, in place of mGBA's own
    #[arg(long, value_name = "FILE")]
    bios: Option<PathBuf>,
    /// Boot with junk in all memory and video registers, as a flash cart's menu leaves them
    #[arg(long)]
    junk: bool,
    /// Hold WAITCNT at 0, as on a slow flash cart
    #[arg(long)]
    slow_cart: bool,
}

impl Console {
    pub fn open(&self) -> Result<Rom, Error> {
        let rom = Rom::open(&self.rom)?;
        Ok(match &self.bios {
            Some(path) => rom.with_bios(&Bios::open(path)?),
            None => rom,
        })
    }

    pub fn options(&self) -> Options {
        Options::new().junk(self.junk).slow_cart(self.slow_cart)
    }

    /// The file named by `--output`, or else one in the current folder named after the ROM.
    pub fn output(&self, named: Option<&Path>, extension: &str) -> PathBuf {
        let default =
            || Path::new(self.rom.file_name().unwrap_or_default()).with_extension(extension);
        named.map_or_else(default, Path::to_owned)
    }
}

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    pub console: Console,
    /// Frames to run from power-on [default: the script's length, or else 600]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    frames: Option<u32>,
    /// Press the buttons that this script presses
    #[arg(long, value_name = "FILE")]
    script: Option<PathBuf>,
}

/// A ROM and its input, read and checked.
pub struct Run {
    pub rom: Rom,
    pub options: Options,
    pub frames: u64,
    script: Script,
}

impl Run {
    /// `skip` is the number of frames that the command leaves out.
    pub fn open(args: &Args, skip: u64) -> Result<Self, Box<dyn std::error::Error>> {
        let rom = args.console.open()?;
        let script: Result<_, Error> = args.script.as_ref().map(Script::open).transpose();
        let script = script?.unwrap_or_default();
        let length = Some(script.frames()).filter(|&frames| frames > 0);
        let frames = args.frames.map(u64::from).or(length).unwrap_or(600);
        if skip >= frames {
            return Err(format!("--skip {skip} leaves none of the {frames} frames").into());
        }
        Ok(Self { rom, options: args.console.options(), frames, script })
    }

    /// Plays every frame, drawing those for which `draw` is true, until `inspect` fails or the
    /// program panics or crashes. Returns whether it reached the end.
    pub fn play<E>(
        &self,
        draw: impl Fn(u64) -> bool,
        mut inspect: impl FnMut(&Emulator, Frame) -> Result<(), E>,
    ) -> Result<bool, E> {
        let mut gba = Emulator::new(&self.rom, self.options);
        let mut progress = Progress::new(self.frames);
        let keys = self.script.keys().chain(iter::repeat(self.script.held_at_end()));
        for (number, keys) in (0..self.frames).zip(keys) {
            gba.hold(keys);
            let frame = if draw(number) { gba.run_frame() } else { gba.run_frame_undrawn() };
            let crash = crash(&frame).map(ToString::to_string);
            inspect(&gba, frame)?;
            if let Some(crash) = crash {
                drop(progress);
                eprintln!("the program crashed in frame {number}: {crash}");
                return Ok(false);
            }
            progress.show(number);
        }
        Ok(true)
    }
}

pub fn crash(frame: &Frame) -> Option<&rasterline_runner::Log> {
    frame.errors().find(|log| log.level == Level::Fatal)
}
