//! Stating a register's resting value, and giving it others on some lines.

use core::ffi::{c_int, c_void};

use rasterline::{
    Affine, AffineLayer, Layer, Matrix, Register,
    c::{Raster, is_unreadable},
    fixnum::{Num, vec2},
};

use crate::{
    arguments::{self, array, given},
    engine::in_frame,
    status::{Fault, Outcome, RlStatus, fault},
};

/// A full turn, for every angle.
pub const RL_TURN: c_int = 0x10000;

/// An affine background's registers, laid out as the hardware and libtonc's BG_AFFINE have them.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct RlAffine {
    /// The map's x for one pixel to the right, 8.8.
    pub pa: i16,
    /// The map's x for one line down, 8.8.
    pub pb: i16,
    /// The map's y for one pixel to the right, 8.8.
    pub pc: i16,
    /// The map's y for one line down, 8.8.
    pub pd: i16,
    /// The map's x at the line's leftmost pixel, 24.8.
    pub x: c_int,
    /// The map's y there, 24.8.
    pub y: c_int,
}

/// The map as it is drawn, from its top left corner.
#[unsafe(no_mangle)]
pub static RL_IDENTITY: RlAffine = RlAffine { pa: 256, pb: 0, pc: 0, pd: 256, x: 0, y: 0 };

impl From<&RlAffine> for Affine {
    #[inline]
    fn from(&RlAffine { pa, pb, pc, pd, x, y }: &RlAffine) -> Self {
        let [a, b, c, d] = [pa, pb, pc, pd].map(Num::from_raw);
        Self { matrix: Matrix { a, b, c, d }, origin: vec2(Num::from_raw(x), Num::from_raw(y)) }
    }
}

const STATED_TOO_LATE: Fault =
    fault!(RlBadOrder, "an effect has already been shown on another resting value");

#[inline]
fn state(raster: &mut Raster, register: Register, value: u16) -> Outcome {
    raster.state(register, value).then_some(()).ok_or(STATED_TOO_LATE.on(register))
}

/// States a background's scroll for this frame. Use it in place of writing the two registers.
///
/// A register's resting value is the one on lines that no effect claims. The engine reads most for
/// itself, but the hardware cannot tell it the scrolls, the affine registers, WINxH, WINxV, MOSAIC or
/// BLDY. An effect on one of those fails unless the same frame has stated its value first.
#[unsafe(no_mangle)]
pub extern "C" fn rl_scroll(bg: c_int, x: c_int, y: c_int) -> RlStatus {
    in_frame(&"rl_scroll", |raster| {
        let layer = Layer::new(arguments::background(bg)?, (0, 0));
        state(raster, layer.scroll_x().register(), x as u16)?;
        state(raster, layer.scroll_y().register(), y as u16)
    })
}

/// States the transform of background 2 or 3 for this frame, as rl_scroll states a scroll. In modes 3
/// to 5 the bitmap is background 2.
#[unsafe(no_mangle)]
pub extern "C" fn rl_transform(bg: c_int, transform: Option<&RlAffine>) -> RlStatus {
    in_frame(&"rl_transform", |raster| {
        let layer = AffineLayer::new(arguments::affine_background(bg)?, given(transform)?.into());
        let register = layer.affine().register();
        raster.state_transform(layer).then_some(()).ok_or(STATED_TOO_LATE.on(register))
    })
}

/// States one register for this frame, as rl_scroll does: a scroll, WINxH, WINxV, MOSAIC or BLDY.
#[unsafe(no_mangle)]
pub extern "C" fn rl_set(reg: *const c_void, value: c_int) -> RlStatus {
    in_frame(&"rl_set", |raster| match arguments::register(reg)? {
        register if is_unreadable(register) => state(raster, register, value as u16),
        register => Err(fault!(
            RlBadRegister,
            "the engine reads this one for itself. Write it as usual, in VBlank"
        )
        .on(register)),
    })
}

/// Gives a register or a palette entry one value on some lines, which costs one write.
///
/// `reg` is its address, such as &REG_BLDCNT or &pal_bg_mem[3]. It may be any 16-bit video register but
/// DISPSTAT, VCOUNT and the affine ones.
#[unsafe(no_mangle)]
pub extern "C" fn rl_hold(reg: *const c_void, top: c_int, bottom: c_int, value: c_int) -> RlStatus {
    in_frame(&"rl_hold", |raster| {
        let (target, lines) = (arguments::target(raster, reg)?, arguments::lines(top, bottom)?);
        raster.hold(target, lines, value as u16);
        Ok(())
    })
}

/// As rl_hold, with a value for each line. `values` has bottom - top of them, and its first is for `top`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rl_drive(
    reg: *const c_void,
    top: c_int,
    bottom: c_int,
    values: *const u16,
) -> RlStatus {
    in_frame(&"rl_drive", |raster| {
        let (target, lines) = (arguments::target(raster, reg)?, arguments::lines(top, bottom)?);
        // SAFETY: the caller's promise.
        let values = unsafe { array(values, lines.len()) }?;
        raster.drive(target, lines, values);
        Ok(())
    })
}

/// As rl_drive for a scroll register, but the `offsets` are added to its resting value, and to what any
/// other effect gives the same lines.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rl_add(
    reg: *const c_void,
    top: c_int,
    bottom: c_int,
    offsets: *const i16,
) -> RlStatus {
    in_frame(&"rl_add", |raster| {
        let (scroll, lines) = (arguments::scroll(raster, reg)?, arguments::lines(top, bottom)?);
        // SAFETY: the caller's promise.
        let offsets = unsafe { array(offsets, lines.len()) }?;
        scroll.summed().write(raster.table(), lines, |mut cells| {
            cells.copy(&offsets[(cells.lines().start - top) as usize..]);
        });
        Ok(())
    })
}

/// As rl_drive for all the affine registers of background 2 or 3. Each line sets its own origin, so
/// `pb` and `pd` make no difference.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rl_drive_affine(
    bg: c_int,
    top: c_int,
    bottom: c_int,
    rows: *const RlAffine,
) -> RlStatus {
    in_frame(&"rl_drive_affine", |raster| {
        let (layer, lines) = (arguments::affine_layer(raster, bg)?, arguments::lines(top, bottom)?);
        // SAFETY: the caller's promise. The struct is the registers' four words, with no padding.
        let rows = unsafe { array(rows.cast::<[u32; 4]>(), lines.len()) }?;
        raster.drive_affine(layer, lines, rows);
        Ok(())
    })
}
