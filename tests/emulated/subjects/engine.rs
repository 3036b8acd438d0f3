//! The engine under random effects, overruns, pauses and changes of back end. Every line of every
//! frame must be the game's own state with a host model's values over it.

use std::collections::{BTreeSet, HashMap};

use rasterline::{Affine, ColourBlock, LineTable};
use rasterline_emulated::{Console, roms};
use rasterline_runner::{Frame, Keys, LineState, Options};

use crate::scenarios::shuffle::{self, BLOCKS, COLOURS, Claim, On, STEPS, Step};

const IO: u32 = 0x0400_0000;

/// The registers by halfword, then the palette; and the two affine origins.
#[derive(Clone, PartialEq, Debug)]
struct State {
    halfwords: Vec<u16>,
    origins: [[i32; 2]; 2],
}

const PALETTE: usize = 43;

impl State {
    /// Leaves out DISPSTAT and VCOUNT, the origin registers, and the layers that `step` lacks.
    fn of(line: &LineState, step: Step) -> Self {
        let (plain, affine) = step.layout();
        let shown =
            |layer: u32| layer < plain.into() || (2..2 + u32::from(affine)).contains(&layer);
        let register = |index: u32| match index {
            2..4 | 0x14..0x18 | 0x1C..0x20 => 0,
            4..8 if !shown(index - 4) => 0,
            8..0x10 if (index - 8) / 2 >= plain.into() => 0,
            0x10..0x20 if (index - 0x10) / 8 >= affine.into() => 0,
            // A window that is not placed has no width, and either no height or the screen's.
            0x22..0x24 if line.register(IO + 2 * index) == 160 => 0,
            _ => line.register(IO + 2 * index),
        };
        Self {
            halfwords: (0..PALETTE as u32)
                .map(register)
                .chain(line.palette.map(|colour| colour & 0x7FFF))
                .collect(),
            origins: [0, 1].map(|layer| {
                if layer < affine { line.origins[usize::from(layer)] } else { [0; 2] }
            }),
        }
    }

    fn set_affine(&mut self, layer: u8, Affine { matrix, origin }: Affine) {
        let index = usize::from(layer - 2);
        let matrix = [matrix.a, matrix.b, matrix.c, matrix.d].map(|n| n.to_raw() as u16);
        self.halfwords[0x10 + 8 * index..][..4].copy_from_slice(&matrix);
        self.origins[index] = [origin.x.to_raw(), origin.y.to_raw()];
    }

    /// The model: what GBATEK says each register holds for a claim's value.
    fn apply(&mut self, step: Step, claim: &Claim, line: i32) {
        let n = claim.number(line) as u16;
        let pair = n & 3 | (n >> 6 & 3) << 8;
        let span = (n & 63) << 8 | (64 + (n >> 6 & 63));
        let mut set = |index: usize, value: &dyn Fn(u16) -> u16| {
            self.halfwords[index] = value(self.halfwords[index]);
        };
        let entry = |number: u8| PALETTE + usize::from(COLOURS[usize::from(number)]);
        match claim.on {
            On::ScrollX(layer) => set(8 + 2 * usize::from(layer), &|was| (was + n) % 512),
            On::ScrollY(layer) => set(9 + 2 * usize::from(layer), &|was| (was + n) % 512),
            On::Control(layer) => set(4 + usize::from(layer), &|_| n & 0x0743),
            On::Priority(layer) => set(4 + usize::from(layer), &|was| was & !3 | n & 3),
            On::MosaicBit(layer) => set(4 + usize::from(layer), &|was| was & !64 | (n & 1) << 6),
            On::Columns(window) => set(0x20 + usize::from(window), &|_| span),
            On::Lines(window) => set(0x22 + usize::from(window), &|_| span),
            On::Inside => set(0x24, &|_| pair),
            On::Outside => set(0x25, &|_| pair),
            On::Mosaic => set(0x26, &|_| n & 255),
            On::Blend => set(0x28, &|_| pair | 0x40),
            On::Alpha => set(0x29, &|_| n & 15 | (n >> 4 & 15) << 8),
            On::Fade => set(0x2A, &|_| n & 15),
            On::Background(number) => set(entry(number), &|_| n),
            On::Sprite(number) => set(256 + entry(number), &|_| n),
            On::Block(block) | On::BlockByLine(block) => {
                for entry in BLOCKS[usize::from(block)].clone() {
                    set(PALETTE + entry, &|_| shuffle::block_colour(n.into(), entry).bits());
                }
            }
            On::Affine(layer) => self.set_affine(layer, shuffle::affine(n.into())),
            On::Display => set(0, &|_| step.display() | n & 0x6020),
            On::GreenSwap => set(1, &|_| n & 1),
            On::Mode => set(0, &|was| was & !7 | step.mode(n.into())),
            On::Matrix(layer) => {
                // Each line's PB and PD move the origin on from where the game's had come to.
                let (top, matrix) =
                    (claim.lines.start.max(0), |y| shuffle::affine(claim.number(y)).matrix);
                let mut origin = step.affine_layer(layer).transform().lines_down(top).origin;
                for above in top..line {
                    origin = Affine { matrix: matrix(above), origin }.lines_down(1).origin;
                }
                self.set_affine(layer, Affine { matrix: matrix(line), origin });
            }
            On::Origin(layer) => {
                let origin = shuffle::origin(n.into());
                self.origins[usize::from(layer - 2)] = [origin.x.to_raw(), origin.y.to_raw()];
            }
        }
    }
}

