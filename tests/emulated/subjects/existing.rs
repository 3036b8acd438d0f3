//! A game of the usual shape, from a dirty boot: its title, its level, its saves and its pause menu.

use rasterline::{Layer, LineTable, effects::Wave};
use rasterline_emulated::roms;
use rasterline_runner::{Activity, Emulator, Frame, Keys, Options};

const BG0HOFS: u32 = 0x0400_0010;

struct Game(Emulator);

impl Game {
    /// Runs frames with a button down for the first, and returns the last five.
    fn press(&mut self, keys: Keys, frames: usize) -> Vec<Frame> {
        let run = |count| {
            self.0.hold(if count < 2 { keys } else { Keys::NONE });
            self.0.run_frame()
        };
        Vec::from_iter((0..frames).map(run)).split_off(frames - 5)
    }
}

/// The lines whose scroll is not the wave's, on top of the scroll that most lines agree on.
fn lines_off_the_wave(frame: &Frame) -> Vec<usize> {
    let (mut table, scroll) = (Box::new(LineTable::new()), Layer::new(0, (0, 0)).scroll_x());
    Wave::new(6, 48).show(&mut *table, scroll);
    let camera = |line: usize| {
        let offset = scroll.value(&*table, line as i32).unwrap();
        frame.lines[line].register(BG0HOFS).wrapping_sub(offset as u16) & 511
    };
    let mut cameras = Vec::from_iter((0..160).map(camera));
    cameras.sort();
    (0..160).filter(|&line| camera(line) != cameras[80]).collect()
}

fn is_menu(frame: &Frame) -> bool {
    let backdrop = frame.lines[0].palette[0];
    frame.lines.iter().all(|line| line.register(BG0HOFS) == 3 && line.palette[0] == backdrop)
}

fn is_level(frame: &Frame) -> bool {
    lines_off_the_wave(frame).is_empty() && frame.lines[0].palette[0] != frame.lines[120].palette[0]
}

fn start() -> Game {
    let options = Options::new().lines(true).spans(true).audio(true).junk(true);
    let mut game = Game(Emulator::new(&roms::program("existing"), options));
    assert!(game.press(Keys::NONE, 120).iter().all(is_menu));
    game.press(Keys::START, 20);
    game
}

#[test]
fn each_screen_shows_its_own_picture_on_time_with_music() {
    let mut game = start();
    let mut loudest = 0;
    for _ in 0..600 {
        let frame = game.0.run_frame();
        assert!(
            is_level(&frame) && !frame.lagged && frame.late_writes.is_empty(),
            "{}",
            frame.number
        );
        loudest = frame.audio[0].iter().copied().fold(loudest, i8::max);
    }
    assert!(loudest > 20);
    for _ in 0..2 {
        assert!(game.press(Keys::START, 15).iter().all(is_menu));
        assert!(game.press(Keys::START, 15).iter().all(is_level));
    }
}

#[test]
fn a_save_spoils_its_first_frame_and_then_only_the_lines_that_it_masks() {
    let mut game = start();
    for _ in 0..5 {
        game.0.hold(Keys::A);
        while !game.0.run_frame().printed().any(|text| text == "saving") {}
        game.0.hold(Keys::NONE);
        let mut frames = 0;
        loop {
            let frame = game.0.run_frame();
            // agb masks interrupts around each transfer, which is a copy by DMA3. A frame's spans
            // start 68 lines before line 0.
            let (mut cycle, mut copying) = (0, Vec::new());
            for span in &frame.spans {
                if span.activity == Activity::Dma(3) {
                    copying.extend(cycle / 1232..=(cycle + u32::from(span.cycles)) / 1232);
                }
                cycle += u32::from(span.cycles);
            }
            let is_masked = |line: &usize| {
                copying.iter().any(|&at| (at..at + 3).contains(&(*line as u32 + 68)))
            };
            let wrong = lines_off_the_wave(&frame);
            assert!(wrong.iter().all(is_masked), "frame {}: {wrong:?}, {copying:?}", frame.number);
            frames += 1;
            if frame.printed().any(|text| text == "saved") {
                break;
            }
        }
        assert!(frames > 10 && game.press(Keys::NONE, 7).iter().all(is_level));
    }
}
