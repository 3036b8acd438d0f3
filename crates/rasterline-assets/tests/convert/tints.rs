//! Twins of palettes, against figures worked out on paper.

use rasterline_assets::{Image, Module, Picture, Sprites, Tint};

use crate::assert_refused;

const fn rgb(red: u16, green: u16, blue: u16) -> u16 {
    red | green << 5 | blue << 10
}

fn picture(name: &str, bank: usize) -> Picture {
    Picture::plain16(&Image::open(format!("gfx/{name}.png")).unwrap(), bank..bank + 1).unwrap()
}

#[test]
fn steps_that_do_nothing_keep_every_colour() {
    let idle = Tint::new().multiply([255; 3]).mix([9, 99, 199], 0.0).saturate(1.0);
    assert!((0..0x8000).all(|c| idle.colour(c) == c && Tint::new().colour(c) == c));
}

#[test]
fn each_step_has_its_formula() {
    let colour = rgb(30, 20, 10);
    assert_eq!(Tint::new().multiply([51, 255, 102]).colour(colour), rgb(6, 20, 4));
    assert_eq!(Tint::new().mix([0, 255, 255], 0.2).colour(colour), rgb(24, 22, 14));
    // Its grey is 21.85.
    assert_eq!(Tint::new().saturate(0.0).colour(colour), rgb(22, 22, 22));
    assert_eq!(Tint::new().saturate(2.0).colour(colour), rgb(31, 18, 0));
}

#[test]
fn steps_act_in_order_and_round_once() {
    let (red, white) = ([255, 0, 0], [255; 3]);
    assert_eq!(Tint::new().mix(white, 1.0).multiply(red).colour(0), rgb(31, 0, 0));
    assert_eq!(Tint::new().multiply(red).mix(white, 1.0).colour(0), rgb(31, 31, 31));
    let there_and_back = Tint::new().saturate(0.125).saturate(8.0);
    assert!((0..0x8000).all(|colour| there_and_back.colour(colour) == colour));
}

#[test]
fn twins_lie_on_their_colours_entries() {
    let (wall, tree, tint) =
        (picture("wall", 2), picture("tree", 4), Tint::new().mix([255; 3], 0.5));
    let twins = tint.background(33..80, &[wall.tiles(), tree.tiles(), wall.tiles()]).unwrap();
    let mut expected = [0; 80];
    for (entry, colour) in wall.tiles().palette().chain(tree.tiles().palette()) {
        expected[usize::from(entry)] = tint.colour(colour);
    }
    assert_eq!(twins.colours(), &expected[33..]);

    let sheet = Sprites::new(&Image::open("gfx/tree.png").unwrap(), 32, 32).unwrap();
    let expected = Vec::from_iter(sheet.frames()[1].palette().iter().map(|&c| tint.colour(c)));
    assert_eq!(tint.sprites(&sheet).colours(), expected);
}

#[test]
fn twins_are_declared_as_colours() {
    let twins = Tint::new().mix([255, 0, 0], 1.0).background(33..34, &[picture("wall", 2).tiles()]);
    assert_eq!(
        Module::new().add("RED", &twins.unwrap()).to_string(),
        "pub static RED: [::rasterline::Colour; 1] = [::rasterline::Colour::from_bits(31)];\n"
    );
}

#[test]
fn clashes_and_entries_past_the_end_are_refused() {
    let (wall, tree) = (picture("wall", 2), picture("tree", 2));
    let both = [wall.tiles(), tree.tiles()];
    assert_refused(Tint::new().background(0..64, &both), &["tree.png", "entry 33", "wall.png"]);
    assert_refused(Tint::new().background(250..257, &both), &["wall.png", "250..257"]);
    assert!(Tint::new().background(48..64, &both).is_ok(), "the clash is outside these");
}

#[test]
#[should_panic = "from 0 to 1, not 25"]
fn a_share_in_percent_is_refused() {
    let _ = Tint::new().mix([0; 3], 25.0);
}
