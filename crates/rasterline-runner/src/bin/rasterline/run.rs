//! The flags that the commands share, and the run that they describe.

use std::path::{Path, PathBuf};

use clap::value_parser;
use rasterline_runner::{
    Audit, Bios, Emulator, Error, Frame, Log, Options, Playback, Rom, Screen, Script,
};

use crate::{
    output,
    print::{self, note},
    progress::Progress,
};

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
    /// Print the ROM's log, and mGBA's complaints, on standard error
    #[arg(long)]
    pub log: bool,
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

    /// The files that it reads.
    pub fn inputs(&self) -> impl Iterator<Item = &Path> {
        [Some(&*self.rom), self.bios.as_deref()].into_iter().flatten()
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

impl Args {
    /// The file `named`, or else one in the current folder named after the ROM, if it is fit to write.
    pub fn output(&self, named: Option<&Path>, extension: &str) -> Result<PathBuf, String> {
        let rom = Path::new(self.console.rom.file_name().unwrap_or_default());
        let path = named.map_or_else(|| rom.with_extension(extension), Path::to_owned);
        let inputs = Vec::from_iter(self.console.inputs().chain(self.script.as_deref()));
        output::check(&path, Some(extension), &inputs).map(|()| path)
    }
}

/// A ROM and its input, read and checked.
pub struct Run {
    pub rom: Rom,
    pub options: Options,
    pub frames: u64,
    script: Script,
    log: bool,
}

/// How a run ended.
pub struct Ending {
    /// The panic or crash that cut it short, and its frame.
    pub crash: Option<(u64, Log)>,
    /// What the console showed after that crash.
    pub crash_screen: Option<Screen>,
    /// The script's expectations that were not met.
    pub failures: Vec<String>,
}

impl Run {
    /// A run on the script's input alone. `skip` is the number of frames that the command leaves out.
    pub fn open(args: &Args, skip: u64) -> Result<Self, Box<dyn std::error::Error>> {
        let run = Self::read(args, skip)?;
        if run.script.checks().1 > 0 {
            note("note: only `test` and `audit` check a script's `expect` lines");
        }
        Ok(Self { script: run.script.input(), ..run })
    }

    /// A run that checks the script's expectations too.
    pub fn checked(args: &Args, skip: u64) -> Result<Self, Box<dyn std::error::Error>> {
        let run = Self::read(args, skip)?;
        if run.script.checks().0 > 0 {
            note("note: only `test` compares a script's shots");
        }
        Ok(Self { script: run.script.without_shots(), ..run })
    }

    fn read(args: &Args, skip: u64) -> Result<Self, Box<dyn std::error::Error>> {
        let rom = args.console.open()?;
        let script: Result<_, Error> = args.script.as_ref().map(Script::open).transpose();
        let script = script?.unwrap_or_default();
        let length = Some(script.frames()).filter(|&frames| frames > 0);
        let frames = args.frames.map(u64::from).or(length).unwrap_or(600);
        if skip >= frames {
            return Err(format!("--skip {skip} leaves none of the {frames} frames").into());
        }
        Ok(Self { rom, options: args.console.options(), frames, script, log: args.console.log })
    }

    /// Plays every frame, drawing those for which `draw` is true, until `inspect` fails or the
    /// program panics or crashes. `inspect` also gets the frames gone by since power-on or a reset.
    pub fn play<E>(
        &self,
        draw: impl Fn(u64) -> bool,
        mut inspect: impl FnMut(&Emulator, Frame, u64) -> Result<(), E>,
    ) -> Result<Ending, E> {
        let mut gba = Emulator::new(&self.rom, self.options);
        let mut playback = Playback::new(&self.script);
        let mut progress = Progress::new(self.frames);
        let (mut crash, mut has_picture) = (None, false);
        let log = |frame: &Frame| {
            if self.log {
                print::log("", frame);
            }
        };
        for number in 0..self.frames {
            let frame = playback.run_frame(&mut gba, draw(number));
            has_picture |= frame.has_picture;
            log(&frame);
            crash = playback.last_words(&mut gba, &frame, log).map(|log| (number, log));
            inspect(&gba, frame, playback.uptime - 1)?;
            if crash.is_some() {
                break;
            }
            progress.show(number);
        }
        drop(progress);

        match &crash {
            Some((frame, log)) => note(format_args!("the program crashed in frame {frame}: {log}")),
            None if !has_picture => note(format_args!("warning: {}", Audit::NO_PICTURE)),
            None if playback.has_expectations_left() => {
                note(format_args!(
                    "warning: --frames {} ends before an `expect` line",
                    self.frames
                ));
            }
            None => {}
        }
        let failures = playback.failures.iter().map(Error::to_string).collect();
        let crash_screen = crash.is_some().then(|| gba.screen());
        Ok(Ending { crash, crash_screen, failures })
    }
}
