//! An effect of one's own: a brick wall, bent into the inside of a turning barrel.
//!
//! It is written three times, from the plainest to the fastest. The fastest runs first, and A goes
//! to the next. The picture is the same.
#![no_std]
#![no_main]

use agb::display::tiled::{
    AffineBackground, AffineBackgroundSize, AffineBackgroundWrapBehaviour, DynamicTile256,
};
use agb::display::{Graphics, Priority, Rgb15};
use agb::input::{Button, ButtonController};
use rasterline::prelude::*;

/// A place on the wall, in pixels: along the barrel, and round it.
type Place = Vector2D<Num<i32, 8>>;

/// From the eye, which is on the axis, to the wall and to the screen.
const RADIUS: i32 = 64;
const FOCUS: i32 = 44;

/// What a line sees of the wall, in 256ths of a pixel.
#[derive(Clone, Copy)]
struct Slice {
    /// The wall that one pixel of the screen covers.
    scale: i16,
    /// How far round the barrel it lies.
    round: i16,
}

const fn slice(line: i32) -> Slice {
    let below = line - 80;
    let ray = ((FOCUS * FOCUS + below * below) << 16).isqrt();
    // The ray's angle is close to 3 below ÷ (focus + 2 ray).
    let round = ((3 * RADIUS * below) << 16) / ((FOCUS << 8) + 2 * ray);
    Slice { scale: ((RADIUS << 16) / ray) as i16, round: round as i16 }
}

fn transform(Slice { scale, round }: Slice, centre: Place) -> Affine {
    let x = centre.x.to_raw() - 120 * scale as i32;
    let y = centre.y.to_raw() + round as i32;
    let matrix = Matrix { a: Num::from_raw(scale), ..Matrix::IDENTITY };
    Affine { matrix, origin: vec2(Num::from_raw(x), Num::from_raw(y)) }
}

fn by_closure(frame: &mut Frame, wall: AffineLayer, centre: Place) {
    wall.affine().drive(frame, ALL_LINES, |line| transform(slice(line), centre));
}

static SLICES: [Slice; 160] = {
    let (mut slices, mut line) = ([slice(0); 160], 0);
    while line < 160 {
        slices[line] = slice(line as i32);
        line += 1;
    }
    slices
};

fn by_table(frame: &mut Frame, wall: AffineLayer, centre: Place) {
    wall.affine().drive(frame, ALL_LINES, |line| transform(SLICES[line as usize], centre));
}

fn from_iwram(frame: &mut Frame, wall: AffineLayer, centre: Place) {
    wall.affine().write(frame, ALL_LINES, |mut rows| {
        in_iwram(move || rows.fill_with(|line| transform(SLICES[line as usize], centre)));
    });
}

#[agb::entry]
fn main(mut gba: agb::Gba) -> ! {
    let mut gfx = gba.graphics.get();
    let bricks = bricks(&mut gfx);
    let (mut raster, mut input) = (Raster::new(), ButtonController::new());
    let mut ways = [from_iwram, by_closure, by_table];
    let mut centre = Place::default();
    loop {
        input.update();
        if input.is_just_pressed(Button::A) {
            ways.rotate_left(1);
        }
        // The map repeats every 128 pixels.
        let wrap = |along: Num<i32, 8>| Num::from_raw(along.to_raw() & 0x7FFF);
        centre = vec2(wrap(centre.x + num!(0.25)), wrap(centre.y + num!(0.75)));

        let mut frame = raster.frame(&mut gfx);
        let wall = frame.affine_background(&bricks);
        ways[0](&mut frame, wall, centre);
        frame.commit().expect("the barrel fits");
    }
}

/// Courses of bricks of 32 × 16 pixels, in three tones, lit from the top left.
fn bricks(gfx: &mut Graphics) -> AffineBackground {
    for shade in 0..12 {
        let colour = Colour::rgb(3 + 2 * shade, 2 + 3 * shade / 2, 4 + shade * shade / 12);
        gfx.set_background_palette_colour_256(1 + shade as usize, Rgb15(colour.bits()));
    }
    let tiles: [_; 24] = core::array::from_fn(|index| {
        let mut tile = DynamicTile256::new_affine();
        for pixel in 0..64 {
            let (x, y, tone) =
                (index % 4 * 8 + pixel % 8, index / 4 % 2 * 8 + pixel / 8, index / 8);
            let pit = ((x + 32 * y + 7 * tone) as u32).pow(2).wrapping_mul(0x9E37_79B9) >> 29 == 0;
            let shade = match (x, y) {
                (30.., _) | (_, 14..) => 0,
                (29, _) | (_, 13) => 2 + tone,
                (0, _) | (_, 0..2) => 9 + tone,
                _ => 6 + tone - usize::from(y > 8) - usize::from(pit),
            };
            tile.set_pixel(pixel % 8, pixel / 8, 1 + shade as u8);
        }
        tile
    });
    let (size, wrap) = (AffineBackgroundSize::Background16x16, AffineBackgroundWrapBehaviour::Wrap);
    let mut wall = AffineBackground::new(Priority::P0, size, wrap);
    for (x, y) in (0..256).map(|cell| (cell % 16, cell / 16)) {
        let along = (x + (y & 2)) % 16;
        let tone = (along / 4 * 2 + (y / 2) * (y / 2 + along / 4)) % 3;
        wall.set_tile_dynamic256((x as i32, y as i32), &tiles[8 * tone + y % 2 * 4 + along % 4]);
    }
    wall
}
