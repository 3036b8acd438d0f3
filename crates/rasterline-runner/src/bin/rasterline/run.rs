//! The flags that the commands share, and the run that they describe.

use std::path::{Path, PathBuf};

use clap::value_parser;
use rasterline_runner::{Audit, Emulator, Error, Frame, Log, Options, Playback, Rom, Script};

use crate::{
    Outcome,
    console::{self, Console},
    output,
    print::{self, note},
    progress::Progress,
};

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
        if self.console.save_out.as_ref() == Some(&path) {
            return Err(format!("{}: --save-out names the same file", path.display()));
        }
        output::check(&path, Some(extension), &inputs).map(|()| path)
    }
}

/// A ROM and its input, read and checked.
pub struct Run {
    pub rom: Rom,
    pub options: Options,
    /// The most frames that it runs. A `wait until` may end it sooner.
    pub frames: u64,
    ends_with_script: bool,
    skip: u64,
    script: Script,
    log: bool,
    save_out: Option<PathBuf>,
}

/// How a run ended.
pub struct Ending {
    /// The panic or crash that cut it short, and its frame.
    pub crash: Option<(u64, Log)>,
    /// The console. Its screen has the last frame, or after a crash the crash screen.
    pub gba: Emulator,
    /// The script's expectations and waits that were not met.
    pub failures: Vec<String>,
}

impl Ending {
    fn went_well(&self) -> bool {
        self.crash.is_none() && self.failures.is_empty()
    }
}

impl Run {
    /// A run on the script's input alone. `skip` is the number of frames that the command leaves out.
    pub fn open(args: &Args, skip: u64) -> Result<Self, Box<dyn std::error::Error>> {
        let run = Self::read(args, skip)?;
        if run.script.checks().1 > 0 {
            note("note: only `test` and `audit` check a script's `expect` lines");
        }
        Self { script: run.script.input(), ..run }.resolved()
    }

    /// A run that checks the script's expectations too.
    pub fn checked(args: &Args, skip: u64) -> Result<Self, Box<dyn std::error::Error>> {
        let run = Self::read(args, skip)?;
        if run.script.checks().0 > 0 {
            note("note: only `test` compares a script's shots");
        }
        Self { script: run.script.without_shots(), ..run }.resolved()
    }

    /// Refuses a script that names a symbol which the ROM lacks.
    fn resolved(self) -> Result<Self, Box<dyn std::error::Error>> {
        self.script.check_against(&self.rom)?;
        Ok(self)
    }

    fn read(args: &Args, skip: u64) -> Result<Self, Box<dyn std::error::Error>> {
        let rom = args.console.open()?;
        args.console.check_save_out(args.script.as_deref())?;
        let script: Result<_, Error> = args.script.as_ref().map(Script::open).transpose();
        let script = script?.unwrap_or_default();
        let length = Some(script.frames()).filter(|&frames| frames > 0);
        let frames = args.frames.map(u64::from).or(length).unwrap_or(600);
        if skip >= frames {
            return Err(format!("--skip {skip} leaves none of the {frames} frames").into());
        }
        Ok(Self {
            rom,
            options: args.console.options(),
            frames,
            ends_with_script: args.frames.is_none() && length.is_some(),
            skip,
            script,
            log: args.console.log,
            save_out: args.console.save_out.clone(),
        })
    }

    /// Plays every frame, until `inspect` fails or the program panics or crashes. It draws the last
    /// frame, and those for which `draw` is true. `inspect` also gets the number of frames gone by
    /// since power-on or a reset.
    pub fn play<E>(
        &self,
        draw: impl Fn(u64) -> bool,
        mut inspect: impl FnMut(&Emulator, Frame, u64) -> Result<(), E>,
    ) -> Result<Ending, E> {
        let mut gba = Emulator::new(&self.rom, self.options);
        let mut playback = Playback::new(&self.script);
        let mut progress = Progress::new(self.frames);
        let (mut crash, mut has_picture, mut played) = (None, false, 0);
        let log = |frame: &Frame| {
            if self.log {
                print::log("", frame);
            }
        };
        for number in 0..self.frames {
            let frame = playback.run_frame(&mut gba, draw(number) || number + 1 == self.frames);
            played += 1;
            has_picture |= frame.has_picture;
            log(&frame);
            crash = playback.last_words(&mut gba, &frame, log).map(|log| (number, log));
            inspect(&gba, frame, playback.uptime - 1)?;
            if crash.is_some()
                || playback.has_timed_out
                || self.ends_with_script && playback.has_ended()
            {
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
        let mut failures = Vec::from_iter(playback.failures.iter().map(Error::to_string));
        if played <= self.skip && crash.is_none() {
            failures.push(format!("--skip {} leaves none of the {played} frames", self.skip));
        }
        Ok(Ending { crash, gba, failures })
    }

    /// Prints the script's failures, and says whether the run had none and did not crash. Only then
    /// does it write the save.
    pub fn conclude(&self, ending: &Ending) -> Outcome {
        ending.failures.iter().for_each(note);
        self.keep_save(ending)?;
        Ok(ending.went_well())
    }

    /// Writes the save where `--save-out` says, if the run went well.
    pub fn keep_save(&self, ending: &Ending) -> Result<(), String> {
        console::write_save(&ending.gba, self.save_out.as_deref().filter(|_| ending.went_well()))
    }
}
