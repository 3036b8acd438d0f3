use fastrand::Rng;
use rasterline_assets::{Image, Module, Picture};

use crate::png_file::{Drawing, GREY, GREY_ALPHA, INDEXED, RGB, RGBA, chunk};
use crate::{assert_module_refused, hardware, write};

/// A picture of `side` x `side` tiles. Each takes up to `variety` colours from one of `banks`,
/// whose first `shared` entries are alike.
fn banked(rng: &mut Rng, side: usize, banks: usize, variety: usize, shared: usize) -> Drawing {
    let tiles: Vec<Vec<usize>> = (0..side * side)
        .map(|_| {
            let bank = rng.usize(..banks);
            (0..rng.usize(1..=variety)).map(|_| 16 * bank + rng.usize(1..16)).chain([0]).collect()
        })
        .collect();
    let mut drawing =
        Drawing::new(side * 8, side * 8, |x, y| *rng.choice(&tiles[y / 8 * side + x / 8]).unwrap());
    for index in (0..drawing.palette.len()).filter(|index| (1..=shared).contains(&(index % 16))) {
        drawing.palette[index] = drawing.palette[index % 16];
    }
    drawing
}

#[test]
fn every_form_of_png_gives_the_same_screen() {
    let forms: [(u8, &[u8]); 5] = [
        (INDEXED, &[1, 2, 4, 8]),
        (GREY, &[1, 2, 4, 8, 16]),
        (GREY_ALPHA, &[8, 16]),
        (RGB, &[8, 16]),
        (RGBA, &[8, 16]),
    ];
    let mut rng = Rng::with_seed(1);
    for (kind, depth) in forms.iter().flat_map(|(kind, depths)| depths.iter().map(|d| (*kind, *d)))
    {
        for (interlaced, transparent) in
            [(false, false), (false, true), (true, false), (true, true)]
        {
            let count = if depth == 1 { 2 } else { 4 };
            let mut drawing = Drawing::new(24, 16, |_, _| rng.usize(..count));
            if matches!(kind, GREY | GREY_ALPHA) {
                // Greys that two bits can hold exactly.
                drawing.palette = [0, 31, 10, 21].map(|grey| Some(grey * 0x421)).to_vec();
            }
            drawing.palette[0] = (!transparent).then_some(0);
            let image =
                Image::open(write("form.png", drawing.png(kind, depth, interlaced))).unwrap();
            for convert in [Picture::plain16, Picture::plain256, Picture::affine] {
                assert!(
                    hardware::picture(&convert(&image, 0..16).unwrap()) == drawing.screen(),
                    "type {kind}, {depth} bits, interlaced {interlaced}, transparent {transparent}"
                );
            }
        }
    }
}

#[test]
fn an_indexed_file_keeps_its_order() {
    for seed in 0..20 {
        let mut rng = Rng::with_seed(seed);
        let drawing = banked(&mut rng, 6, 5, 15, seed as usize % 4);
        let image = drawing.indexed("banks.png");
        for (picture, shift) in [
            (Picture::plain16(&image, 0..5), 0),
            (Picture::plain16(&image, 9..14), 144),
            (Picture::plain256(&image, 1..80), 0),
            (Picture::affine(&image, 100..180), 100),
        ] {
            let picture = picture.unwrap();
            let moved = drawing.pixels.iter().map(|&i| if i == 0 { 0 } else { i as u8 + shift });
            assert!(moved.eq(hardware::picture_indices(&picture)), "seed {seed}, shift {shift}");
            assert!(hardware::picture(&picture) == drawing.screen());
        }
    }
}

#[test]
fn rgb_is_packed_into_as_few_banks_as_it_was_drawn_in() {
    for seed in 0..60 {
        let mut rng = Rng::with_seed(seed);
        let (banks, variety, shared) = (rng.usize(1..=15), rng.usize(3..=15), rng.usize(..5));
        let drawing = banked(&mut rng, 20, banks, variety, shared);
        let picture = Picture::plain16(&drawing.rgba("rgb.png"), 1..1 + banks)
            .unwrap_or_else(|e| panic!("seed {seed}: {banks} {variety} {shared}: {e}"));
        assert!(hardware::picture(&picture) == drawing.screen(), "seed {seed}");
        let allowed = 16..16 * (1 + banks);
        assert!(picture.tiles().palette().all(|(index, _)| allowed.contains(&index.into())));
    }
}

#[test]
fn a_palette_that_an_editor_shuffled_gives_the_same_screen() {
    for seed in 0..20 {
        let mut rng = Rng::with_seed(seed);
        let drawing = banked(&mut rng, 8, 3, 12, 2);
        let mut places: Vec<usize> = (0..drawing.palette.len()).collect();
        rng.shuffle(&mut places);
        let mut shuffled = drawing.clone();
        shuffled.pixels.iter_mut().for_each(|index| *index = places[*index]);
        places
            .iter()
            .zip(&drawing.palette)
            .for_each(|(&to, &colour)| shuffled.palette[to] = colour);
        let image = shuffled.indexed("shuffled.png");
        for picture in [Picture::plain16(&image, 0..3), Picture::plain256(&image, 200..244)] {
            assert!(hardware::picture(&picture.unwrap()) == drawing.screen(), "seed {seed}");
        }
    }
}

#[test]
fn an_opaque_index_0_is_copied_and_the_rest_stay() {
    let mut drawing = Drawing::new(8, 8, |x, _| [0, 1, 3][x % 3]);
    drawing.palette[0] = Some(0x1234);
    let image = drawing.indexed("opaque.png");
    for convert in [Picture::plain16, Picture::plain256] {
        let picture = convert(&image, 0..16).unwrap();
        assert_eq!(hardware::picture_indices(&picture)[..3], [2, 1, 3]);
        assert_eq!(hardware::picture(&picture), drawing.screen());
    }
}

