//! The flags that describe the console, which every command has.

use std::{
    error::Error,
    io::Write,
    path::{Path, PathBuf},
    time::UNIX_EPOCH,
};

use rasterline_runner::{Bios, Emulator, Options, Rom, Save, replace_file};

use crate::output;

/// The console, and what is plugged into it.
#[derive(clap::Args)]
pub struct Console {
    /// A .gba or ELF file, for a cartridge or multiboot
    pub rom: PathBuf,
    /// Serve BIOS calls and interrupts from this image, in place of mGBA's own
    #[arg(long, value_name = "FILE")]
    bios: Option<PathBuf>,
    /// Start from this save, which is only read
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Write the cartridge's save here at the end of the run
    #[arg(long, value_name = "FILE")]
    pub save_out: Option<PathBuf>,
    /// Start the cartridge's clock at this time [default: 2025-01-01T12:00:00]
    #[arg(long, value_name = "TIME", value_parser = clock)]
    clock: Option<u64>,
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
    pub fn open(&self) -> Result<Rom, Box<dyn Error>> {
        let mut rom = Rom::open(&self.rom)?;
        if let Some(path) = &self.bios {
            rom = rom.with_bios(&Bios::open(path)?);
        }
        if let Some(path) = &self.save {
            rom = rom.with_save(&Save::open(path)?);
        }
        if let Some(seconds) = self.clock {
            rom = rom.with_clock(seconds);
        }
        Ok(rom)
    }

    /// Checks that `--save-out` can be written, and is no input. `script` is one more input.
    pub fn check_save_out(&self, script: Option<&Path>) -> Result<(), String> {
        let inputs = Vec::from_iter(self.inputs().chain(script));
        self.save_out.iter().try_for_each(|path| output::check(path, None, &inputs))
    }

    pub fn options(&self) -> Options {
        Options::new().junk(self.junk).slow_cart(self.slow_cart)
    }

    /// The files that it reads.
    pub fn inputs(&self) -> impl Iterator<Item = &Path> {
        [Some(&*self.rom), self.bios.as_deref(), self.save.as_deref()].into_iter().flatten()
    }
}

/// Writes what the cartridge's save memory holds to `path`, if one is given.
pub fn write_save(gba: &Emulator, path: Option<&Path>) -> Result<(), String> {
    let Some(path) = path else { return Ok(()) };
    let save = gba.save().ok_or_else(|| {
        format!("{}: not written, as the program used no save memory", path.display())
    })?;
    replace_file(path, |file| file.write_all(save.bytes())).map_err(|error| error.to_string())
}

/// Reads a time for the cartridge's clock, as seconds since 1970.
fn clock(text: &str) -> Result<u64, String> {
    let time = humantime::parse_rfc3339_weak(text).ok().filter(|_| text.starts_with("20"));
    let seconds = time.and_then(|time| Some(time.duration_since(UNIX_EPOCH).ok()?.as_secs()));
    seconds
        .ok_or_else(|| "give a date and time from 2000 to 2099, such as 2025-12-31T23:59:00".into())
}
