use fastrand::Rng;
use rasterline_assets::{Floor, Image, Picture, Prescaled, Screen, Sprites};

use crate::png_file::{Drawing, INDEXED, RGBA, header};
use crate::{assert_refused, write};

/// A picture `width` tiles wide and 32 high that has exactly `count` distinct tiles.
fn distinct_tiles(name: &str, width: usize, count: usize) -> Image {
    // The top two rows spell the tile's number, and the corner's colour rules out flips.
    Drawing::new(width * 8, 256, |x, y| match (y / 8 * width + x / 8, y % 8 * 8 + x % 8) {
        (tile, _) if tile >= count => 0,
        (_, 63) => 3,
        (tile, pixel) => 1 + (tile >> pixel.min(16) & 1),
    })
    .indexed(name)
}

#[test]
fn a_picture_of_too_many_pixels_is_refused_on_its_header_alone() {
    for (width, height) in [(4097, 4096), (8, 2_000_000_000)] {
        let path = write("huge.png", header(width, height, [8, RGBA, 0, 0, 0]));
        assert_refused(
            Image::open(path),
            &["huge.png", &format!("{width}x{height}"), "16777216", "split it"],
        );
    }
    assert_eq!(Drawing::new(70_000, 1, |_, _| 1).indexed("wide.png").width(), 70_000);
}

#[test]
fn a_broken_png_is_refused() {
    assert_refused(Image::open("gfx/none.png"), &["gfx/none.png: "]);
    assert_refused(Image::open("gfx/garden.tmx"), &["garden.tmx: is no readable PNG"]);
    let mut drawing = Drawing::new(8, 8, |x, y| x * y % 5);
    let good = drawing.png(INDEXED, 8, false);
    let end_chunk = 12;
    for length in 0..good.len() - end_chunk {
        assert_refused(Image::open(write("cut.png", &good[..length])), &["cut.png: "]);
    }
    // An editor may well write a short palette, but not one that lacks a colour in use.
    let start_of_pixels = |png: &[u8]| png.windows(4).position(|name| name == b"IDAT").unwrap();
    drawing.pixels.fill(0);
    drawing.palette.truncate(4);
    let short = drawing.png(INDEXED, 8, false);
    let spliced = [&short[..start_of_pixels(&short) - 4], &good[start_of_pixels(&good) - 4..]];
    let image = Image::open(write("short.png", spliced.concat()));
    assert_refused(image, &["short.png: at (4, 1)", "index 4", "4 colours"]);
}

#[test]
fn a_size_that_is_no_multiple_of_8_is_refused() {
    let image = Drawing::new(20, 16, |_, _| 1).indexed("odd.png");
    for convert in [Picture::plain16, Picture::plain256, Picture::affine] {
        assert_refused(convert(&image, 0..16), &["odd.png", "20x16", "8x8"]);
    }
    assert_refused(Sprites::new(&image, 16, 16), &["odd.png", "20x16", "16x16"]);
    assert_refused(Sprites::new(&image, 20, 16), &["odd.png", "20x16 is no sprite size", "64x32"]);
    assert_refused(image.crop(8, 0, 16, 8), &["odd.png", "20x16", "16x8 px at (8, 0)"]);
    let narrow = Drawing::new(8, 8, |_, _| 1).indexed("narrow.png");
    assert_refused(Image::stack(&[&image, &narrow]), &["narrow.png: is 8 px", "odd.png is 20"]);
    assert_refused(Picture::plain16(&Image::stack(&[]).unwrap(), 0..1), &["0x0"]);
}

#[test]
fn too_many_colours_are_refused_with_place_count_and_limit() {
    let busy =
        Drawing::new(
            32,
            24,
            |x, y| if (x / 8, y / 8) == (2, 1) { 1 + (x + y * 8) % 16 } else { 1 },
        );
    let busy = busy.rgba("busy.png");
    let parts = ["busy.png: at (16, 8)", "16 colours", "limit is 15"];
    assert_refused(Picture::plain16(&busy, 0..16), &parts);
    let above = Drawing::new(24, 40, |_, _| 1).rgba("above.png");
    let stack = Image::stack(&[&above, &busy.crop(8, 8, 24, 16).unwrap()]).unwrap();
    assert_refused(Picture::plain16(&stack.crop(8, 8, 16, 48).unwrap(), 0..16), &parts);
    assert_refused(Sprites::new(&busy, 8, 8), &[&parts[..], &["frame 6", "new256"]].concat());
    assert_refused(Picture::plain256(&busy, 0..16), &["busy.png", "16 colours", "limit is 15"]);
    assert!(Picture::plain256(&busy, 240..256).is_ok());
    assert_refused(Picture::plain16(&busy, 0..17), &["banks 0..17", "0..16"]);

    let three = Drawing::new(24, 8, |x, y| 1 + x / 8 * 8 + y).rgba("three.png");
    assert_refused(
        Picture::plain16(&three, 4..6),
        &["three.png: at (", "banks 4..6", "one bank of 15", "3 different ways", "plain256"],
    );
    let mut rng = Rng::with_seed(1);
    let many = Drawing::new(512, 64, |x, y| 1 + (x / 8 + y / 8 * 64 + rng.usize(..9)) % 400);
    assert_refused(
        Picture::plain16(&many.rgba("many.png"), 0..16),
        &["400 colours", "limit is 240"],
    );
}

