//! The engine in an ordinary game: its palette, handlers, DMA, windows, waits, boot and panics.

use rasterline_emulated::roms;
use rasterline_runner::{Activity, Audit, Bios, Emulator, FRAME_CYCLES, Frame, Keys, Options, Rom};

use crate::scenarios::game::{BLUE, Deed, SKY_LINES, WHITE};

const DISPCNT: u32 = 0x0400_0000;
const BG0HOFS: u32 = 0x0400_0010;
const BG0VOFS: u32 = 0x0400_0012;
const BG1HOFS: u32 = 0x0400_0014;
const MOSAIC: u32 = 0x0400_004C;
const BACK_ENDS: [Keys; 2] = [Keys::NONE, Keys::A];

/// The image of `tests/roms/src/bios.s`.
pub fn bios_image() -> Vec<u8> {
    let rom = roms::program("game");
    let symbol = rom.symbol("test_bios").unwrap();
    Emulator::new(&rom, Options::new()).read(symbol.address, symbol.size as usize)
}

/// The `game` ROM, on our own BIOS.
struct Game(Emulator);

impl Game {
    fn boot(keys: Keys) -> Self {
        let rom = roms::program("game").with_bios(&Bios::from_bytes(&bios_image()).unwrap());
        let mut gba = Emulator::new(&rom, Options::new().lines(true).writes(true).spans(true));
        gba.hold(keys);
        (0..15).for_each(|_| drop(gba.run_frame_undrawn()));
        Self(gba)
    }

    fn address(&self, name: &str) -> u32 {
        self.0.rom().symbol(name).unwrap().address
    }

    /// Runs a frame, which must have both effects on all their lines.
    #[track_caller]
    fn whole_frame(&mut self, when: impl std::fmt::Debug) -> Frame {
        let frame = self.0.run_frame();
        // A colour that the game writes at once shows until the effect's next.
        let is_skys = |colour: u16, line| colour & 0x7FFF == line || colour == BLUE;
        let games = SKY_LINES.filter(|&line| frame.lines[line as usize].palette[0] == BLUE);
        assert!(games.count() <= 1, "frame {} has lost its sky: {when:?}", frame.number);
        let wrong = (0..160).find(|&line| {
            let state = &frame.lines[usize::from(line)];
            state.register(BG0HOFS) != scroll(&frame).wrapping_add(line + 8)
                || SKY_LINES.contains(&line.into()) && !is_skys(state.palette[0], line)
        });
        assert_eq!(wrong, None, "a line of frame {} is wrong: {when:?}", frame.number);
        frame
    }

    /// Does a deed, and returns a frame from after it. All the frames until then must be whole.
    #[track_caller]
    fn does(&mut self, deed: Deed, line: u16) -> Frame {
        self.0.write_u32(self.address("ORDER"), deed.order(line));
        let [.., before, frame] = [(); 5].map(|()| self.whole_frame((deed, line)));
        assert_ne!(scroll(&before), scroll(&frame), "the game has stopped");
        frame
    }

    fn calls_in_a_frame(&mut self) -> u32 {
        let before = self.0.read_u32(self.address("CALLS"));
        self.whole_frame(());
        self.0.read_u32(self.address("CALLS")) - before
    }
}

/// The game's own scroll, which counts its commits.
fn scroll(frame: &Frame) -> u16 {
    frame.lines[159].register(BG0HOFS).wrapping_sub(159 + 8)
}

#[test]
fn slow_a_vblank_at_any_moment_of_a_commits_wait_spoils_no_frame() {
    for keys in BACK_ENDS {
        let mut game = Game::boot(keys);
        // Whether VBlank came before the game had halted.
        let mut is_overtaken = |stall| {
            game.0.stall(stall);
            let [first, ..] = [(); 3].map(|()| game.whole_frame(stall));
            first.spans.last().unwrap().activity != Activity::Halted
        };
        let stalls: Vec<u32> = (0..FRAME_CYCLES).collect();
        let limit = stalls.partition_point(|&stall| !is_overtaken(stall)) as u32;
        // Down from there, and from the waits before the BIOS's, until it is well clear.
        let mut in_time = (limit - 3000..limit + 900).rev().filter(|&stall| !is_overtaken(stall));
        assert!(in_time.nth(100).is_some(), "the sweep crosses VBlank");
    }
}

