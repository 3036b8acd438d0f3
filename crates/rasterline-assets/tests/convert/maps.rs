use std::io::Read;

use base64::prelude::*;
use fastrand::Rng;
use flate2::Compression;
use flate2::read::{GzEncoder, ZlibEncoder};
use rasterline_assets::{Module, Result, TiledMap};

use crate::png_file::{Drawing, INDEXED, RGB};
use crate::{assert_refused, hardware, write};

const HORIZONTAL: u32 = 1 << 31;
const VERTICAL: u32 = 1 << 30;
const DIAGONAL: u32 = 1 << 29;
const WIDTH: usize = 6;
const HEIGHT: usize = 5;

pub fn layer(name: &str, gids: &[u32], encoding: &str) -> String {
    let raw: Vec<u8> = gids.iter().flat_map(|gid| gid.to_le_bytes()).collect();
    let mut bytes = Vec::new();
    match encoding {
        "zlib" => ZlibEncoder::new(&raw[..], Compression::fast()).read_to_end(&mut bytes),
        "gzip" => GzEncoder::new(&raw[..], Compression::fast()).read_to_end(&mut bytes),
        "zstd" => zstd::stream::read::Encoder::new(&raw[..], 1).unwrap().read_to_end(&mut bytes),
        _ => (&raw[..]).read_to_end(&mut bytes),
    }
    .unwrap();
    let (form, text) = match encoding {
        "xml" => (String::new(), gids.iter().map(|gid| format!("<tile gid='{gid}'/>")).collect()),
        "csv" => ("encoding='csv'".into(), format!("{gids:?}").replace(['[', ']'], "")),
        "base64" => ("encoding='base64'".into(), BASE64_STANDARD.encode(bytes)),
        _ => (format!("encoding='base64' compression='{encoding}'"), BASE64_STANDARD.encode(bytes)),
    };
    format!(
        "<layer name='{name}' width='6' height='5'>\n<data {form}>\n{text}\n</data>\n</layer>\n"
    )
}

pub fn map(side: usize, body: &str) -> String {
    format!(
        "<?xml version='1.0' encoding='UTF-8'?>\n<map version='1.10' orientation='orthogonal' \
         width='6' height='5' tilewidth='{side}' tileheight='{side}'>\n{body}</map>\n"
    )
}

/// A tileset of 2x2 tiles with `gap` px round each.
pub fn tileset(first_gid: &str, side: usize, gap: usize, picture: &str, tiles: &str) -> String {
    let size = 2 * side + 3 * gap;
    format!(
        "<tileset {first_gid} name='set' tilewidth='{side}' tileheight='{side}' tilecount='4' \
         columns='2' margin='{gap}' spacing='{gap}'>\n\
         <image source='{picture}' width='{size}' height='{size}'/>\n{tiles}</tileset>\n"
    )
}

/// A cell's pixels, moved forward as Tiled's manual describes: diagonally, across, then down.
fn cell(sheets: &[Drawing; 2], side: usize, gid: u32) -> Vec<Option<u16>> {
    let Some(number) = (gid as usize & 0xff).checked_sub(1) else { return vec![None; side * side] };
    let (gap, sheet) = (number / 4, &sheets[number / 4]);
    let corner = [number % 2, number / 2 % 2].map(|place| gap + place * (side + gap));
    let mut rows: Vec<Vec<usize>> = (0..side)
        .map(|y| sheet.pixels[(corner[1] + y) * sheet.width + corner[0]..][..side].to_vec())
        .collect();
    if gid & DIAGONAL != 0 {
        rows = (0..side).map(|x| rows.iter().map(|row| row[x]).collect()).collect();
    }
    if gid & HORIZONTAL != 0 {
        rows.iter_mut().for_each(|row| row.reverse());
    }
    if gid & VERTICAL != 0 {
        rows.reverse();
    }
    rows.concat().into_iter().map(|index| sheet.palette[index]).collect()
}

