//! Checking what C hands in.

use core::{
    ffi::{c_int, c_void},
    ops::Range,
};

use rasterline::{
    AffineLayer, Layer, Register, Target,
    c::{Raster, is_unreadable, register_at},
};

use crate::status::{Fault, Outcome, fault};

const BG0HOFS: usize = 0x0400_0010;
const PALETTE: usize = 0x0500_0000;
/// No line is further from the screen's top, so that sums of lines cannot overflow.
const FURTHEST: c_int = 10_000;

const NULL: Fault = fault!(RlBadPointer, "a pointer is null");

/// What a pointer leads to.
#[inline]
pub(crate) fn given<T>(pointer: Option<T>) -> Outcome<T> {
    pointer.ok_or(NULL)
}

/// # Safety
/// Unless it is null or not aligned, `first` must lead to `count` entries.
#[inline]
pub(crate) unsafe fn array<'a, T>(first: *const T, count: usize) -> Outcome<&'a [T]> {
    if first.is_null() {
        Err(NULL)
    } else if !first.is_aligned() {
        Err(fault!(RlBadPointer, "an array is not aligned for its type"))
    } else {
        // SAFETY: the caller's promise.
        Ok(unsafe { core::slice::from_raw_parts(first, count) })
    }
}

#[inline]
pub(crate) fn lines(top: c_int, bottom: c_int) -> Outcome<Range<i32>> {
    match -FURTHEST <= top && top <= bottom && bottom <= FURTHEST {
        true => Ok(top..bottom),
        false => Err(fault!(
            RlBadRange,
            "lines must be within 10,000 of the screen's top, and top must not be below bottom"
        )),
    }
}

#[inline]
pub(crate) fn line(line: c_int) -> Outcome<i32> {
    lines(line, line).map(|lines| lines.start)
}

#[inline]
pub(crate) fn frames(frames: c_int) -> Outcome<u32> {
    frames.try_into().map_err(|_| fault!(RlBadRange, "frames must not be negative"))
}

#[inline]
pub(crate) fn register(address: *const c_void) -> Outcome<Register> {
    register_at(address.addr()).ok_or(match address.is_null() {
        true => NULL,
        false => fault!(
            RlBadRegister,
            "the address is not a 16-bit video register or a palette entry. Write &REG_BG0HOFS, with \
             the &. For affine registers, use rl_transform and rl_drive_affine"
        ),
    })
}

/// A register, and its resting value if the engine cannot read that.
#[inline]
pub(crate) fn target(raster: &Raster, address: *const c_void) -> Outcome<(Register, u16)> {
    let register = register(address)?;
    Ok((register, if is_unreadable(register) { stated(raster, register)? } else { 0 }))
}

#[inline]
fn stated(raster: &Raster, register: Register) -> Outcome<u16> {
    let fault = fault!(
        RlNotStated,
        "it cannot be read, so state its resting value first, in every frame, with rl_scroll or rl_set"
    );
    raster.stated(register).ok_or(fault.on(register))
}

#[inline]
pub(crate) fn scroll(raster: &Raster, address: *const c_void) -> Outcome<Target<i32>> {
    let (register, index) = (register(address)?, address.addr().wrapping_sub(BG0HOFS) / 2);
    if index >= 8 {
        return Err(fault!(RlBadRegister, "it is not a scroll register").on(register));
    }
    let resting = i32::from(stated(raster, register)?);
    let layer = Layer::new(index as u8 / 2, (resting, resting));
    Ok(if index % 2 == 0 { layer.scroll_x() } else { layer.scroll_y() })
}

/// The place of an entry among the palette's 512.
#[inline]
pub(crate) fn palette_entry(address: *const c_void) -> Outcome<usize> {
    let (register, index) = (register(address)?, address.addr().wrapping_sub(PALETTE) / 2);
    match index < 512 {
        true => Ok(index),
        false => Err(fault!(RlBadRegister, "it is not a palette entry").on(register)),
    }
}

#[inline]
pub(crate) fn background(bg: c_int) -> Outcome<u8> {
    matches!(bg, 0..4).then_some(bg as u8).ok_or(fault!(RlBadRange, "bg must be 0 to 3"))
}

#[inline]
pub(crate) fn affine_background(bg: c_int) -> Outcome<u8> {
    matches!(bg, 2..4).then_some(bg as u8).ok_or(fault!(RlBadRange, "an affine bg must be 2 or 3"))
}

/// A background whose two scrolls the frame has stated.
#[inline]
pub(crate) fn layer(raster: &Raster, bg: c_int) -> Outcome<Layer> {
    let layer = Layer::new(background(bg)?, (0, 0));
    let position = |scroll: Target<i32>| stated(raster, scroll.register()).map(|bits| bits as i16);
    let scroll = (position(layer.scroll_x())?.into(), position(layer.scroll_y())?.into());
    Ok(Layer::new(layer.index(), scroll as (i32, i32)))
}

/// A background whose transform the frame has stated.
#[inline]
pub(crate) fn affine_layer(raster: &Raster, bg: c_int) -> Outcome<AffineLayer> {
    let index = affine_background(bg)?;
    raster.affine_layer(index).ok_or_else(|| {
        let fault = fault!(
            RlNotStated,
            "it cannot be read, so state its resting value first, in every frame, with rl_transform"
        );
        fault.on(AffineLayer::new(index, rasterline::Affine::IDENTITY).affine().register())
    })
}

/// A phase, so many frames later.
#[inline]
pub(crate) fn turned(phase: c_int, speed: c_int, count: c_int) -> Outcome<c_int> {
    let [phase, speed] = [phase, speed].map(rasterline::Angle::from_raw);
    Ok(rasterline::maths::turned(phase, speed, frames(count)? as i32).to_raw())
}
