//! The `road` scene against rays cast at its course.

use rasterline_assets::{Image, RoadCourse};
use rasterline_emulated::{Console, roms};
use rasterline_runner::{FRAME_CYCLES, Keys, Options, Screen};

use crate::backdrop::{art, enter};
use crate::panel;

const ROAD_X: u32 = 0x0400_0014;
const ROAD_Y: u32 = 0x0400_0016;
const PEAKS_Y: u32 = 0x0400_001E;

struct Model {
    steps: Vec<(i16, i16)>,
    section: Image,
}

/// Steps ahead, pixels right of the viewer, and pixels below the eye.
type Place = [f64; 3];

impl Model {
    /// The middle of the road at the viewer and at the end of each step.
    fn places(&self, position: f64, x: f64, horizon: f64) -> Vec<Place> {
        let (mut places, mut drift) = (vec![[0.0, -x, 160.0 - horizon]], 0.0);
        for n in 0..48 {
            let (curve, slope) = self.steps[(position as usize + n) % self.steps.len()];
            let length = if n == 0 { 1.0 - position.fract() } else { 1.0 };
            drift += f64::from(curve) / 256.0 * length;
            let [ahead, right, below] = places[n];
            let climb = f64::from(slope) / 256.0 * length;
            places.push([ahead + length, right + drift * length, below - climb]);
        }
        places
    }

    /// Whether a line of the screen is the cross-section, as it looks at a place on the road.
    fn shows(&self, screen: &Screen, line: usize, position: f64, [ahead, right, _]: Place) -> bool {
        let (stripe, width) = ((position + ahead) as usize % 2, self.section.width() as f64);
        let column = |x: f64| (x - 120.0) * (4.0 + ahead) / 4.0 - right + width / 2.0;
        (0..240).all(|x| {
            // The scroll, the viewer's place and the picture's row are each rounded.
            let [from, to] =
                [-2.2, 3.2].map(|edge| column(x as f64 + edge).clamp(0.0, width - 1.0));
            let y = stripe * self.section.height() / 2;
            (from as usize..=to as usize)
                .any(|u| self.section.colour(u, y) == Some(screen.pixel(x, line)))
        })
    }
}

/// Where the ray that is `down` lines below the horizon first meets the road.
fn cast(places: &[Place], down: f64) -> Option<Place> {
    let clearance = |place: Place| place[2] - down * (4.0 + place[0]) / 4.0;
    let &[near, far] = places.array_windows().find(|[_, far]| clearance(*far) <= 0.0)?;
    let part = clearance(near) / (clearance(near) - clearance(far));
    Some([0, 1, 2].map(|axis| near[axis] + (far[axis] - near[axis]) * part))
}

#[test]
fn round_the_lap_each_line_shows_what_its_ray_meets() {
    let kinds = ["pine", "maple", "chalet", "rock", "sign", "flag"];
    let course = RoadCourse::open(roms::in_repository("gfx/road/course.txt"), &kinds).unwrap();
    let model = Model { steps: course.steps().to_vec(), section: art("road/section") };
    let mut console = enter("road", 0);
    panel::set(&mut console, 5, Keys::RIGHT, 1); // No haze.
    panel::set(&mut console, 6, Keys::RIGHT, 1); // No objects.

    // The car drives itself, so each picture is sought a little further on than the last.
    let (mut position, mut tops) = (model.steps.len() as f64 - 9.0, Vec::new());
    for sample in 0..60 {
        console.wait(75);
        let (lines, screen) = (console.frame().lines, console.screen());
        let signed =
            |line: usize, register| f64::from((lines[line].register(register) << 7) as i16 >> 7);
        let horizon = 80.0 - signed(0, PEAKS_Y);
        let shift = signed(159, ROAD_X);
        let top = (0..160)
            .find(|&line| (line as u16 + lines[line].register(ROAD_Y)) % 512 < 256)
            .unwrap();
        // The lowest line that would look otherwise from a position.
        let wrong_line = |position: f64| {
            // The bottom line tells how far across the road the viewer is.
            let bottom = cast(&model.places(position, 0.0, horizon), 159.5 - horizon);
            let x = bottom.map_or(0.0, |[ahead, right, _]| right + shift * (4.0 + ahead) / 4.0);
            let places = &model.places(position, x, horizon);
            // Where a line grazes the road, its parts see very different places.
            let rays = |line: usize| {
                let heights = (8..=56).map(move |part| line as f64 + f64::from(part) / 64.0);
                heights.filter_map(|height| cast(places, height - horizon))
            };
            let is_right =
                |line| rays(line).any(|place| model.shows(&screen, line, position, place));
            let has_more_road = || (rays(top - 1).count() > 40).then_some(top - 1);
            (top..160).rfind(|&line| !is_right(line)).or_else(has_more_road)
        };
        // On a straight, the last picture may have matched well short of the car.
        let further = (0..64 * 100).map(|part| position + f64::from(part) / 64.0);
        position =
            further.clone().find(|&position| wrong_line(position).is_none()).unwrap_or_else(|| {
                panic!(
                    "sample {sample}: wrong on line {:?}, below {top}",
                    further.map(wrong_line).min()
                )
            });
        tops.push(top);
    }
    assert!(position > 2.0 * model.steps.len() as f64, "{position}");
    assert!(tops.iter().any(|&top| top < 66) && tops.iter().any(|&top| top > 95), "{tops:?}");
}

#[test]
fn with_the_panel_open_a_whole_lap_keeps_within_75_percent() {
    let mut console = Console::scene("road", 0, Options::new());
    console.press(Keys::SELECT);
    let worst = (0..4600).map(|_| console.frame_undrawn().cycles()).max().unwrap();
    println!("{:.1}%", f64::from(worst) * 100.0 / f64::from(FRAME_CYCLES));
    assert!(worst <= FRAME_CYCLES / 4 * 3 && console.audit().lag_frames == 0, "{worst}");
}