#[test]
fn every_form_of_map_gives_the_same_screen_and_source() {
    for side in [8, 16, 32] {
        let mut rng = Rng::with_seed(side as u64);
        let mut sheets = [0, 1]
            .map(|gap| 2 * side + 3 * gap)
            .map(|size| Drawing::new(size, size, |_, _| rng.usize(..16)));
        sheets[1].palette[1..].iter_mut().for_each(|colour| *colour = colour.map(|c| c ^ 0x1111));
        write("a.png", sheets[0].png(INDEXED, 4, false));
        write("sets/b.png", sheets[1].png(INDEXED, 8, false));
        write("sets/b.tsx", tileset("", side, 1, "b.png", ""));
        let gids =
            [(); 2].map(|()| [(); WIDTH * HEIGHT].map(|()| rng.u32(..9) | rng.u32(..8) << 29));
        let expected = gids.map(|gids| {
            let cells = gids.map(|gid| cell(&sheets, side, gid));
            hardware::grid(WIDTH * side, HEIGHT * side, |x, y| {
                cells[y / side * WIDTH + x / side][y % side * side + x % side]
            })
        });
        let flat: Vec<_> = expected[1].iter().zip(&expected[0]).map(|(a, b)| a.or(*b)).collect();

        let mut sources = Vec::new();
        for encoding in ["xml", "csv", "base64", "zlib", "gzip", "zstd"] {
            let body = |second: &str| {
                let (low, high) =
                    (layer("low", &gids[0], encoding), layer("high", &gids[1], encoding));
                let first = tileset("firstgid='1'", side, 0, "a.png", "");
                map(side, &format!("{first}{second}{low}<group>{high}</group>"))
            };
            let inline = body(&tileset("firstgid='5'", side, 1, "sets/b.png", ""));
            let external = body("<tileset firstgid='5' source='sets/b.tsx'/>");
            let from_windows = format!("\u{feff}{}", external.replace('\n', "\r\n"));
            for text in [inline, external, from_windows] {
                let map = TiledMap::open(write("map.tmx", text)).unwrap();
                let layers = map.layers(3..5).unwrap();
                for (n, expected) in expected.iter().enumerate() {
                    let size = (WIDTH * side / 8, HEIGHT * side / 8);
                    let indices = hardware::indices(layers.tiles(), size, |x, y| {
                        layers.entry(n, x, y).unwrap()
                    });
                    assert!(hardware::colours(layers.tiles(), &indices) == *expected, "{encoding}");
                }
                assert!(hardware::image(&map.image().unwrap()) == flat, "{side} px, {encoding}");
                sources.push(Module::new().add("LAYERS", &layers).add("LEVEL", &map).to_string());
                // At 8 px the map is 40 px high, and at 32 px it has too many tiles.
                match (side, map.affine(64..128)) {
                    (8, refused) => {
                        assert_refused(refused, &["map.tmx", "48x40", "multiples of 16"])
                    }
                    (32, refused) => assert_refused(refused, &[".png", "out of tiles", "255"]),
                    (_, affine) => {
                        let (affine, size) = (affine.unwrap(), (2 * WIDTH, 2 * HEIGHT));
                        let entry = |x, y| affine.tile(x, y).unwrap().into();
                        let indices = hardware::indices(affine.tiles(), size, entry);
                        assert!(hardware::colours(affine.tiles(), &indices) == flat, "{encoding}");
                    }
                }
            }
        }
        assert!(sources.iter().all(|source| *source == sources[0]));
    }
}

#[test]
fn an_affine_map_has_the_same_pixels_for_every_size_of_cell() {
    for side in [8, 16, 32] {
        let mut rng = Rng::with_seed(side as u64);
        let sheet = Drawing::new(2 * side, 2 * side, |_, _| rng.usize(..16));
        write("a.png", sheet.png(INDEXED, 4, false));
        let gids = [(); 36].map(|()| rng.u32(..5) | rng.u32(..2) << 31);
        let body = tileset("firstgid='1'", side, 0, "a.png", "") + &layer("ground", &gids, "csv");
        let text = map(side, &body).replace("height='5'", "height='6'");
        let map = TiledMap::open(write("map.tmx", text)).unwrap();
        let (affine, tiles) = (map.affine(0..16).unwrap(), 6 * side / 8);
        let entry = |x, y| affine.tile(x, y).unwrap().into();
        let indices = hardware::indices(affine.tiles(), (tiles, tiles), entry);
        let painted = hardware::image(&map.image().unwrap());
        assert!(hardware::colours(affine.tiles(), &indices) == painted, "{side} px");
        assert_eq!([affine.tile(tiles, 0), affine.tile(0, tiles)], [None; 2]);
    }
}

/// A map of one layer that shows tile 1 everywhere, and a picture for it.
pub fn plain_map(tiles: &str, more_layers: &str) -> String {
    write("a.png", Drawing::new(16, 16, |x, _| 1 + x % 2).png(INDEXED, 8, false));
    let set = tileset("firstgid='1'", 8, 0, "a.png", tiles);
    map(8, &format!("{set}{}{more_layers}", layer("ground", &[1; 30], "csv")))
}

#[test]
fn a_hidden_layer_blocks_but_is_not_drawn() {
    let tiles = "<tile id='0' type='road'/><tile id='1' class='fence'><properties>\
        <property name='Blocks' value='true'/></properties></tile><tile id='2'><properties>\
        <property name='blocks' type='bool' value='false'/></properties></tile>";
    let gids: Vec<u32> = (0..30).map(|n| [0, 2 | VERTICAL, 3][n % 3]).collect();
    let rules = layer("rules", &gids, "csv").replace("<layer", "<layer visible='0'");
    let map = TiledMap::open(write("map.tmx", plain_map(tiles, &rules))).unwrap();
    assert!(map.layers(0..1).unwrap().names().eq(["ground"]));
    assert_eq!([0, 1, 2].map(|x| map.blocks(x, 4)), [false, true, false]);
    assert_eq!([0, 1, 2].map(|x| map.class(x, 4)), ["road", "fence", "road"]);
}

