//! Indexed pictures that are laid out in banks of 16 colours, and those that only look so.

use rasterline_assets::{Image, Key, Picture, Sprites};

use crate::bmp_files::{Form, bmp};
use crate::png_file::{Drawing, INDEXED};
use crate::{assert_refused, assert_warns, hardware, write};

const MAGENTA: u16 = 0x7c1f;
const TEAL: u16 = 0x4200;
const RED: u16 = 0x001f;

/// Two tiles, each with the first `count` entries of its own bank. `zeros` are the entries 0 and 16.
fn two_banks(count: usize, zeros: [u16; 2]) -> Drawing {
    let mut drawing = Drawing::new(16, 8, |x, y| x / 8 * 16 + (x % 8 + y * 8) % count);
    (drawing.palette[0], drawing.palette[16]) = (Some(zeros[0]), Some(zeros[1]));
    drawing
}

fn as_bmp(drawing: &Drawing) -> Image {
    Image::open(write("art.bmp", bmp(drawing, 8, Form::Plain))).unwrap()
}

fn cleared(drawing: &Drawing, indices: &[usize]) -> hardware::Screen {
    let mut drawing = drawing.clone();
    indices.iter().for_each(|&index| drawing.palette[index] = None);
    drawing.screen()
}

fn in_16_colours(image: &Image) -> hardware::Screen {
    hardware::picture(&Picture::plain16(image, 0..3).unwrap())
}

#[test]
fn entry_0_of_every_bank_is_clear_in_16_colours_and_opaque_in_256() {
    for (count, zeros) in [(4, [TEAL; 2]), (16, [TEAL; 2]), (4, [TEAL, MAGENTA]), (16, [TEAL, RED])]
    {
        let drawing = two_banks(count, zeros);
        let png = write("art.png", drawing.png(INDEXED, 8, false));
        for image in [as_bmp(&drawing), Image::open_keyed(&png, Key::Index(0)).unwrap()] {
            let picture = Picture::plain16(&image, 0..2).unwrap();
            assert_eq!(hardware::picture(&picture), cleared(&drawing, &[0, 16]));
            assert_eq!(hardware::picture_indices(&picture)[8..11], [0, 17, 18]);
            let stack = Image::stack(&[&image, &image.crop(0, 0, 16, 8).unwrap()]).unwrap();
            assert_eq!(in_16_colours(&stack), cleared(&drawing, &[0, 16]).repeat(2));
            let sprites = Sprites::new(&image, 8, 8).unwrap();
            assert_eq!(hardware::sprite(&sprites.frames()[1])[..2], [None, drawing.palette[17]]);
            let deep = Picture::plain256(&image, 0..256).unwrap();
            assert_eq!(hardware::picture(&deep), cleared(&drawing, &[0]));
        }
        assert_warns(|| Picture::plain16(&as_bmp(&drawing), 0..2), &[]);
    }
}

#[test]
fn an_index_16_that_is_a_real_colour_stays() {
    let own_colour = two_banks(4, [TEAL, RED]);
    assert_eq!(in_16_colours(&as_bmp(&own_colour)), cleared(&own_colour, &[0]));
    // One tile that mixes banks shows that the picture has none.
    for zeros in [[TEAL; 2], [MAGENTA; 2]] {
        let mut mixed = two_banks(4, zeros);
        mixed.pixels[1] = 17;
        assert_eq!(in_16_colours(&as_bmp(&mixed)), cleared(&mixed, &[0]));
    }
}

#[test]
fn a_png_without_transparency_is_in_banks_only_if_they_start_with_magenta() {
    let open = |zeros| Image::open(write("art.png", two_banks(4, zeros).png(INDEXED, 8, false)));
    let magenta = two_banks(4, [MAGENTA; 2]);
    assert_eq!(in_16_colours(&open([MAGENTA; 2]).unwrap()), cleared(&magenta, &[0, 16]));
    assert_eq!(in_16_colours(&open([TEAL; 2]).unwrap()), two_banks(4, [TEAL; 2]).screen());
    assert_warns(|| open([TEAL; 2]), &["art.png", "Key::Banks"]);
    assert_warns(|| Picture::plain16(&open([MAGENTA; 2])?, 0..2), &[]);
    assert_warns(|| Picture::plain256(&open([MAGENTA; 2])?, 0..256), &["art.png", "Key::Banks"]);
}

#[test]
fn the_error_for_a_full_bank_names_the_key_that_mends_it() {
    let path = write("full.png", two_banks(16, [TEAL, RED]).png(INDEXED, 8, false));
    let parts = ["full.png", "16 colours", "Key::Banks"];
    assert_refused(Picture::plain16(&Image::open(&path).unwrap(), 0..2), &parts);
    assert!(Picture::plain16(&Image::open_keyed(&path, Key::Banks).unwrap(), 0..2).is_ok());
}

#[test]
fn a_key_settles_it_either_way() {
    let open = |drawing: &Drawing, key| {
        in_16_colours(
            &Image::open_keyed(write("art.bmp", bmp(drawing, 8, Form::Plain)), key).unwrap(),
        )
    };
    let (doubtful, plain) = (two_banks(4, [TEAL, RED]), two_banks(4, [MAGENTA; 2]));
    assert_eq!(open(&doubtful, Key::Banks), cleared(&doubtful, &[0, 16]));
    assert_eq!(open(&plain, Key::None), plain.screen());
    let rgb = write("rgb.bmp", bmp(&plain, 24, Form::Plain));
    assert_refused(Image::open_keyed(rgb, Key::Banks), &["rgb.bmp", "not indexed"]);
}
