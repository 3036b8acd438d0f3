use fastrand::Rng;
use rasterline_assets::{Module, Prescaled, Sprites};

use crate::hardware;
use crate::png_file::Drawing;

#[test]
fn frames_are_cut_across_and_then_down() {
    let mut rng = Rng::with_seed(5);
    for (width, height) in [(8, 8), (16, 32), (32, 8), (64, 64)] {
        let drawing = Drawing::new(3 * width, 2 * height, |_, _| rng.usize(..16));
        for sheet in [drawing.indexed("indexed.png"), drawing.rgba("rgba.png")] {
            let sprites = Sprites::new(&sheet, width, height).unwrap();
            assert_eq!(sprites.frames().len(), 6);
            for (n, frame) in sprites.frames().iter().enumerate() {
                let expected = hardware::grid(width, height, |x, y| {
                    let (x, y) = (n % 3 * width + x, n / 3 * height + y);
                    drawing.palette[drawing.pixels[y * 3 * width + x]]
                });
                assert!(hardware::sprite(frame) == expected, "{width}x{height}, frame {n}");
            }
        }
    }
}

#[test]
fn sheets_saved_with_one_palette_share_it() {
    let full = Drawing::new(16, 8, |x, _| x);
    let few = Drawing { pixels: vec![3; 16 * 8], ..full.clone() };
    let mut module = Module::new();
    module.add("FULL", &Sprites::new(&full.indexed("full.png"), 8, 8).unwrap());
    module.add("FEW", &Sprites::new(&few.indexed("few.png"), 8, 8).unwrap());
    assert_eq!(module.to_string().matches("sprite_palette").count(), 1);
}

#[test]
fn each_scale_is_in_the_smallest_sprite_and_stands_on_its_foot() {
    // A post of 16x64 px, in the middle of a wider picture.
    let post = Drawing::new(48, 64, |x, y| if (16..32).contains(&x) { 1 + y / 32 } else { 0 });
    let scaled = Prescaled::new(&post.indexed("post.png"), &[1.0, 0.125, 0.5, 0.25]).unwrap();
    let expected = [(32, (8, 8)), (64, (8, 16)), (128, (8, 32)), (256, (32, 64))];
    assert!(scaled.steps().map(|(scale, _, frame)| (scale, frame.size())).eq(expected));
    for (scale, foot, frame) in scaled.steps() {
        let (width, height) = (usize::from(scale) / 16, usize::from(scale) / 4);
        assert_eq!(foot, (width as i32 / 2, height as i32));
        let expected = hardware::grid(frame.size().0, height, |x, y| {
            post.palette[if x < width { 1 + 2 * y / height } else { 0 }]
        });
        assert_eq!(hardware::sprite(frame), expected);
    }
}

#[test]
fn a_thin_object_stays_visible_and_an_anchor_may_be_anywhere() {
    let wire = Drawing::new(32, 32, |x, _| usize::from(x == 20)).indexed("wire.png");
    let scaled = Prescaled::with_anchor(&wire, &[0.125, 1.0], (4, 8)).unwrap();
    let seen = scaled
        .steps()
        .map(|(_, anchor, frame)| (anchor, hardware::sprite(frame).iter().flatten().count()));
    assert_eq!(seen.collect::<Vec<_>>(), [((-2, 1), 4), ((-16, 8), 32)]);
}
