//! Takes the effects' colours back out of the game's palette.
//!
//! When a game first sets a colour on a frame, agb copies the whole palette from the hardware, and
//! it writes all of the copy back at the commit. In the middle of the picture that copy has the
//! effects' colours in it, which would become the game's for good.

use super::{
    engine::{Buffer, Engine},
    handler::{START_LINE, STATE},
    registers::{VCOUNT, address},
};
use crate::{table::Claim, value::EFFECT_COLOUR};

impl Engine {
    /// Call it after a commit and its flip, while the back buffer still has the frame before.
    #[inline(always)]
    pub(crate) fn restore_palette(&self) {
        if self.buffers()[1].program.has_colours {
            self.restore_colours();
        }
    }

    #[inline(never)]
    fn restore_colours(&self) {
        let [_, before] = self.buffers();
        if before.table.driven_columns() != 0 {
            // SAFETY: it is 0, or a routine of `blocks.s` that takes nothing and keeps to the ABI.
            let routine = unsafe {
                core::mem::transmute::<u32, Option<extern "C" fn()>>(STATE.after_commit.get())
            };
            routine.inspect(|restore_blocks| restore_blocks());
        }
        for claim in before.table.claims().iter().filter(|claim| claim.register().is_colour()) {
            if claim.shape.key.is_driven() {
                continue;
            }
            let colour = self.committed(claim);
            // A game may set a colour that has the effects' bit, but hardly one of theirs as well.
            if colour & EFFECT_COLOUR != 0 && showed(before, claim, colour) {
                self.wait_until_idle();
                address(claim.register()).write(before.program.resting(claim));
            }
        }
    }

    /// What the commit left in a claim's palette entry.
    #[inline(always)]
    fn committed(&self, claim: &Claim) -> u16 {
        let colour = address(claim.register()).read();
        if STATE.running.get() == 0 {
            return colour;
        }
        // The commit was so slow that the next frame has started. Let it read the entries.
        while VCOUNT.read() >= START_LINE {}
        let [now, _] = self.buffers();
        now.table
            .claims_on(claim.register())
            .next()
            .map_or(colour, |claim| now.program.resting(claim))
    }
}

#[cold]
fn showed(buffer: &Buffer, claim: &Claim, colour: u16) -> bool {
    buffer.table.store.halfwords(claim.place())[claim.shape.lines.varying()]
        .iter()
        .any(|&cell| cell ^ colour == 0)
}
