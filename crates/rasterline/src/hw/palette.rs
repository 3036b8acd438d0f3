//! Tells the game's colours from the effects'.

use super::{registers::address, state::GAMES_COLOURS};
use crate::{
    Colour, LineTable, Register,
    table::{Claim, DRIVEN_HEAD, Kind, flag},
    value::EFFECT_COLOUR,
};

/// The game's own colour for one of the 512 palette entries, whatever an effect has put there.
#[inline]
pub(crate) fn games_colour(entry: usize, is_claimed: bool) -> Colour {
    let colour = address(Register::PALETTE.plus(entry as u16)).read();
    let is_effects = is_claimed && colour & EFFECT_COLOUR != 0;
    Colour::from_bits(if is_effects { GAMES_COLOURS.0[entry].get() } else { colour })
}

/// Takes the colours of the frame `before` back out of the palette, after a commit of agb's.
///
/// When a game first sets a colour on a frame, agb copies the whole palette from the hardware, and
/// it writes all of the copy back at the commit. A copy that was made during the picture has the
/// effects' colours in it, which would become the game's for good.
#[inline(never)]
pub(crate) fn take_effects_out(before: &LineTable, now: &LineTable) {
    for claim in before.claims().iter().filter(|claim| claim.register.is_colour()) {
        let entries = (2 * claim.words()).max(1);
        // If the commit was so late that the new frame has started, that has put its own entries right.
        let is_put_right = || {
            super::engine::is_running()
                && now.claims().iter().any(|new| new.shares_a_register(claim))
        };
        if has_effects_bit(claim.register, entries) && !is_put_right() {
            take_out(claim, entries, bytemuck::cast_slice(before.store.words(claim.place)));
        }
    }
}

/// Gives the game's colour to each of a claim's `entries` that has one of its `cells`.
#[cold]
fn take_out(claim: &Claim, entries: u16, cells: &[u16]) {
    let (cells, stride) = match claim.is(flag::DRIVEN) {
        true => (&cells[2 * DRIVEN_HEAD..], entries.into()),
        false => (&cells[claim.lines.varying().start..], 1),
    };
    for offset in 0..entries {
        let register = claim.register.plus(offset);
        let entry = usize::from(register.0 - Register::PALETTE.0);
        let (colour, games) = (address(register).read(), GAMES_COLOURS.0[entry].get());
        // A game may set a colour that has the effects' bit, but hardly one of theirs as well.
        let mut shown =
            cells[offset.into()..].iter().step_by(stride).take(claim.lines.varying().len());
        // A constant block's entries are its own, and it has too many colours to search.
        let is_constant = claim.kind() == Kind::ConstantBlock;
        if colour & EFFECT_COLOUR != 0
            && (is_constant || colour == games || shown.any(|&cell| cell == colour))
        {
            address(register).write(games & !EFFECT_COLOUR);
        }
    }
}

/// Whether any of so many `entries` has the effects' bit. Several are whole pairs.
fn has_effects_bit(first: Register, entries: u16) -> bool {
    let pairs = address(first).as_ptr().cast::<u32>();
    let bits = match entries {
        1 => address(first).read().into(),
        // SAFETY: a block starts on an even entry, and lies within the palette.
        _ => (0..entries / 2)
            .fold(0, |bits, pair| bits | unsafe { pairs.add(pair.into()).read_volatile() }),
    };
    (bits | bits >> 16) & u32::from(EFFECT_COLOUR) != 0
}
