//! Watches the stack come down towards the code and statics in IWRAM.

use std::ops::Range;

use elf::{ElfBytes, abi, endian::LittleEndian};

use crate::rom::IWRAM;

/// How the log line of an overflow begins.
pub const OVERFLOW: &str = "stack overflow: ";

/// Where the BIOS leaves the stack. A section from here up is not in its way.
const STACK_TOP: u32 = 0x0300_7F00;
/// The smallest static that may be a task's stack.
const TASK_STACK: u32 = 256;
/// A task is first seen this close to the top of its stack, below its saved registers.
const TASK_START: u32 = 128;
/// A stack that was this close to a static has grown into it, and not been moved there.
const GROWTH: u32 = 512;

/// What an ELF file keeps in IWRAM, below the stack.
#[derive(Clone)]
pub struct Statics {
    pub end: u32,
    /// Those that could hold a stack.
    large: Vec<Range<u32>>,
}

impl Statics {
    /// `None` if the file does not list its sections.
    pub fn read(elf: &ElfBytes<LittleEndian>) -> Option<Self> {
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
        let symbols = elf.symbol_table().ok()?.into_iter().flat_map(|(table, _)| table);
        let large = symbols
            .filter(|symbol| symbol.st_symtype() == abi::STT_OBJECT)
            .map(|symbol| span(symbol.st_value, symbol.st_size))
            .filter(|place| IWRAM.contains(&place.start) && place.end - place.start >= TASK_STACK);
        Some(Self { end: end.unwrap_or(IWRAM.start).min(IWRAM.end), large: large.collect() })
    }
}

/// The stack's deepest reach since power-on.
#[derive(Clone)]
pub struct Stack {
    /// `None` if there is nothing to measure against.
    statics: Option<Statics>,
    deepest: Option<u32>,
    /// The statics that have turned out to be tasks' stacks.
    tasks: Vec<Range<u32>>,
}

impl Stack {
    pub fn new(statics: Option<Statics>) -> Self {
        Self { statics, deepest: None, tasks: Vec::new() }
    }

    /// Takes in that the stack is in use down to `address`.
    pub fn reach(&mut self, address: u32) {
        let Some(statics) = &self.statics else { return };
        let deepest = self.deepest.unwrap_or(address);
        if address < statics.end {
            if self.deepest.is_none() {
                // Its very first use is among the statics, so it was put there.
                self.statics = None;
                return;
            }
            if self.tasks.iter().any(|task| (task.start..=task.end).contains(&address)) {
                return;
            }
            let is_new_task = |place: &&Range<u32>| {
                (place.end - TASK_START..=place.end).contains(&address)
                    && deepest.saturating_sub(place.end) > GROWTH
            };
            if let Some(task) = statics.large.iter().find(is_new_task) {
                return self.tasks.push(task.clone());
            }
        }
        self.deepest = Some(deepest.min(address));
    }

    /// The bytes between the deepest reach and the statics: negative after an overflow.
    pub fn left(&self) -> Option<i32> {
        Some(self.deepest?.wrapping_sub(self.statics.as_ref()?.end) as i32)
    }

    /// If it has overflowed, what to tell the user of frame `number`.
    pub fn overflow(&self, number: u64) -> Option<String> {
        let (deepest, end) = (self.deepest?, self.statics.as_ref()?.end);
        let over = end.checked_sub(deepest).filter(|&over| over > 0)?;
        Some(format!(
            "{OVERFLOW}the stack reached {deepest:#010x} in frame {number}, but IWRAM's code and \
             statics end at {end:#010x}, so it ran {over} bytes into them. Keep large values in a \
             static in EWRAM or a `Vec` (`Box::new` may build one on the stack first), split a \
             function that has many with `#[inline(never)]`, optimise the build, or put less code \
             in IWRAM"
        ))
    }
}
