//! Paintings, drawn as the hardware would draw them, line by line.

use std::collections::BTreeSet;
use std::path::PathBuf;

use rasterline_assets::{Dither, Painting};

use crate::hardware::{grid, picture_indices};
use crate::{assert_refused, write};

const WIDTH: usize = 240;

fn save(name: &str, width: usize, pixels: &[[u8; 4]]) -> PathBuf {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width as u32, (pixels.len() / width) as u32);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data(pixels.as_flattened()).unwrap();
    write(name, file)
}

/// Each pixel's red, green and blue from 0 to 31, by its own line's palette.
fn shown(painting: &Painting, first: usize, entries: usize) -> Vec<Option<[u8; 3]>> {
    let indices = picture_indices(painting.picture());
    let pixel = |(place, &index): (usize, &u8)| {
        let palette = &painting.colours()[place / WIDTH * entries..][..entries];
        (index != 0).then(|| {
            [0, 5, 10].map(|shift| (palette[usize::from(index) - first] >> shift & 31) as u8)
        })
    };
    indices.iter().enumerate().map(pixel).collect()
}

#[test]
fn a_smooth_picture_keeps_over_a_thousand_colours_and_dithering_brings_it_nearer() {
    let pixels = grid(WIDTH, 160, |x, y| {
        let wave = 127.0 + 120.0 * ((x + 3 * y) as f64 / 70.0).sin();
        [x as u8, (y * 3 / 2) as u8, wave as u8, 255]
    });
    let path = save("smooth.png", WIDTH, &pixels);
    let [plain, ordered, diffused] =
        [Dither::None, Dither::Ordered, Dither::Diffused].map(|dither| {
            let shown = shown(&Painting::open(&path, 16..48, dither).unwrap(), 16, 32);
            assert!(BTreeSet::from_iter(&shown).len() > 1000);
            let error = |place: usize, channel: usize| {
                f64::from(shown[place].unwrap()[channel])
                    - (f64::from(pixels[place][channel]) - 3.5) / 8.0
            };
            // The root mean square of the error in blocks of so many pixels a side, in levels.
            let in_blocks = |side: usize| {
                let squares = grid(3 * WIDTH / side, 160 / side, |across, down| {
                    let corner = down * side * WIDTH + across / 3 * side;
                    let errors = grid(side, side, |x, y| error(corner + y * WIDTH + x, across % 3));
                    (errors.iter().sum::<f64>() / errors.len() as f64).powi(2)
                });
                (squares.iter().sum::<f64>() / squares.len() as f64).sqrt()
            };
            assert!(in_blocks(1) < 0.75, "{dither:?}: {}", in_blocks(1));
            in_blocks(4)
        });
    assert!(ordered < plain && diffused < 0.7 * plain, "{plain}, {ordered}, {diffused}");
}

#[test]
fn lines_of_few_colours_and_clear_pixels_convert_exactly() {
    let mut random = fastrand::Rng::with_seed(3);
    let palettes = [(); 160].map(|()| [random.u8(..), random.u8(..), random.u8(..), 255]);
    let pixels =
        grid(WIDTH, 16, |x, y| if x / 20 == y { [9; 4] } else { palettes[10 * y + x * 7 % 10] });
    let painting = Painting::open(save("few.png", WIDTH, &pixels), 22..44, Dither::None).unwrap();
    let exact = |&[red, green, blue, alpha]: &[u8; 4]| {
        (alpha == 255).then_some([red >> 3, green >> 3, blue >> 3])
    };
    assert_eq!(shown(&painting, 22, 22), Vec::from_iter(pixels.iter().map(exact)));
}

#[test]
fn a_painting_that_cannot_be_shown_is_refused() {
    let open = |width, height, entries| {
        Painting::open(
            save("bad.png", width, &vec![[200; 4]; width * height]),
            entries,
            Dither::None,
        )
    };
    for entries in [0..32, 17..33, 16..50, 16..16, 240..258] {
        assert_refused(open(8, 8, entries), &["bad.png", "cannot have palette entries"]);
    }
    assert_refused(open(12, 8, 16..32), &["bad.png", "12x8"]);
    assert_refused(open(520, 8, 16..32), &["bad.png", "512 px a side"]);
    // Entry 32 is transparent, which leaves these a bank with one entry, or with none.
    assert!(open(8, 8, 30..34).is_ok() && open(8, 8, 32..34).is_ok());
}
