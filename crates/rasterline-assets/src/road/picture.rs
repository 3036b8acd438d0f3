//! Draws a road's cross-section in perspective.

use crate::image::Filter;
use crate::module::{Asset, Declare, FULL_ROAD_MAX_X};
use crate::{Image, Module, Result};

const WIDTH: usize = 512;
/// The road's middle is at the screen's, and what lies further left wraps round to the right.
const MIDDLE: usize = 120;
/// The rows of each stripe, as in the library's `Road::ROWS`.
const ROWS: usize = 128;
/// The transparent rows below the stripes, which the lines above the road show.
const EMPTY_ROWS: usize = 160;
/// The most rows in a cross-section.
const MAX_HEIGHT: usize = 256;

/// A straight road in perspective, once in each of its two stripes.
///
/// Convert its [`image`](Self::image) as a [`Picture`](crate::Picture). In a [`Module`], the
/// `RoadPicture` itself becomes its [`max_x`](Self::max_x), a `u16`, which only a game that makes its
/// own course needs.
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
    max_x: u16,
}

impl RoadPicture {
    /// Draws a cross-section: the road from above, as wide as it is at the bottom of the screen,
    /// up to 512 px. Its upper half is one stripe and its lower half the other, so two rows are
    /// enough. Its first and last columns are the ground, which goes on to each side. They must
    /// have the same colours, because the two sides meet where the background wraps.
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
        if let Some(y) = (0..height).find(|&y| section.colour(0, y) != section.colour(width - 1, y))
        {
            let cause = "the ground has another colour in the last column; give the first and last \
                         columns the same colours, since they meet where the background wraps";
            return Err(section.error_at(0, y, cause));
        }
        section.warn_of_later_frames();
        let max_x = max_x(section);
        let (filter, width, half) = (Filter::new(section), width as f64, height as f64 / 2.0);
        let mut image = section.redraw(WIDTH, 2 * ROWS + EMPTY_ROWS, |x, y| {
            let stripe = Some(y / ROWS).filter(|&stripe| stripe < 2)? as f64;
            let span = ROWS as f64 / (y % ROWS + 1) as f64;
            let right_of_middle = ((x + WIDTH / 2 - MIDDLE) % WIDTH) as f64 - WIDTH as f64 / 2.0;
            let left = width / 2.0 + right_of_middle * span;
            // What lies beyond the section is its edge.
            let across = left.clamp(0.0, width - 1.0)..(left + span).clamp(1.0, width);
            let footprint = filter.cover(across, stripe * half..(stripe + 1.0) * half);
            footprint.commonest().filter(|_| footprint.is_opaque())
        });
        image.road_max_x = Some(max_x);
        Ok(Self { image, max_x })
    }

    /// How many pixels the viewer can go to either side of the road's middle: 256, unless the road is
    /// over 272 px wide. Any further, and the road would wrap round its background and show again at
    /// the other side of the screen.
    pub fn max_x(&self) -> u16 {
        self.max_x
    }

    /// The picture, for [`Picture::plain16`](crate::Picture::plain16) or `plain256`.
    pub fn image(&self) -> &Image {
        &self.image
    }
}

impl Asset for RoadPicture {}

impl Declare for RoadPicture {
    fn declare(&self, module: &mut Module) -> (String, String) {
        module.tells_road_limit = true;
        ("u16".into(), self.max_x.to_string())
    }
}

fn max_x(section: &Image) -> u16 {
    let (width, height) = (section.width(), section.height());
    let is_road = |&x: &usize| (0..height).any(|y| section.colour(x, y) != section.colour(0, y));
    // From the middle to a column's far edge.
    let distance = |x: usize| ((2 * x + 1).abs_diff(width) + 1).div_ceil(2);
    let half = (0..width).filter(is_road).map(distance).max().unwrap_or(0);
    FULL_ROAD_MAX_X.min((WIDTH - MIDDLE - half) as u16)
}
