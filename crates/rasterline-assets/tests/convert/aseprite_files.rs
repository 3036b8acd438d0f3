use std::path::PathBuf;

use aseprite::{
    AsepriteFile, BlendMode, CelOptions, Color, ColorMode, LayerOptions, LoopDirection, Pixels,
    Tileset, TilesetData, TilesetFlags,
};
use rasterline_assets::{Image, Module, Picture, Sprites};

use crate::{assert_refused, assert_warns, hardware, write};

pub fn save(file: &AsepriteFile) -> PathBuf {
    let mut bytes = Vec::new();
    file.write_to(&mut bytes).unwrap();
    write("art.aseprite", bytes)
}

/// A file in which index `i` has the red `i % 16`, so that two banks have the same colours.
pub fn indexed(width: u16, height: u16) -> AsepriteFile {
    let mut file = AsepriteFile::new(width, height, ColorMode::Indexed);
    let colour = |i: u8| Color { r: i % 16 * 8, g: 0, b: 0, a: 255, name: None };
    file.set_palette(&Vec::from_iter((0..32).map(colour))).unwrap();
    file
}

pub fn filled(width: u16, height: u16, pixel: &[u8]) -> Pixels {
    Pixels { data: pixel.repeat(usize::from(width * height)), width, height }
}

pub fn row(image: &Image, y: usize) -> Vec<u8> {
    (0..image.width()).map(|x| image.index(x, y).unwrap_or(99)).collect()
}

/// Four frames, each filled with its number plus one, the last by a link to the second.
pub fn walk() -> AsepriteFile {
    let mut file = indexed(16, 8);
    let layer = file.add_layer("body");
    for frame in 0..3 {
        file.add_frame(50 + 10 * u16::from(frame));
        file.set_cel(layer, frame.into(), filled(16, 8, &[frame + 1]), 0, 0).unwrap();
    }
    file.add_frame(200);
    file.set_linked_cel(layer, 3, 1).unwrap();
    file.add_tag("walk", 0..=1, LoopDirection::Forward).unwrap();
    file.add_tag("back", 1..=2, LoopDirection::Reverse).unwrap();
    file.add_tag("sway", 0..=2, LoopDirection::PingPong).unwrap();
    file.add_tag("yaws", 0..=2, LoopDirection::PingPongReverse).unwrap();
    file.add_tag("rest", 2..=2, LoopDirection::PingPong).unwrap();
    file
}

#[test]
fn visible_layers_are_flattened_and_keep_their_indices() {
    let mut file = indexed(16, 8);
    file.set_transparent_index(5);
    file.add_frame(100);
    let hidden = || LayerOptions { visible: false, ..LayerOptions::default() };
    let (low, high) = (file.add_layer("low"), file.add_layer("high"));
    let sunk = file.add_layer("sunk");
    let sketch = file.add_layer_with("sketch", hidden());
    let photo = LayerOptions { reference_layer: true, ..LayerOptions::default() };
    let photo = file.add_layer_with("photo", photo);
    let group = file.add_group_with("old", hidden());
    for unseen in [sketch, photo, file.add_layer_in("inside", group)] {
        file.set_cel(unseen, 0, filled(16, 8, &[9]), 0, 0).unwrap();
    }
    file.set_cel(low, 0, filled(8, 20, &[1]), -2, -3).unwrap();
    let pixels =
        Pixels { data: vec![2, 5, 5, 2, 17, 18, 5, 5, 5, 5, 5, 17, 17], width: 13, height: 1 };
    file.set_cel(high, 0, pixels, 4, 1).unwrap();
    let pixels = filled(2, 8, &[3]);
    file.set_cel_with(sunk, 0, CelOptions { pixels, x: 5, z_index: -2, ..CelOptions::default() })
        .unwrap();

    let image = Image::open(save(&file)).unwrap();
    assert_eq!(row(&image, 1), [1, 1, 1, 1, 2, 1, 3, 2, 17, 18, 99, 99, 99, 99, 99, 17]);
    let picture = Picture::plain16(&image, 0..2).unwrap();
    let shown = [1, 1, 1, 1, 2, 1, 3, 2, 17, 18, 0, 0, 0, 0, 0, 17];
    assert_eq!(hardware::picture_indices(&picture)[16..32], shown);
}

