use std::{ops::Range, path::Path, sync::Arc};

use elf::{ElfBytes, abi, endian::LittleEndian};

use super::{Bios, Save, Statics, Symbol, bios::BIOS_SIZE, symbols::Symbols};
use crate::{
    files::{self, Error},
    hardware::{CARTRIDGE, EWRAM, IWRAM},
    mgba,
};

const HEADER_SIZE: usize = 192;
/// Noon on 1 January 2025, in seconds since 1970.
const CLOCK_START: u64 = 1_735_732_800;

/// A GBA program: a cartridge or multiboot image, raw or as an ELF file. Cloning it is cheap.
#[derive(Clone)]
pub struct Rom {
    pub(crate) program: Arc<Program>,
    pub(crate) bios: Option<Bios>,
    pub(crate) save: Option<Save>,
    pub(crate) clock: u64,
}

#[derive(Default)]
pub struct Program {
    /// Empty for a multiboot program.
    pub cartridge: Vec<u8>,
    /// What is in RAM before the first instruction, by address.
    pub ram: Vec<(u32, Vec<u8>)>,
    pub entry: u32,
    /// Known only for an ELF file.
    pub statics: Option<Statics>,
    symbols: Symbols,
}

impl Rom {
    /// Reads a file of at most 32 MiB. Its contents tell its kind, whatever its name.
    ///
    /// # Errors
    /// If the file is missing, empty, too large or not a GBA program.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let bytes = files::read(path, 32)?;
        let program = if bytes.starts_with(&abi::ELFMAGIC) { from_elf(&bytes) } else { raw(bytes) };
        let refuse = |cause| Error::in_file(path, format!("not a GBA program: {cause}"));
        Ok(Self {
            program: Arc::new(program.map_err(refuse)?),
            bios: None,
            save: None,
            clock: CLOCK_START,
        })
    }

    /// The same program, with its BIOS calls and interrupts served by `bios`. It still starts at
    /// its own first instruction, without the BIOS's intro.
    #[must_use]
    pub fn with_bios(&self, bios: &Bios) -> Self {
        Self { bios: Some(bios.clone()), ..self.clone() }
    }

    /// The same program, on a cartridge that holds `save` at power-on instead of a blank one.
    #[must_use]
    pub fn with_save(&self, save: &Save) -> Self {
        Self { save: Some(save.clone()), ..self.clone() }
    }

    /// The same program, with the cartridge's clock starting at `seconds` since 1970, in no time
    /// zone. Otherwise it starts at noon on 1 January 2025. The clock holds the years 2000 to 2099.
    #[must_use]
    pub fn with_clock(&self, seconds: u64) -> Self {
        Self { clock: seconds, ..self.clone() }
    }

    /// Whether the program runs from EWRAM, with no cartridge.
    pub fn is_multiboot(&self) -> bool {
        self.program.cartridge.is_empty()
    }

    /// Whether it came from an ELF file that names its functions.
    pub fn has_symbols(&self) -> bool {
        self.program.symbols.has_functions()
    }

    /// Looks up a symbol of an ELF file by its whole name: `COUNTER`, or `game::COUNTER` if mangled.
    pub fn symbol(&self, name: &str) -> Option<&Symbol> {
        self.program.symbols.named(name)
    }

    /// The symbol that a script means by `name`, or else why there is none.
    pub(crate) fn find_symbol(&self, name: &str) -> Result<&Symbol, String> {
        self.program.symbols.find(name)
    }

    /// The function of an ELF file that holds the instruction at `address`.
    pub fn function_at(&self, address: u32) -> Option<&Symbol> {
        self.program.symbols.function_at(address)
    }

    /// What reports call the code at `address`.
    pub(crate) fn name_at(&self, address: u32) -> Option<&str> {
        let bios = (address < BIOS_SIZE).then_some("(BIOS)");
        bios.or_else(|| Some(&self.function_at(address)?.name))
    }
}

type Cause = Box<dyn std::error::Error>;

fn raw(image: Vec<u8>) -> Result<Program, Cause> {
    if image.len() < HEADER_SIZE {
        return Err(
            format!("{} bytes cannot hold its {HEADER_SIZE}-byte header", image.len()).into()
        );
    }
    let starts_with_branch = image[3] == 0xEA;
    // Until gbafix fills it in, a header is zeros.
    let header_is_plausible = image[0xB2] == 0x96 || image[4..0xA0].iter().all(|&byte| byte == 0);
    if !(starts_with_branch && header_is_plausible) {
        return Err("it starts with neither a cartridge header nor an ELF header".into());
    }
    Ok(if mgba::is_multiboot(&image) {
        let entry = EWRAM.start + HEADER_SIZE as u32;
        Program { ram: vec![(EWRAM.start, image)], entry, ..Program::default() }
    } else {
        Program { cartridge: image, entry: CARTRIDGE.start, ..Program::default() }
    })
}

fn from_elf(bytes: &[u8]) -> Result<Program, Cause> {
    let broken = |error| format!("the ELF file is damaged or cut short ({error})");
    let elf = ElfBytes::<LittleEndian>::minimal_parse(bytes).map_err(broken)?;
    if elf.ehdr.e_machine != abi::EM_ARM {
        return Err("the ELF file is for another processor".into());
    }
    let entry = elf.ehdr.e_entry as u32;
    let symbols = Symbols::read(&elf).map_err(broken)?;
    let statics = Statics::read(&elf, &symbols);
    let mut program = Program { entry, symbols, statics, ..Program::default() };

    let mut entry_is_loaded = false;
    for segment in elf.segments().into_iter().flatten() {
        if segment.p_type != abi::PT_LOAD || segment.p_filesz == 0 {
            continue;
        }
        let data = elf.segment_data(&segment).map_err(broken)?;
        let start = segment.p_paddr as u32;
        let end = start.saturating_add(data.len() as u32);
        let lies_in = |memory: Range<u32>| memory.contains(&start) && end <= memory.end;
        if lies_in(CARTRIDGE) {
            let place = (start - CARTRIDGE.start) as usize..(end - CARTRIDGE.start) as usize;
            let size = program.cartridge.len().max(place.end).max(HEADER_SIZE);
            program.cartridge.resize(size, 0);
            program.cartridge[place].copy_from_slice(data);
        } else if lies_in(EWRAM) || lies_in(IWRAM) {
            program.ram.push((start, data.to_vec()));
        } else if segment.p_offset != 0 {
            // The one at offset 0 is the file's own headers, which some linkers map too.
            return Err(format!("{start:#010x} to {end:#010x} does not fit its memory").into());
        } else {
            continue;
        }
        entry_is_loaded |= (start..end).contains(&entry);
    }
    if !entry_is_loaded || !entry.is_multiple_of(4) {
        return Err(format!("there is no ARM code at its entry point, {entry:#010x}").into());
    }
    Ok(program)
}
