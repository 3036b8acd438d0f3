//! 512 sprites of 8×8 bounce about the whole screen, each at its own speed. All are shown.
//! They and the multiplexer are on the stack, where they take 7.4 KiB of IWRAM.
#![no_std]
#![no_main]

use agb::display::object::{DynamicSprite16, Object, PaletteVramSingle, Size};
use agb::display::{Palette16, Rgb15};
use agb::rng::RandomNumberGenerator;
use rasterline::{HEIGHT, Look, Multiplexer, WIDTH, agb::Raster};

const SPRITES: usize = 512;

static PALETTE: Palette16 = Palette16::new([Rgb15(0x2BFF); 16]);

/// A place and a speed along one side of the screen, in 256ths of a pixel.
struct Axis {
    place: u16,
    speed: i16,
}

impl Axis {
    fn new(random: &mut RandomNumberGenerator, side: i32) -> Self {
        let place = random.next_i32().rem_euclid((side - 8) << 8) as u16;
        let speed = 64 + random.next_i32().rem_euclid(448) as i16;
        Self { place, speed: if random.next_i32() < 0 { -speed } else { speed } }
    }

    /// Moves, turning back at the edges, and returns the pixel.
    #[inline(always)]
    fn advance(&mut self, side: i32) -> i32 {
        let mut place = i32::from(self.place) + i32::from(self.speed);
        if place as u32 >= (side as u32 - 8) << 8 {
            self.speed = -self.speed;
            place += 2 * i32::from(self.speed);
        }
        self.place = place as u16;
        place >> 8
    }
}

#[agb::entry]
fn main(mut gba: agb::Gba) -> ! {
    let mut gfx = gba.graphics.get();
    let mut square = DynamicSprite16::new(Size::S8x8);
    square.clear(1);
    let object = Object::new(square.to_vram(PaletteVramSingle::new(&PALETTE)));
    let random = &mut RandomNumberGenerator::new();
    let mut swarm: [_; SPRITES] =
        core::array::from_fn(|_| (Axis::new(random, WIDTH), Axis::new(random, HEIGHT)));
    let mut sprites = Multiplexer::<SPRITES>::new(&[Look::from(&object)]);
    let mut raster = Raster::new();
    loop {
        let mut frame = raster.frame(&mut gfx);
        sprites.add_all(swarm.iter_mut().map(|(x, y)| (x.advance(WIDTH), y.advance(HEIGHT), 0)));
        assert_eq!(sprites.show(&mut frame), 0, "sprites were left out");
        frame.commit().expect("the effects fit");
    }
}
