//! The `floor` scene against a host rendering in floating point.

use rasterline_assets::{Floor, Image};
use rasterline_emulated::Console;
use rasterline_runner::{Frame, Keys};

use crate::backdrop::{Backdrop, art, enter, roundings, sample};
use crate::scenery::moved;

/// The horizontal and vertical scroll of the wall's background on a line.
fn scroll(frame: &Frame, line: usize) -> [i32; 2] {
    [0x0400_0014, 0x0400_0016].map(|address| i32::from(frame.lines[line].register(address) % 512))
}

fn board_rate(row: i32) -> f64 {
    (1035.5 + 13.83 * f64::from(row)) / 1024.0
}

struct Temple {
    console: Console,
    stage: Image,
    far: Image,
}

impl Temple {
    fn enter() -> Self {
        let boards = Floor::new(512, 64).rates(1035.5, 13.83).draw(&art("floor/boards")).unwrap();
        let stage = Image::stack(&[&art("floor/wall"), boards.image()]).unwrap();
        Self { console: enter("floor", 0), stage, far: art("floor/far") }
    }

    /// Checks some frames against the model, and gives the camera and the view's rise in each.
    fn play(&mut self, keys: Keys, frames: usize) -> Vec<(i32, i32)> {
        self.console.hold(keys);
        (0..frames).map(|_| self.check_frame()).collect()
    }

    fn check_frame(&mut self) -> (i32, i32) {
        let frame = self.console.frame();
        let (camera, rise) = (scroll(&frame, 0)[0] - 136, 32 - scroll(&frame, 0)[1]);
        let backdrop = Backdrop::of(&self.console);
        for line in 0..160 {
            let row = line - 96 - rise;
            let rate = if row < 0 { 1.0 } else { board_rate(row) };
            let shows = |shift: i32| {
                backdrop.shows(line, |x| {
                    sample(&self.stage, 136 + shift + x, 128 + row)
                        .or_else(|| sample(&self.far, 8 + camera / 4 + x, 8 - rise / 4 + line))
                })
            };
            let exact = f64::from(camera) * rate;
            assert!(roundings(exact).any(shows), "line {line}, camera {camera}, rise {rise}");
        }
        assert!(!frame.lagged);
        (camera, rise)
    }
}

#[test]
fn the_camera_moves_a_pixel_a_frame_from_the_centre_to_each_end() {
    let mut temple = Temple::enter();
    assert_eq!(temple.play(Keys::NONE, 2), [(0, 0); 2]);
    for (key, from, to) in [(Keys::LEFT, 0, -72), (Keys::RIGHT, -72, 72)] {
        let cameras = temple.play(key, 150).into_iter().map(|(camera, _)| camera);
        let moving: Vec<_> = cameras.skip_while(|&camera| camera == from).collect();
        assert!(moving.len() >= 148);
        for (camera, frames) in moving.into_iter().zip(1..) {
            assert_eq!(camera, (from + frames * i32::signum(to)).clamp(-72, 72));
        }
    }
}

#[test]
fn in_a_jump_each_line_takes_the_rate_of_its_row() {
    let mut temple = Temple::enter();
    temple.play(Keys::RIGHT, 30);
    let rises: Vec<_> = temple.play(Keys::RIGHT | Keys::A, 50).iter().map(|view| view.1).collect();
    assert_eq!((rises.iter().max(), rises.last()), (Some(&31), Some(&0)));
}

/// Each fighter's feet as a column from the vanishing point and a row of the floor's picture, left
/// first, found from the shadows. A fighter off the screen is missing.
fn feet(console: &mut Console) -> Vec<(i32, i32)> {
    let frame = console.frame();
    let sprites = Backdrop::of(console).sprites;
    let of_size = |size| sprites.iter().filter(move |[x, y]| (x.len(), y.len()) == size);
    let mut feet: Vec<_> = of_size((64, 32))
        .filter(|[_, lines]| lines.start + 16 < 160)
        .map(|[columns, lines]| {
            assert!(
                of_size((64, 64)).any(|[above, _]| above == columns),
                "a shadow has no fighter"
            );
            let line = lines.start + 16;
            let [x, y] = scroll(&frame, line as usize);
            (columns.start + 32 + x - 256, line + y - 128)
        })
        .collect();
    feet.sort_unstable();
    feet
}

#[test]
fn the_fighters_stay_on_their_pixels_of_the_floor_as_it_scrolls() {
    let mut console = enter("floor", 0);
    let start = feet(&mut console);
    assert_eq!(start.len(), 2);
    let mut seen = 0;
    for (keys, frames) in [(Keys::LEFT, 80), (Keys::RIGHT | Keys::A, 150)] {
        console.hold(keys);
        for foot in (0..frames).flat_map(|_| feet(&mut console)) {
            assert!(start.contains(&foot), "{foot:?} is not among {start:?}");
            seen += 1;
        }
    }
    assert!(seen > 350);
}

#[test]
fn the_fighters_walk_along_their_boards() {
    let mut console = enter("floor", 0);
    let mut rows = Vec::new();
    for keys in [Keys::UP | Keys::LEFT, Keys::DOWN | Keys::RIGHT] {
        console.hold(keys);
        for (column, row) in (0..100).flat_map(|_| feet(&mut console)) {
            assert!(roundings(19.0 * board_rate(row)).any(|board| board == column.abs()));
            rows.push(row);
        }
    }
    assert_eq!((rows.iter().min(), rows.iter().max()), (Some(&20), Some(&58)));
}

/// The model's picture is drawn wide enough for the whole flight, and never wraps.
#[test]
fn the_colony_looks_as_an_unbounded_scroll_would_both_ways() {
    const MIDDLE: i32 = 1024;
    let plane = |name, first, step| {
        Floor::new(2 * MIDDLE as usize, 48).rates(first, step).endless().draw(&art(name)).unwrap()
    };
    let (ceiling, deck) =
        (plane("floor/ceiling", 2528.0, -32.0), plane("floor/deck", 1024.0, 32.0));
    let (windows, space) = (art("floor/windows"), art("floor/space"));

    let mut console = enter("floor", 1);
    let mut cameras = Vec::new();
    for (keys, frames) in [(Keys::A, 150), (Keys::LEFT, 330)] {
        console.hold(keys);
        for _ in 0..frames {
            let frame = console.frame();
            let camera = moved(136, scroll(&frame, 80)[0]);
            let backdrop = Backdrop::of(&console);
            for line in 0..160 {
                let shows_plane = |picture: &Image, row, distance: i32| {
                    let exact = f64::from(camera) * (1.0 + f64::from(distance) / 32.0);
                    roundings(exact).any(|shift| {
                        backdrop.shows(line, |x| sample(picture, MIDDLE - 120 + shift + x, row))
                    })
                };
                let shows_windows = |far: i32| {
                    backdrop.shows(line, |x| {
                        sample(&windows, 136 + camera + x, line - 48)
                            .or_else(|| sample(&space, far + x, line - 48))
                    })
                };
                let right = match line {
                    ..48 => shows_plane(ceiling.image(), line, 47 - line),
                    48..112 => roundings(f64::from(camera) / 10.0 - 0.5).any(shows_windows),
                    _ => shows_plane(deck.image(), line - 112, line - 112),
                };
                assert!(right && !frame.lagged, "line {line}, camera {camera}");
            }
            cameras.push(camera);
        }
    }
    assert!(cameras.windows(2).all(|pair| pair[0].abs_diff(pair[1]) == 1));
    assert!(cameras.contains(&160) && cameras.contains(&-100));
}
