//! Mode 7: a camera, the plane that it sees, and fog.

use core::{cell::UnsafeCell, ffi::c_int, mem::MaybeUninit};

use rasterline::{
    effects::{Camera, Fog, Plane},
    fixnum::{Num, vec2},
    maths::{cos, sin},
};

use crate::{
    arguments::{self, given},
    engine::{in_frame, in_main_loop},
    status::{Outcome, RlStatus, call, fault},
};

/// A camera over a mode 7 plane. Lengths are in the map's pixels.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct RlCamera {
    /// The map's x that it is above, 24.8.
    pub x: c_int,
    /// The map's y, 24.8.
    pub y: c_int,
    /// Its heading: clockwise on the map, from straight up.
    pub yaw: c_int,
    /// Its height, 24.8, clamped to 1 to 256 pixels. It starts as 32.
    pub height: c_int,
    /// How far it looks down, clamped to an eighth of a turn either way. A change costs about 1,500 cycles.
    pub pitch: c_int,
    /// The angle between the screen's sides, clamped to 30 to 120 degrees. It starts as RL_TURN / 5.
    pub field_of_view: c_int,
    /// The first line that it draws on. It starts as 0, and the camera looks through the middle of its lines.
    pub top: c_int,
    /// The line after the last. It starts as 160.
    pub bottom: c_int,
}

/// Where a camera sees a point.
#[repr(C)]
pub struct RlProjection {
    /// Whether it is ahead of the camera and within 4,096 pixels. If this is 0, so is all the rest.
    pub visible: c_int,
    /// Its column, 24.8, which may be off the screen.
    pub x: c_int,
    /// Its line, 24.8, likewise.
    pub y: c_int,
    /// The screen pixels that one map pixel covers there, 24.8.
    pub scale: c_int,
    /// Its depth in map pixels, 24.8, by which to sort sprites.
    pub distance: c_int,
}

const LEVEL: RlCamera = RlCamera {
    x: 0,
    y: 0,
    yaw: 0,
    height: 32 << 8,
    pitch: 0,
    field_of_view: 0x1_0000 / 5,
    top: 0,
    bottom: 160,
};

/// The engine's camera keeps what takes a division to work out, and a plain struct cannot. So the latest
/// is kept here, beside the fields from which it was made.
struct Latest(UnsafeCell<MaybeUninit<(RlCamera, Camera)>>, UnsafeCell<bool>);

// SAFETY: only `RlCamera::camera` uses it, and that turns interrupt handlers away.
unsafe impl Sync for Latest {}

static LATEST: Latest = Latest(UnsafeCell::new(MaybeUninit::uninit()), UnsafeCell::new(false));

impl RlCamera {
    /// The engine's camera with these fields. It lasts until the next call.
    fn camera(&self) -> Outcome<&Camera> {
        in_main_loop()?;
        // SAFETY: see `Sync`. No C function asks for two cameras, and the flag says if there is one.
        let (was, camera) = unsafe {
            if !LATEST.1.get().replace(true) {
                (*LATEST.0.get()).write((LEVEL, Camera::new()));
            }
            (*LATEST.0.get()).assume_init_mut()
        };
        if (self.top, self.bottom) != (was.top, was.bottom) {
            *camera = camera.on(arguments::lines(self.top, self.bottom)?);
        }
        if self.field_of_view != was.field_of_view {
            camera.set_field_of_view(Num::from_raw(self.field_of_view));
        }
        if self.pitch != was.pitch {
            camera.set_pitch(Num::from_raw(self.pitch));
        }
        if self.height != was.height {
            camera.set_height(Num::from_raw(self.height));
        }
        if self.yaw != was.yaw {
            camera.set_yaw(Num::from_raw(self.yaw));
        }
        *was = *self;
        Ok(camera.set_position(vec2(Num::from_raw(self.x), Num::from_raw(self.y))))
    }
}

/// Sets up a level camera above the map's origin.
#[unsafe(no_mangle)]
pub extern "C" fn rl_camera_init(camera: Option<&mut MaybeUninit<RlCamera>>) -> RlStatus {
    call(&"rl_camera_init", || given(camera).map(|camera| _ = camera.write(LEVEL)))
}

