//! The art of the `plane` scene.

use rasterline_assets::{Module, Result};

pub fn convert(_art: &mut Module) -> Result {
    crate::screen("plane").check()
}
