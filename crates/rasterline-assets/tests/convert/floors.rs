use fastrand::Rng;
use rasterline_assets::Floor;

use crate::hardware;
use crate::png_file::Drawing;

/// Two colours in squares of half the side.
fn chequers(side: usize) -> Drawing {
    Drawing::new(side, side, |x, y| 1 + (2 * x / side + 2 * y / side) % 2)
}

#[test]
fn the_picture_is_the_texture_seen_at_each_rows_rate() {
    let texture = chequers(32).indexed("chequers.png");
    for (first, step, centre) in [(1035.5, 13.83, 128), (1907.0, -13.83, 100), (400.0, 30.0, 0)] {
        let floor = Floor::new(256, 64).rates(first, step).centre(centre).depth(96);
        let floor = floor.draw(&texture).unwrap();
        let distance = |row: f64| 1.0 / (first + step * row);
        let mut compared = 0;
        for (x, row) in hardware::grid(256, 64, |x, row| (x, row)) {
            let rate = f64::from(floor.rates()[row]);
            assert!((rate - (first + step * row as f64)).abs() <= 0.5);
            let square = |dx: f64, dy: f64| {
                let u = 16.0 + (x as f64 + dx - centre as f64) * 1024.0 / rate;
                let v = 96.0 * (distance(-0.5) - distance(row as f64 + dy))
                    / (distance(-0.5) - distance(63.5));
                ((u / 16.0).floor() as i32, (v / 16.0).floor() as i32)
            };
            // Pixels that an edge crosses may take either colour.
            let (u, v) = square(0.0, -0.5);
            if (u, v) == square(1.0, 0.5) {
                assert_eq!(floor.image().index(x, row), Some(1 + ((u + v) & 1) as u8), "{x} {row}");
                compared += 1;
            }
        }
        assert!(compared > 256 * 64 * 3 / 4);
    }
}

#[test]
fn an_endless_row_repeats_exactly_as_the_camera_crosses_one_texture() {
    for seed in 0..20 {
        let mut rng = Rng::with_seed(seed);
        let side = 4 << rng.usize(..5);
        let texture = Drawing::new(side, 8, |_, _| rng.usize(..8)).indexed("noise.png");
        let floor = Floor::new(512, 24).rates(100.0 + rng.f64() * 900.0, rng.f64() * 60.0);
        let floor = floor.endless().draw(&texture).unwrap();
        for (row, pixels) in hardware::image(floor.image()).chunks(512).enumerate() {
            let period = usize::from(floor.periods()[row]);
            assert_eq!(usize::from(floor.rates()[row]) * side, period * 1024);
            assert!(pixels[period..] == pixels[..512 - period], "seed {seed}, row {row}");
        }
    }
}

#[test]
fn detail_too_fine_to_show_fades_to_the_colour_between_unless_sharp() {
    let (black, grey, white) = (Some(0x0421), Some(0x4210), Some(0x7fff));
    // One grey pixel puts that colour in the texture's palette.
    let mut stripes = Drawing::new(64, 8, |x, y| if x + y == 0 { 3 } else { 1 + x % 2 });
    stripes.palette = vec![None, black, white, grey];
    let texture = stripes.indexed("stripes.png");
    let far = Floor::new(64, 8).rates(150.0, 9.0);
    let smooth = hardware::image(far.draw(&texture).unwrap().image());
    assert!(smooth.iter().all(|&colour| colour == grey));
    let sharp = hardware::image(far.sharp().draw(&texture).unwrap().image());
    assert!(sharp.iter().all(|&colour| colour == black || colour == white));
}

#[test]
fn a_texture_gives_the_same_floor_indexed_or_not() {
    let mut rng = Rng::with_seed(3);
    let mut noise = Drawing::new(16, 16, |_, _| rng.usize(..14));
    noise.palette[9] = noise.palette[2];
    for floor in
        [Floor::new(128, 32).rates(300.0, 40.0), Floor::new(64, 8).rates(512.0, 0.0).sharp()]
    {
        let [indexed, rgba] = [noise.indexed("indexed.png"), noise.rgba("rgba.png")]
            .map(|texture| hardware::image(floor.draw(&texture).unwrap().image()));
        assert!(indexed == rgba);
    }
}

#[test]
fn a_symmetrical_texture_gives_a_symmetrical_floor() {
    let texture = Drawing::new(32, 4, |x, y| 1 + (x.min(31 - x) + y) % 7).indexed("mirror.png");
    let floor = Floor::new(256, 64).rates(1035.5, 13.83).draw(&texture).unwrap();
    for row in hardware::image(floor.image()).chunks(256) {
        assert!(row.iter().eq(row.iter().rev()));
    }
}

#[test]
fn a_pixel_of_a_true_colour_floor_is_the_colour_nearest_its_mean() {
    for (seed, count) in [(1, 5), (2, 300), (3, 4096)] {
        let mut rng = Rng::with_seed(seed);
        let mut texture = Drawing::new(64, 64, |_, _| rng.usize(..count));
        texture.palette.fill_with(|| Some(rng.u16(..0x8000)));
        // Each pixel covers two texels by two.
        let floor = Floor::new(32, 32).rates(512.0, 0.0).draw(&texture.rgba("noise.png")).unwrap();
        let texels: Vec<u16> = texture.screen().into_iter().flatten().collect();
        let expected = hardware::grid(32, 32, |x, y| {
            let level = |colour: u16, n: usize| i32::from(colour >> (5 * n) & 31);
            let four = [0, 1, 64, 65].map(|n| texels[128 * y + 2 * x + n]);
            let sums = [0, 1, 2].map(|n| four.iter().map(|&colour| level(colour, n)).sum::<i32>());
            texels.iter().copied().min_by_key(|&colour| {
                let error = |n: usize| [3, 4, 2][n] * (4 * level(colour, n) - sums[n]).pow(2);
                (error(0) + error(1) + error(2), colour)
            })
        });
        assert!(hardware::image(floor.image()) == expected, "{count} colours");
    }
}
