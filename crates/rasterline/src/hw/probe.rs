//! Finds out what agb keeps in private fields, without assuming how they are laid out.
//!
//! Each function changes or builds a value through agb's own API, and sees which bytes follow.

use core::mem::MaybeUninit;

use agb::display::object::{Object, PaletteMulti, Size, Sprite};
use agb::display::{Blend, Palette16, Priority, Rgb15, WinIn, Windows};
use agb::fixnum::{Num, rect, vec2};

use crate::{Display, Setup, Span, art::Aligned};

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
#[derive(Clone, Copy)]
pub(crate) enum SpriteColours {
    Bank(&'static Palette16),
    Banks(&'static PaletteMulti),
}

/// Returns a function that reads a byte of a `T`: the one in which `mark` leaves the given number.
/// The compiler works the place out.
///
/// # Safety
/// `T` must hold nothing but integers, and `mark` must set single fields.
#[inline(always)]
unsafe fn reader<T, const N: usize>(mark: impl FnOnce(&mut T)) -> impl Fn(&T, u8) -> u8 {
    const { assert!(size_of::<T>() == N) };
    let mut marked = MaybeUninit::<T>::zeroed();
    // SAFETY: zeros are a `T`, and setting a field leaves the zeros of the padding as they are.
    let bytes: [u8; N] = unsafe {
        mark(marked.assume_init_mut());
        marked.as_ptr().cast::<[u8; N]>().read()
    };
    #[inline(always)]
    move |value, number| {
        let at = bytes.iter().position(|&byte| byte == number).expect("it is this version of agb");
        // SAFETY: the byte is a field's, since `mark` has set it.
        unsafe { core::ptr::from_ref(value).cast::<u8>().add(at).read() }
    }
}

/// BLDCNT and BLDALPHA, as agb's commit will write them.
#[inline]
pub(crate) fn registers_of(blend: &Blend) -> [u16; 2] {
    // SAFETY: it holds three halfwords.
    let byte = unsafe {
        reader::<Blend, 6>(|blend| {
            let mut alpha = blend.alpha(Num::from_raw(3), Num::from_raw(5));
            alpha.enable_object(agb::display::Layer::Bottom);
        })
    };
    [[0x40, 0x10], [3, 5]]
        .map(|[low, high]| u16::from_le_bytes([byte(blend, low), byte(blend, high)]))
}

/// The game's windows, with the blending that [`registers_of`] has found.
#[inline]
pub(crate) fn setup_of(windows: &Windows, [blend, alpha]: [u16; 2]) -> Setup {
    let byte = windows_reader();
    // Each window has a byte of its layers, whose top bit says that it is on.
    let [first, second, outside, sprites] =
        [byte(windows, 0x80), byte(windows, 0x90), byte(windows, 0xA0), byte(windows, 0xB0)];
    let display = u16::from(first >> 7 | second >> 7 << 1 | sprites >> 7 << 2) * Display::WINDOW_0;
    let [inside, outside] = [[first, second], [outside, sprites]].map(u16::from_le_bytes);
    let mut setup = Setup::from_registers([display, inside, outside, blend, alpha]);

    let area = |[x, y, width, height]: [u8; 4]| {
        let span =
            |start: u8, size: u8| Span::new(start.into(), i32::from(start) + i32::from(size));
        // A window that was never placed gets the screen's height when it is committed.
        let is_placed = x | y | width | height != 0;
        Some([
            span(x, width),
            if is_placed { span(y, height) } else { Span::new(0, crate::HEIGHT) },
        ])
    };
    if let Some(pane) = &mut setup.windows[0] {
        pane.area = area([byte(windows, 1), byte(windows, 2), byte(windows, 3), byte(windows, 4)]);
    }
    if let Some(pane) = &mut setup.windows[1] {
        pane.area = area([byte(windows, 5), byte(windows, 6), byte(windows, 7), byte(windows, 8)]);
    }
    setup
}

/// Whether the game has switched window 0 or 1 on, but never placed it.
#[inline(always)] // As for the reader.
pub(crate) fn is_unplaced(windows: &Windows, window: u8) -> bool {
    let byte = windows_reader();
    let at = 4 * window;
    let [x, y] = [byte(windows, at + 1), byte(windows, at + 2)];
    x | y | byte(windows, at + 3) | byte(windows, at + 4) == 0
        && byte(windows, 0x80 + 0x10 * window) >= 0x80
}

/// Reads the windows' x, y, width and height by the numbers 1 to 8, and their layers by 0x80 to 0xB0.
#[inline(always)] // The compiler must see the numbers, to work the places out.
fn windows_reader() -> impl Fn(&Windows, u8) -> u8 {
    // SAFETY: it holds bytes, and each window's number.
    unsafe {
        reader::<Windows, { size_of::<Windows>() }>(|windows| {
            windows.win_in(WinIn::Win0).set_pos(rect(vec2(1, 2), vec2(3, 4)));
            windows.win_in(WinIn::Win1).set_pos(rect(vec2(5, 6), vec2(7, 8))).enable_objects();
            windows.win_out().enable_blending();
            windows.win_obj().enable_objects().enable_blending();
        })
    }
}