#[test]
fn a_background_layer_has_no_transparent_index() {
    let mut file = indexed(2, 1);
    file.add_frame(100);
    let layer = file.add_layer_with("sky", LayerOptions { background: true, ..Default::default() });
    file.set_cel(layer, 0, Pixels { data: vec![0, 1], width: 2, height: 1 }, 0, 0).unwrap();
    assert_eq!(row(&Image::open(save(&file)).unwrap(), 0), [0, 1]);
}

#[test]
fn a_palettes_alpha_outlasts_the_copy_for_old_readers() {
    let mut file = AsepriteFile::new(2, 1, ColorMode::Indexed);
    file.set_palette(&[255, 0, 255].map(|a| Color { r: 8, g: 8, b: 8, a, name: None })).unwrap();
    file.add_frame(100);
    let layer = file.add_layer("glass");
    file.set_cel(layer, 0, Pixels { data: vec![1, 2], width: 2, height: 1 }, 0, 0).unwrap();
    let mut bytes = std::fs::read(save(&file)).unwrap();
    // The palette's chunk has 44 bytes. The frame's header counts its chunks twice.
    let end = bytes.windows(6).position(|start| start == [44, 0, 0, 0, 0x19, 0x20]).unwrap() + 44;
    bytes.splice(end..end, [19, 0, 0, 0, 4, 0, 1, 0, 0, 3].into_iter().chain([8; 9]));
    [134, 140].into_iter().for_each(|count| bytes[count] += 1);
    assert_eq!(row(&Image::open(write("old.ase", bytes)).unwrap(), 0), [99, 2]);
}

#[test]
fn layers_mix_by_their_opacity_and_blend_mode() {
    let mix = |mode, blend_mode, opacity, under: &[u8], over: &[u8]| {
        let mut file = AsepriteFile::new(2, 1, mode);
        file.add_frame(100);
        let low = file.add_layer("low");
        let high = LayerOptions { blend_mode, opacity, ..LayerOptions::default() };
        let high = file.add_layer_with("glaze", high);
        file.set_cel(low, 0, filled(1, 1, under), 0, 0).unwrap();
        file.set_cel(high, 0, filled(2, 1, over), 0, 0).unwrap();
        let channels = |colour: u16| [0, 5, 10].map(|shift| colour >> shift & 31);
        Image::open(save(&file)).map(|image| [0, 1].map(|x| image.colour(x, 0).map(channels)))
    };
    let rgba = |blend, opacity| {
        mix(ColorMode::Rgba, blend, opacity, &[200, 100, 0, 255], &[100, 200, 255, 255])
    };
    let alone = Some([12, 25, 31]);
    assert_eq!(rgba(BlendMode::Normal, 255).unwrap(), [alone, alone]);
    assert_eq!(rgba(BlendMode::Normal, 51).unwrap(), [Some([22, 15, 6]), None]);
    assert_eq!(rgba(BlendMode::Multiply, 255).unwrap(), [Some([9, 9, 0]), alone]);
    assert_eq!(rgba(BlendMode::Difference, 255).unwrap(), [Some([12, 12, 31]), alone]);
    assert_refused(
        rgba(BlendMode::Hue, 255),
        &["art.aseprite", "\"glaze\"", "Hue", "merge it down"],
    );
    let grey = mix(ColorMode::Grayscale, BlendMode::Normal, 255, &[0, 255], &[200, 153]);
    assert_eq!(grey.unwrap(), [Some([15; 3]), Some([25; 3])]);
}

