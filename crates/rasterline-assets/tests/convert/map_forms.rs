//! Maps in each form that Tiled saves, against what Tiled shows.

use rasterline_assets::{Image, Module, Result, TiledMap};

use crate::bmp_files::{Form, bmp};
use crate::png_file::{Drawing, INDEXED, RGB};
use crate::{assert_refused, assert_warns, hardware, write};

/// A sheet of 2x2 tiles, filled with the indices 1 to 4.
fn sheet() -> Drawing {
    let sheet = Drawing::new(16, 16, |x, y| 1 + x / 8 + y / 8 * 2);
    write("sheet.png", sheet.png(INDEXED, 8, false));
    sheet
}

const SET: &str = "<tileset firstgid='1' name='set' tilewidth='8' tileheight='8' tilecount='4' \
    columns='2'><image source='sheet.png' width='16' height='16'/></tileset>";

/// The text of a map of 3x1 cells, whose tileset is `SET`.
pub fn text(gids: &str, more: &str) -> String {
    sheet();
    format!(
        "<map orientation='orthogonal' width='3' height='1' tilewidth='8' tileheight='8'>\n{SET}\n\
         <layer name='ground' width='3' height='1'><data encoding='csv'>{gids}</data></layer>\n\
         {more}</map>"
    )
}

pub fn open(text: &str) -> Result<TiledMap> {
    TiledMap::open(write("map.tmx", text))
}

/// The index at the corner of each cell.
fn cells(image: &Image) -> Vec<u8> {
    hardware::grid(image.width() / 8, image.height() / 8, |x, y| {
        image.index(8 * x, 8 * y).unwrap_or(0)
    })
}

fn shown(text: &str) -> Vec<u8> {
    cells(&open(text).unwrap().image().unwrap())
}

