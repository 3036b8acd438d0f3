//! The cartridge as a whole: its buttons, its load, its meter, and rough treatment.

use fastrand::Rng;
use rasterline_emulated::{CHANGE_FRAMES, Console, PLACES, SCENES, roms};
use rasterline_runner::{FRAME_CYCLES, Frame, Keys, Options, Screen};

use crate::panel;

const PAD: [Keys; 4] = [Keys::UP, Keys::DOWN, Keys::LEFT, Keys::RIGHT];

fn boot(options: Options) -> Console {
    let mut console = Console::boot(&roms::cartridge(), options);
    console.wait(CHANGE_FRAMES);
    console
}

/// Other tests rely on this. The runner's own test of it has no sound, timers or DMA.
#[test]
fn a_saved_state_goes_on_exactly_as_the_console_did() {
    let options = Options::new().audio(true);
    let mut played = boot(options);
    played.go_to("plane", 0);
    panel::set(&mut played, 0, Keys::RIGHT, 1);
    let mut loaded = Console::boot(&roms::cartridge(), options);
    loaded.load(&played.save());
    let [first, again] = [played, loaded].map(|mut console| {
        console.hold(Keys::R);
        let frames = (0..90).map(|_| console.frame()).map(|frame| (frame.cycles(), frame.audio));
        (Vec::from_iter(frames), console.screen())
    });
    assert_eq!(first.0.iter().zip(&again.0).position(|(first, again)| first != again), None);
    assert!(first.1 == again.1);
}

#[test]
fn l_and_r_take_one_step_a_press_and_wrap() {
    let mut console = boot(Options::new());
    SCENES.iter().for_each(|_| console.change(Keys::R));
    console.hold(Keys::L);
    console.wait(200);
    let wrapped = [SCENES[0], SCENES[SCENES.len() - 1]];
    let expected = SCENES.iter().chain(&wrapped).map(|name| format!("scene: {name}"));
    assert_eq!(console.log(), expected.collect::<Vec<_>>());
}

/// Only the iris shows BG0 alone outside the windows.
fn has_iris(frame: &Frame) -> bool {
    const WINOUT: u32 = 0x0400_004A;
    frame.writes.iter().any(|write| write.address == WINOUT && write.value == 1)
}

#[test]
fn boot_and_every_change_end_within_45_frames() {
    let is_open = |console: &Console| {
        [(0, 159), (239, 159), (120, 100)].iter().any(|&(x, y)| console.screen().pixel(x, y) != 0)
    };
    let mut console = boot(Options::new().writes(true));
    for (scene, variants) in PLACES {
        for variant in 0..variants {
            let iris_is_gone = !has_iris(&console.frame());
            assert!(iris_is_gone && is_open(&console), "{scene} {variant}");
            assert_eq!(console.scene_name(), Some(scene));
            console.change(if variant + 1 < variants { Keys::START } else { Keys::R });
        }
    }
}

#[test]
fn slow_a_press_in_the_middle_of_a_change_is_also_done_within_45_frames() {
    let mut slowest = Vec::new();
    let mut console = boot(Options::new().writes(true));
    for (from, (scene, _)) in PLACES.into_iter().enumerate() {
        console.go_to(scene, 0);
        let (start, mut times) = (console.save(), Vec::new());
        for gap in [0, 4, 6, 8, 11, 14, 20, 30] {
            (0..3).for_each(|_| console.press(Keys::R));
            console.wait(gap);
            console.press(Keys::R);
            times.push((5..90).filter(|_| has_iris(&console.frame_undrawn())).last().unwrap());
            assert_eq!(console.scene_name(), Some(SCENES[(from + 4) % SCENES.len()]));
            console.load(&start);
        }
        slowest.push((scene, times));
    }
    assert!(
        slowest.iter().all(|(_, times)| times.iter().all(|&frames| frames < CHANGE_FRAMES)),
        "{slowest:?}"
    );
}

#[test]
fn a_scene_starts_afresh_each_time() {
    for (scene, variants) in PLACES {
        let mut console = Console::scene(scene, 0, Options::new());
        let enter = |console: &mut Console| {
            console.change(Keys::R);
            console.change(Keys::L);
            console.wait(60);
            console.screen()
        };
        let first = enter(&mut console);
        console.press(Keys::A | Keys::B | Keys::LEFT | Keys::UP);
        (1..variants).for_each(|_| console.change(Keys::START));
        assert_eq!(first.differing_lines(&enter(&mut console)), [0; 0], "{scene}");
    }
}

/// What 1,200 frames of a scene took, as percentages of the frame, and every hundredth picture.
#[derive(Default)]
struct Run {
    worst: f64,
    mean: f64,
    screens: Vec<Screen>,
}