#[test]
fn a_tilemap_layer_is_drawn_with_its_flips() {
    let mut file = indexed(8, 2);
    file.add_frame(100);
    file.add_tileset(Tileset {
        id: 0,
        flags: TilesetFlags(6),
        name: String::new(),
        tile_count: 2,
        tile_width: 2,
        tile_height: 2,
        base_index: 1,
        data: TilesetData::Embedded {
            pixels: vec![0, 0, 0, 0, 1, 2, 3, 4],
            original_compressed: None,
        },
        user_data: None,
        tile_user_data: Vec::new(),
    });
    let layer = file.add_tilemap_layer("map", 0);
    file.set_tilemap_cel(layer, 0, vec![1, 0, 1 | 1 << 29, 1 | 1 << 31], 4, 1, 0, 0).unwrap();
    let image = Image::open(save(&file)).unwrap();
    assert_eq!(
        [row(&image, 0), row(&image, 1)],
        [[1, 2, 99, 99, 2, 1, 1, 3], [3, 4, 99, 99, 4, 3, 2, 4]]
    );
}

#[test]
fn sprites_take_every_frame_and_the_tags() {
    let image = Image::open(save(&walk())).unwrap();
    let seen = |sprites: &Sprites| -> Vec<_> {
        let frames = sprites.frames().iter();
        frames.map(|frame| (frame.bytes()[0] & 15, frame.milliseconds().unwrap())).collect()
    };
    let expected = [(1, 50), (2, 60), (3, 70), (2, 200)];
    let whole = Sprites::new(&image, 16, 8).unwrap();
    assert_eq!(seen(&whole), expected);
    assert_eq!(seen(&Sprites::new(&image.crop(8, 0, 8, 8).unwrap(), 8, 8).unwrap()), expected);
    assert_eq!(whole.tag("back").unwrap().frames(), 1..3);
    assert_eq!(Sprites::new(&image, 8, 8).unwrap().tag("back").unwrap().frames(), 2..6);
    let names = r#"["walk", "back", "sway", "yaws", "rest"]"#;
    assert_refused(whole.tag("run"), &["art.aseprite", "no tag \"run\"", names]);

    // Frames 0 to 2 are the statics 1 to 3, and agb numbers forward, backward and ping-pong.
    let mut module = Module::new();
    module.add("ALL", &whole);
    for (name, numbers) in
        [("walk", "120"), ("back", "231"), ("sway", "1232"), ("yaws", "3212"), ("rest", "30")]
    {
        let source = module.add("TAG", &whole.tag(name).unwrap()).to_string();
        let tag = source.rsplit("Tag::new").next().unwrap().replace("SHARED_0", "");
        assert_eq!(String::from_iter(tag.replace("16, 8", "").matches(char::is_numeric)), numbers);
    }
}

#[test]
fn a_picture_takes_the_first_frame_with_a_warning_or_the_one_chosen() {
    let image = Image::open(save(&walk())).unwrap();
    assert_warns(
        || Picture::plain16(&image, 0..1),
        &["art.aseprite", "4 frames", "`Image::frame`"],
    );
    assert_warns(|| Picture::plain16(&image.frame(2)?, 0..1), &[]);
    let index =
        |image: &Image| hardware::picture_indices(&Picture::plain16(image, 0..1).unwrap())[0];
    assert_eq!([index(&image), index(&image.frame(2).unwrap())], [1, 3]);
    assert_refused(image.frame(4), &["art.aseprite", "no frame 4"]);
}

#[test]
fn a_broken_file_is_refused() {
    let good = std::fs::read(save(&walk())).unwrap();
    for length in 0..good.len() {
        assert_refused(Image::open(write("cut.ase", &good[..length])), &["cut.ase: "]);
    }
    let mut vast = indexed(4096, 4096);
    (0..2).for_each(|_| _ = vast.add_frame(100));
    assert_refused(Image::open(save(&vast)), &["2 frames of 4096x4096", "16777216"]);
}