#[test]
fn too_many_tiles_are_refused_with_place_count_and_limit() {
    let [plain16, plain256, affine] = [Picture::plain16, Picture::plain256, Picture::affine];
    for (convert, limit, place) in
        [(plain16, 1022, "(496, 120)"), (plain256, 511, "(504, 56)"), (affine, 255, "(504, 24)")]
    {
        let full = convert(&distinct_tiles("full.png", 64, limit), 0..16).unwrap();
        assert_eq!(full.tiles().count(), limit);
        let over = convert(&distinct_tiles("over.png", 64, limit + 3), 0..16);
        let (count, limit) = (format!("{} are distinct", limit + 3), format!("limit is {limit}"));
        assert_refused(over, &["over.png", place, &count, &limit, "repeat 3 more"]);
    }
    assert_refused(affine(&distinct_tiles("wide.png", 129, 1), 0..16), &["1032x256", "1024"]);
}

#[test]
fn a_screen_is_refused_one_step_past_each_limit() {
    let sky = Picture::plain16(&distinct_tiles("sky.png", 64, 494), 0..1).unwrap();
    let [land, sea] = [("land.png", 200), ("sea.png", 56)]
        .map(|(name, count)| Picture::affine(&distinct_tiles(name, 64, count), 16..32).unwrap());
    let screen = Screen::new("flight").picture(&sky).picture(&land);
    screen.clone().reserve_tiles(128).reserve_map_bytes(6144).reserve_banks(2..16).check().unwrap();
    screen.clone().reserve_tiles(128).picture(&sky).check().unwrap();

    let tiles =
        ["flight", "1023 tiles", "limit is 1022", "sky.png: 494", "land.png: 400", "reserved: 129"];
    assert_refused(screen.clone().reserve_tiles(129).check(), &tiles);
    assert_refused(screen.clone().reserve_map_bytes(8192).check(), &["16384 bytes", "14336"]);
    let streamed = sky.clone().streamed();
    let scrolling = Screen::new("flight").picture(&streamed).reserve_map_bytes(12288);
    scrolling.check().unwrap();
    let maps = ["18432 bytes", "limit is 14336", "sky.png: 4096", "land.png: 4096"];
    assert_refused(screen.clone().reserve_map_bytes(10240).check(), &maps);
    let affine = ["256 affine tiles", "limit is 255", "sea.png: 56"];
    assert_refused(screen.clone().picture(&sea).check(), &affine);
    assert_refused(
        screen.clone().reserve_banks(1..2).check(),
        &["land.png", "entry 17", "reserved"],
    );

    let rival = Picture::plain16(&Drawing::new(8, 8, |_, _| 9).rgba("rival.png"), 0..1).unwrap();
    assert_refused(screen.picture(&rival).check(), &["sky.png", "rival.png", "entry 1 "]);
}

#[test]
fn impossible_floors_and_scales_are_refused() {
    let image = Drawing::new(24, 40, |_, _| 1).indexed("art.png");
    let floor = || Floor::new(256, 64);
    assert_refused(
        floor().rates(500.0, -8.0).draw(&image),
        &["art.png", "row 63", "rate -4", "16"],
    );
    assert_refused(floor().rates(f64::NAN, 1.0).draw(&image), &["row 0"]);
    assert_refused(floor().endless().draw(&image), &["art.png", "24 px", "power of two"]);
    assert_refused(Floor::new(5000, 64).draw(&image), &["width is 5000", "4096"]);
    let vast = Floor::new(4096, 64).rates(16.0, 0.0).depth(4096).draw(&image);
    assert_refused(vast, &["art.png", "covers 1073741824 px", "33554432", "`depth`"]);
    assert_refused(Floor::new(256, 0).draw(&image), &["height is 0"]);
    assert_refused(Prescaled::new(&image, &[1.0, 2.0]), &["art.png", "48x80", "scale 2", "64x64"]);
    let vast = Drawing::new(512, 512, |x, y| usize::from(x + y == 0)).indexed("vast.png");
    assert_refused(Prescaled::new(&vast, &[8.0]), &["vast.png", "4096x4096", "64x64"]);
    assert_refused(Prescaled::new(&image, &[0.0]), &["art.png", "scale 0"]);
    assert_refused(Prescaled::new(&image, &[]), &["art.png", "one scale"]);
}
