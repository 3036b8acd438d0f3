//! Files that the first release read. They are never edited: see `tests/stored/README.md`.

use std::{fs, path::PathBuf};

use rasterline_assets::{Image, RoadCourse, TiledMap};
use rasterline_emulated::roms;

fn stored(name: &str) -> PathBuf {
    roms::in_repository("tests/stored").join(name)
}

#[test]
fn a_stored_chart_keeps_its_notes() {
    let chart = crate::flash::chart::parse(&fs::read_to_string(stored("chart.txt")).unwrap());
    let notes = (0..).zip(chart.unwrap()).filter(|&(_, lanes)| lanes != 0);
    assert_eq!(Vec::from_iter(notes), [(0, 1), (36, 2), (48, 12), (64, 16), (72, 32), (189, 1)]);
}

#[test]
fn a_stored_level_keeps_its_cells_and_pictures() {
    let map = TiledMap::open(stored("garden.tmx")).unwrap();
    assert_eq!((map.width(), map.height(), map.cell_size()), (4, 3, 16));
    let row = Vec::from_iter((0..4).map(|x| (map.class(x, 2), map.blocks(x, 2))));
    let expected = [("wall", true), ("grass", false), ("water", true), ("water", true)];
    assert_eq!(row, expected.map(|(class, blocks)| (class.to_owned(), blocks)));
    assert!(map.layers(0..1).unwrap().names().eq(["ground", "walls"]));

    // Cell (2, 1) is the first tile, mirrored.
    let (picture, tiles) = (map.image().unwrap(), Image::open(stored("garden.png")).unwrap());
    for (x, y) in (0..256).map(|n| (n % 16, n / 16)) {
        assert_eq!(picture.colour(32 + x, 16 + y), tiles.colour(15 - x, y));
    }
}

#[test]
fn a_stored_road_course_keeps_its_steps_and_objects() {
    let course = RoadCourse::open(stored("course.txt"), &["palm", "sign"]).unwrap();
    let steps = course.steps();
    assert_eq!((steps.len(), steps[30], steps[100]), (140, (0, 0), (384, -768)));
    let objects = [(0, -200, 0), (0, 200, 0), (30, -200, 0), (30, 200, 0), (80, -180, 1)];
    assert_eq!(course.objects(), objects);
}
