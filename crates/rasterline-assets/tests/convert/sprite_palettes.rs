//! Sheets with more than 15 colours: a palette for each frame, or 256 colours for all.

use fastrand::Rng;
use rasterline_assets::{Module, SpritePalette, Sprites, Tint};

use crate::png_file::Drawing;
use crate::{assert_refused, hardware};

/// A strip of 8x8 px frames, one below the other. Each shows all of its list of indices.
fn strip(frames: &[Vec<usize>]) -> Drawing {
    Drawing::new(8, 8 * frames.len(), |x, y| frames[y / 8][(y % 8 * 8 + x) % frames[y / 8].len()])
}

fn shown(sprites: &Sprites) -> hardware::Screen {
    sprites.frames().iter().flat_map(hardware::sprite).collect()
}

#[test]
fn frames_share_as_few_palettes_as_they_were_drawn_in() {
    for seed in 0..40 {
        let mut rng = Rng::with_seed(seed);
        let palettes = rng.usize(2..=8);
        let frames = Vec::from_iter((0..40).map(|_| {
            // The first three colours of every palette are the same.
            let (palette, count) = (rng.usize(..palettes), rng.usize(1..=20));
            let index = |entry| if entry < 4 { entry } else { 16 * palette + entry };
            (0..count).map(|_| index(rng.usize(..16))).collect()
        }));
        let drawing = strip(&frames);
        for sheet in [drawing.rgba("rgba.png"), drawing.indexed("indexed.png")] {
            let sprites = Sprites::new(&sheet, 8, 8).unwrap();
            assert!(shown(&sprites) == drawing.screen(), "seed {seed}");
            assert!(sprites.palette_count() <= palettes, "seed {seed}");
            let source = Module::new().add("ALL", &sprites).to_string();
            assert_eq!(source.matches("sprite_palette").count(), sprites.palette_count());
        }
    }
}

#[test]
fn a_long_strip_may_have_more_palettes_than_the_hardware_holds_at_once() {
    let drawing =
        strip(&Vec::from_iter((0..600).map(|n| (1..16).map(|i| n % 30 * 15 + i).collect())));
    let sprites = Sprites::new(&drawing.rgba("film.png"), 8, 8).unwrap();
    assert!(shown(&sprites) == drawing.screen());
    assert_eq!(sprites.palette_count(), 30);
}

#[test]
fn frames_that_each_keep_to_a_bank_keep_their_indices() {
    let drawing = strip(&[(17..32).collect(), vec![0], (33..48).rev().collect(), vec![20]]);
    let sprites = Sprites::new(&drawing.indexed("banks.png"), 8, 8).unwrap();
    assert_eq!(shown(&sprites), drawing.screen());
    assert!(sprites.frames().iter().map(|frame| frame.bytes()[0]).eq([0x21, 0, 0xef, 0x44]));
    assert_eq!(sprites.palette_count(), 2);
    let twins = Tint::new().frame(&sprites.frames()[2]);
    assert_eq!(Some(twins.colours()[5]), drawing.palette[37]);
}

#[test]
#[should_panic = "two.png: its frames have 2 palettes; tint each with `Tint::frame`"]
fn a_sheet_with_two_palettes_has_no_one_twin() {
    let drawing = strip(&[(1..11).collect(), (11..21).collect()]);
    Tint::new().sprites(&Sprites::new(&drawing.rgba("two.png"), 8, 8).unwrap());
}

#[test]
fn sheets_in_256_colours_share_the_last_banks() {
    for (count, start) in [(2, 240), (16, 240), (17, 224), (240, 16), (241, 0), (255, 0)] {
        let many = Drawing::new(8, 32, |x, y| (y * 8 + x) % (count + 1));
        let few = Drawing::new(8, 32, |x, _| x % 3);
        let sheets = [many.indexed("many.png"), few.rgba("few.png")];
        let palette = SpritePalette::new(&[&sheets[0], &sheets[1]]).unwrap();
        assert_eq!(palette.entries(), start..256);
        let mut module = Module::new();
        for (sheet, drawing) in sheets.iter().zip([&many, &few]) {
            let sprites = Sprites::new256(sheet, 8, 16, &palette).unwrap();
            assert_eq!(shown(&sprites), drawing.screen(), "{count} colours");
            let first = start.max(1) as u8;
            assert_eq!(sprites.frames()[0].bytes()[..3], [0, first, first + 1]);
            module.add("SHEET", &sprites);
        }
        assert_eq!(module.to_string().matches("PaletteMulti::new").count(), 1);
    }
}

#[test]
fn colours_beyond_a_256_colour_palette_are_refused() {
    let low = Drawing::new(16, 8, |x, y| 1 + x / 8 * 64 + y * 8 + x % 8).rgba("low.png");
    let high = Drawing::new(16, 8, |x, y| 129 + y * 16 + x).rgba("high.png");
    assert_refused(
        SpritePalette::new(&[&low, &high]),
        &["low.png + ", "high.png", "256 colours", "255"],
    );
    let left = SpritePalette::new(&[&low.crop(0, 0, 8, 8).unwrap()]).unwrap();
    assert_refused(
        Sprites::new256(&low, 8, 8, &left),
        &["low.png: at (8, 0)", "`SpritePalette::new`"],
    );
}
