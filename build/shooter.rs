//! The art of the `shooter` scene.

use rasterline_assets::{Module, Result};

pub fn convert(_art: &mut Module) -> Result {
    crate::screen("shooter").check()
}
