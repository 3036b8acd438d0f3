//! The C interface, through the test ROM of `tests/c` and the programs that `cargo xtask c` builds.

use std::process::Command;

use rasterline::{
    Affine, AffineLayer, Angle, Colour, Layer, Layers, LineTable, Setup, Span, Target, Window,
    effects::{Camera, Cover, Floor, Fog, Gradient, Plane, RowMap, Transition, Wave},
    fixnum::{Num, num, vec2},
};
use rasterline_emulated::{Console, roms};
use rasterline_runner::{Emulator, LineState, Options};

const BACKENDS: [u32; 2] = [0, 1];
const SCROLLS: u32 = 0x0400_0010;
const BG2PA: u32 = 0x0400_0020;
const WIN0H: u32 = 0x0400_0040;
const WINOUT: u32 = 0x0400_004A;
const BLDCNT: u32 = 0x0400_0050;
const BLDALPHA: u32 = 0x0400_0052;

#[derive(Clone, Copy)]
enum Scenario {
    Refusals = 1,
    Effects,
    Neighbours,
    Nonsense,
}

fn address(gba: &Emulator, symbol: &str) -> u32 {
    gba.rom().symbol(symbol).expect(symbol).address
}

/// Boots among junk, which the library must not take for zeros, nor for a dispatcher.
fn start(scenario: Scenario, [backend, dispatcher, order]: [u32; 3]) -> Console {
    let mut console = Console::boot(&roms::in_c("trial"), Options::new().junk(true).lines(true));
    console.wait(3);
    let settings = address(&console, "settings");
    for (word, offset) in [backend, dispatcher, order, scenario as u32].into_iter().zip(0..) {
        console.emulator().write_u32(settings + 4 * offset, word);
    }
    console
}

/// Runs until the program prints `text`, and returns the lines of that frame.
#[track_caller]
fn lines_at(console: &mut Console, text: &str) -> Vec<LineState> {
    let mut frames = (0..100).map(|_| console.frame());
    let frame = frames.find(|frame| frame.printed().any(|line| line == text));
    frame.unwrap_or_else(|| panic!("no `{text}` in {:#?}", console.log())).lines
}

fn scroll(line: &LineState, index: u32) -> i32 {
    line.register(SCROLLS + 2 * index).into()
}

#[test]
fn each_mistake_gives_its_status_and_a_sentence_and_leaves_the_last_good_frame() {
    let mut console = start(Scenario::Refusals, [0; 3]);
    let lines = lines_at(&mut console, "done");
    let (_, log) = console.log().split_last().unwrap();
    for sentence in log {
        assert!(sentence.starts_with("rl_") && sentence.ends_with('.'), "{log:#?}");
    }
    for start in [
        "rl_wave_show: call rl_start first.",
        "rl_scroll: call rl_begin first.",
        "rl_begin: it was called in an interrupt handler.",
        "rl_hold, background colour 3, line 60: two effects claim it.",
        "rl_commit, background colour 16, line 10: the HBlank has no time left.",
        "rl_wave_show, BG0HOFS: it cannot be read, so state its resting value first",
        "rl_plane_show, BG2 affine: it cannot be read",
    ] {
        assert!(log.iter().any(|sentence| sentence.starts_with(start)), "{start}\n{log:#?}");
    }
    assert_eq!([0, 8, 24].map(|line| scroll(&lines[line], 0)), [7, 11, 3]);
}

/// An entry of the ROM's array, without bit 15.
fn value(index: i32) -> i32 {
    3 * index
}

fn check_registers(line: i32, state: &LineState) {
    let added = |top: i32, bottom| if (top..bottom).contains(&line) { top - line } else { 0 };
    let held = if (20..60).contains(&line) { 300 } else { 100 };
    assert_eq!(scroll(state, 0), held + added(0, 30) + added(50, 110));
    assert_eq!(scroll(state, 1), if line < 100 { value(line + 10) } else { 20 });
    let window = if line < 150 { 0x1020 } else { value(line - 150) | (line & 1) << 15 };
    assert_eq!(i32::from(state.register(WIN0H)), window);
    assert_eq!(state.register(BLDCNT), if line == 5 { 0x41 } else { 0 });
    let colour = if (40..80).contains(&line) { value(line - 40) } else { 300 };
    assert_eq!(i32::from(state.palette[300] & 0x7FFF), colour);
}

