//! The `curtain` scene: its tour of the transitions, and how they meet the cartridge's own iris.

use rasterline_emulated::{CHANGE_FRAMES, Console};
use rasterline_runner::{FRAME_CYCLES, Keys, Options};

const KINDS: usize = 14;
const WHITE: u16 = 0x7FFF;
/// Frames from a press of A until the picture is wholly in view again.
const ENCOUNTER: u32 = 90;

/// The screen's colour, if it has only one.
fn cover(console: &Console) -> Option<u16> {
    let screen = console.screen();
    screen.pixels().iter().all(|&pixel| pixel == screen.pixel(0, 0)).then(|| screen.pixel(0, 0))
}

/// The scene once its title card has gone, with the tour stopped at the first kind.
fn at_rest() -> Console {
    let mut console = Console::scene("curtain", 0, Options::new());
    console.wait(180);
    console.press(Keys::UP);
    console
}

#[test]
fn left_alone_it_tours_every_kind_within_65_percent() {
    let mut console = Console::scene("curtain", 0, Options::new());
    // The title card stays in view over the first.
    console.wait(180);
    let (mut covers, mut halfway, mut recent) = (Vec::new(), Vec::new(), Vec::new());
    while covers.len() < KINDS {
        let frame = console.frame();
        assert!(!frame.lagged && frame.cycles() <= FRAME_CYCLES * 65 / 100, "{}", frame.cycles());
        assert!(frame.number < 4000, "only {} transitions have come", covers.len());
        recent.push(console.screen());
        if let Some(colour) = cover(&console) {
            covers.push(colour);
            // Where the cover is at 10 frames from the end tells the kinds apart.
            let screen = &recent[recent.len() - 10];
            halfway.push(Vec::from_iter(screen.pixels().iter().map(|&pixel| pixel == colour)));
            recent.clear();
            console.wait(30);
        }
    }
    let whites = Vec::from_iter((0..KINDS).filter(|&index| covers[index] == WHITE));
    assert_eq!(whites, [0, 5, 10], "the diamond, the wavy wipe and the ripple");
    assert_eq!(covers.iter().filter(|&&colour| colour == 0).count(), KINDS - 3);
    halfway.sort();
    halfway.dedup();
    assert!(halfway.len() >= KINDS - 1, "only the two fades may look alike");
}

#[test]
fn a_kind_that_is_chosen_stays_chosen() {
    let mut console = at_rest();
    console.press(Keys::DOWN);
    for _ in 0..3 {
        console.press(Keys::A);
        console.wait(40);
        assert_eq!(cover(&console), Some(WHITE), "it is the diamond");
        console.wait(ENCOUNTER - 40);
    }
}

#[test]
fn leaving_in_the_middle_of_any_kind_covers_the_picture_by_steps() {
    let mut console = at_rest();
    for kind in 0..KINDS {
        let before = console.save();
        console.press(Keys::A);
        console.hold(Keys::R);
        let covers = Vec::from_iter((0..10).map(|_| (console.frame(), cover(&console)).1));
        assert!(covers[..4] == [None; 4] && covers.contains(&Some(0)), "kind {kind}: {covers:?}");
        console.wait(CHANGE_FRAMES - 10);
        assert_ne!(console.scene_name(), Some("curtain"));
        console.load(&before);
        console.hold(Keys::NONE);
        console.press(Keys::DOWN);
    }
}

#[test]
fn a_press_while_the_iris_opens_spoils_nothing() {
    let mut console = Console::scene("road", 0, Options::new());
    let road = console.save();
    let mut arrive = |press_at: u32| {
        console.load(&road);
        for count in 0..CHANGE_FRAMES + 10 {
            let a = if count == press_at { Keys::A } else { Keys::NONE };
            console.hold(if count < 2 { Keys::R } else { a });
            console.frame();
        }
        console.screen()
    };
    let untouched = arrive(u32::MAX);
    for press_at in 33..37 {
        // The hero has missed a step.
        let lines = arrive(press_at).differing_lines(&untouched);
        assert!(lines.iter().all(|line| (53..85).contains(line)), "at {press_at}: {lines:?}");
    }
}