fn play(console: &mut Console, mut keys_at: impl FnMut(u32) -> Keys) -> Run {
    let mut run = Run::default();
    for count in 0..1200 {
        console.hold(keys_at(count));
        let is_drawn = count % 100 == 19;
        let frame = if is_drawn { console.frame() } else { console.frame_undrawn() };
        assert!(!frame.lagged, "frame {count} of {:?} lags", console.scene_name());
        run.screens.extend(is_drawn.then(|| console.screen()));
        let percent = f64::from(frame.cycles()) * 100.0 / f64::from(FRAME_CYCLES);
        (run.worst, run.mean) = (run.worst.max(percent), run.mean + percent / 1200.0);
    }
    console.hold(Keys::NONE);
    run
}

/// Plays the scene with the panel shut, at random, and then tunes it with the panel open. In `flash`, the
/// first frames have all 18 flashes.
fn play_and_tune(console: &mut Console, [there, back]: [Keys; 2]) -> [Run; 2] {
    let (start, mut random, mut held) = (console.save(), Rng::with_seed(1), Keys::NONE);
    let shut = play(console, |count| {
        if count % 40 == 0 {
            let b = if random.bool() { Keys::B } else { Keys::NONE };
            held = PAD[random.usize(..2)] | PAD[random.usize(2..4)] | b;
        }
        if count % 16 < 14 { held | Keys::A } else { held }
    });
    console.load(&start);
    // To the other back end and back, down past the music's row, and then anything but Up.
    let open = play(console, |count| match count {
        0 => Keys::SELECT,
        20 => there,
        30 => back,
        40 | 42 => Keys::DOWN,
        _ if count < 50 => Keys::NONE,
        _ if count % 100 == 0 => Keys::DOWN,
        _ if count % 100 < 50 => Keys::RIGHT,
        _ => Keys::LEFT,
    });
    console.load(&start);
    [shut, open]
}

/// Every variant of these scenes, with music, by interrupt and by DMA, which may cost 1% more at most.
fn keep_within_65_percent_and_look_alike_on_both_back_ends(places: &[(&str, usize)]) {
    let [mut irq, mut dma] = [Keys::LEFT, Keys::RIGHT].map(|key| {
        let mut console = boot(Options::new());
        panel::set(&mut console, 0, key, 1);
        console
    });
    let mut heavy = Vec::new();
    for (scene, variant) in
        places.iter().flat_map(|&(scene, all)| (0..all).map(move |n| (scene, n)))
    {
        irq.go_to(scene, variant.min(1));
        dma.go_to(scene, variant.min(1));
        let [shut, open] = play_and_tune(&mut irq, [Keys::RIGHT, Keys::LEFT]);
        let [dma_shut, dma_open] = play_and_tune(&mut dma, [Keys::LEFT, Keys::RIGHT]);
        for (by_irq, by_dma) in shut.screens.iter().zip(&dma_shut.screens) {
            assert_eq!(by_irq.differing_lines(by_dma), [0; 0], "{scene} {variant}");
        }
        let percents = [&shut, &open, &dma_shut, &dma_open].map(|run| run.worst);
        let ratio = (dma_shut.mean / shut.mean).max(dma_open.mean / open.mean);
        println!("{scene} {variant}: {percents:.1?}, and DMA takes {ratio:.3} times as long");
        // The duel draws two worlds, the swarm 400 bullets, and the road hills full of scaled sprites.
        let limit = match (scene, variant) {
            ("plane", 3) => 80.0,
            ("swarm", _) => 78.0,
            ("road", _) => 75.0,
            _ => 65.0,
        };
        if ratio > 1.01 || percents.iter().any(|&percent| percent > limit) {
            heavy.push((scene, variant));
        }
    }
    assert_eq!(heavy, []);
}

#[test]
fn slow_the_first_scenes_keep_within_65_percent_and_look_alike_on_both_back_ends() {
    keep_within_65_percent_and_look_alike_on_both_back_ends(&PLACES[..6]);
}

#[test]
fn slow_the_last_scenes_keep_within_65_percent_and_look_alike_on_both_back_ends() {
    keep_within_65_percent_and_look_alike_on_both_back_ends(&PLACES[6..]);
}

#[test]
fn a_restart_gives_the_frames_of_a_boot() {
    let mut console = Console::scene("wobble", 2, Options::new());
    panel::set(&mut console, 0, Keys::RIGHT, 2);
    console.press(Keys::SELECT);
    console.change(Keys::A | Keys::B | Keys::START | Keys::SELECT);
    assert_eq!(console.scene_name(), Some("floor"));
    console.wait(200);
    assert!(!console.frame().lines_written.is_empty(), "the back end is on again");
    let mut fresh = boot(Options::new());
    fresh.wait(190);
    assert!((0..20).any(|_| !fresh.frame().lagged && fresh.screen() == console.screen()));
}