fn check_colours(line: i32, state: &LineState) {
    let stops = [(-20, Colour::rgb(0, 31, 4)), (50, Colour::rgb(31, 0, 9)), (99, Colour::WHITE)];
    for entry in 0..512 {
        let colour = match (entry, line) {
            (256, ..100) => Gradient::dithered(&stops).colour_at(line).unwrap().bits().into(),
            (17..23, 130..) => value(entry - 17),
            (33..41, ..30) => value((line + 2) * 8 + entry - 33),
            _ => entry,
        };
        assert_eq!(i32::from(state.palette[entry as usize] & 0x7FFF), colour, "entry {entry}");
    }
}

const MAP: AffineLayer = AffineLayer::new(2, Affine::IDENTITY);

/// What the ROM's case comes to in Rust: the effects, and the backgelapsed that it has scrolled.
fn in_rust(case: &str, table: &mut LineTable) -> Vec<Layer> {
    match case {
        "waves" => {
            let (mut wave, layer) = (Wave::new(9, 40).on(0..120), Layer::new(1, (67, 10)));
            wave.advance(5);
            let mut floor = Floor::new(100..170, num!(1), Num::from_raw(3000)).endless(64);
            floor.camera = num!(67.5);
            floor.show(table, layer);
            wave.show(table, layer.scroll_y());
            wave.show(table, layer.scroll_x().summed());
            vec![Layer::new(0, (wave.offset_at(7), floor.project(num!(20), 150))), layer]
        }
        "planes" => {
            let (mut upper, mut lower) = (Camera::new().on(0..80), Camera::new().on(80..160));
            upper.set_yaw(num!(0.25)).set_position(vec2(num!(100), num!(30)));
            lower.set_yaw(Angle::from_raw(5000)).set_pitch(Angle::from_raw(1500));
            lower.set_height(num!(50)).set_field_of_view(num!(0.25));
            for (camera, fog) in [(&upper, Fog::new(100, 900)), (&lower, Fog::NONE)] {
                Plane::new(camera).show(table, MAP);
                fog.show(table, MAP, camera);
            }
            let seen = upper.project(vec2(num!(300), num!(10)), num!(4)).unwrap();
            let others = (lower.horizon(), seen.scale.to_raw() >> 7);
            vec![Layer::new(0, seen.position.floor()), Layer::new(1, others)]
        }
        "row maps" => {
            let mut card = RowMap::flip(8..108, 70);
            card.advance(10);
            let layer = Layer::new(0, (card.row_at(50).unwrap(), 30));
            card.show(table, layer);
            RowMap::globe(0..128, vec2(120, 90), 40).on(10..160).show(table, MAP);
            MAP.affine().drive(table, 0..2, |line| {
                let [a, c, x, y] = [[-7, 9, -11, 12], [2, 4, 6, 8]][line as usize];
                let mut row = Affine::IDENTITY;
                (row.matrix.a, row.matrix.c) = (Num::from_raw(a as i16), Num::from_raw(c as i16));
                Affine { origin: vec2(Num::from_raw(x), Num::from_raw(y)), ..row }
            });
            vec![layer]
        }
        "transition" => {
            let (mut slices, layer) = (Transition::SLICES.on(16..160), Layer::new(1, (40, 0)));
            (slices.duration, slices.cover, slices.band) = (10, Cover::White, 12);
            slices.spared = Layers::BG2 | Layers::SPRITES;
            slices.cover();
            slices.advance(3);
            let mut setup = Setup::from_registers([0x2401, 0x03, 0x05, 0, 0]);
            setup.windows[0].as_mut().unwrap().area =
                Some([Span::new(30, 200), Span::new(50, 120)]);
            slices.show_over(table, &setup, &[layer]);
            vec![layer]
        }
        _ => vec![Layer::new(0, (1, 2))],
    }
}

