//! Turns a course's segments into steps.

use std::path::Path;

use super::parse::{self, Segment};
use crate::module::{Asset, Declare, ROAD_MAX_X};
use crate::{Error, Module, Result, read_text};

/// A segment takes this many steps, or all that it has, to leave the last one's curve and slope.
const EASING: usize = 8;

/// A road's course, from a text file.
///
/// ```text
/// segment 60                      # Straight and level for 60 steps.
/// place palm -200 200 every 10    # On each side of it.
/// segment 80 curve 1.5 slope 3    # Uphill to the right.
/// place sign -180 at 20
/// ```
///
/// | line | means |
/// |---|---|
/// | `segment LENGTH` | so many steps of road |
/// | … `curve C` | bending right by C, from −8 to 8 |
/// | … `slope S` | climbing S px a step, from −16 to 16 |
/// | `place KIND X…` | an object on the segment above, each X px right of the road's middle |
/// | … `at N` | N steps into the segment, and not at its start |
/// | … `every N` | and again every N steps, to the segment's end |
///
/// In a [`Module`] it becomes a `rasterline::art::RoadCourse`. That keeps the viewer within the
/// [`max_x`](crate::RoadPicture::max_x) of the widest road whose picture is in the same module.
///
/// ```
/// let course = rasterline_assets::RoadCourse::open("gfx/course.txt", &["palm", "sign"])?;
/// assert_eq!(course.steps().len(), 140);
/// assert_eq!(course.steps()[100], (384, 768));
/// assert_eq!(course.objects().last(), Some(&(80, -180, 1)));
/// # Ok::<(), rasterline_assets::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RoadCourse {
    steps: Vec<(i16, i16)>,
    objects: Vec<(u16, i16, u16)>,
}

impl RoadCourse {
    /// Reads a course of 50 to 65,535 steps, with up to 16,384 objects. An object's kind is the
    /// place of its name in `kinds`.
    pub fn open(path: impl AsRef<Path>, kinds: &[&str]) -> Result<Self> {
        let (segments, mut objects) =
            parse::course(&read_text(&path)?, kinds).map_err(|cause| Error::new(path, cause))?;
        objects.sort_by_key(|&(step, ..)| step);
        // The course is a loop, so the first segment eases out of the last.
        let before = segments.iter().cycle().skip(segments.len() - 1);
        let steps = before.zip(&segments).flat_map(|(before, segment)| steps(before, segment));
        Ok(Self { steps: steps.collect(), objects })
    }

    /// Each step's curve and slope, in 256ths.
    pub fn steps(&self) -> &[(i16, i16)] {
        &self.steps
    }

    /// Each object's step, its pixels right of the road's middle, and its kind, in order of step.
    pub fn objects(&self) -> &[(u16, i16, u16)] {
        &self.objects
    }
}

fn steps(before: &Segment, segment: &Segment) -> impl Iterator<Item = (i16, i16)> {
    (1..=segment.length).map(|step| {
        let part = (step as f64 / segment.length.min(EASING) as f64).min(1.0);
        let eased = part * part * (3.0 - 2.0 * part);
        let between = |from: f64, to: f64| ((from + (to - from) * eased) * 256.0).round() as i16;
        (between(before.curve, segment.curve), between(before.slope, segment.slope))
    })
}

impl Asset for RoadCourse {}

impl Declare for RoadCourse {
    fn declare(&self, module: &mut Module) -> (String, String) {
        module.tells_road_limit = true;
        let art = "::rasterline::art";
        let halves = self.steps.iter().flat_map(|&(curve, slope)| [curve as u16, slope as u16]);
        let halves = module.halfwords(&halves.collect::<Vec<_>>());
        let steps = format!("{art}::RoadStep::array::<_, {}>({halves})", self.steps.len());
        let objects =
            self.objects.iter().map(|object| format!("{art}::RoadObject::new{object:?},"));
        let objects: String = objects.collect();
        (
            format!("{art}::RoadCourse<'static>"),
            format!("{art}::RoadCourse::new(&{steps}, &[{objects}]).with_max_x({ROAD_MAX_X})"),
        )
    }
}
