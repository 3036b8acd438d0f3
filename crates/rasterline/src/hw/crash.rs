//! Keeps agb's crash screen legible.
//!
//! That screen is a bitmap on BG2, and agb sets up nothing for it but DISPCNT. So it would be drawn
//! through whichever row of a plane, a fog or a mosaic was written last. agb has no hook for a
//! panic, and has stopped interrupts and DMA for good by then. But it goes on to clear its QR code's
//! buffers with `__aeabi_memclr`, which is in IWRAM, and so can be sent to us first.

use core::arch::global_asm;

global_asm!(include_str!("crash.s"));

unsafe extern "C" {
    // SAFETY: `crash.s` defines it, as the addresses of `__aeabi_memclr`, of the detour, and of
    // `__aeabi_memset`.
    #[link_name = "rasterline_detour"]
    safe static DETOUR: [usize; 3];
}

/// `mov r2, #0`, with which `__aeabi_memclr` starts, and the detour ends.
const FIRST_INSTRUCTION: u32 = 0xE3A0_2000;
const BRANCH: u32 = 0xEA00_0000;

/// While it lives, a crash screen is shown flat.
pub(super) struct CrashWatch {
    is_patched: bool,
}

impl CrashWatch {
    /// Patches `__aeabi_memclr`, but only if it is the two instructions that the detour stands in for.
    pub(super) fn start() -> Self {
        let [memclr, detour, memset] = DETOUR;
        let branch = |from: usize, to: usize| BRANCH | (to.wrapping_sub(from + 8) as u32) << 6 >> 8;
        let is_in_iwram = memclr >> 24 == 3 && memclr % 4 == 0;
        // SAFETY: it is an aligned address in IWRAM.
        let is_patched = is_in_iwram
            && unsafe { (memclr as *const [u32; 2]).read_volatile() }
                == [FIRST_INSTRUCTION, branch(memclr + 4, memset)];
        if is_patched {
            start_memclr_with(branch(memclr, detour));
        }
        Self { is_patched }
    }
}

impl Drop for CrashWatch {
    fn drop(&mut self) {
        if self.is_patched {
            start_memclr_with(FIRST_INSTRUCTION);
        }
    }
}

fn start_memclr_with(instruction: u32) {
    // SAFETY: the routine does the same with either instruction. It is in RAM, one store changes
    // it, and the CPU has no cache.
    unsafe { (DETOUR[0] as *mut u32).write_volatile(instruction) };
}
