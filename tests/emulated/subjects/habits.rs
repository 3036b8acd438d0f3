//! What games do anyway, under every kind of claim: colours, sprites, menus and masked interrupts.

use fastrand::Rng;
use rasterline_emulated::roms;
use rasterline_runner::{Emulator, Frame, Keys, LineState, Options};

use crate::scenarios::habits::*;

const BG0HOFS: u32 = 0x0400_0010;
const BACK_ENDS: [Keys; 2] = [Keys::NONE, Keys::A];

struct Game(Emulator);

impl Game {
    /// Also returns a frame in which it does nothing.
    fn boot(keys: Keys) -> (Self, Frame) {
        let mut gba = Emulator::new(&roms::program("habits"), Options::new().lines(true));
        gba.hold(keys);
        let quiet = (0..20).map(|_| gba.run_frame()).last().unwrap();
        assert_eq!((quiet.crash(), &quiet.late_writes[..]), (None, &[][..]));
        (Self(gba), quiet)
    }

    fn address(&self, name: &str) -> u32 {
        self.0.rom().symbol(name).unwrap().address
    }

    /// Orders a habit, and returns so many frames from then on.
    fn has(&mut self, habit: Habit, line: u8, number: u16, frames: usize) -> Vec<Frame> {
        self.0.write_u32(self.address("ORDER"), habit.order(line, number));
        let frames = Vec::from_iter((0..frames).map(|_| self.0.run_frame()));
        assert_eq!(self.0.read_u32(self.address("ORDER")), 0, "the game has stopped");
        frames
    }
}

/// All that draws a line, but for the sprites and the two counters.
fn picture(line: &LineState) -> Vec<i32> {
    let registers =
        (8..0x28).chain(0x40..0x56).step_by(2).map(|at| line.register(0x0400_0000 + at));
    let colours = line.palette[..MEDDLING_COUNTER].iter().chain(&line.palette[256..]);
    let origin = (line.register(0x0400_0000) & 7 != 0).then_some(line.origins[0]);
    let halfwords = registers.chain(colours.map(|colour| colour & 0x7FFF));
    halfwords.map(i32::from).chain(origin.into_iter().flatten()).collect()
}

#[test]
fn slow_a_colour_set_on_any_line_is_kept_under_any_effect() {
    for keys in BACK_ENDS {
        let (mut game, _) = Game::boot(keys);
        // The backdrop's holds, a block at a line and one by line, a crowded row, and a lone stream.
        for entry in [0, 16, 111, 130, 165, 200] {
            for line in 0..228 {
                let after = game.has(Habit::SetColour, line, entry, 4).pop().unwrap();
                let unclaimed = if entry == 0 { 159 } else { 0 };
                let colour = after.lines[unclaimed].palette[usize::from(entry)] & 0x7FFF;
                assert_eq!(
                    colour,
                    colour_for(entry, line),
                    "entry {entry} on line {line}, {keys:?}"
                );
            }
        }
    }
}

#[test]
fn a_sprite_palette_loaded_on_any_line_is_kept_under_a_block() {
    let (mut game, _) = Game::boot(Keys::NONE);
    for (line, colour) in (0..228).zip(0x100..) {
        let after = game.has(Habit::NewPalette, line, colour, 4).pop().unwrap();
        let bank = usize::from(after.lines[0].oam[2] >> 12);
        assert_eq!(after.lines[0].palette[256 + 16 * bank..][..16], [colour; 16], "line {line}");
        assert_ne!(after.lines[159].palette[256 + 16 * bank] & 0x7FFF, colour);
    }
}

#[test]
fn a_sprites_palette_is_tinted_below_the_water_wherever_agb_has_put_it() {
    let (mut game, _) = Game::boot(Keys::SELECT | Keys::UP);
    for (line, colour) in [(170, 0x7FFF), (40, 0x1234), (120, 0x4321)] {
        let after = game.has(Habit::NewPalette, line, colour, 6).pop().unwrap();
        let entry = 256 + 16 * usize::from(after.lines[0].oam[2] >> 12) + 1;
        let shown = [0, 159].map(|line| after.lines[line].palette[entry] & 0x7FFF);
        assert_eq!(shown, [colour, colour & !31], "the sea's light has no red");
    }
}

#[test]
fn one_commit_of_agbs_shows_its_own_picture_until_the_game_comes_back() {
    let (_, flat) = Game::boot(Keys::START);
    for keys in BACK_ENDS {
        let (mut game, quiet) = Game::boot(keys);
        // After a missed VBlank, agb commits at once, in the middle of the picture.
        for (missed, line) in [0, 2]
            .into_iter()
            .flat_map(|missed| (0..228).step_by(7).map(move |line| (missed, line)))
        {
            let frames = game.has(Habit::Menu, line, missed, 14);
            let is_menu = |frame: &&Frame| {
                let is_right = |line: &LineState| {
                    line.register(BG0HOFS) == MENU_SCROLL && line.palette == flat.lines[0].palette
                };
                frame.lines.iter().all(is_right)
            };
            let menus = frames.iter().filter(is_menu).count();
            assert!(
                menus >= 4,
                "{menus} frames of the menu, from line {line} after {missed}, {keys:?}"
            );
            let back = frames.last().unwrap().lines.iter().map(picture);
            assert!(back.eq(quiet.lines.iter().map(picture)));
        }
    }
}

