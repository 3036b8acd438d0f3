//! The shading that makes a row map's globe look round.

use crate::image::Ink;
use crate::painting::threshold;
use crate::{Error, Image, Result, Tint};

const NAME: &str = "a globe's shading";
/// The shadow has so many tones, from its own colour to nearly black.
const TONES: f64 = 4.0;

/// Draws the shadow on a ball that is lit from one side, to lay over a `RowMap::globe`.
///
/// The shadow is dithered, and transparent where the light is full. It deepens toward the ball's
/// edge, and looks best blended with the globe.
///
/// ```
/// use rasterline_assets::{GlobeShading, Sprites};
///
/// let shadow = GlobeShading::new(60).draw()?;
/// assert_eq!((shadow.width(), shadow.colour(50, 50)), (128, None));
/// assert_eq!(Sprites::new(&shadow, 64, 64)?.frames().len(), 4);
/// # Ok::<(), rasterline_assets::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GlobeShading {
    radius: usize,
    light: (f64, f64),
    colour: [u8; 3],
}

impl GlobeShading {
    /// The shading of a globe whose `radius` is 1 to 256 pixels.
    pub fn new(radius: usize) -> Self {
        Self { radius, light: (-0.35, -0.3), colour: [32, 48, 128] }
    }

    /// Sets the point that faces the light, in radii right of and below the middle. It starts as
    /// (−0.35, −0.3). A point outside the circle lights the ball from its side.
    #[must_use]
    pub fn light(self, right: f64, below: f64) -> Self {
        Self { light: (right, below), ..self }
    }

    /// Sets the shadow's red, green and blue where it is palest. It starts as a dark blue.
    #[must_use]
    pub fn colour(self, colour: [u8; 3]) -> Self {
        Self { colour, ..self }
    }

    /// Draws it in the middle of a square whose side is the next multiple of 32, so that it can be
    /// cut into sprites or tiles.
    pub fn draw(&self) -> Result<Image> {
        self.check()?;
        let side = (2 * self.radius).next_multiple_of(32);
        let ink = |x, y| self.shadow(x, y, self.place(x, y, (side / 2, side / 2))?);
        Ok(Image::blank(NAME.as_ref(), 0, 0).redraw(side, side, ink))
    }

    /// Returns `sky` with a hole for the globe at `centre`. In front of a globe that turns about its
    /// poles, it hides the map beyond the circle, so it must be opaque on the globe's lines.
    pub fn cut_out(&self, sky: &Image, centre: (usize, usize)) -> Result<Image> {
        self.check()?;
        let ink = |x, y| sky.ink(x, y).filter(|_| self.place(x, y, centre).is_none());
        Ok(sky.resize(sky.width(), sky.height(), ink))
    }

    fn check(&self) -> Result {
        let Self { radius, light: (right, below), .. } = *self;
        if (1..=256).contains(&radius) && right.hypot(below).is_finite() {
            return Ok(());
        }
        let cause = format!(
            "has a radius of {radius} and its light at ({right}, {below}); the radius is 1 to 256, \
             and the light's place is finite"
        );
        Err(Error::new(NAME, cause))
    }

    /// The point of the ball under a pixel, in radii: right, down and toward the viewer.
    fn place(&self, x: usize, y: usize, centre: (usize, usize)) -> Option<[f64; 3]> {
        let from =
            |at: usize, middle: usize| (at as f64 + 0.5 - middle as f64) / self.radius as f64;
        let (right, below) = (from(x, centre.0), from(y, centre.1));
        let depth = 1.0 - right * right - below * below;
        (depth > 0.0).then(|| [right, below, depth.sqrt()])
    }

    fn shadow(&self, x: usize, y: usize, [right, below, near]: [f64; 3]) -> Option<Ink> {
        let aside = self.light.0.hypot(self.light.1);
        let lit = (right * self.light.0 + below * self.light.1) / aside.max(1.0)
            + near * (1.0 - aside * aside).max(0.0).sqrt();
        // The brightest part is left clear. From there the shadow closes up, and then deepens.
        let depth = ((0.8 - lit) / 0.7).clamp(0.0, 1.0) * TONES;
        let tone = (depth + f64::from(threshold(x, y))).floor();
        (tone >= 1.0).then(|| {
            let colour =
                Tint::new().multiply(self.colour).mix([0; 3], (tone - 1.0) / (TONES - 0.6));
            Ink { colour: colour.colour(0x7fff), index: None, starts_bank: false }
        })
    }
}