#[test]
fn json_gives_the_same_source_as_xml() {
    let xml = text(
        "1,2147483650,4",
        r##"<group offsetx="2"><imagelayer name="sky" offsety="-3" repeatx="1">
        <image source="sheet.png" trans="f8e0b0"/></imagelayer></group>
        <layer name="rules" visible="0" width="3" height="1"><data encoding="csv">0,0,3</data></layer>
        <objectgroup><object id="1" name="a" type="b" x="1.5" y="2"><polygon points="0,0 4,-1.5"/>
        <properties><property name="on" type="bool" value="true"/><property name="n" type="int"
        value="-4"/><property name="f" type="float" value="2"/><property name="c" type="color"
        value="#ff102030"/><property name="stats" type="class"><properties><property name="speed"
        type="float" value="0.1"/></properties></property></properties></object>
        <object id="2" width="9" height="7"><text>Hi</text></object>
        <object id="3" name="t" gid="1073741827" x="8" y="8" width="8" height="8"/></objectgroup>"##,
    )
    .replace(
        "</tileset>",
        "<tile id='2' type='wall'><properties><property name='blocks' type='bool' value='true'/>\
         </properties></tile><tile id='0'><animation><frame tileid='0' duration='90'/>\
         <frame tileid='1' duration='30'/></animation></tile></tileset>",
    );
    let set = r#""name": "set", "tilewidth": 8, "tileheight": 8, "tilecount": 4, "columns": 2,
        "image": "sheet.png", "imagewidth": 16, "imageheight": 16, "tiles": [
        {"id": 2, "type": "wall", "properties": [{"name": "blocks", "type": "bool", "value": true}]},
        {"id": 0, "animation": [{"tileid": 0, "duration": 90}, {"tileid": 1, "duration": 30}]}]"#;
    write("set.tsj", format!(r#"{{"type": "tileset", {set}}}"#));
    write(
        "thing.tj",
        r#"{"type": "template", "tileset": {"firstgid": 1, "source": "set.tsj"},
        "object": {"name": "t", "gid": 1073741827, "width": 8, "height": 8}}"#,
    );
    let json = r##"{"type": "map", "orientation": "orthogonal", "infinite": false, "width": 3,
        "height": 1, "tilewidth": 8, "tileheight": 8, "tilesets": [{"firstgid": 1, SET}], "layers": [
        {"type": "tilelayer", "name": "ground", "width": 3, "height": 1, "opacity": 1, DATA},
        {"type": "group", "offsetx": 2, "layers": [{"type": "imagelayer", "name": "sky", "x": 0,
        "offsety": -3, "repeatx": true, "image": "sheet.png", "transparentcolor": "#f8e0b0"}]},
        {"type": "tilelayer", "name": "rules", "visible": false, "width": 3, "height": 1,
        "data": [0, 0, 3]}, {"type": "objectgroup", "objects": [
        {"id": 1, "name": "a", "type": "b", "x": 1.5, "y": 2, "polygon": [{"x": 0, "y": 0},
        {"x": 4, "y": -1.5}], "properties": [{"name": "on", "type": "bool", "value": true},
        {"name": "n", "type": "int", "value": -4}, {"name": "f", "type": "float", "value": 2},
        {"name": "c", "type": "color", "value": "#ff102030"},
        {"name": "stats", "type": "class", "value": {"speed": 0.1}}]},
        {"id": 2, "width": 9, "height": 7, "text": {"text": "Hi", "wrap": true}},
        {"id": 3, "template": "thing.tj", "x": 8, "y": 8}]}]}"##;
    let convert = |name: &str, text: &str| {
        let map = TiledMap::open(write(name, text))?;
        Ok(Module::new().add("LAYERS", &map.layers(0..1)?).add("LEVEL", &map).to_string())
    };
    let expected = convert("map.tmx", &xml).unwrap();
    assert!(expected.contains("Animation::new(&[90, 30], &[1]"));
    let base64 = r#""encoding": "base64", "compression": "", "data": "AQAAAAIAAIAEAAAA""#;
    for (set, data) in [(set, r#""data": [1, 2147483650, 4]"#), (r#""source": "set.tsj""#, base64)]
    {
        let json = json.replace("SET", set).replace("DATA", data);
        assert_eq!(convert("map.tmj", &json).unwrap(), expected);
        assert_warns(|| convert("map.tmj", &json), &[]);
        assert_eq!(convert("map.tmj", &json.replace(": 8,", ": 8.0,")).unwrap(), expected);
        let odd = convert("map.tmj", &json.replace("imagelayer", "ImageLayer"));
        assert_refused(odd, &["map.tmj", "\"sky\"", "`type` is unknown"]);
    }
}

#[test]
fn json_from_before_tiled_1_2_keeps_its_tiles_classes_and_properties() {
    sheet();
    let json = r#"{"width": 2, "height": 1, "tilewidth": 8, "tileheight": 8, "tilesets": [
        {"firstgid": 1, "tilewidth": 8, "tileheight": 8, "image": "sheet.png",
        "tiles": {"3": {"type": "wall"}}, "tileproperties": {"3": {"blocks": true}}}],
        "layers": [{"type": "tilelayer", "width": 2, "height": 1, "data": [1, 4]}]}"#;
    let map = open(json).unwrap();
    assert_eq!(shown(json), [1, 4]);
    assert_eq!([0, 1].map(|x| map.blocks(x, 0)), [false, true]);
    assert_eq!([0, 1].map(|x| map.class(x, 0)), ["", "wall"]);
}

