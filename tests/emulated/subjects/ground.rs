//! The `ground` scene against stripes that never reset.

use rasterline_runner::Keys;

use crate::backdrop::{Backdrop, art, enter};
use crate::panel;

#[test]
fn across_resets_and_at_every_height_the_picture_is_an_unbounded_scrolls() {
    let mut console = enter("ground", 0);
    panel::set(&mut console, 6, Keys::RIGHT, 1); // No objects.
    let haze = art("ground/haze");
    // In periods, which the scene resets at every one.
    let (mut position, mut bank, mut horizon, mut last) = (0.0, 0_i32, 84, (0, 0));
    let mut bottom_colours = Vec::new();
    let moves = [(Keys::RIGHT | Keys::UP, (1, -1), 120), (Keys::LEFT | Keys::DOWN, (-1, 1), 260)];
    for (keys, way, frames) in moves {
        console.hold(keys);
        for _ in 0..frames {
            // A press shows on the frame after it.
            let (across, down) = std::mem::replace(&mut last, way);
            bank += (8 * across - bank).signum();
            position += f64::from(bank * 400) / 65536.0;
            horizon = (horizon + down).clamp(56, 120);
            assert!(!console.frame().lagged);

            let backdrop = Backdrop::of(&console);
            for line in horizon..160 {
                let row =
                    (f64::from(103 * (line - horizon)) / f64::from(159 - horizon) + 0.5).floor();
                let (period, shift) = (12.0 + row, (position * (12.0 + row) + 0.5).floor());
                let pair = [0, 8].map(|x| haze.colour(x, row as usize).unwrap());
                let shows = |swap: usize| {
                    backdrop.all(line, |x, shown| {
                        // A stripe lies on the middle; a pixel on an edge may go either way.
                        let halves = |edge: f64| {
                            (2.0 * (f64::from(x - 120) + edge + shift) / period + 0.5).floor()
                        };
                        [0.49, 0.51].iter().any(|&edge| {
                            shown == pair[halves(edge).rem_euclid(2.0) as usize ^ swap]
                        })
                    })
                };
                assert!(shows(0) || shows(1), "line {line} at {position}");
                bottom_colours.extend((line == 159).then(|| shows(0)));
            }
        }
    }
    assert!(position < -5.0 && horizon == 120);
    // Two squares to a period, at a period in 20 frames.
    assert!(
        (37..=39).contains(&bottom_colours.windows(2).filter(|pair| pair[0] != pair[1]).count())
    );
}