/// Runs the ROM to its last step, and visits each frame with the step that it shows.
fn play(rom: &str, keys: Keys, mut visit: impl FnMut(Step, &Frame)) -> Console {
    let mut console = Console::boot(&roms::program(rom), Options::new().lines(true));
    console.hold(keys);
    let last = (1..=STEPS).rfind(|&step| is_accepted(Step(step))).unwrap();
    loop {
        let frame = console.frame();
        let [y, x] = [0, 2].map(|at| u32::from(console.read_u16(0x0700_0000 + at)));
        let step = y % 256 * 512 + x % 512;
        if step > 0 {
            visit(Step(step), &frame);
        }
        if step >= last {
            return console;
        }
        assert!(frame.number < 5 * u64::from(STEPS), "the ROM has stopped at step {step}");
    }
}

fn is_accepted(step: Step) -> bool {
    let mut table = Box::new(LineTable::new());
    step.show(&mut table);
    table.check().is_ok()
}

/// The game's own state at each accepted step, as its runtime alone leaves it.
fn flat_states(rom: &str) -> HashMap<u32, State> {
    let mut states = HashMap::new();
    play(rom, Keys::A, |step, frame| drop(states.insert(step.0, State::of(&frame.lines[0], step))));
    // A refused step's change of colour is lost with it, so the palette is the model's.
    let mut colours: [_; 256] = std::array::from_fn(shuffle::first_colour);
    states.retain(|&step, _| is_accepted(Step(step)));
    for step in 1..=STEPS {
        let Some(state) = states.get_mut(&step) else { continue };
        if let Some((entry, colour)) = Step(step).recolour() {
            colours[usize::from(entry)] = colour.bits();
        }
        state.halfwords[PALETTE..][..256].copy_from_slice(&colours);
    }
    states
}

