//! The geometry of mode 7: a camera, the affine rows of the ground that it sees, and the places on
//! the screen of points on that ground.
//!
//! Comments here give a fixed-point format as whole bits and bits of fraction: 24.8 is `Num<i32, 8>`.

mod camera;
mod projection;
mod rows;
mod sight;

pub use camera::Camera;
pub use projection::Projection;
pub use sight::{Foot, Sight, sort};
