//! The art of the `sunset` scene.

use rasterline_assets::{Module, Result};

pub fn convert(_art: &mut Module) -> Result {
    crate::screen("sunset").check()
}