#[test]
fn objects_sprites_and_a_multiplexer_share_oam_and_none_vanishes_uncounted() {
    let (mut game, _) = Game::boot(Keys::SELECT);
    for objects in [2, 10, 24, 90, 24, 125, 127] {
        game.0.write_u32(game.address("ORDER"), Habit::Objects.order(170, objects));
        let mut changed = 0;
        while changed < 4 {
            let frame = game.0.run_frame();
            let counted = game.0.read_u32(game.address("LEFT_OUT")) as usize;
            let drawn = frame.lines.iter().zip(0_u8..).flat_map(|(state, line)| {
                let sprites = state.oam.as_chunks::<4>().0.iter();
                let is_on = move |[y, ..]: &&[u16; 4]| y & 0x200 == 0 && *y as u8 == line;
                sprites.filter(is_on).map(|[_, x, tile, _]| (x & 511, tile & 1023 == 9))
            });
            let (crowd, others): (Vec<_>, Vec<_>) = drawn.partition(|sprite| sprite.1);
            let agbs = others.iter().filter(|sprite| sprite.0 < 190).count();
            if agbs == usize::from(objects) {
                let shown = crowd.len() + others.len();
                assert_eq!(shown + counted, 202 + usize::from(objects), "beside {objects} objects");
                assert!(
                    changed < 3 || objects > 90 || counted == 0,
                    "{objects}: {counted} are left out"
                );
                changed += 1;
            }
            assert!(frame.number < 200, "{objects} objects are never all shown");
        }
    }
}

#[test]
fn random_numbers_and_new_handlers_make_no_write_late_under_water() {
    for keys in BACK_ENDS {
        let (mut game, _) = Game::boot(keys | Keys::SELECT);
        for line in 0..40 {
            for frame in game.has(Habit::Fidget, line, 10, 20) {
                assert_eq!(frame.late_writes, [], "{keys:?}");
            }
        }
    }
}

#[test]
fn a_mixer_that_was_not_handed_over_is_refused_at_the_next_commit() {
    let (mut game, _) = Game::boot(Keys::NONE);
    let frames = game.has(Habit::UnknownMixer, 170, 0, 200);
    assert!(frames[..4].iter().any(|frame| frame.crash().is_some()));
    let text = String::from_iter(frames.iter().flat_map(|frame| &frame.logs).map(|log| &*log.text));
    assert!(
        text.contains("Mixer::new(gba.mixer.mixer(..))") && text.contains("bin/habits.rs"),
        "{text}"
    );
}

/// The lines after a masked section in which the handler may still be catching up: if the section
/// lay within the picture, and if the handler has also to end one frame and start the next.
const CATCHING_UP: [usize; 2] = [6, 12];

/// What is wrong with a line. A handler that catches up loads a block whole, so that may come early.
fn faults(line: &LineState, at: usize, quiet: &Frame) -> Vec<(usize, i32)> {
    let is_spreading =
        [SURFACE, SURFACE + 30].iter().any(|top| (*top..top + 8).contains(&(at as i32)));
    let [right, later] =
        [at, if is_spreading { at + 8 } else { at }].map(|at| picture(&quiet.lines[at]));
    let is_wrong = |&(index, value): &(usize, i32)| {
        value != right[index] && (index < 42 || value != later[index])
    };
    picture(line).into_iter().enumerate().filter(is_wrong).collect()
}

#[test]
fn slow_lateness_spoils_only_its_own_lines_and_meddling_only_its_own_frame() {
    for (keys, seed) in [Keys::NONE, Keys::A, Keys::B, Keys::A | Keys::B].into_iter().zip(1..) {
        let ((mut game, quiet), mut random) = (Game::boot(keys), Rng::with_seed(seed));
        let (mut counters, mut spoiled) = ([0; 2], 0);
        for _ in 0..300 {
            // Half of them are round the start of VBlank, line 216 and line 0.
            let lines = [0..228, 0..228, 0..228, 150..164, 210..218, 222..228];
            let lines = lines[random.usize(..6)].clone();
            let line = random.u8(lines);
            let (habit, number) = match random.u8(..8) {
                0 => (Habit::RestartDma, 0),
                1 => (Habit::ClearInterrupts, random.u16(..64)),
                2 => (Habit::Mask, random.u16(..1000)),
                _ => (Habit::Mask, random.u16(..40)),
            };
            let catching_up = CATCHING_UP[usize::from(u16::from(line) + number / 3 >= 158)];
            // With VBlank's interrupt off, nothing runs until the game's next commit puts it back.
            let (loses_vblank, mut was_meddled_with) =
                (habit == Habit::ClearInterrupts && number & 9 != 0, false);
            for frame in game.has(habit, line, number, 5) {
                let (mut calm, mut is_meddled_with) = (catching_up, false);
                let is_unattended = loses_vblank && was_meddled_with;
                for (at, state) in frame.lines.iter().enumerate() {
                    let now = [MASK_COUNTER, MEDDLING_COUNTER].map(|entry| state.palette[entry]);
                    calm = if now[0] % 2 == 1 || now[0] != counters[0] { 0 } else { calm + 1 };
                    is_meddled_with |= now[1] != counters[1];
                    counters = now;
                    let wrong = faults(state, at, &quiet);
                    assert!(
                        wrong.is_empty() || calm <= catching_up || is_meddled_with || is_unattended,
                        "{habit:?} {number} on line {line}, {keys:?}: {calm} lines on, line {at} has {wrong:x?}"
                    );
                    spoiled += usize::from(!wrong.is_empty());
                }
                was_meddled_with = is_meddled_with;
            }
        }
        assert!(spoiled > 1000, "only {spoiled} lines were spoiled");
    }
}
