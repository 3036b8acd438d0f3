//! A layer's tint, opacity and blend mode, and a tileset's drawing offset.

use rasterline_assets::Module;

use crate::map_forms::{open, text};
use crate::png_file::{Drawing, INDEXED};
use crate::{assert_refused, hardware, write};

#[test]
fn a_layer_is_multiplied_by_its_tint_and_those_of_its_groups() {
    let tinted = "<group tintcolor='#ff80ff'><layer tintcolor='#ff00ff80' width='3' height='1'>\
        <data encoding='csv'>0,1,0</data></layer>\
        <imagelayer offsetx='16'><image source='sheet.png'/></imagelayer></group>";
    let map = text("1,0,0", tinted);
    let white = Drawing { palette: vec![None, Some(0x7fff)], ..Drawing::new(16, 16, |_, _| 1) };
    write("sheet.png", white.png(INDEXED, 8, false));
    let (map, rgb) = (open(&map).unwrap(), |r: u16, g: u16, b: u16| Some(r | g << 5 | b << 10));
    let image = map.image().unwrap();
    assert_eq!(
        [0, 8, 16].map(|x| image.colour(x, 0)),
        [rgb(31, 31, 31), rgb(0, 16, 16), rgb(31, 16, 31)]
    );
    let layers = map.layers(0..1).unwrap();
    let indices = hardware::indices(layers.tiles(), (1, 1), |_, _| layers.entry(1, 1, 0).unwrap());
    assert_eq!(hardware::colours(layers.tiles(), &indices), [rgb(0, 16, 16); 64]);
}

#[test]
fn what_tiles_cannot_show_is_refused_by_name_once_it_is_converted() {
    let good = text("1,2,0", "");
    let in_group = good.replace("</layer>", "</layer></group>");
    let cases: [(String, &[&str]); 5] = [
        (
            good.replace("<layer", "<layer opacity='0.5'"),
            &["line 3", "\"ground\"", "opacity is 0.5"],
        ),
        (good.replace("<layer", "<layer tintcolor='#80ffffff'"), &["tint has the alpha 128"]),
        (good.replace("<layer", "<layer mode='multiply'"), &["blend mode is multiply"]),
        (
            in_group.replace("<layer", "<group name='mist' opacity='0.9'><layer"),
            &["\"mist\"", "opacity"],
        ),
        (good.replace("<image", "<tileoffset x='0' y='4'/><image"), &["\"set\"", "drawing offset"]),
    ];
    for (text, parts) in cases {
        let map = open(&text).unwrap();
        assert_refused(map.layers(0..1), &[&["map.tmx"], parts].concat());
        assert_refused(map.image(), parts);
    }
}

#[test]
fn a_layer_that_does_not_show_may_have_any_style() {
    for style in ["visible='0' opacity='0.5'", "opacity='0' mode='add'"] {
        let layer = format!(
            "<layer {style} width='3' height='1'><data encoding='csv'>1,1,1</data></layer>"
        );
        let more = layer + "<objectgroup opacity='0.5'/>";
        assert!(open(&text("1,2,0", &more)).unwrap().layers(0..1).unwrap().names().eq(["ground"]));
    }
}

#[test]
fn a_tile_object_lies_where_its_tilesets_offset_draws_it() {
    let object = "<objectgroup><object gid='1' x='8' y='40' width='16' height='8'/></objectgroup>";
    let map = text("0,0,0", object).replace("<image", "<tileoffset x='-2' y='3'/><image");
    let source = Module::new().add("LEVEL", &open(&map).unwrap()).to_string();
    assert!(source.contains("(4, 35), (16, 8)"), "{source}");
}
