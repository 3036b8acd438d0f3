//! Draws a road's cross-section in perspective.

use crate::image::Filter;
use crate::{Image, Result};

const WIDTH: usize = 512;
/// The road's middle is at the screen's, and what lies further left wraps round to the right.
const MIDDLE: usize = 120;
/// For each stripe: `Road::ROWS`.
const ROWS: usize = 128;
/// What the lines above the road show.
const EMPTY_ROWS: usize = 160;
/// The most rows in a cross-section.
const MAX_HEIGHT: usize = 256;

/// A straight road in perspective, once in each of its two stripes.
///
/// ```
/// use rasterline_assets::{Image, Picture, RoadPicture};
///
/// let road = RoadPicture::draw(&Image::open("gfx/road.png")?)?;
/// assert!(Picture::plain16(road.image(), 0..1)?.tiles().count() < 200);
/// # Ok::<(), rasterline_assets::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct RoadPicture {
    image: Image,
}

impl RoadPicture {
    /// Draws a cross-section: the road from above, as wide as it is at the bottom of the screen,
    /// up to 512 px. Its upper half is one stripe and its lower half the other, so two rows are
    /// enough. Its first and last columns are the ground, which goes on to each side.
    ///
    /// Each pixel takes the colour that covers most of it, so palette entries can be swapped by line.
    pub fn draw(section: &Image) -> Result<Self> {
        let (width, height) = (section.width(), section.height());
        if !(1..=WIDTH).contains(&width) || !(2..=MAX_HEIGHT).contains(&height) || height % 2 == 1 {
            return Err(section.error(format!(
                "is {width}x{height} px; a road's cross-section is at most {WIDTH}x{MAX_HEIGHT}, \
                 and its height is even, as each half is a stripe"
            )));
        }
        section.warn_of_later_frames();
        let (filter, width, half) = (Filter::new(section), width as f64, height as f64 / 2.0);
        let image = section.redraw(WIDTH, 2 * ROWS + EMPTY_ROWS, |x, y| {
            let stripe = Some(y / ROWS).filter(|&stripe| stripe < 2)? as f64;
            let span = ROWS as f64 / (y % ROWS + 1) as f64;
            let right_of_middle = ((x + WIDTH / 2 - MIDDLE) % WIDTH) as f64 - WIDTH as f64 / 2.0;
            let left = width / 2.0 + right_of_middle * span;
            // What lies beyond the section is its edge.
            let across = left.clamp(0.0, width - 1.0)..(left + span).clamp(1.0, width);
            let footprint = filter.cover(across, stripe * half..(stripe + 1.0) * half);
            footprint.commonest().filter(|_| footprint.is_opaque())
        });
        Ok(Self { image })
    }

    /// The picture, for [`Picture::plain16`](crate::Picture::plain16) or `plain256`.
    pub fn image(&self) -> &Image {
        &self.image
    }
}