#[test]
fn a_tilesets_transparent_colour_is_matched_exactly() {
    let text = plain_map("", "");
    let mut sheet = Drawing::new(16, 16, |x, _| x % 2);
    sheet.palette = vec![Some(0x7c1f), Some(0x03e0)];
    write("a.png", sheet.png(RGB, 8, false));
    for (key, expected) in [("ff00ff", None), ("fc00fc", Some(0x7c1f))] {
        let text = text.replace("<image", &format!("<image trans='{key}'"));
        let image = TiledMap::open(write("map.tmx", text)).unwrap().image().unwrap();
        assert_eq!([image.colour(0, 0), image.colour(1, 0)], [expected, Some(0x03e0)]);
    }
}

#[test]
fn a_tileset_may_be_a_collection_of_pictures() {
    let tile = Drawing::new(8, 8, |x, y| (x + 2 * y) % 9);
    write("tile.png", tile.png(INDEXED, 8, false));
    let set = "<tileset firstgid='1' name='set' tilewidth='8' tileheight='8' tilecount='1' \
        columns='0'><tile id='6'><image source='tile.png' width='8' height='8'/></tile></tileset>";
    let text = map(8, &format!("{set}{}", layer("ground", &[7; 30], "csv")));
    let image = TiledMap::open(write("map.tmx", text)).unwrap().image().unwrap();
    assert_eq!(hardware::image(&image.crop(8, 16, 8, 8).unwrap()), tile.screen());
}

#[test]
fn a_broken_map_is_refused_with_its_place() {
    let good = plain_map("", "");
    let convert =
        |text: String| -> Result<_> { TiledMap::open(write("map.tmx", text))?.layers(0..1) };
    write("bad.tsx", "<tileset name='x' tilewidth='8' tileheight='8' tilecount='1'>\n\n<image/>");
    let cases: [(&str, &str, &[&str]); 13] = [
        ("orthogonal", "isometric", &["map.tmx", "is isometric", "Map Properties"]),
        ("'8' tileheight='8'>", "'8' tileheight='12'>", &["map.tmx", "8x12", "32x32"]),
        ("'6' height='5' tile", "'2000' height='900' tile", &["1800000 cells", "1048576"]),
        ("\n1, 1, 1,", "\n1, 1, 9,", &["map.tmx", "\"ground\"", "(2, 0)", "no tile 8", "has 4"]),
        ("\n1, 1, 1,", "\n1,", &["map.tmx", "\"ground\"", "6x5 cells"]),
        ("\n1, 1, 1,", "\n1, x, 1,", &["map.tmx", "line 6", "\"ground\"", "\"x\""]),
        ("</layer>", "</lair>", &["map.tmx", "line 10"]),
        ("<layer", "<layer offsetx='3'", &["map.tmx", "\"ground\"", "set its offset"]),
        ("<layer", "<layer visible='0'", &["map.tmx", "no visible tile layer"]),
        ("<layer", "<tileset firstgid='5' source='bad.tsx'/><layer", &["bad.tsx: ", "line 3"]),
        ("<layer", "<tileset firstgid='5' source='no.tsx'/><layer", &["line 6", "no.tsx"]),
        ("a.png", "lost.png", &["lost.png: "]),
        ("'set' tilewidth='8'", "'set' tilewidth='4'", &["\"set\"", "4x8 px", "8x8"]),
    ];
    for (from, to, parts) in cases {
        assert!(good.contains(from), "{from}");
        assert_refused(convert(good.replace(from, to)), parts);
    }
    let embedded = good.replace("height='16'/>", "height='16'><data/></image>");
    assert_refused(convert(embedded), &["\"set\"", "embedded", "save that as a PNG"]);
    assert_refused(convert(good.replace("'csv'", "'hex'")), &["\"hex\"", "Tile Layer Format"]);
    assert_refused(convert(tileset("", 8, 0, "a.png", "")), &["map.tmx", "holds a \"tileset\""]);
    assert_refused(convert("{\n\"width\": }".into()), &["map.tmx", "line 2", "XML or JSON"]);
    assert_refused(TiledMap::open("gfx/none.tmx"), &["gfx/none.tmx"]);
    for length in 0..good.rfind('>').unwrap() - "</map".len() {
        assert_refused(convert(good[..length].into()), &["map.tmx"]);
    }

    write("a.png", Drawing::new(16, 16, |x, y| x + y * 2).png(INDEXED, 8, false));
    assert_refused(
        convert(good.replace("\n1, 1,", "\n4, 4,").replace(" 1", " 4")),
        &["a.png: at (8, 8)"],
    );
}
