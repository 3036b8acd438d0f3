//! Tells whether agb can still make a map, which agb itself answers only with a panic.
//!
//! agb's allocator for maps keeps the end of the memory that it has used so far in a private static.
//! Nothing here relies on that static's place or layout. Every word of the program's statics that
//! could be that address is watched, so a chance match can only make the answer cautious.

use alloc::vec::Vec;

/// agb's memory for maps is eight blocks, and it never hands out the last.
const FIRST_BLOCK: u32 = 0x0600_8000;
const LAST_BLOCK: u32 = 0x0600_B800;

// From agb's linker scripts. Only their addresses have a meaning.
unsafe extern "C" {
    static __ewram_data_start: u32;
    static __ewram_data_end: u32;
}

/// The addresses of the statics that pointed at one of agb's map blocks when it was made.
pub(crate) struct MapAllocator(Vec<usize>);

impl MapAllocator {
    /// Reads all statics, which takes about a frame for each 50 KiB of them.
    pub(crate) fn find() -> Self {
        let (mut address, mut found) = ((&raw const __ewram_data_start).addr(), Vec::new());
        while address < (&raw const __ewram_data_end).addr() {
            if read(address) & !(LAST_BLOCK - FIRST_BLOCK) == FIRST_BLOCK {
                found.push(address);
            }
            address += size_of::<u32>();
        }
        Self(found)
    }

    /// Whether a block that was never used is left. If agb had made no map at `find`, there is
    /// nothing to watch, and the answer holds for the next seven.
    pub(crate) fn has_unused_block(&self) -> bool {
        self.0.iter().all(|&address| read(address) != LAST_BLOCK)
    }
}

fn read(address: usize) -> u32 {
    let word;
    // SAFETY: the address is an aligned word of work RAM. The load is in assembly because the word
    // may be padding, or borrowed, which Rust code may not read.
    unsafe {
        core::arch::asm!(
            "ldr {word}, [{address}]",
            word = lateout(reg) word,
            address = in(reg) address,
            options(nostack, readonly, preserves_flags),
        );
    }
    word
}
