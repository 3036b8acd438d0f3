//! Pictures whose transparency is a matter of custom.

use rasterline_assets::{Image, Key, Picture, Sprites};

use crate::png_file::{Drawing, INDEXED, RGB};
use crate::{assert_refused, assert_warns, hardware, write};

const MAGENTA: Option<u16> = Some(0x7c1f);

/// An opaque picture with `colour` on index 0 wherever `is_key`, and 15 colours elsewhere.
fn opaque(colour: Option<u16>, is_key: fn(usize, usize) -> bool) -> Drawing {
    let mut drawing =
        Drawing::new(16, 16, |x, y| if is_key(x, y) { 0 } else { 1 + (x + 5 * y) % 15 });
    drawing.palette[0] = colour;
    drawing
}

#[test]
fn an_index_or_a_colour_is_keyed_when_asked() {
    let mut drawing = opaque(MAGENTA, |x, y| x + y < 4);
    drawing.palette[7] = MAGENTA;
    let indexed = write("indexed.png", drawing.png(INDEXED, 4, false));
    let rgb = write("rgb.png", drawing.png(RGB, 8, false));
    for (path, key, clear) in [
        (&indexed, Key::None, &[][..]),
        (&indexed, Key::Index(0), &[0]),
        (&indexed, Key::Index(3), &[3]),
        (&indexed, Key::Colour([255, 0, 255]), &[0, 7]),
        (&rgb, Key::Colour([255, 0, 255]), &[0, 7]),
        (&rgb, Key::Colour([254, 0, 255]), &[]),
    ] {
        let mut expected = drawing.clone();
        clear.iter().for_each(|&index| expected.palette[index] = None);
        assert_eq!(hardware::image(&Image::open_keyed(path, key).unwrap()), expected.screen());
    }
    assert_eq!(hardware::image(&Image::open(&indexed).unwrap()), drawing.screen());
    assert_refused(Image::open_keyed(&rgb, Key::Index(0)), &["rgb.png", "Key::Colour"]);
}

#[test]
fn a_png_that_looks_keyed_gets_a_warning_that_names_the_call() {
    let grey = Some(0x2108);
    let index = &["art.png: ", "`Image::open_keyed(path, Key::Index(0))`"][..];
    for (drawing, kind, parts) in [
        (opaque(MAGENTA, |x, y| (x, y) == (5, 5)), INDEXED, index),
        (opaque(grey, |x, y| x % 15 == 0 && y % 15 == 0), INDEXED, index),
        (opaque(grey, |_, y| y < 10), INDEXED, index),
        (opaque(MAGENTA, |x, y| x + y < 4), RGB, &["Key::Colour([255, 0, 255])"]),
        (opaque(grey, |_, y| y < 4), INDEXED, &[]),
        (opaque(grey, |_, y| y < 10), RGB, &[]),
        (opaque(None, |_, y| y < 10), INDEXED, &[]),
    ] {
        let path = write("art.png", drawing.png(kind, 8, false));
        assert_warns(|| Image::open(&path), parts);
        assert_warns(|| Image::open_keyed(&path, Key::None), &[]);
    }
}

#[test]
fn the_error_for_16_colours_names_the_call_and_keyed_they_convert() {
    let mut drawing = opaque(MAGENTA, |x, y| x + y < 2);
    let path = write("full.png", drawing.png(INDEXED, 4, false));
    let parts = ["full.png", "16 colours", "`Image::open_keyed(path, Key::Index(0))`"];
    assert_refused(Sprites::new(&Image::open(&path).unwrap(), 16, 16), &parts);
    assert_refused(Picture::plain16(&Image::open(&path).unwrap(), 0..16), &parts);
    let sprites = Sprites::new(&Image::open_keyed(&path, Key::Index(0)).unwrap(), 16, 16).unwrap();
    drawing.palette[0] = None;
    assert_eq!(hardware::sprite(&sprites.frames()[0]), drawing.screen());
}
