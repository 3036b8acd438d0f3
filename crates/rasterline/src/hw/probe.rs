//! Finds out what agb keeps in private fields, without assuming how they are laid out.
//!
//! Each function changes or builds a value through agb's own API, and sees which bytes follow.

use agb::display::object::{Object, Size, Sprite};
use agb::display::{Palette16, Priority, Rgb15, WinIn, Windows};
use agb::fixnum::{Rect, rect, vec2};

use crate::art::Aligned;

/// The first `N` words of `value`, padding and all.
fn words_of<T, const N: usize>(value: &T) -> [u32; N] {
    const { assert!(size_of::<T>() == 4 * N && align_of::<T>() == 4) };
    let first = core::ptr::from_ref(value).cast::<u32>();
    core::array::from_fn(|index| {
        let word;
        // SAFETY: the word lies within `value`. Rust may not read padding, but assembly may, and
        // gets some number.
        unsafe {
            let at = first.add(index);
            core::arch::asm!("ldr {}, [{}]", out(reg) word, in(reg) at, options(readonly, nostack));
        }
        word
    })
}

/// An object's three attributes. Each is the halfword in which its own setter flips the hardware's bits.
#[inline(never)]
pub(crate) fn attributes_of(object: &Object) -> [u16; 3] {
    let halfwords = |object: &Object| -> [u16; 8] { bytemuck::cast(words_of::<_, 4>(object)) };
    let mut twin = object.clone();
    let before = halfwords(twin.set_pos((0, 0)).set_priority(Priority::P0));
    let after = halfwords(twin.set_pos((0x1FF, 0xFF)).set_priority(Priority::P3));
    let own = halfwords(object);
    [0x00FF, 0x01FF, 0x0C00].map(|bits| {
        let mut flipped = (0..own.len()).filter(|&at| before[at] ^ after[at] == bits);
        own[flipped.next().expect("an object of this version of agb holds its attributes")]
    })
}

/// A sprite's palette and tiles. They are where a sprite that we build has its own.
///
/// # Safety
/// The sprite must have 16 colours.
pub(super) unsafe fn parts_of(sprite: &'static Sprite) -> (&'static Palette16, &'static [u8]) {
    static PALETTE: Palette16 = Palette16::new([Rgb15::BLACK; 16]);
    static TILES: Aligned<[u8; 32]> = Aligned([0; 32]);
    static KNOWN: Sprite = super::agb::sprite(&PALETTE, &TILES, Size::S8x8);
    const WORDS: usize = size_of::<Sprite>() / 4;

    let (known, own) = (words_of::<_, WORDS>(&KNOWN), words_of::<_, WORDS>(sprite));
    let in_place_of = |address: usize| {
        let at = known.iter().position(|&word| word as usize == address);
        own[at.expect("a sprite of this version of agb holds its palette and its tiles")] as usize
    };
    let palette = core::ptr::with_exposed_provenance(in_place_of((&raw const PALETTE).addr()));
    let tiles = core::ptr::with_exposed_provenance(in_place_of((&raw const TILES).addr()));
    // SAFETY: two sprites of 16 colours have one layout, and `Sprite::new` requires of both references
    // that they are static, and of the tiles that they are as many as the size takes.
    unsafe { (&*palette, core::slice::from_raw_parts(tiles, sprite.size().size_bytes_16())) }
}

/// Gives a window the screen's height, if the game has switched it on but never placed it. It has no
/// width, so this shows only where an effect gives it one.
#[inline]
pub(crate) fn heighten_if_unplaced(windows: &mut Windows, window: impl Fn() -> WinIn) {
    const { assert!(!core::mem::needs_drop::<Windows>()) };
    // SAFETY: it owns nothing, so the copy and the original are independent values.
    if is_unplaced(unsafe { core::ptr::read(windows) }, window()) {
        windows.win_in(window()).set_pos(rect(vec2(0, 0), vec2(0, crate::HEIGHT)));
    }
}

#[inline(never)]
fn is_unplaced(mut windows: Windows, window: WinIn) -> bool {
    const WORDS: usize = size_of::<Windows>() / 4;
    let before = words_of::<_, WORDS>(&windows);
    // This changes nothing only in a window that is on, and has no area.
    windows.win_in(window).set_pos(Rect::default());
    let after = words_of::<_, WORDS>(&windows);
    before.into_iter().zip(after).all(|(before, after)| before == after)
}
