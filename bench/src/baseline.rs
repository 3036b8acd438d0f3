//! The benchmarks' work on agb's own API, written for speed: whatever is constant is worked out
//! beforehand, and each frame's table is rebuilt in IWRAM, by ARM code that runs from there.

use core::cell::UnsafeCell;

use agb::{
    display::{
        HEIGHT, Priority, Rgb15, WIDTH,
        tiled::{
            AffineBackground, AffineBackgroundSize, AffineBackgroundWrapBehaviour,
            AffineMatrixBackground, DynamicTile256,
        },
    },
    fixnum::{Num, Vector2D, num},
};
use voladdress::{Safe, VolAddress};

use crate::wave::{AMPLITUDE, WAVELENGTH};

const LINES: usize = HEIGHT as usize;
/// A value for each line.
pub type Table<T> = [T; LINES];

// SAFETY: these are the documented addresses of VCOUNT, BG0HOFS and BG2's affine registers.
const VCOUNT: VolAddress<u16, Safe, ()> = unsafe { VolAddress::new(0x0400_0006) };
/// BG0's horizontal scroll.
pub const BG0_SCROLL: VolAddress<u16, (), Safe> = unsafe { VolAddress::new(0x0400_0010) };
/// BG2's matrix and origin.
pub const BG2_AFFINE: VolAddress<[u32; 4], (), Safe> = unsafe { VolAddress::new(0x0400_0020) };

/// Each call writes the next frame's wave. As in ours, its size can change from frame to frame.
pub fn waves() -> impl FnMut(&mut Table<u16>) {
    #[unsafe(link_section = ".iwram.baseline_wave")]
    #[instruction_set(arm::a32)]
    #[inline(never)]
    fn fill(table: &mut Table<u16>, sines: &[i16; 256], mut phase: u32, step: u32, amplitude: i32) {
        let mut line = 0;
        while line < LINES {
            let mut within = 0;
            while within < 16 {
                table[line + within] =
                    ((amplitude * sines[phase as usize >> 24] as i32) >> 8) as u16;
                (phase, within) = (phase.wrapping_add(step), within + 1);
            }
            line += 16;
        }
    }
    let sines = core::array::from_fn(|at| Num::<i32, 8>::from_raw(at as i32).sin().to_raw() as i16);
    let (amplitude, step) = core::hint::black_box((AMPLITUDE, u32::MAX / WAVELENGTH as u32 + 1));
    let mut phase = 0_u32;
    move |table| {
        phase = phase.wrapping_add(step);
        fill(table, &sines, phase, step, amplitude);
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

/// Each call writes the next frame's mode 7, with the camera moved and turned: PA, PC, X and Y.
pub fn flights() -> impl FnMut(&mut Table<[u32; 4]>) {
    #[unsafe(link_section = ".iwram.baseline_plane")]
    #[instruction_set(arm::a32)]
    #[inline(never)]
    fn fill(table: &mut Table<[u32; 4]>, scales: &Table<i32>, [x, y, sin, cos]: [i32; 4]) {
        // From the camera to a line's left end, at a scale of 1.
        let east = (sin * HEIGHT - cos * (WIDTH / 2)) >> 8;
        let north = (cos * HEIGHT + sin * (WIDTH / 2)) >> 8;
        let mut line = 0;
        while line < LINES {
            let scale = scales[line];
            let (a, c) = ((cos * scale) as u32 >> 16, (sin * scale) as u32 >> 16);
            table[line] =
                [a, c, (x + ((east * scale) >> 8)) as u32, (y - ((north * scale) >> 8)) as u32];
            line += 1;
        }
    }
    let scales = core::array::from_fn(|line| (32 << 12) / (line as i32 + 1));
    let (mut position, mut yaw) = (Vector2D::<Num<i32, 8>>::default(), Num::<i32, 12>::new(0));
    move |table| {
        yaw = Num::from_raw((yaw + num!(0.002)).frac());
        let (sin, cos) = (yaw.sin(), yaw.cos());
        position += Vector2D::new(sin.change_base(), -cos.change_base::<i32, 8>());
        fill(
            table,
            &scales,
            [position.x.to_raw(), position.y.to_raw(), sin.to_raw(), cos.to_raw()],
        );
    }
}

/// The same rows, as `HBlankDma` takes them.
pub fn as_matrices(table: &Table<[u32; 4]>) -> &Table<AffineMatrixBackground> {
    // SAFETY: that type is the registers' 16 bytes, aligned to 4, and any bits are a value of it.
    unsafe { &*core::ptr::from_ref(table).cast() }
}

/// Two tables: an HBlank handler of agb's reads one while the game writes the other.
pub struct Rows<T> {
    tables: [UnsafeCell<Table<T>>; 2],
    shown: UnsafeCell<bool>,
}

// SAFETY: the handler only reads, and never the table that `write_next_frame` lends.
unsafe impl<T: Send> Sync for Rows<T> {}

impl<T: Copy> Rows<T> {
    /// Every row starts as `row`.
    pub const fn new(row: T) -> Self {
        let tables = [UnsafeCell::new([row; LINES]), UnsafeCell::new([row; LINES])];
        Self { tables, shown: UnsafeCell::new(false) }
    }

    /// The handler's work.
    #[inline(always)]
    pub fn write_next_line(&self, register: VolAddress<T, (), Safe>) {
        let line = match VCOUNT.read() {
            line @ 0..159 => usize::from(line) + 1,
            227 => 0,
            _ => return,
        };
        // SAFETY: nothing writes the table that is shown.
        register.write(unsafe { (*self.tables[usize::from(*self.shown.get())].get())[line] });
    }

    /// Lets `write` fill the other table and commit the frame, and then shows that table.
    ///
    /// # Safety
    /// Only the main loop may call it, and not from within `write`.
    pub unsafe fn write_next_frame(&self, write: impl FnOnce(&mut Table<T>)) {
        // SAFETY: the handler does not read this table until the last line, a single store.
        unsafe {
            let hidden = !*self.shown.get();
            write(&mut *self.tables[usize::from(hidden)].get());
            self.shown.get().write_volatile(hidden);
        }
    }
}
