//! Logs a hash of each case of each assembly loop.
#![no_std]
#![no_main]

use fastrand::Rng;
use rasterline::agb::Raster;
use rasterline_test_roms::scenarios::twins::{CASES, LOOPS};

#[agb::entry]
fn main(mut gba: agb::Gba) -> ! {
    let (mut gfx, mut raster) = (gba.graphics.get(), Raster::new());
    for (name, case) in LOOPS {
        for seed in 0..CASES {
            let hash = case(&mut Rng::with_seed(seed), raster.frame(&mut gfx).as_mut());
            agb::println!("{name} {seed}: {hash:08x}");
        }
    }
    loop {
        agb::halt();
    }
}
