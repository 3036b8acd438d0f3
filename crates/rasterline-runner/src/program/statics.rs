//! What an ELF file says about its use of IWRAM.

use std::ops::Range;

use elf::{ElfBytes, abi, endian::LittleEndian};

use super::symbols::Symbols;
use crate::hardware::IWRAM;

const AGB_ALLOCATOR: &str = "agb::agb_alloc::__IWRAM_ALLOC";
/// Where the BIOS leaves the stack. A section from here up is not in its way.
const STACK_TOP: u32 = 0x0300_7F00;
/// The smallest static that may be a task's stack.
const TASK_STACK: u32 = 256;

/// What an ELF file keeps in IWRAM, below the stack.
#[derive(Clone)]
pub struct Statics {
    pub end: u32,
    /// The statics that are large enough to be a task's stack.
    pub large: Vec<Range<u32>>,
    /// The state of agb's allocator for IWRAM, if the program has it.
    pub allocator: Option<Range<u32>>,
}

impl Statics {
    /// `None` if the file does not list its sections.
    pub fn read(elf: &ElfBytes<LittleEndian>, symbols: &Symbols) -> Option<Self> {
        let (sections, names) = elf.section_headers_with_strtab().ok()?;
        let span = |start: u64, size: u64| start as u32..(start as u32).saturating_add(size as u32);
        let in_the_way = sections?.iter().filter(|section| {
            // Some linker scripts make a section of the free room.
            let name = names.and_then(|names| names.get(section.sh_name as usize).ok());
            let is_room = name.is_some_and(|name| name.contains("stack") || name.contains("heap"));
            let is_loaded = section.sh_flags & u64::from(abi::SHF_ALLOC) != 0;
            let is_below = (IWRAM.start..STACK_TOP).contains(&(section.sh_addr as u32));
            is_loaded && is_below && section.sh_size > 0 && !is_room
        });
        let end = in_the_way.map(|section| span(section.sh_addr, section.sh_size).end).max();
        let allocator =
            symbols.named(AGB_ALLOCATOR).map(|it| span(it.address.into(), it.size.into()));
        let symbols = elf.symbol_table().ok()?.into_iter().flat_map(|(table, _)| table);
        let large = symbols
            .filter(|symbol| symbol.st_symtype() == abi::STT_OBJECT)
            .map(|symbol| span(symbol.st_value, symbol.st_size))
            .filter(|place| IWRAM.contains(&place.start) && place.end - place.start >= TASK_STACK);
        Some(Self {
            end: end.unwrap_or(IWRAM.start).min(IWRAM.end),
            large: large.collect(),
            allocator,
        })
    }
}
