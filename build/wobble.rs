//! The art of the `wobble` scene.

use rasterline_assets::{Module, Result};

pub fn convert(_art: &mut Module) -> Result {
    crate::screen("wobble").check()
}