/// Moves it `forward` and to its `right`, both 24.8 and within 128 pixels either way.
#[unsafe(no_mangle)]
pub extern "C" fn rl_camera_travel(
    camera: Option<&mut RlCamera>,
    forward: c_int,
    right: c_int,
) -> RlStatus {
    call(&"rl_camera_travel", || {
        let camera = given(camera)?;
        if forward.unsigned_abs().max(right.unsigned_abs()) > 128 << 8 {
            return Err(fault!(RlBadRange, "a camera travels at most 128 pixels at a time"));
        }
        let yaw = Num::from_raw(camera.yaw);
        let (sin, cos) = (sin(yaw).to_raw(), cos(yaw).to_raw());
        camera.x = camera.x.wrapping_add((forward * sin + right * cos + 0x2000) >> 14);
        camera.y = camera.y.wrapping_add((right * sin - forward * cos + 0x2000) >> 14);
        Ok(())
    })
}

/// Gives the line of its horizon, which may be off the screen. The ground starts below that line.
#[unsafe(no_mangle)]
pub extern "C" fn rl_camera_horizon(
    camera: Option<&RlCamera>,
    line: Option<&mut MaybeUninit<c_int>>,
) -> RlStatus {
    call(&"rl_camera_horizon", || {
        given(line)?.write(given(camera)?.camera()?.horizon());
        Ok(())
    })
}

/// Gives where it sees the point that is `altitude` above (x, y) of the map, all 24.8.
#[unsafe(no_mangle)]
pub extern "C" fn rl_camera_project(
    camera: Option<&RlCamera>,
    x: c_int,
    y: c_int,
    altitude: c_int,
    seen: Option<&mut MaybeUninit<RlProjection>>,
) -> RlStatus {
    call(&"rl_camera_project", || {
        let [x, y, altitude] = [x, y, altitude].map(Num::from_raw);
        given(seen)?.write(match given(camera)?.camera()?.project(vec2(x, y), altitude) {
            None => RlProjection { visible: 0, x: 0, y: 0, scale: 0, distance: 0 },
            Some(seen) => RlProjection {
                visible: 1,
                x: seen.position.x.to_raw(),
                y: seen.position.y.to_raw(),
                scale: seen.scale.to_raw() >> 7,
                distance: seen.distance.to_raw(),
            },
        });
        Ok(())
    })
}

/// Shows affine background 2 or 3 as the ground that the camera sees, for this frame. From the horizon up
/// the background keeps its stated transform, so hide it there, as rl_fog_show does.
#[unsafe(no_mangle)]
pub extern "C" fn rl_plane_show(camera: Option<&RlCamera>, bg: c_int) -> RlStatus {
    in_frame(&"rl_plane_show", |raster| {
        let (camera, layer) = (given(camera)?.camera()?, arguments::affine_layer(raster, bg)?);
        Plane::new(camera).show(raster.table(), layer);
        Ok(())
    })
}

/// Fades the plane into what lies behind it, from `near` whole map pixels away to `far`, and hides it
/// from the horizon up. 1 <= near < far <= 4096, or both are 0 for no haze. It claims BLDCNT and BLDALPHA
/// on the camera's lines.
#[unsafe(no_mangle)]
pub extern "C" fn rl_fog_show(
    camera: Option<&RlCamera>,
    bg: c_int,
    near: c_int,
    far: c_int,
) -> RlStatus {
    in_frame(&"rl_fog_show", |raster| {
        let (camera, layer) = (given(camera)?.camera()?, arguments::affine_layer(raster, bg)?);
        let fog = match (near, far) {
            (0, 0) => Fog::NONE,
            (1.., ..=Camera::RANGE) if near < far => Fog::new(near, far),
            _ => return Err(fault!(RlBadRange, "fog needs 1 <= near < far <= 4096, or both 0")),
        };
        fog.show(raster.table(), layer, camera);
        Ok(())
    })
}
