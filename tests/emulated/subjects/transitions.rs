//! Each transition's picture over a game with sprites, effects, windows and blending.

use rasterline::prelude::*;
use rasterline_emulated::{Console, roms};
use rasterline_runner::Options;

use crate::scenarios::veils::{Case, GREEN, PROGRESSES, cases};

fn next_picture(console: &mut Console) -> Vec<u16> {
    let logged = console.log().len();
    for _ in 0..120 {
        console.frame();
        if console.log().len() > logged {
            return console.screen().pixels().to_vec();
        }
    }
    panic!("the program has stopped");
}

/// Whether a pixel is in view at the middle progress, by the host's table. A fade has no opening.
fn openings(mut transition: Transition) -> Option<impl Fn(i32, i32) -> bool> {
    let mut table = LineTable::new();
    let windows =
        [Window::W0, Window::W1].map(|window| Target::window_columns(window, Span::EMPTY));
    // Beside these claims, an opening gives every line a cell.
    windows.iter().for_each(|columns| columns.hold(&mut table, 0..1, Span::EMPTY));
    transition.progress = Num::from_raw(PROGRESSES[2]);
    transition.show(&mut table, &[]);
    let spans = windows.map(|columns| {
        let mut spans = [Span::EMPTY; _];
        columns.read(&table, &mut spans);
        spans.map(Span::bounds).map(|(start, end)| start..end)
    });
    let is_open = move |x, line: i32| spans.iter().any(|spans| spans[line as usize].contains(&x));
    Target::outside_windows().is_claimed(&table).then_some(is_open)
}

#[test]
fn the_picture_is_untouched_at_0_and_the_cover_at_1_and_one_or_the_other_between() {
    let mut console = Console::boot(&roms::program("veils"), Options::new());
    for (number, case @ Case { transition, only_covers, .. }) in cases().enumerate() {
        let games = next_picture(&mut console);
        let [none, least, some, all] = PROGRESSES.map(|_| next_picture(&mut console));
        let cover = match transition.cover {
            Cover::Black => Colour::BLACK,
            Cover::White => Colour::WHITE,
            Cover::Backdrop(colour) => colour,
            Cover::Background(_) => GREEN,
        };
        let about = format!("case {number}, {case:?}");
        assert!(games.contains(&0x13FF) && !games.contains(&cover.bits()), "{about}");
        assert!(none == games, "{about} touches the picture at 0");
        assert!(least == games, "{about} starts with a jump");
        assert!(all.iter().all(|&pixel| pixel == cover.bits()), "{about} leaves something at 1");
        assert!(some != games && some != all, "{about} shows nothing on the way");
        let Some(is_open) = openings(transition) else { continue };
        for (index, (&shown, &games)) in some.iter().zip(&games).enumerate() {
            let (x, line) = (index as i32 % WIDTH, index as i32 / WIDTH);
            // After a very narrow piece of a window, mGBA 0.10.1 runs that piece's backdrop on to the
            // next multiple of 4 px. That shows only where the cover is the faded backdrop.
            let is_beside_an_edge = (x & !3..x).any(|left| is_open(left, line) != is_open(x, line));
            if is_beside_an_edge && matches!(transition.cover, Cover::Black | Cover::White) {
                continue;
            }
            let is_right = match is_open(x, line) {
                true if only_covers => shown == games,
                is_open => is_open != (shown == cover.bits()),
            };
            assert!(is_right, "({x}, {line}) is {shown:#x}, and was {games:#x}, in {about}");
        }
    }
    console.wait(5);
    let error = console.log().last().unwrap();
    assert!(error.contains("veils.rs") && error.contains("Show that last"), "{error}");
}
