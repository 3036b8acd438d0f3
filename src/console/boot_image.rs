//! The part of a multiboot image that is dead once it has started.

use core::{alloc::Layout, ptr::with_exposed_provenance_mut};

use agb::external::portable_atomic::{AtomicBool, Ordering::Relaxed};

unsafe extern "C" {
    // agb's linker script defines them. Only their addresses are used.
    safe static __iwram_rom_start: u8;
    safe static __ewram_rom_start: u8;
}

/// agb's heap keeps its blocks in multiples of this many bytes.
const GRAIN: usize = 8;

/// Adds the 9 KiB from which IWRAM was loaded to the heap, the first time that it is called.
pub fn give_to_the_heap() {
    static IS_GIVEN: AtomicBool = AtomicBool::new(false);
    if IS_GIVEN.load(Relaxed) {
        return;
    }
    IS_GIVEN.store(true, Relaxed);
    let start = (&raw const __iwram_rom_start).expose_provenance().next_multiple_of(GRAIN);
    let bytes = ((&raw const __ewram_rom_start).addr() - start) / GRAIN * GRAIN;
    let layout = Layout::from_size_align(bytes, GRAIN).expect("it is smaller than work RAM");
    // SAFETY: it is work RAM that only the start-up code reads. The pinned agb's allocator keeps no
    // record of what it has handed out, and adds any block that is freed to its list.
    unsafe {
        alloc::alloc::dealloc(core::hint::black_box(with_exposed_provenance_mut(start)), layout)
    };
}