#[test]
fn a_timer_at_any_moment_before_vblank_costs_no_frame() {
    let mut game = Game::boot(Keys::NONE);
    game.does(Deed::DriftingTimer, 150);
    for drift in 0..1500 {
        let frame = game.whole_frame(drift);
        let commit = frame.writes.iter().find(|write| write.address == DISPCNT);
        let line = commit.map(|write| write.line);
        assert!(matches!(line, Some(160..170)), "the game slept until line {line:?}: {drift}");
        assert_eq!(frame.late_writes, []);
    }
    assert_eq!(game.calls_in_a_frame(), 5);
}

#[test]
fn a_colour_set_during_the_picture_is_the_games_and_an_effects_never_is() {
    let anywhere = [180, 215, 216, 217, 227, 0, 5, 9, 10, 40, 69, 70, 120, 150];
    let cases = [
        (Deed::OtherColourInHelper, &anywhere[..], [WHITE, BLUE]),
        (Deed::BackdropInHelper, &anywhere, [BLUE, 0]),
        (Deed::BackdropAtOnce, &anywhere, [BLUE, 0]),
    ];
    for keys in BACK_ENDS {
        for (deed, lines, [backdrop, other]) in cases {
            for &line in lines {
                let frame = Game::boot(keys).does(deed, line);
                for state in [0, 9, 70, 159].map(|line| &frame.lines[line]) {
                    let colours = [state.palette[0] & 0x7FFF, state.palette[200]];
                    assert_eq!(colours, [backdrop, other], "{deed:?} on line {line}, {keys:?}");
                }
            }
        }
    }
}

#[test]
fn adding_and_dropping_handlers_costs_no_frame_its_effects() {
    for keys in BACK_ENDS {
        let mut game = Game::boot(keys);
        for has_vcount in [false, true] {
            let handlers = [(Deed::VCountHandler, has_vcount.into()), (Deed::TimerHandler, 5)];
            for (deed, calls) in handlers {
                for line in [180, 215, 218, 227, 5, 40, 120] {
                    for calls in [calls, 0] {
                        game.does(deed, line);
                        assert_eq!(game.calls_in_a_frame(), calls, "{deed:?} on line {line}");
                    }
                }
            }
            game.does(Deed::VCountInVBlank, 170);
        }
    }
}

#[test]
fn taking_up_vcount_while_the_engine_sleeps_costs_no_frame_its_effects() {
    for keys in BACK_ENDS {
        let mut game = Game::boot(keys);
        game.does(Deed::VCountHandler, 180);
        for (deed, line) in [(Deed::VCountInVBlank, 170), (Deed::VCount, 170), (Deed::VCount, 120)]
        {
            for calls in [1, 0] {
                game.does(deed, line);
                assert_eq!(game.calls_in_a_frame(), calls, "{deed:?} on line {line}");
            }
        }
    }
}

#[test]
fn agbs_hblank_dma_works_beside_either_back_end() {
    for keys in BACK_ENDS {
        let mut game = Game::boot(keys);
        for slope in [1, 0, 1] {
            let frame = game.does(Deed::HBlankDma, 180);
            let scrolls = frame.lines.iter().map(|line| line.register(BG0VOFS));
            assert!(scrolls.eq((0..160).map(|line| slope * line)), "{keys:?}");
            assert_eq!(frame.late_writes, []);
        }
    }
}

#[test]
fn an_hblank_handler_is_refused_at_the_next_commit() {
    for keys in BACK_ENDS {
        for line in [163, 180, 215, 218, 227, 5, 40, 120] {
            let mut game = Game::boot(keys);
            game.0.write_u32(game.address("ORDER"), Deed::HBlankHandler.order(line));
            let before = game.0.run_frame().number;
            let has_failed = |frame: &Frame| frame.crash().is_some();
            let frame = (0..200).map(|_| game.0.run_frame_undrawn()).find(has_failed).unwrap();
            assert!(frame.number < before + 4, "added on line {line}");
            let says = |frame: Frame| {
                frame.crash().is_some_and(|log| log.text.contains("Interrupt::HBlank"))
            };
            assert!((0..600).any(|_| says(game.0.run_frame_undrawn())));
        }
    }
}

