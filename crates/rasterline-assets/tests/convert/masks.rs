//! Silhouettes, as the runs of pixels that a transition shrinks.

use rasterline_assets::{Image, Mask, Module};

use crate::{assert_refused, png_file::Drawing};

const CAT: [&str; 6] = [".#....##", ".##..###", ".#######", ".#######", "..####..", "..####.."];

/// `#` is the palette's entry 2, and anything else is `ground`.
fn image(rows: &[&str], ground: usize) -> Image {
    let index = |x, y: usize| if rows[y].as_bytes()[x] == b'#' { 2 } else { ground };
    Drawing::new(rows[0].len(), rows.len(), index).indexed("mask.png")
}

#[test]
fn each_row_has_its_runs_and_the_centre_is_the_largest_squares() {
    let mask = Mask::new(&image(&CAT, 0)).unwrap();
    let code = Module::new().add("CAT", &mask).to_string();
    let runs = "[&[[1, 2, 1], [1, 3, 2], [1, 8, 4], [2, 6, 6]], &[[6, 8, 1], [5, 8, 2]]]";
    assert!(code.contains(&format!("runs: {runs}, centre: (4, 4), solid: 2")), "{code}");
}

#[test]
fn a_picture_with_no_transparency_gives_the_same_mask() {
    assert_eq!(Mask::new(&image(&CAT, 1)).unwrap(), Mask::new(&image(&CAT, 0)).unwrap());
}

#[test]
fn what_two_windows_cannot_show_is_refused() {
    assert_refused(Mask::new(&image(&["#####", "#.#.#"], 0)), &["mask.png", "(4, 1)", "third run"]);
    assert_refused(Mask::new(&image(&["#.", ".#"], 0)), &["mask.png", "solid part"]);
    assert_refused(Mask::new(&image(&[&"#".repeat(256)], 0)), &["256 × 1", "at most 255"]);
}
