//! How Tiled draws a layer: whether it shows, its tint, and what the hardware cannot do.

use super::node::Node;
use super::properties;
use crate::image::multiply;
use crate::{Error, Result};

/// The tint that changes nothing.
pub(super) const WHITE: [u8; 3] = [u8::MAX; 3];

/// What a layer and the groups around it say about drawing it.
#[derive(Clone, Debug)]
pub(super) struct Style {
    pub visible: bool,
    /// Each pixel's colour is multiplied by this.
    pub tint: [u8; 3],
    /// Why tiles cannot show the layer as Tiled does. It is no error until the layer is converted,
    /// because a game may want only the map's cells and objects.
    pub refusal: Option<Error>,
}

impl Style {
    /// The style of the map itself.
    pub const PLAIN: Self = Self { visible: true, tint: WHITE, refusal: None };

    /// The style of a layer or a group inside the one that has this style.
    pub fn nested(&self, layer: &Node) -> Result<Self> {
        let [alpha, tint @ ..] = match layer.get("tintcolor") {
            None => [u8::MAX; 4],
            Some(text) => (properties::colour(text))
                .ok_or_else(|| layer.error(format!("its tint {text:?} is no colour")))?,
        };
        let opacity: f32 = layer.number("opacity")?.unwrap_or(1.0);
        let mode = layer.get("mode").unwrap_or("normal");
        let trouble = if opacity < 1.0 {
            Some(format!("its opacity is {opacity}; set that to 1"))
        } else if alpha < u8::MAX {
            Some(format!("its tint has the alpha {alpha}; set that to 255"))
        } else {
            (mode != "normal").then(|| format!("its blend mode is {mode}; set that to Normal"))
        };
        let advice = " and blend the layer in the game, since tiles are opaque, or hide the layer";
        let shows = layer.flag("visible").unwrap_or(true) && opacity > 0.0 && alpha > 0;
        Ok(Self {
            visible: self.visible && shows,
            tint: multiply(self.tint, tint),
            refusal: self.refusal.clone().or(trouble.map(|cause| layer.error(cause + advice))),
        })
    }
}
