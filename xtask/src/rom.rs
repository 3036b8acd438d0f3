//! Turns ELF files into images that a console accepts.

use std::path::{Path, PathBuf};

use agb_gbafix::{GbaHeader, PaddingBehaviour, write_gba_file};
use anyhow::{Context, Result, bail};
use elf::{ElfBytes, endian::LittleEndian};

use crate::tools::{Run, built, gba_cargo, in_repository};

/// The WAITCNT value in agb's start-up code.
const FAST_WAIT_STATES: u32 = 0x4317;
/// The BIOS sends a multiboot image in blocks of this many bytes.
const BLOCK: usize = 16;
/// The multiboot image has 256 KiB for everything, so it is built for size and without panic messages.
/// A profile of its own would build every macro and build script a second time.
const MULTIBOOT_OPTIONS: &[&str] = &[
    "--no-default-features",
    "--features=multiboot,floor,plane,wobble",
    "-Zpanic-immediate-abort",
    "--config=profile.release.panic='immediate-abort'",
    "--config=profile.release.opt-level='z'",
];

/// What an image of the cartridge is for.
#[derive(Clone, Copy, PartialEq)]
pub enum Edition {
    Cartridge,
    SlowCart,
    Multiboot,
}

/// Builds the cartridge and returns its image. The ELF file lies beside that, for the runner.
pub fn build(edition: Edition) -> Result<PathBuf> {
    let (name, options): (_, &[_]) = match edition {
        Edition::Cartridge => ("rasterline", &[]),
        Edition::SlowCart => ("rasterline-slow-cart", &[]),
        Edition::Multiboot => ("rasterline-multiboot", MULTIBOOT_OPTIONS),
    };
    gba_cargo("build").packages(&["rasterline-cartridge"]).args(options).run()?;
    let mut elf = fs_err::read(built("rasterline-cartridge"))?;
    if edition == Edition::SlowCart {
        keep_slow_wait_states(&mut elf)?;
    }
    let image = in_repository(format!("target/{name}.gba"));
    write_image(&elf, &image)?;
    fs_err::write(image.with_extension("elf"), elf)?;
    Ok(image)
}

/// Writes the program in `elf` as an image with the project's header.
pub fn write_image(elf: &[u8], path: &Path) -> Result<()> {
    let header = GbaHeader {
        game_title: *b"RASTERLINE\0\0",
        // Emulators and flash carts look the code up to apply a retail game's patches and
        // peripherals, and mGBA goes by the first letter too. Z asks for nothing.
        game_code: *b"ZRLE",
        maker_code: *b"00",
        ..GbaHeader::default()
    };
    let mut image = Vec::new();
    write_gba_file(elf, header, PaddingBehaviour::DoNotPad, false, &mut image)?;
    image.resize(image.len().next_multiple_of(BLOCK), 0);
    Ok(fs_err::write(path, image)?)
}

/// agb sets fast wait states before `main`, and a slow cart fails on the very next fetch. Its
/// start-up code cannot be configured, so the constant that it writes becomes 0, the power-on value.
fn keep_slow_wait_states(elf: &mut [u8]) -> Result<()> {
    let section = ElfBytes::<LittleEndian>::minimal_parse(elf)?
        .section_header_by_name(".entrypoint")?
        .context("the cartridge has no .entrypoint section")?;
    let code = &mut elf[section.sh_offset as usize..][..section.sh_size as usize];
    let mut constants = code.chunks_mut(4).filter(|word| **word == FAST_WAIT_STATES.to_le_bytes());
    let (Some(constant), None) = (constants.next(), constants.next()) else {
        bail!("agb's start-up code has changed: it should hold {FAST_WAIT_STATES:#x} once");
    };
    constant.fill(0);
    Ok(())
}
