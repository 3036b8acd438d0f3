//! Finds out what agb keeps in private fields, without assuming how they are laid out.
//!
//! Each function changes or builds a value through agb's own API, and sees which bytes follow.

use core::mem::MaybeUninit;

use agb::display::object::{Object, PaletteMulti, Size, Sprite};
use agb::display::{Blend, Palette16, Priority, Rgb15, WinIn, Windows};
use agb::fixnum::{Num, rect, vec2};
use agb::interrupt::InterruptHandler;

use crate::{Display, Setup, Span, art::Aligned};

/// The first `N` words of `value`, padding and all.
fn words_of<T, const N: usize>(value: &T) -> [u32; N] {
    const { assert!(size_of::<T>() == 4 * N && align_of::<T>() == 4) };
    core::array::from_fn(|index| {
        word_at(core::ptr::from_ref(value).expose_provenance() + 4 * index)
    })
}

/// Whatever is in RAM or the cartridge at `address`.
#[inline]
fn word_at(address: usize) -> u32 {
    let word;
    // SAFETY: no load faults on the GBA. Rust may not read padding, but assembly may, and gets some number.
    unsafe {
        core::arch::asm!("ldr {}, [{}]", out(reg) word, in(reg) address, options(readonly, nostack));
    }
    word
}

/// An idle handler, which agb links to the next that is added for its interrupt.
pub(crate) struct HandlerWatch {
    _handler: InterruptHandler,
    /// The address of that link. It is the word that comes to point at a second handler.
    link: usize,
}

impl HandlerWatch {
    pub(super) fn new(add_idle: impl Fn() -> InterruptHandler) -> Self {
        let [own, next] = [add_idle(), add_idle()];
        let ([first], [second]) = (words_of(&own), words_of(&next));
        let link = (first as usize..).step_by(4).take(8).find(|&at| word_at(at) == second);
        Self { _handler: own, link: link.expect("a handler of this version of agb is in a list") }
    }

    /// Whether a handler that was added after it is still there.
    #[inline]
    pub(crate) fn sees_another(&self) -> bool {
        word_at(self.link) != 0
    }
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

/// Returns a function that finds a byte of a `T`: the one in which `mark` leaves the given number.
/// The compiler works the place out.
///
/// # Safety
/// `T` must hold nothing but integers, and `mark` must set single fields.
#[inline(always)]
unsafe fn finder<T, const N: usize>(mark: impl FnOnce(&mut T)) -> impl Fn(&mut T, u8) -> &mut u8 {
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
        // SAFETY: the byte is an integer field's, since `mark` has set it.
        unsafe { &mut *core::ptr::from_mut(value).cast::<u8>().add(at) }
    }
}

/// BLDCNT and BLDALPHA, as agb's commit will write them.
#[inline]
pub(crate) fn registers_of(blend: &mut Blend) -> [u16; 2] {
    // SAFETY: it holds three halfwords.
    let byte = unsafe {
        finder::<Blend, 6>(|blend| {
            let mut alpha = blend.alpha(Num::from_raw(3), Num::from_raw(5));
            alpha.enable_object(agb::display::Layer::Bottom);
        })
    };
    [[0x40, 0x10], [3, 5]]
        .map(|[low, high]| u16::from_le_bytes([*byte(blend, low), *byte(blend, high)]))
}

/// The game's windows, with the blending that [`registers_of`] has found.
#[inline]
pub(crate) fn setup_of(windows: &mut Windows, [blend, alpha]: [u16; 2]) -> Setup {
    let mut byte = |number| *byte_of(windows, number);
    // Each window has a byte of its layers, whose top bit says that it is on.
    let [first, second, outside, sprites] = [byte(0x80), byte(0x90), byte(0xA0), byte(0xB0)];
    let display = u16::from(first >> 7 | second >> 7 << 1 | sprites >> 7 << 2) * Display::WINDOW_0;
    let [inside, outside] = [[first, second], [outside, sprites]].map(u16::from_le_bytes);
    let mut setup = Setup::from_registers([display, inside, outside, blend, alpha]);

    let span = |start: u8, size: u8| Span::new(start.into(), i32::from(start) + i32::from(size));
    if let Some(pane) = &mut setup.windows[0] {
        pane.area = Some([span(byte(1), byte(3)), span(byte(2), byte(4))]);
    }
    if let Some(pane) = &mut setup.windows[1] {
        pane.area = Some([span(byte(5), byte(7)), span(byte(6), byte(8))]);
    }
    setup
}

/// Makes a new frame's windows as high as the screen, without switching them on. They have no width,
/// so one that the game does not place shows only where an effect gives it some.
#[inline]
pub(crate) fn give_height(windows: &mut Windows) {
    *byte_of(windows, 4) = crate::HEIGHT as u8;
    *byte_of(windows, 8) = crate::HEIGHT as u8;
}

/// The windows' x, y, width and height have the numbers 1 to 8, and their layers 0x80 to 0xB0.
#[inline(always)] // The compiler must see the numbers, to work the places out.
fn byte_of(windows: &mut Windows, number: u8) -> &mut u8 {
    // SAFETY: it holds bytes, and each window's number.
    let byte = unsafe {
        finder::<Windows, { size_of::<Windows>() }>(|windows| {
            windows.win_in(WinIn::Win0).set_pos(rect(vec2(1, 2), vec2(3, 4)));
            windows.win_in(WinIn::Win1).set_pos(rect(vec2(5, 6), vec2(7, 8))).enable_objects();
            windows.win_out().enable_blending();
            windows.win_obj().enable_objects().enable_blending();
        })
    };
    byte(windows, number)
}