/// The first line that differs from the model, with its effects or without them.
fn first_fault(step: Step, flat: &State, claims: &[Claim], frame: &Frame) -> Option<String> {
    let mut table = Box::new(LineTable::new());
    step.show(&mut table);
    // Each block that is spread, and the line by which it has said that it is all there.
    let spread: Vec<_> = (claims.iter().filter_map(|claim| match claim.on {
        On::Block(block) => {
            let entries = BLOCKS[usize::from(block)].clone();
            let lines = ColourBlock::new(entries.clone()).spread(&table);
            Some((entries, claim.lines.start..claim.lines.start + lines - 1))
        }
        _ => None,
    }))
    .collect();
    (0..160).find_map(|line| {
        let mut expected = flat.clone();
        for layer in 2..2 + step.layout().1 {
            let Affine { matrix, origin } = step.affine_layer(layer).transform();
            let moved = [(origin.x, matrix.b), (origin.y, matrix.d)];
            expected.origins[usize::from(layer - 2)] =
                moved.map(|(start, slope)| start.to_raw() + line * i32::from(slope.to_raw()));
        }
        for claim in claims.iter().filter(|claim| claim.lines.contains(&line)) {
            expected.apply(step, claim, line);
        }
        let actual = State::of(&frame.lines[line as usize], step);
        // Until then its pairs change in order, and the last has not.
        for (entries, _) in spread.iter().filter(|(_, lines)| lines.contains(&line)) {
            let pairs = PALETTE + entries.start.next_multiple_of(2)..PALETTE + entries.end / 2 * 2;
            let waiting = pairs.clone().find(|&at| actual.halfwords[at] != expected.halfwords[at]);
            let waiting = waiting.unwrap_or(pairs.end - 2)..pairs.end;
            expected.halfwords[waiting.clone()].copy_from_slice(&flat.halfwords[waiting]);
        }
        (actual != expected).then(|| {
            let pairs = actual.halfwords.iter().zip(&expected.halfwords).enumerate();
            let wrong: Vec<_> =
                pairs.filter(|(_, (actual, expected))| actual != expected).collect();
            format!("line {line}: {wrong:x?}, origins {:?}", (actual.origins, expected.origins))
        })
    })
}

fn every_line_is_the_models(rom: &str, keys: Keys) -> Console {
    let flat = flat_states(rom);
    let (mut shown, mut repeats, mut busiest) = (BTreeSet::new(), 0, 0);
    let console = play(rom, keys, |step, frame| {
        let state =
            flat.get(&step.0).unwrap_or_else(|| panic!("step {} should be refused", step.0));
        let mut claims: Vec<_> = step.claims().collect();
        // A claim on the origin wins over the walk of one on the matrix, whichever came first.
        claims.sort_by_key(|claim| matches!(claim.on, On::Origin(_)));
        // Until the next accepted step is shown, any step's pause may be in force.
        let next = (step.0 + 1..STEPS).find(|next| flat.contains_key(next)).unwrap_or(STEPS);
        let pauses: BTreeSet<_> = (step.0..=next).map(|step| Step(step).is_paused()).collect();
        let faults: Option<Vec<_>> = (pauses.into_iter())
            .map(|paused| {
                first_fault(step, state, if paused { &[] } else { &claims }, frame)
                    .or_else(|| crate::sprites::oam_fault(step, paused, frame))
            })
            .collect();
        assert_eq!(
            faults,
            None,
            "frame {}, step {}, {:?}: {claims:?}",
            frame.number,
            step.0,
            step.backend()
        );
        repeats += u32::from(!shown.insert(step.0));
        busiest = busiest.max(claims.len());
    });
    assert_eq!(shown, flat.into_keys().collect(), "every accepted step is shown");
    assert!((1100..STEPS as usize - 200).contains(&shown.len()) && repeats > 500 && busiest >= 12);
    console
}

#[test]
fn slow_random_effects_match_the_model_line_for_line() {
    every_line_is_the_models("shuffle", Keys::NONE);
}

#[test]
fn slow_random_effects_match_the_model_on_the_gba_crate() {
    every_line_is_the_models("gba-shuffle", Keys::NONE);
}

#[test]
fn slow_the_games_own_timer_vblank_and_vcount_handlers_still_run() {
    let console = every_line_is_the_models("shuffle", Keys::B);
    let calls = u32::from_str_radix(console.log()[0].trim_start_matches("0x"), 16).unwrap();
    let [timer, vblank, vcount] = [0, 4, 8].map(|at| u64::from(console.read_u32(calls + at)));
    let frames = console.audit().frames;
    assert!(frames - vblank <= 3 && vblank.abs_diff(vcount) <= 1, "{frames} {vblank} {vcount}");
    assert!(timer.abs_diff(vblank * 280_896 / 50_000) <= 6, "{timer} in {vblank} frames");
}
