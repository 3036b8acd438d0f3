//! The row map.

use core::{ffi::c_int, mem::MaybeUninit};

use rasterline::{
    effects::RowMap,
    fixnum::{Num, vec2},
};

use crate::{
    arguments::{self, given},
    engine::in_frame,
    status::{Outcome, RlStatus, call, fault},
};

/// A row map's shape: flat, and rolling upward if it has a speed.
pub const RL_FLAT: c_int = 0;
/// A row map's shape: a card that turns head over heels, once in 128 frames.
pub const RL_FLIP: c_int = 1;
/// A row map's shape: squeezed flat and let go again, once in 128 frames.
pub const RL_SQUEEZE: c_int = 2;
/// A row map's shape: a cylinder on its side, which turns once in 256 frames.
pub const RL_CYLINDER: c_int = 3;
/// A row map's shape: a cylinder whose rows, on an affine background, narrow toward the poles.
pub const RL_GLOBE: c_int = 4;

/// Lays some rows of a picture on a shape, by giving each line of the screen a row. The rows make a loop,
/// so that one turn is all of them.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct RlRowMap {
    /// RL_FLAT, RL_FLIP, RL_SQUEEZE, RL_CYLINDER or RL_GLOBE.
    pub shape: c_int,
    /// The picture's first row.
    pub first_row: c_int,
    /// The row after its last. There may be 1 to 1,024.
    pub end_row: c_int,
    /// On an affine background, the column of the screen at the shape's middle. It starts as 120.
    pub centre_x: c_int,
    /// The line at the shape's middle.
    pub centre_y: c_int,
    /// The shape's height in lines, 24.8. Below 0, the picture is upside down.
    pub height: c_int,
    /// On an affine background, the screen pixels that one pixel of a row covers, 24.8. It starts as 1.
    pub width: c_int,
    /// On an affine background, the column of the picture at the shape's middle, 24.8.
    pub column: c_int,
    /// How much of the picture shows from the shape's top to its bottom: RL_TURN is all its rows.
    pub turns: c_int,
    /// What each line adds to the angle. With `turns` at 0, this makes a twisted column.
    pub twist: c_int,
    /// How far the picture has rolled, or how far a flip or a squeeze has gone.
    pub phase: c_int,
    /// What each frame adds to the phase.
    pub speed: c_int,
    /// A transparent row, for the lines outside the shape. It starts as -1, which is the map's last.
    pub blank_row: c_int,
    /// The first line that it takes. It starts as 0.
    pub top: c_int,
    /// The line after the last. It starts as 160.
    pub bottom: c_int,
}

fn preset(shape: c_int, [first_row, end_row]: [c_int; 2], height: c_int) -> Outcome<RowMap> {
    let rows = arguments::lines(first_row, end_row)?;
    if !matches!(rows.len(), 1..=1024) {
        return Err(fault!(RlBadRange, "a row map takes 1 to 1,024 rows"));
    }
    Ok(match shape {
        RL_FLAT => RowMap::stretch(rows, 0, height),
        RL_FLIP => RowMap::flip(rows, 0),
        RL_SQUEEZE => RowMap::squeeze(rows, 0),
        RL_CYLINDER => RowMap::cylinder(rows, 0, height / 2),
        RL_GLOBE => RowMap::globe(rows, vec2(0, 0), height / 2),
        _ => return Err(fault!(RlBadRange, "the shape is not one of RL_FLAT to RL_GLOBE")),
    })
}

impl RlRowMap {
    fn map(&self) -> Outcome<RowMap> {
        let mut map = preset(self.shape, [self.first_row, self.end_row], 0)?;
        (map.centre, map.blank_row) = (vec2(self.centre_x, self.centre_y), self.blank_row);
        [map.height, map.width, map.column] =
            [self.height, self.width, self.column].map(Num::from_raw);
        [map.turns, map.twist, map.phase] = [self.turns, self.twist, self.phase].map(Num::from_raw);
        Ok(map.on(arguments::lines(self.top, self.bottom)?))
    }
}

/// Sets up a shape of `height` whole lines, up to 4,096 either way, about the line `centre_y`.
#[unsafe(no_mangle)]
pub extern "C" fn rl_row_map_init(
    map: Option<&mut MaybeUninit<RlRowMap>>,
    shape: c_int,
    first_row: c_int,
    end_row: c_int,
    centre_y: c_int,
    height: c_int,
) -> RlStatus {
    call(&"rl_row_map_init", || {
        if height.unsigned_abs() > 4096 {
            return Err(fault!(RlBadRange, "a shape is at most 4,096 lines high"));
        }
        let preset = preset(shape, [first_row, end_row], height)?;
        given(map)?.write(RlRowMap {
            shape,
            first_row,
            end_row,
            centre_x: 120,
            centre_y,
            height: height << 8,
            width: preset.width.to_raw(),
            column: preset.column.to_raw(),
            turns: preset.turns.to_raw(),
            twist: 0,
            phase: 0,
            speed: preset.speed.to_raw(),
            blank_row: preset.blank_row,
            top: 0,
            bottom: 160,
        });
        Ok(())
    })
}

/// Lets some frames pass.
#[unsafe(no_mangle)]
pub extern "C" fn rl_row_map_advance(map: Option<&mut RlRowMap>, frames: c_int) -> RlStatus {
    call(&"rl_row_map_advance", || {
        let map = given(map)?;
        map.phase = arguments::turned(map.phase, map.speed, frames)?;
        Ok(())
    })
}

/// Shows it on a plain background's vertical scroll, for this frame.
#[unsafe(no_mangle)]
pub extern "C" fn rl_row_map_show(map: Option<&RlRowMap>, bg: c_int) -> RlStatus {
    in_frame(&"rl_row_map_show", |raster| {
        let (map, layer) = (given(map)?.map()?, arguments::layer(raster, bg)?);
        map.show(raster.table(), layer);
        Ok(())
    })
}

/// Shows it on affine background 2 or 3, for this frame, where each row has a width too.
#[unsafe(no_mangle)]
pub extern "C" fn rl_row_map_show_affine(map: Option<&RlRowMap>, bg: c_int) -> RlStatus {
    in_frame(&"rl_row_map_show_affine", |raster| {
        let (map, layer) = (given(map)?.map()?, arguments::affine_layer(raster, bg)?);
        map.show(raster.table(), layer);
        Ok(())
    })
}

/// Gives the row that a line of the screen shows, which is `blank_row` outside the shape.
#[unsafe(no_mangle)]
pub extern "C" fn rl_row_map_row_at(
    map: Option<&RlRowMap>,
    line: c_int,
    row: Option<&mut MaybeUninit<c_int>>,
) -> RlStatus {
    call(&"rl_row_map_row_at", || {
        let map = given(map)?.map()?;
        given(row)?.write(map.row_at(line).unwrap_or(map.blank_row));
        Ok(())
    })
}