#[test]
fn two_layers_ripple_and_the_vertical_scroll_between_them_is_left_alone() {
    for keys in BACK_ENDS {
        let frame = Game::boot(keys).does(Deed::SecondLayer, 180);
        let shown = frame.lines.iter().map(|line| [BG0VOFS, BG1HOFS].map(|at| line.register(at)));
        assert!(shown.eq((0..160).map(|line| [scroll(&frame) + 3, 2 * line])), "{keys:?}");
        let writes = frame.writes.iter().filter(|write| write.address == BG0VOFS).count();
        assert_eq!(writes, 1, "only agb's commit writes it");
    }
}

#[test]
fn a_mosaic_band_leaves_the_games_own_mosaic() {
    let mut game = Game::boot(Keys::NONE);
    let frame = game.does(Deed::Mosaic, 180);
    let sizes = [0, 79, 80, 87, 88, 159].map(|line| frame.lines[line].register(MOSAIC));
    assert_eq!(sizes, [0xF321, 0xF321, 0xF308, 0xF30F, 0xF321, 0xF321]);
}

#[test]
fn driving_a_windows_columns_is_enough_to_show_it() {
    for (deed, lines) in [(Deed::UnplacedWindow, 0..160), (Deed::PlacedWindow, 40..80)] {
        let mut game = Game::boot(Keys::NONE);
        game.does(deed, 180);
        let screen = game.0.screen();
        for line in 0..160 {
            let black = screen.line(line).iter().take_while(|&&pixel| pixel == 0).count();
            assert_eq!(black, if lines.contains(&line) { line + 1 } else { 0 }, "{deed:?}");
        }
    }
}

#[test]
fn nothing_of_a_menu_shows_with_or_without_clean_up() {
    let run = |junk, keys| {
        let rom = roms::program("game");
        let (mut gba, mut audit) =
            (Emulator::new(&rom, Options::new().junk(junk)), Audit::new(&rom));
        gba.hold(keys);
        (0..20).for_each(|_| audit.add(&gba.run_frame()));
        (gba.screen(), audit.passed())
    };
    let (clean, _) = run(false, Keys::NONE);
    assert!(run(true, Keys::NONE) == (clean.clone(), true));
    assert!(run(true, Keys::B).0 == clean);
}

/// Runs a program that starts with interrupts masked in CPSR, as after an emulator's "skip BIOS".
fn start_masked(rom: &Rom, keys: Keys) -> Frame {
    let mut gba = Emulator::new(rom, Options::new());
    // agb's first instruction loads a constant. Move it into the header, behind an MSR.
    let (header, first) = (0x0800_0010, 0x0800_00C0);
    let branch = |from: u32, to: u32| 0xEA00_0000 | to.wrapping_sub(from + 8) << 6 >> 8;
    let load = gba.read_u32(first) + (first - (header + 4));
    for (word, at) in [0xE321_F09F, load, branch(header + 8, first + 4)].into_iter().zip(0..) {
        gba.write_u32(header + 4 * at, word);
    }
    gba.write_u32(first, branch(first, header));
    gba.hold(keys);
    (0..60).map(|_| gba.run_frame_undrawn()).last().unwrap()
}

#[test]
fn a_start_with_interrupts_masked_does_not_hang() {
    assert!(start_masked(&roms::cartridge(), Keys::NONE).lines_written.len() > 50);
    assert!(start_masked(&roms::program("game"), Keys::B).lines_written.len() > 150);
}

#[test]
fn a_panic_under_any_effect_shows_agbs_crash_screen() {
    let crash = |keys| {
        let mut gba = Emulator::new(&roms::program("crash"), Options::new());
        gba.hold(keys);
        let is_drawn = |frame: Frame| frame.crash().is_some_and(|log| log.text.contains("sword"));
        assert!((0..600).any(|_| is_drawn(gba.run_frame_undrawn())));
        gba.run_frame();
        gba.screen()
    };
    let plain = crash(Keys::R);
    let count = |colour| plain.pixels().iter().filter(|&&pixel| pixel == colour).count();
    assert!(count(WHITE) > 30_000 && count(0) > 2000, "it is black text on white");
    for effects in [Keys::NONE, Keys::B, Keys::SELECT, Keys::START, Keys::B | Keys::SELECT] {
        for keys in [Keys::NONE, Keys::A, Keys::UP, Keys::A | Keys::UP] {
            assert!(crash(effects | keys) == plain, "{:?}", effects | keys);
        }
    }
}