#[test]
fn an_infinite_map_is_cropped_to_its_tiles_and_its_objects_move_with_them() {
    sheet();
    let xml = format!(
        "<map orientation='orthogonal' infinite='1' width='30' height='20' tilewidth='8' \
         tileheight='8'>{SET}<layer><data encoding='csv'><chunk x='-2' y='-2' width='2' height='2'>\
         0,0,0,1</chunk><chunk x='0' y='0' width='2' height='2'>2,3,0,0</chunk></data></layer>\
         <objectgroup><object id='1' x='4' y='-8'><polyline points='1,1'/></object></objectgroup></map>"
    );
    let json = r#"{"infinite": true, "width": 30, "height": 20, "tilewidth": 8, "tileheight": 8,
        "tilesets": [{"firstgid": 1, "source": "set.tsx"}], "layers": [{"type": "tilelayer",
        "chunks": [{"x": -2, "y": -2, "width": 2, "height": 2, "data": [0, 0, 0, 1]},
        {"x": 0, "y": 0, "width": 2, "height": 2, "data": [2, 3, 0, 0]}]}, {"type": "objectgroup",
        "objects": [{"id": 1, "x": 4, "y": -8, "polyline": [{"x": 1, "y": 1}]}]}]}"#;
    write("set.tsx", SET);
    for text in [&xml, json] {
        let map = open(text).unwrap();
        assert_eq!((map.width(), map.height()), (3, 2));
        assert_eq!(shown(text), [1, 0, 0, 0, 2, 3]);
        let source = Module::new().add("LEVEL", &map).to_string();
        assert!(source.contains("(12, 0), (0, 0), &[(13, 1)]"), "{source}");
    }
    let picture = "<imagelayer offsetx='8'><image source='sheet.png'/></imagelayer></map>";
    assert_eq!(shown(&xml.replace("</map>", picture)), [1, 0, 0, 0, 0, 2, 1, 2, 0, 0, 3, 4]);
    let far = xml.replace("x='-2' y='-2'", "x='-2000000000' y='-2000000000'");
    assert_refused(open(&far), &["2000000001x2000000000", "1048576", "split it"]);
}

#[test]
fn an_image_layer_is_drawn_in_its_place_and_repeats() {
    let picture = Drawing::new(11, 5, |x, y| (x + 3 * y) % 9);
    write("sky.png", picture.png(INDEXED, 8, false));
    for (dx, dy, across, down) in [(0, 0, 0, 0), (9, 2, 0, 0), (-4, -1, 1, 0), (30, 6, 1, 1)] {
        let layer = format!(
            "<group offsetx='{dx}'><imagelayer name='sky' offsety='{dy}' repeatx='{across}' \
             repeaty='{down}'><image source='sky.png'/></imagelayer></group><imagelayer/>\
             <imagelayer visible='0'><image source='lost.png'/></imagelayer>"
        );
        let expected = hardware::grid(24, 8, |x, y| {
            let place = |at: i32, side: i32, repeats: u8| {
                (repeats == 1 || (0..side).contains(&at)).then(|| at.rem_euclid(side) as usize)
            };
            let (x, y) = (place(x as i32 - dx, 11, across)?, place(y as i32 - dy, 5, down)?);
            picture.screen()[y * 11 + x]
        });
        let map = open(&text("0,0,0", &layer)).unwrap();
        assert_eq!(hardware::image(&map.image().unwrap()), expected);
        let layers = map.layers(0..1).unwrap();
        assert!(layers.names().eq(["ground", "sky"]));
        let indices =
            hardware::indices(layers.tiles(), (3, 1), |x, y| layers.entry(1, x, y).unwrap());
        assert_eq!(hardware::colours(layers.tiles(), &indices), expected);
    }
}

#[test]
fn layers_may_have_256_colours() {
    let map = open(&text("1,0,1", "")).unwrap();
    let rich = Drawing::new(16, 16, |x, y| 1 + x % 8 + y % 8 * 8);
    write("sheet.png", rich.png(RGB, 8, false));
    assert_refused(map.layers(0..16), &["sheet.png", "64 colours", "`layers256`"]);
    let layers = map.layers256(100..164).unwrap();
    let indices = hardware::indices(layers.tiles(), (3, 1), |x, y| layers.entry(0, x, y).unwrap());
    let expected =
        hardware::grid(24, 8, |x, y| rich.screen()[y * 16 + x % 8].filter(|_| x / 8 != 1));
    assert_eq!(hardware::colours(layers.tiles(), &indices), expected);
}

