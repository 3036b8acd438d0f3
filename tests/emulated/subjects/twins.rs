//! Each assembly loop, run on the target, agrees bit for bit with its plain Rust twin.

use fastrand::Rng;
use rasterline::LineTable;
use rasterline_emulated::{Console, roms};
use rasterline_runner::Options;

use crate::scenarios::twins::{CASES, LOOPS};

#[test]
fn the_assembly_loops_match_their_twins() {
    let mut console = Console::boot(&roms::program("twins"), Options::new());
    console.wait(3300);
    let mut logged = console.log().iter();
    for (name, case) in LOOPS {
        for seed in 0..CASES {
            let hash = case(&mut Rng::with_seed(seed), &mut LineTable::new());
            assert_eq!(logged.next(), Some(&format!("{name} {seed}: {hash:08x}")));
        }
    }
}
