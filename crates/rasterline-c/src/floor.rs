//! The floor.

use core::{ffi::c_int, mem::MaybeUninit};

use rasterline::{effects::Floor, fixnum::Num};

use crate::{
    arguments::{self, given},
    engine::in_frame,
    status::{Outcome, RlStatus, call, fault},
};

/// A floor or ceiling that is drawn in perspective on some rows of a background. Each row scrolls in
/// proportion to its width, so that the boards keep pointing at the vanishing point.
///
/// The same background holds the wall. Scroll it by camera / 256, from where it looks as it was drawn.
#[repr(C)]
pub struct RlFloor {
    /// How far the camera is to the right of the vanishing point, in the wall's pixels, 24.8.
    pub camera: c_int,
    /// The floor's first row in the picture.
    pub first_row: c_int,
    /// The row after its last.
    pub end_row: c_int,
    /// The first row's width / the wall's, in 1024ths, up to 65,536.
    pub first_rate: c_int,
    /// The same for the last row.
    pub last_rate: c_int,
    /// 0, or for an endless floor the width in which its texture repeats at the wall: a power of two up
    /// to 1024.
    pub period: c_int,
    /// The first line of the screen that it may take. It starts as 0.
    pub top: c_int,
    /// The line after the last. It starts as 160.
    pub bottom: c_int,
}

impl RlFloor {
    fn floor(&self) -> Outcome<Floor> {
        let (rates, period) = ([self.first_rate, self.last_rate], self.period as u32);
        if rates.iter().any(|rate| !(0..=0x1_0000).contains(rate)) {
            return Err(fault!(RlBadRange, "a floor's rates must be 0 to 65,536"));
        } else if period != 0 && !(period.is_power_of_two() && period <= 1024) {
            return Err(fault!(RlBadRange, "the period must be 0, or a power of two up to 1024"));
        }
        let [first, last] = rates.map(Num::from_raw);
        let floor = Floor::new(arguments::lines(self.first_row, self.end_row)?, first, last);
        let mut floor = if period == 0 { floor } else { floor.endless(period) };
        floor.camera = Num::from_raw(self.camera << 2);
        Ok(floor.on(arguments::lines(self.top, self.bottom)?))
    }
}

/// Sets up a floor on these rows of a picture, with the rates of the first and the last.
#[unsafe(no_mangle)]
pub extern "C" fn rl_floor_init(
    floor: Option<&mut MaybeUninit<RlFloor>>,
    first_row: c_int,
    end_row: c_int,
    first_rate: c_int,
    last_rate: c_int,
) -> RlStatus {
    call(&"rl_floor_init", || {
        let (camera, period, top, bottom) = (0, 0, 0, 160);
        let new =
            RlFloor { camera, first_row, end_row, first_rate, last_rate, period, top, bottom };
        new.floor()?;
        given(floor)?.write(new);
        Ok(())
    })
}

/// Shows it on a background's horizontal scroll, for this frame.
#[unsafe(no_mangle)]
pub extern "C" fn rl_floor_show(floor: Option<&RlFloor>, bg: c_int) -> RlStatus {
    in_frame(&"rl_floor_show", |raster| {
        let (floor, layer) = (given(floor)?.floor()?, arguments::layer(raster, bg)?);
        floor.show(raster.table(), layer);
        Ok(())
    })
}

/// Gives the place, in pixels to the right of the vanishing point, of something that stands on `row`, on
/// the board that meets the wall at `x`, 24.8.
#[unsafe(no_mangle)]
pub extern "C" fn rl_floor_project(
    floor: Option<&RlFloor>,
    x: c_int,
    row: c_int,
    place: Option<&mut MaybeUninit<c_int>>,
) -> RlStatus {
    call(&"rl_floor_project", || {
        given(place)?.write(given(floor)?.floor()?.project(Num::from_raw(x << 2), row));
        Ok(())
    })
}