#[test]
fn tiles_are_numbered_by_the_sheet_as_it_is_now() {
    let saved = |count: &str, size: &str| {
        text("1,2,3", "")
            .replace("tilecount='4' columns='2'", count)
            .replace("width='16' height='16'", size)
    };
    for (map, warning) in [
        (saved("", "width='16' height='16'"), &[][..]),
        (saved("", ""), &[]),
        (saved("tilecount='2' columns='2'", "width='16' height='8'"), &[]),
        (saved("tilecount='2' columns='1'", "width='8' height='16'"), &["2 columns", "had 1"]),
        (saved("", "width='32' height='16'"), &["map.tmx", "sheet.png", "had 4", "adjust"]),
    ] {
        assert_eq!(shown(&map), [1, 2, 3]);
        assert_warns(|| open(&map)?.image(), warning);
    }
    let shrunk = saved("tilecount='8' columns='2'", "").replace("1,2,3", "1,2,7");
    assert_refused(open(&shrunk).unwrap().image(), &["no tile 6", "sheet.png holds 4"]);
}

#[test]
fn a_bmp_sheet_is_clear_only_where_tiled_shows_it_so() {
    let map = text("1,2,0", "").replace("sheet.png", "sheet.bmp");
    let mut sheet = Drawing::new(16, 16, |x, y| usize::from((8..12).contains(&x) && y < 8));
    sheet.palette[0] = Some(0x7c1f);
    write("sheet.bmp", bmp(&sheet, 4, Form::Plain));
    let keyed = map.replace("<image", "<image trans='f800f8'");
    for (map, colour, warning) in
        [(map, Some(0x7c1f), &["sheet.bmp", "Transparent Color"][..]), (keyed, None, &[])]
    {
        let image = open(&map).unwrap().image().unwrap();
        assert_eq!([image.colour(0, 0), image.colour(8, 0)], [colour, sheet.palette[1]]);
        assert_warns(|| open(&map)?.image(), warning);
    }
}

#[test]
fn an_animated_tile_starts_on_its_first_frame_and_is_refused_if_the_others_do_not_fit() {
    let frames = "<tile id='0'><animation><frame tileid='3' duration='50'/>\
        <frame tileid='1' duration='50'/></animation></tile></tileset>";
    let map = text("1,4,0", "").replace("</tileset>", frames);
    assert_eq!(shown(&map), [4, 4, 0]);
    assert_warns(|| open(&map)?.image(), &["map.tmx", "only the first frame", "`layers`"]);
    assert_warns(|| open(&map)?.layers(0..1), &[]);
    let entries =
        || [0, 1].map(|x| open(&map).unwrap().layers(0..2).unwrap().entry(0, x, 0).unwrap());
    assert_eq!(entries(), [1, 2], "a still tile must not share an animated one's memory");

    // The two frames have 16 colours between them, and one tile has one bank.
    write("sheet.png", Drawing::new(16, 16, |_, y| 1 + y).png(RGB, 8, false));
    assert_refused(open(&map).unwrap().layers(0..2), &["map.tmx", "animated", "16 colours"]);
    assert_warns(|| open(&map)?.layers256(1..256), &[]);
}

#[test]
fn more_animated_tiles_than_vblank_has_time_for_give_a_warning() {
    // Each length of a frame makes a tile of its own.
    let map = |count: usize| {
        let frames =
            |n| format!("<frame tileid='0' duration='{n}'/><frame tileid='1' duration='9'/>");
        let tile = |n| format!("<tile id='{n}'><animation>{}</animation></tile>", frames(n + 1));
        let gids = String::from_iter((1..=count).map(|gid| format!("{gid},")));
        let tiles = String::from_iter((0..count).map(tile)) + "</tileset>";
        open(&text(&gids, "").replace("'3'", &format!("'{count}'")).replace("</tileset>", &tiles))
    };
    assert_warns(|| map(256)?.layers(0..1), &[]);
    assert_warns(|| map(257)?.layers(0..1), &["map.tmx", "257 tiles", "over 256"]);
    assert_warns(|| map(129)?.layers256(0..9), &["129 tiles", "over 128"]);
}
