//! The fields of Aseprite's format that a simple file leaves at their defaults.

use aseprite::{
    AsepriteFile, BlendMode, ColorMode, ColorProfile, LayerOptions, LinkedCelOptions,
    LoopDirection, Pixels,
};
use rasterline_assets::{Image, Module, Picture, Result, Sprites};

use crate::aseprite_files::{filled, indexed, row, save, walk};
use crate::{assert_refused, hardware, write};

/// Places in the file's header.
const FLAGS: usize = 14;
const SPEED: usize = 18;
const PIXEL_WIDTH: usize = 34;
const FIRST_FRAME: usize = 128;

/// Opens the file with its bytes changed, where the library that writes it has no setting.
fn open(file: &AsepriteFile, change: impl FnOnce(&mut Vec<u8>)) -> Result<Image> {
    let mut bytes = std::fs::read(save(file)).unwrap();
    change(&mut bytes);
    Image::open(write("changed.ase", bytes))
}

/// Adds a chunk at the end of a frame.
fn add_chunk(file: &mut Vec<u8>, frame: usize, kind: u16, data: &[u8]) {
    let length = |at: usize| u32::from_le_bytes(*file[at..].first_chunk().unwrap());
    let start = (0..frame).fold(FIRST_FRAME, |at, _| at + length(at) as usize);
    let (old, added) = (length(start), data.len() as u32 + 6);
    let end = start + old as usize;
    file.splice(end..end, [&added.to_le_bytes()[..], &kind.to_le_bytes(), data].concat());
    file[start..start + 4].copy_from_slice(&(old + added).to_le_bytes());
    // The frame's header counts its chunks twice.
    [6, 12].into_iter().for_each(|count| file[start + count] += 1);
}

/// A palette chunk that gives the entries from 1 on these colours.
fn palette_chunk(colours: &[[u8; 4]]) -> Vec<u8> {
    let head = [32, 1, colours.len() as u32, 0, 0].map(u32::to_le_bytes).concat();
    head.into_iter().chain(colours.iter().flat_map(|&[r, g, b, a]| [0, 0, r, g, b, a])).collect()
}

/// Frames that all show the indices 1 to `count`, and have no palette chunk of their own yet.
fn same_frames(frames: usize, count: u8) -> AsepriteFile {
    let mut file = indexed(8, 8);
    let layer = file.add_layer("body");
    for frame in 0..frames {
        file.add_frame(100);
        let data = (0..64).map(|i| 1 + i % count).collect();
        file.set_cel(layer, frame, Pixels { data, width: 8, height: 8 }, 0, 0).unwrap();
    }
    file
}

#[test]
fn a_palette_holds_from_its_frame_until_the_next_change() {
    let image = open(&same_frames(4, 2), |bytes| {
        add_chunk(bytes, 1, 0x2019, &palette_chunk(&[[0, 0, 248, 255]]));
        add_chunk(bytes, 3, 0x2019, &palette_chunk(&[[0, 248, 0, 255], [0; 4]]));
    });
    let image = image.unwrap();
    let blue = [Some(0x7c00), Some(2)];
    let expected = [[Some(1), Some(2)], blue, blue, [Some(0x03e0), None]];
    let sprites = Sprites::new(&image, 8, 8).unwrap();
    for (n, expected) in expected.into_iter().enumerate() {
        assert_eq!(hardware::sprite(&sprites.frames()[n])[..2], expected);
        let picture = Picture::plain16(&image.frame(n).unwrap(), 0..1).unwrap();
        assert_eq!(hardware::picture(&picture)[..2], expected);
        assert_eq!(hardware::picture_indices(&picture)[0], 1);
    }
    assert_eq!(sprites.palette_count(), 1);
}

#[test]
fn frames_that_differ_only_in_a_full_palette_have_the_same_tiles() {
    let greens = Vec::from_iter((1..16).map(|i| [0, 8 * i, 0, 255]));
    let image = open(&same_frames(2, 15), |b| add_chunk(b, 1, 0x2019, &palette_chunk(&greens)));
    let sprites = Sprites::new(&image.unwrap(), 8, 8).unwrap();
    let [red, green] = sprites.frames() else { panic!("there are two frames") };
    assert_eq!((red.palette()[3], green.palette()[3]), (3, 3 << 5));
    assert_eq!(red.bytes(), green.bytes());
}

#[test]
fn old_palettes_change_by_frame_too() {
    let image = open(&same_frames(2, 1), |bytes| {
        // This hides the new palette, after which old ones would not count.
        let chunk = bytes.windows(2).position(|kind| kind == [0x19, 0x20]).unwrap();
        bytes[chunk] = 0x17;
        add_chunk(bytes, 0, 0x0004, &[1, 0, 1, 1, 248, 0, 0]);
        add_chunk(bytes, 1, 0x0011, &[1, 0, 1, 1, 0, 63, 0]);
    });
    let colour = |n| image.as_ref().unwrap().frame(n).unwrap().colour(0, 0);
    assert_eq!([0, 1].map(colour), [Some(0x001f), Some(0x03e0)]);
}