pub fn mash(console: &mut Console, random: &mut Rng, frames: u64) {
    let end = console.audit().frames + frames;
    while console.audit().frames < end {
        // The buttons that change the scene are rarer, so that scenes get played.
        let rare = [(Keys::L, 90), (Keys::R, 50), (Keys::START, 40), (Keys::SELECT, 12)];
        let chances = PAD.into_iter().chain([Keys::A, Keys::B]).map(|key| (key, 3)).chain(rare);
        let down = chances.filter(|&(_, one_in)| random.u32(..one_in) == 0);
        console.hold(down.fold(Keys::NONE, |keys, (key, _)| keys | key));
        for _ in 0..random.u32(1..10) {
            console.frame_undrawn();
        }
    }
}

pub fn work_ram(console: &Console) -> Vec<u8> {
    console.read(0x0200_0000, 0x4_0000)
}

/// How far the heap, which grows upward, has reached since work RAM was `at_boot`.
pub fn heap_reach(console: &Console, at_boot: &[u8]) -> usize {
    work_ram(console).iter().zip(at_boot).rposition(|(now, then)| now != then).unwrap()
}

#[test]
fn slow_mashing_buttons_for_100_000_frames_does_no_harm() {
    let (mut console, mut random) = (boot(Options::new()), Rng::with_seed(7));
    let (at_boot, mut marks) = (work_ram(&console), Vec::new());
    for _ in 0..10 {
        mash(&mut console, &mut random, 10_000);
        marks.push(heap_reach(&console, &at_boot));
    }
    println!("{marks:?}");
    for scene in SCENES {
        assert!(console.log().iter().filter(|line| line.ends_with(scene)).count() > 20, "{scene}");
    }
    assert!(marks[9] == marks[2], "the heap grows: {marks:?}");
    // These two fill video memory, so a leak of tiles, maps or sprites would now be a panic.
    console.change(Keys::A | Keys::B | Keys::START | Keys::SELECT);
    console.go_to("plane", 1);
    console.wait(600);
}

/// If the mixer's interrupt is kept waiting, DMA plays on past the left channel's buffer, and into
/// the right one's, which follows it. The left then repeats what the right played a buffer ago.
#[test]
fn no_change_of_scene_keeps_the_mixer_waiting() {
    const BUFFER: usize = 560;
    let mut console = boot(Options::new().audio(true));
    let (mut left, mut right) = (Vec::new(), Vec::new());
    let forward = PLACES.into_iter().flat_map(|(_, variants)| (1..=variants).rev());
    let keys = forward.map(|to_go| if to_go > 1 { Keys::START } else { Keys::R });
    for key in keys.chain(SCENES.map(|_| Keys::L)).cycle().take(100) {
        for count in 0..CHANGE_FRAMES {
            console.hold(if count < 2 { key } else { Keys::NONE });
            let [more_left, more_right] = console.frame_undrawn().audio;
            left.extend(more_left);
            right.extend(more_right);
        }
    }
    let is_lively =
        |samples: &[i8]| samples.windows(2).filter(|pair| pair[0] != pair[1]).count() > 12;
    let pairs = || left[BUFFER..].windows(32).zip(right.windows(32));
    assert!(pairs().step_by(32).filter(|(left, _)| is_lively(left)).count() > 30_000);
    let overrun = pairs().position(|(left, right)| left == right && is_lively(left));
    assert_eq!(overrun.map(|sample| sample / 549), None, "in this frame");
}

#[test]
fn a_slower_load_changes_no_frame() {
    const WAITCNT: u32 = 0x0400_0204;
    for pair in SCENES.windows(2) {
        let [fast, slow] = [0x4317_u16, 0].map(|wait_states| {
            let mut console = Console::scene(pair[0], 0, Options::new());
            panel::set(&mut console, 1, Keys::RIGHT, 1);
            console.press(Keys::R);
            console.wait(6);
            console.emulator().write(WAITCNT, &wait_states.to_le_bytes());
            console.wait(12);
            console.emulator().write(WAITCNT, &0x4317_u16.to_le_bytes());
            while console.scene_name() != Some(pair[1]) {
                console.frame_undrawn();
            }
            console.wait(20);
            Vec::from_iter((0..64).map(|_| (console.frame(), console.screen()).1))
        });
        assert!(fast == slow, "{}", pair[1]);
    }
}