fn check_against(table: &LineTable, layers: &[Layer], line: i32, state: &LineState) {
    for layer in layers {
        let (x, y, first) = (layer.scroll().x, layer.scroll().y, 2 * u32::from(layer.index()));
        let moved = |target: Target<i32>, from: i32| from + target.value(table, line).unwrap_or(0);
        let wanted = [moved(layer.scroll_x(), x), moved(layer.scroll_y(), y)];
        assert_eq!([scroll(state, first), scroll(state, first + 1)], wanted.map(|at| at & 511));
    }
    if table.columns().any(|column| column.register() == MAP.affine().register()) {
        let row = MAP.affine().value(table, line).unwrap_or(Affine::IDENTITY.lines_down(line));
        let across = [BG2PA, BG2PA + 4].map(|term| Num::from_raw(state.register(term) as i16));
        assert_eq!(across, [row.matrix.a, row.matrix.c]);
        assert_eq!(state.origins[0], [row.origin.x.to_raw(), row.origin.y.to_raw()]);
    }
    for window in [Window::W0, Window::W1] {
        if let Some(span) = Target::window_columns(window, Span::EMPTY).value(table, line) {
            let [left, right] = state.register(WIN0H + 2 * window as u32).to_be_bytes();
            assert_eq!((left.into(), right.into()), span.bounds());
            assert_eq!([WINOUT, BLDCNT].map(|at| state.register(at) & 0xFF), [0x34, 0xA0]);
        }
    }
    let (top, bottom) = Target::alpha().value(table, line).map_or((0, 0), |it| it.weights());
    assert_eq!(i32::from(state.register(BLDALPHA)), top | bottom << 8);
}

#[test]
fn every_effect_gives_each_line_what_it_does_in_rust() {
    for backend in BACKENDS {
        let mut console = start(Scenario::Effects, [backend, 0, 0]);
        let cases =
            ["registers", "colours", "waves", "planes", "row maps", "transition", "nothing"];
        for case in cases {
            let mut table = LineTable::new();
            let layers = in_rust(case, &mut table);
            for (state, line) in lines_at(&mut console, case).iter().zip(0..) {
                println!("back end {backend}, {case}, line {line}");
                match case {
                    "registers" => check_registers(line, state),
                    "colours" => check_colours(line, state),
                    _ => check_against(&table, &layers, line, state),
                }
            }
        }
        assert_eq!(console.log(), cases);
    }
}

/// The dispatchers are none, the example's and a harder one. The orders are in `neighbours.c`.
fn beside(settings @ [_, dispatcher, order]: [u32; 3]) {
    const FRAMES: u32 = 60;
    const WITH_STOPS: u32 = 3;
    println!("{settings:?}");
    let mut console = start(Scenario::Neighbours, settings);
    console.wait(6);
    let counts = address(&console, "counts");
    let read = |gba: &Emulator| [0, 1, 2, 3, 4, 5, 6].map(|word| gba.read_u32(counts + 4 * word));
    let (before, wave, mut flat) = (read(&console), Wave::new(9, 40).on(20..160), 0);
    for _ in 0..FRAMES {
        let frame = console.frame();
        let is_flat = frame.lines_written.is_empty();
        flat += u32::from(is_flat);
        for (state, line) in frame.lines.iter().zip(0..) {
            let (offset, red) = match line {
                _ if is_flat => (0, 0),
                100..132 => (wave.offset_at(line), line - 100),
                _ => (wave.offset_at(line), 0),
            };
            // The other background's scroll is stated too, and must change in the same frame.
            assert_eq!(scroll(state, 0), (scroll(state, 2) + offset) & 511, "line {line}");
            assert_eq!(i32::from(state.palette[0] & 0x7FFF), red, "line {line}");
        }
    }
    let after = read(&console);
    let [vblanks, ticks, other_ticks, alarms, wrong_lines, _, elapsed] =
        std::array::from_fn(|word| after[word] - before[word]);
    if order == WITH_STOPS {
        assert!(flat >= 5 && console.log().iter().all(|line| line == "stopped"));
    } else {
        assert_eq!((flat, elapsed, console.log()), (0, FRAMES, &[][..]));
    }
    if dispatcher != 0 {
        assert_eq!((vblanks, alarms, wrong_lines), (FRAMES, FRAMES * (dispatcher - 1), 0));
        assert_eq!(after[5], 2 - dispatcher, "a handler that switches itself off runs once");
        // The harder dispatcher loses one of two interrupts that come together, as it would alone.
        let lost = if dispatcher == 1 { 1 } else { 12 };
        for (ticks, period) in [(ticks, 9001), (other_ticks, 20_011)] {
            assert!(ticks.abs_diff(FRAMES * 280_896 / period) <= lost, "{ticks} of {period}");
        }
    }
}

