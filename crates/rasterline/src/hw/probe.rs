//! Finds out what agb keeps in private fields, without assuming how they are laid out.
//!
//! Each function changes or builds a value through agb's own API, and sees which bytes follow.

use agb::display::object::{Object, PaletteMulti, Size, Sprite};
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
/// The sprite must have 16 colours if `is_16` says so, and otherwise 256.
pub(super) unsafe fn parts_of(
    sprite: &'static Sprite,
    is_16: bool,
) -> (SpriteColours, &'static [u8]) {
    static BANKS: [Palette16; 1] = [Palette16::new([Rgb15::BLACK; 16])];
    static MULTI: PaletteMulti = PaletteMulti::new(&BANKS);
    static TILES_16: Aligned<[u8; 32]> = Aligned([0; _]);
    static TILES_256: Aligned<[u8; 64]> = Aligned([0; _]);
    static KNOWN_16: Sprite = super::agb::sprite(&BANKS[0], &TILES_16, Size::S8x8);
    static KNOWN_256: Sprite = super::agb::sprite256(&MULTI, &TILES_256, Size::S8x8);
    const WORDS: usize = size_of::<Sprite>() / 4;

    let known = words_of::<_, WORDS>(if is_16 { &KNOWN_16 } else { &KNOWN_256 });
    let own = words_of::<_, WORDS>(sprite);
    let in_place_of = |address: usize| {
        let at = known.iter().position(|&word| word as usize == address);
        let word =
            own[at.expect("a sprite of this version of agb holds its palette and its tiles")];
        core::ptr::with_exposed_provenance::<u8>(word as usize)
    };
    // SAFETY: two sprites of as many colours have one layout, and agb's constructors require of both
    // references that they are static, and of the tiles that they are as many as the size takes.
    unsafe {
        let (colours, tiles, bytes) = if is_16 {
            let palette = &*in_place_of((&raw const BANKS).addr()).cast();
            (
                SpriteColours::Bank(palette),
                (&raw const TILES_16).addr(),
                sprite.size().size_bytes_16(),
            )
        } else {
            let palette = &*in_place_of((&raw const MULTI).addr()).cast();
            (
                SpriteColours::Banks(palette),
                (&raw const TILES_256).addr(),
                sprite.size().size_bytes_256(),
            )
        };
        (colours, core::slice::from_raw_parts(in_place_of(tiles), bytes))
    }
}

/// The palette of a sprite in 16 colours, or of one in 256.
pub(crate) enum SpriteColours {
    Bank(&'static Palette16),
    Banks(&'static PaletteMulti),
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