#[test]
fn a_group_is_painted_apart_and_then_mixed_in_if_the_header_says_so() {
    let shown = |flags, group: LayerOptions, inner: BlendMode| {
        let mut file = AsepriteFile::new(1, 1, ColorMode::Rgba);
        file.add_frame(100);
        let (ground, group) = (file.add_layer("ground"), file.add_group_with("group", group));
        file.set_cel(ground, 0, filled(1, 1, &[248, 0, 0, 255]), 0, 0).unwrap();
        for blend_mode in [inner, BlendMode::Darken] {
            let options = LayerOptions { blend_mode, ..LayerOptions::default() };
            let layer = file.add_layer_in_with("grey", group, options);
            file.set_cel(layer, 0, filled(1, 1, &[136, 136, 136, 255]), 0, 0).unwrap();
        }
        let colour = open(&file, |bytes| bytes[FLAGS] = flags).unwrap().colour(0, 0).unwrap();
        [0, 5, 10].map(|shift| colour >> shift & 31)
    };
    let group = |blend_mode, opacity| LayerOptions { blend_mode, opacity, ..Default::default() };
    let (normal, multiply) = (BlendMode::Normal, BlendMode::Multiply);
    assert_eq!(shown(3, group(multiply, 255), normal), [16, 0, 0]);
    assert_eq!(shown(1, group(multiply, 102), normal), [17; 3]);
    // The group fades as one picture, not layer by layer.
    assert_eq!(shown(3, group(normal, 102), normal), [25, 6, 6]);
    // A layer's mode reaches what lies under its group only if groups are not composed.
    assert_eq!(shown(3, group(normal, 255), multiply), [17; 3]);
    assert_eq!(shown(1, group(normal, 255), multiply), [16, 0, 0]);
}

#[test]
fn a_linked_cel_has_its_own_place() {
    let mut file = indexed(3, 1);
    let layer = file.add_layer("body");
    (0..2).for_each(|_| _ = file.add_frame(100));
    file.set_cel(layer, 0, filled(1, 1, &[4]), 0, 0).unwrap();
    file.set_linked_cel_with(layer, 1, 0, LinkedCelOptions { x: 2, ..Default::default() }).unwrap();
    assert_eq!(row(&Image::open(save(&file)).unwrap().frame(1).unwrap(), 0), [99, 99, 4]);
}

#[test]
fn a_background_layer_is_solid_and_an_index_beyond_the_palette_is_clear() {
    let mut file = indexed(2, 1);
    file.set_transparent_index(7);
    file.add_frame(100);
    let sky = LayerOptions { background: true, opacity: 9, ..Default::default() };
    let sky = file.add_layer_with("sky", sky);
    file.set_cel(sky, 0, filled(1, 1, &[3]), 0, 0).unwrap();
    let stray = file.add_layer("stray");
    file.set_cel(stray, 0, filled(2, 1, &[200]), 0, 0).unwrap();
    assert_eq!(row(&Image::open(save(&file)).unwrap(), 0), [3, 7]);
}

#[test]
fn a_frame_without_a_length_takes_the_headers() {
    let image = open(&walk(), |bytes| (bytes[SPEED], bytes[FIRST_FRAME + 8]) = (33, 0)).unwrap();
    let sprites = Sprites::new(&image, 16, 8).unwrap();
    assert_eq!([0, 1].map(|n| sprites.frames()[n].milliseconds()), [Some(33), Some(60)]);
}

#[test]
fn a_repeat_count_is_kept_by_a_clip_and_refused_by_a_tag() {
    use LoopDirection::{Forward, PingPong, PingPongReverse, Reverse};
    let cases: [(_, _, _, &[usize]); 7] = [
        (1..=2, Forward, 1, &[1, 2]),
        (1..=3, Reverse, 2, &[3, 2, 1, 3, 2, 1]),
        (0..=3, PingPong, 1, &[0, 1, 2, 3]),
        (0..=3, PingPong, 2, &[0, 1, 2, 3, 2, 1, 0]),
        (0..=2, PingPongReverse, 3, &[2, 1, 0, 1, 2, 1, 0]),
        (0..=1, PingPong, 3, &[0, 1, 0, 1]),
        (2..=2, PingPong, 2, &[2, 2]),
    ];
    for (frames, direction, count, expected) in cases {
        let mut file = walk();
        file.add_tag_with("jab", frames, direction, count).unwrap();
        let sprites = Sprites::new(&Image::open(save(&file)).unwrap(), 16, 8).unwrap();
        let clip = sprites.clip("jab").unwrap();
        let played = clip.cycle().into_iter().cycle().take(clip.steps().unwrap());
        assert_eq!(Vec::from_iter(played), expected);
        let source = Module::new().add("JAB", &clip).to_string();
        assert!(source.ends_with(&format!("Some({}));\n", expected.len())), "{source}");
        let repeat = format!("repeat count {count}");
        assert_refused(
            sprites.tag("jab"),
            &["art.aseprite", "\"jab\"", &repeat, "`Sprites::clip`"],
        );
        assert_eq!(sprites.clip("sway").unwrap().steps(), None);
    }
}

#[test]
fn what_would_show_otherwise_is_refused_by_name() {
    let mut file = walk();
    assert_refused(open(&file, |b| b[PIXEL_WIDTH] = 2), &["changed.ase", "aspect ratio 2:1"]);
    for (kind, field, name) in [(4, 2, "layer type"), (4, 10, "blend mode"), (5, 7, "cel type")] {
        let unknown = open(&file, |bytes| {
            let chunk = bytes.windows(4).position(|start| start == [0, 0, kind, 0x20]).unwrap();
            bytes[chunk + 4 + field] = 40;
        });
        assert_refused(unknown, &[&format!("{name} 40")]);
    }
    let icc = |name: &str| ColorProfile::Icc { flags: 0, gamma: 0, data: name.into() };
    for profile in [ColorProfile::SRgb { flags: 1, gamma: 1 << 16 }, icc("Display P3")] {
        file.set_color_profile(profile);
        assert_refused(Image::open(save(&file)), &["art.aseprite", "colour profile", "sRGB"]);
    }
    file.set_color_profile(icc("sRGB IEC61966-2.1"));
    assert_eq!(Image::open(save(&file)).unwrap().index(0, 0), Some(1));
}
