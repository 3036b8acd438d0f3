//! What `rasterline::effects::Road` needs: a picture and a course.

mod course;
mod parse;
mod picture;

pub use course::RoadCourse;
pub use picture::RoadPicture;
