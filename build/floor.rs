//! The art of the `floor` scene.

use rasterline_assets::{Module, Result};

pub fn convert(_art: &mut Module) -> Result {
    crate::screen("floor").check()
}
