//! The benchmarks' work on agb alone, in the two ways that its documentation teaches: fixed-point
//! maths into a fresh table each frame, with whatever is constant worked out beforehand.

extern crate alloc;

use alloc::vec::Vec;
use core::cell::RefCell;

use agb::{
    display::{
        HEIGHT, Priority, Rgb15, WIDTH,
        tiled::{
            AffineBackground, AffineBackgroundSize, AffineBackgroundWrapBehaviour,
            AffineMatrixBackground, DynamicTile256,
        },
    },
    external::critical_section::{self, Mutex},
    fixnum::{Num, Vector2D, num},
    interrupt::{Interrupt, InterruptHandler, add_interrupt_handler},
};
use voladdress::{Safe, VolAddress};

use crate::wave::{AMPLITUDE, WAVELENGTH};

// SAFETY: these are the documented addresses of VCOUNT, BG0HOFS and BG2's affine registers.
const VCOUNT: VolAddress<u16, Safe, ()> = unsafe { VolAddress::new(0x0400_0006) };
/// BG0's horizontal scroll.
pub const BG0_SCROLL: VolAddress<u16, (), Safe> = unsafe { VolAddress::new(0x0400_0010) };
/// BG2's matrix and origin.
pub const BG2_AFFINE: VolAddress<AffineMatrixBackground, (), Safe> =
    unsafe { VolAddress::new(0x0400_0020) };

/// Each call gives the next frame's wave.
pub fn waves() -> impl FnMut() -> Vec<u16> {
    let sines: Vec<Num<i32, 8>> =
        (0..WAVELENGTH + HEIGHT).map(|line| (Num::new(line) / WAVELENGTH).sin()).collect();
    let mut first = 0;
    move || {
        first = (first + 1) % WAVELENGTH as usize;
        let lines = &sines[first..][..HEIGHT as usize];
        lines.iter().map(|&sine| (sine * AMPLITUDE).floor() as u16).collect()
    }
}

/// A chequered plane.
pub fn plane(gfx: &mut agb::display::Graphics) -> AffineBackground {
    gfx.set_background_palette_colour_256(1, Rgb15::WHITE);
    let (size, wrap) = (AffineBackgroundSize::Background16x16, AffineBackgroundWrapBehaviour::Wrap);
    let mut plane = AffineBackground::new(Priority::P0, size, wrap);
    let tile = DynamicTile256::new_affine().fill_with(1);
    for cell in (0..16 * 16).filter(|cell| (cell / 16 + cell) % 2 == 0) {
        plane.set_tile_dynamic256((cell % 16, cell / 16), &tile);
    }
    plane
}

/// Each call gives the next frame's mode 7, with the camera moved and turned.
pub fn flights() -> impl FnMut() -> Vec<AffineMatrixBackground> {
    let scales: Vec<Num<i32, 12>> = (1..=HEIGHT).map(|depth| Num::new(32) / depth).collect();
    let (mut position, mut yaw) = (Vector2D::<Num<i32, 8>>::default(), Num::<i32, 12>::new(0));
    move || {
        yaw = Num::from_raw((yaw + num!(0.002)).frac());
        let (sin, cos) = (yaw.sin(), yaw.cos());
        position += Vector2D::new(sin.change_base(), -cos.change_base::<i32, 8>());
        let row = |&scale: &Num<i32, 12>| {
            let (across, down) = (scale * cos, scale * sin);
            AffineMatrixBackground {
                a: Num::from_raw((across.to_raw() >> 4) as i16),
                b: num!(0),
                c: Num::from_raw((down.to_raw() >> 4) as i16),
                d: num!(0),
                x: position.x + (down * HEIGHT - across * (WIDTH / 2)).change_base(),
                y: position.y - (across * HEIGHT + down * (WIDTH / 2)).change_base(),
            }
        };
        scales.iter().map(row).collect()
    }
}

/// A table that an HBlank handler of agb's copies to a register.
pub struct Rows<T>(Mutex<RefCell<Vec<T>>>);

impl<T: Copy + Send + Sync> Rows<T> {
    /// No rows yet.
    pub const fn empty() -> Self {
        Self(Mutex::new(RefCell::new(Vec::new())))
    }

    /// Starts the handler.
    pub fn stream(&'static self, register: VolAddress<T, (), Safe>) -> InterruptHandler {
        let write_next_line = move |section: critical_section::CriticalSection| {
            let line = (usize::from(VCOUNT.read()) + 1) % 228;
            if let Some(&row) = self.0.borrow_ref(section).get(line) {
                register.write(row);
            }
        };
        // SAFETY: the handler does not allocate.
        unsafe { add_interrupt_handler(Interrupt::HBlank, write_next_line) }
    }

    /// Changes the table, and returns the old one.
    pub fn replace(&self, rows: Vec<T>) -> Vec<T> {
        critical_section::with(|section| self.0.replace(section, rows))
    }
}
