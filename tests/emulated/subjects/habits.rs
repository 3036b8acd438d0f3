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
fn picture(line: &LineState) -> impl PartialEq + std::fmt::Debug {
    let registers =
        (8..0x28).chain(0x40..0x56).step_by(2).map(|at| line.register(0x0400_0000 + at));
    let colours = line.palette[..MEDDLING_COUNTER].iter().chain(&line.palette[256..]);
    let origin = (line.register(0x0400_0000) & 7 != 0).then_some(line.origins[0]);
    (Vec::from_iter(registers.chain(colours.map(|colour| colour & 0x7FFF))), origin)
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
    for objects in [1, 10, 24, 90, 24, 125, 127] {
        game.0.write_u32(game.address("ORDER"), Habit::Objects.order(170, objects));
        let (mut changed, mut counted) = (0, 0);
        while changed < 4 {
            let frame = game.0.run_frame();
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
            counted = game.0.read_u32(game.address("LEFT_OUT")) as usize;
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

/// The lines after a masked section in which the handler may still be catching up.
const CATCHING_UP: usize = 3;

#[test]
fn slow_lateness_spoils_only_its_own_lines_and_meddling_only_its_own_frame() {
    for (keys, seed) in [Keys::NONE, Keys::A, Keys::B, Keys::A | Keys::B].into_iter().zip(1..) {
        let ((mut game, quiet), mut random) = (Game::boot(keys), Rng::with_seed(seed));
        let (mut counters, mut spoiled) = ([0; 2], 0);
        for _ in 0..400 {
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
            for frame in game.has(habit, line, number, 5) {
                let (mut calm, mut is_meddled_with) = (CATCHING_UP, false);
                for (at, (state, right)) in frame.lines.iter().zip(&quiet.lines).enumerate() {
                    let now = [MASK_COUNTER, MEDDLING_COUNTER].map(|entry| state.palette[entry]);
                    calm = if now[0] % 2 == 1 || now[0] != counters[0] { 0 } else { calm + 1 };
                    is_meddled_with |= now[1] != counters[1];
                    counters = now;
                    if picture(state) != picture(right) {
                        let when = format!("{habit:?} {number} on line {line}, {keys:?}");
                        let is_excused = calm <= CATCHING_UP || is_meddled_with;
                        assert!(is_excused, "line {at} of frame {} is wrong: {when}", frame.number);
                        spoiled += 1;
                    }
                }
            }
        }
        assert!(spoiled > 1000, "only {spoiled} lines were spoiled");
    }
}