#[test]
fn effects_and_a_games_own_interrupts_both_keep_time_in_any_order() {
    for backend in BACKENDS {
        beside([backend, 0, 0]);
        for dispatcher in 1..=2 {
            (0..6).for_each(|order| beside([backend, dispatcher, order]));
        }
    }
}

#[test]
fn no_call_panics_or_hangs_whatever_its_arguments() {
    let mut console = start(Scenario::Nonsense, [0; 3]);
    // Random values in DISPCNT and the windows would not pass the audit.
    let gba = console.emulator();
    let printed =
        (0..3000).find_map(|_| gba.run_frame_undrawn().printed().next().map(String::from));
    assert_eq!(printed.as_deref(), Some("done"));
    let shown = gba.read_u32(address(gba, "frames_shown"));
    assert!((200..1300).contains(&shown), "{shown} of 1,500 frames were accepted");
}

#[test]
fn a_wave_links_no_other_effect_and_takes_7_kib_of_iwram_and_no_zeros() {
    let (wave, trial) = (roms::in_c("c-wave-dma"), roms::in_c("trial"));
    for name in
        ["rasterline_ground", "rasterline_blocks", "rasterline_weave", "rl_floor_show", "RL_IRIS"]
    {
        assert!(wave.symbol(name).is_none() && trial.symbol(name).is_some(), "{name}");
    }
    let iwram = wave.symbol("__bss_end").unwrap().address - 0x0300_0000;
    assert!(iwram <= 7 << 10, "{iwram} bytes of IWRAM");
    let image = Emulator::new(&wave, Options::new());
    let end = address(&image, "__iwram_in_rom") + address(&image, "__bss_start") - 0x0300_0000;
    let image = image.read(0x0800_0000, (end - 0x0800_0000) as usize);
    let zeros = image.split(|&byte| byte != 0).map(<[u8]>::len).max().unwrap();
    assert!(image.len() < 28 << 10 && zeros < 600, "{} bytes, {zeros} zeros", image.len());
}

/// The game's own `memcpy` and division must stay its own.
#[test]
fn the_library_defines_only_its_own_names_and_needs_none() {
    let library = roms::in_repository("target/c/librasterline.a");
    let names =
        Command::new("arm-none-eabi-nm").arg("--extern-only").arg(library).output().unwrap();
    let names = String::from_utf8(names.stdout).unwrap();
    let names: Vec<_> = names.lines().filter_map(|line| Some(line.rsplit_once(' ')?.1)).collect();
    let header = std::fs::read_to_string(roms::in_repository("target/c/rasterline.h")).unwrap();
    assert!(names.len() > 30 && names.iter().all(|name| header.contains(name)), "{names:?}");
    assert!(names.iter().all(|name| name.to_lowercase().starts_with("rl_")), "{names:?}");
}
