//! The source that an earlier run wrote must come out again, compile, and read back right.

use std::process::Command;

use rasterline::art::{Entry, ObjectTile};
use rasterline_assets::{Image, Module, Picture, TiledMap};

mod garden {
    include!("garden.rs.txt");
}

fn map() -> TiledMap {
    TiledMap::open("gfx/garden.tmx").unwrap()
}

fn sheet() -> Picture {
    Picture::plain16(&Image::open("gfx/garden.png").unwrap(), 2..3).unwrap()
}

#[test]
fn the_source_is_the_same_on_every_build() {
    let mut module = Module::new();
    module.add("SHEET", &sheet()).add("LAYERS", &map().layers(1..2).unwrap()).add("LEVEL", &map());
    let fresh = crate::write("garden.rs.txt", module.to_string());
    let same = module.to_string().lines().eq(include_str!("garden.rs.txt").lines());
    assert!(same, "if the change is meant, copy {} to tests/convert", fresh.display());
}

/// The writing is done in a process of its own, since `OUT_DIR` is set for a whole process.
#[test]
fn bulk_data_is_written_beside_the_source() {
    let numbers: Vec<i16> = (-2500..2500).collect();
    let bytes: Vec<u8> = numbers.iter().map(|&number| number as u8).collect();
    if std::env::var_os("WRITING").is_some() {
        Module::new().table("NUMBERS", &numbers).table("BYTES", &bytes).write("t.rs").unwrap();
        let mut art = Module::new();
        art.add("SHEET", &sheet()).add("LAYERS", &map().layers(1..2).unwrap());
        return art.add("LEVEL", &map()).write("art.rs").unwrap();
    }
    let main = crate::write(
        "main.rs",
        r#"include!("t.rs"); fn main() { print!("{NUMBERS:?} {BYTES:?}") }"#,
    );
    let (folder, program) = (main.parent().unwrap(), main.with_extension("exe"));
    crate::run(crate::this_test().env("WRITING", "").env("OUT_DIR", folder));
    crate::run(Command::new("rustc").args(["-Dwarnings", "-o"]).args([&program, &main]));
    assert!(crate::run(&mut Command::new(program)) == format!("{numbers:?} {bytes:?}"));

    let read = |name: &str| std::fs::read(folder.join(name)).unwrap();
    assert!(read("t.rs").len() < 500);
    // With each file's bytes in place of its name, the source is the one that the other tests read.
    let mut source = String::from_utf8(read("art.rs")).unwrap();
    for name in (0..6).map(|n| format!("art.rs.{n}.bin")) {
        let (call, bytes) = (format!("include_bytes!({name:?})"), read(&name));
        assert!(source.contains(&call));
        source = source.replace(&call, &format!("b\"{}\"", bytes.escape_ascii()));
    }
    assert!(source.lines().eq(include_str!("garden.rs.txt").lines()));
}

#[test]
fn a_picture_reads_back() {
    let (built, loaded) = (sheet(), &garden::SHEET);
    assert_eq!((loaded.width(), loaded.height()), (6, 2));
    assert_eq!(crate::hardware::grid(6, 2, |x, y| loaded.entry(x, y).bits()), built.map());
    assert_eq!([loaded.entry(6, 0), loaded.entry(0, 2)], [Entry::BLANK; 2]);
    assert_eq!(loaded.tiles().bytes(), built.tiles().bytes());
    assert_eq!(loaded.tiles().count(), built.tiles().count());
    assert!(loaded.tiles().bytes().as_ptr().cast::<u32>().is_aligned());
    assert!(loaded.palette().iter().eq(built.tiles().palette()));
}

#[test]
fn layers_read_back_by_tile_and_by_cell() {
    let built = map().layers(1..2).unwrap();
    assert_eq!(garden::LAYERS.map(|layer| layer.name()), ["ground", "walls"]);
    for (n, layer) in garden::LAYERS.iter().enumerate() {
        assert_eq!((layer.width(), layer.height(), layer.cell_size()), (4, 3, 16));
        assert!(std::ptr::eq(layer.tiles().bytes(), garden::LAYERS[0].tiles().bytes()));
        for (x, y) in crate::hardware::grid(10, 8, |x, y| (x, y)) {
            let expected = Entry::from_bits(built.entry(n, x, y).unwrap_or(0));
            assert_eq!(layer.entry(x, y), expected);
            assert_eq!(layer.cell(x / 2, y / 2)[y % 2 * 2 + x % 2], layer.entry(x, y));
        }
    }
}

#[test]
fn a_level_reads_back() {
    let level = &garden::LEVEL;
    let blocking = crate::hardware::grid(5, 3, |x, y| if level.blocks(x, y) { '#' } else { '.' });
    assert_eq!(String::from_iter(blocking), ["#####", "#...#", "#.###"].concat());
    assert_eq!([0, 1, 2, 4].map(|x| level.class(x, 2)), ["wall", "grass", "water", ""]);

    let [start, sign, patrol] = ["start", "sign", "patrol"].map(|name| level.object(name).unwrap());
    assert_eq!((start.id(), start.position(), start.size()), (1, (16, 16), (0, 0)));
    assert_eq!((sign.class(), sign.position(), sign.size()), ("wall", (48, 16), (16, 16)));
    assert_eq!(sign.property("text"), Some("\"Café\" \\ {shut}"));
    assert_eq!(["turns", "blocks", "x"].map(|p| sign.property(p)), [Some("3"), Some("true"), None]);
    let wall = ObjectTile { tileset: "garden", id: 2, hflip: false, vflip: false };
    assert_eq!([sign.tile(), start.tile()], [Some(wall), None]);
    assert_eq!(sign.text(), None);
    assert_eq!(patrol.points(), [(24, 24), (40, 24), (24, 40)]);
}