#[test]
fn unused_entries_are_loaded_only_on_request() {
    let image = Drawing::new(8, 8, |x, _| [2, 9][x % 2]).indexed("sparse.png");
    let entries = |image: &Image| -> Vec<u8> {
        Picture::plain16(image, 0..1).unwrap().tiles().palette().map(|(index, _)| index).collect()
    };
    assert_eq!(entries(&image), [2, 9]);
    assert_eq!(entries(&image.keep_entries(0..4)), [0, 1, 2, 3, 9]);
}

#[test]
fn duplicates_merge_across_flips_and_banks_where_the_hardware_can() {
    // One tile as it is, mirrored each way and both, in another bank, and then a blank one.
    let drawing = Drawing::new(48, 8, |x, y| {
        let (tile, x) = (x / 8, x % 8);
        let (x, y) = (if tile & 1 == 0 { x } else { 7 - x }, if tile & 2 == 0 { y } else { 7 - y });
        if tile == 5 { 0 } else { 1 + (x + 3 * y) % 15 + tile / 4 * 16 }
    });
    let image = drawing.indexed("flips.png");
    let pictures = [Picture::plain16, Picture::plain256, Picture::affine]
        .into_iter()
        .zip([2, 256, 256])
        .map(|(convert, end)| convert(&image, 0..end).unwrap())
        .inspect(|picture| assert_eq!(hardware::picture(picture), drawing.screen()));
    let maps: Vec<_> = pictures.map(|picture| picture.map().to_vec()).collect();
    assert_eq!(maps[0], [1, 0x401, 0x801, 0xc01, 0x1001, 0]);
    assert_eq!(maps[1], [1, 0x401, 0x801, 0xc01, 2, 0]);
    assert_eq!(maps[2], [1, 2, 3, 4, 5, 0]);
}

#[test]
fn stacked_files_that_disagree_over_the_palette_both_show() {
    let upper = Drawing::new(16, 8, |x, _| 1 + x % 15);
    let mut lower = upper.clone();
    lower.palette[1..].reverse();
    lower.palette[4] = Some(0x7fff);
    let stack = Image::stack(&[&upper.indexed("upper.png"), &lower.indexed("lower.png")]).unwrap();
    let picture = Picture::plain16(&stack, 0..2).unwrap();
    assert_eq!(hardware::picture(&picture), [upper.screen(), lower.screen()].concat());
    assert_eq!(hardware::picture_indices(&picture)[..3], [1, 2, 3]);
}

#[test]
fn packing_gives_the_same_source_each_time_and_from_any_folder() {
    let drawing = banked(&mut Rng::with_seed(7), 12, 6, 9, 3);
    let source = |name| {
        let picture = Picture::plain16(&drawing.rgba(name), 0..8).unwrap();
        Module::new().add("PICTURE", &picture).to_string()
    };
    assert!(source("one/a.png") == source("two/b.png"));
}

#[test]
fn a_png_with_good_pixels_and_bad_metadata_is_read() {
    let mut drawing = Drawing::new(8, 8, |x, y| (x + y) % 5);
    drawing.palette[0] = Some(0x1234);
    let faults: [(&[u8], &[u8]); 12] = [
        (b"tEXt", b"no separator"),
        (b"zTXt", b"key\0\x07not zlib"),
        (b"iTXt", b"\0\xff\xff"),
        (b"iCCP", b"profile\0\0not zlib"),
        (b"gAMA", b"\0\0"),
        (b"sRGB", b"\x09"),
        (b"pHYs", b"\0\0\0\x01\0\0\0\x01\x07"),
        (b"sBIT", b"\x20\x20\x20\x20\x20\x20"),
        (b"cHRM", b"short"),
        (b"bKGD", b""),
        (b"tIME", b"?"),
        (b"eXIf", b""),
    ];
    for (kind, (name, data)) in [INDEXED, RGBA].into_iter().flat_map(|k| faults.map(|f| (k, f))) {
        let good = drawing.png(kind, 8, false);
        let mut bad = Vec::new();
        (0..2).for_each(|_| chunk(&mut bad, name, data));
        *bad.last_mut().unwrap() ^= 1;
        // After the header, and before the end.
        for place in [33, good.len() - 12] {
            let image =
                Image::open(write("odd.png", [&good[..place], &bad, &good[place..]].concat()));
            assert_eq!(
                hardware::image(&image.unwrap()),
                drawing.screen(),
                "{}",
                name.escape_ascii()
            );
        }
    }
}

#[test]
fn a_picture_over_512_px_fails_the_build_unless_it_is_streamed() {
    let add = |picture: Picture| Module::new().add("ART", &picture).clone();
    for (width, height) in [(640, 8), (8, 520)] {
        let image = Drawing::new(width, height, |_, _| 1).indexed("art.png");
        let size = format!("{width}x{height}");
        for convert in [Picture::plain16, Picture::plain256, Picture::affine] {
            let picture = convert(&image, 0..9).unwrap();
            assert_module_refused(&add(picture.clone()), &["art.png", &size, "512 px", "streamed"]);
            assert!(!add(picture.streamed()).to_string().contains("compile_error"));
        }
    }
    let most = Drawing::new(512, 512, |_, _| 1).indexed("art.png");
    assert!(!add(Picture::affine(&most, 0..9).unwrap()).to_string().contains("compile_error"));
}
