//! Compares the lines of a scene's backgrounds with a host rendering, wherever no sprite lies.

use std::ops::Range;

use rasterline_assets::Image;
use rasterline_emulated::{Console, roms};
use rasterline_runner::{Keys, Options, Screen};

/// A scene with its title card put away, reporting each line's registers.
pub fn enter(scene: &str, variant: usize) -> Console {
    let mut console = Console::scene(scene, variant, Options::new().lines(true));
    console.press(Keys::SELECT);
    console.press(Keys::SELECT);
    console.wait(20);
    console
}

pub fn art(name: &str) -> Image {
    Image::open(roms::in_repository(format!("gfx/{name}.png"))).unwrap()
}

/// A pixel of a picture that repeats sideways.
pub fn sample(picture: &Image, x: i32, y: i32) -> Option<u16> {
    picture.colour(x.rem_euclid(picture.width() as i32) as usize, y as usize)
}

/// The whole pixels to which fixed point may round a value: two, when it lies close to halfway.
pub fn roundings(exact: f64) -> impl Iterator<Item = i32> + Clone {
    (exact - 0.08).round() as i32..=(exact + 0.08).round() as i32
}

/// Red, green and blue.
pub fn channels(colour: u16) -> [i32; 3] {
    [0, 5, 10].map(|shift| i32::from(colour >> shift & 31))
}

pub struct Backdrop {
    screen: Screen,
    /// The columns and lines of each sprite, front first.
    pub sprites: Vec<[Range<i32>; 2]>,
}

impl Backdrop {
    pub fn of(console: &Console) -> Self {
        const SIZES: [[(i32, i32); 4]; 3] = [
            [(8, 8), (16, 16), (32, 32), (64, 64)],
            [(16, 8), (32, 8), (32, 16), (64, 32)],
            [(8, 16), (8, 32), (16, 32), (32, 64)],
        ];
        let sprites = (0..128).filter_map(|index| {
            let [first, second] = [0, 2].map(|at| console.read_u16(0x0700_0000 + 8 * index + at));
            (first & 0x300 != 0x200).then(|| {
                let (width, height) = SIZES[usize::from(first >> 14)][usize::from(second >> 14)];
                let doubled = i32::from(first >> 9 & 1);
                let (width, height) = (width << doubled, height << doubled);
                let (x, y) =
                    ((i32::from(second) + 256) % 512 - 256, (i32::from(first) + 96) % 256 - 96);
                [x..x + width, y..y + height]
            })
        });
        Self { screen: console.screen(), sprites: sprites.collect() }
    }

    /// Whether `colour_at` gives every pixel of a line that no sprite may cover.
    pub fn shows(&self, line: i32, colour_at: impl Fn(i32) -> Option<u16>) -> bool {
        self.all(line, |x, shown| colour_at(x) == Some(shown))
    }

    /// Whether `is_right` holds for the column and colour of each of those pixels.
    pub fn all(&self, line: i32, is_right: impl Fn(i32, u16) -> bool) -> bool {
        let over: Vec<_> = self.sprites.iter().filter(|[_, lines]| lines.contains(&line)).collect();
        (0..240)
            .filter(|x| !over.iter().any(|[columns, _]| columns.contains(x)))
            .all(|x| is_right(x, self.screen.pixel(x as usize, line as usize)))
    }
}
