//! The cartridge's self-check, against the runner's own timing of the same run.

use rasterline_emulated::{SCENES, roms};
use rasterline_runner::{Bios, Emulator, Keys, Options, Rom, Screen};

use crate::game::bios_image;

const TWO_MINUTES: u32 = 7167;
const IWRAM: u32 = 0x0300_0000;
/// Up to the top of the stack.
const IWRAM_BYTES: usize = 0x7F00;
const PAINT: u8 = 0xA5;
const WAITCNT: u32 = 0x0400_0204;
const FAST: u16 = 0x4317;
const OAM: u32 = 0x0700_0000;

/// Late rows, the smallest margin, and lag frames.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Figures(usize, i32, u32);

struct Run {
    /// What each line of the log is about, what it says, and what the runner saw since the last.
    findings: Vec<(String, Figures, Figures)>,
    verdict: String,
    /// Frames in which sound was played.
    sounding: usize,
    screen: Screen,
}

fn run(rom: &Rom, wait_states: u16) -> Run {
    const NOTHING: Figures = Figures(0, i32::MAX, 0);
    let mut gba = Emulator::new(rom, Options::new().junk(true).writes(true).audio(true));
    gba.hold(Keys::L | Keys::R);
    gba.write(IWRAM, &[PAINT; IWRAM_BYTES]);
    let (mut findings, mut seen, mut sounding) = (Vec::new(), NOTHING, 0);
    for count in 0..TWO_MINUTES {
        let frame = gba.run_frame_undrawn();
        assert_eq!(frame.errors().next(), None);
        gba.write(WAITCNT, &wait_states.to_le_bytes());
        // Once it has begun, no button has any say.
        gba.hold(if findings.is_empty() || count % 8 < 4 {
            Keys::L | Keys::R
        } else {
            Keys::START | Keys::SELECT
        });
        let writes = frame.writes.iter().filter(|write| write.address < OAM);
        let mut late_lines: Vec<_> = frame.late_writes.iter().map(|write| write.line).collect();
        late_lines.dedup();
        seen.0 += late_lines.len();
        seen.1 = writes.filter_map(|write| write.margin()).fold(seen.1, i32::min);
        seen.2 += u32::from(frame.lagged && !frame.lines_written.is_empty());
        sounding += usize::from(frame.audio[0].iter().any(|&sample| sample != 0));

        for line in frame.printed().filter_map(|line| line.strip_prefix("check: ")) {
            let Some((subject, figures)) = line.split_once(": ") else {
                let verdict = line.to_owned();
                (0..60).for_each(|_| assert_eq!(gba.run_frame().printed().next(), None));
                let iwram = gba.read(IWRAM, IWRAM_BYTES);
                let untouched = iwram.split(|&byte| byte != PAINT).map(<[_]>::len).max().unwrap();
                println!("{untouched} bytes of IWRAM were never used");
                assert!(untouched >= 256, "the stack has all but met the mixer's buffers");
                return Run { findings, verdict, sounding, screen: gba.screen() };
            };
            let numbers: Vec<i32> = figures.split([' ', ',']).flat_map(str::parse).collect();
            let said = Figures(numbers[0] as usize, numbers[1], numbers[2] as u32);
            println!("{subject}: {said:?}, and the runner {seen:?}; frame {count}");
            findings.push((subject.to_owned(), said, std::mem::replace(&mut seen, NOTHING)));
        }
    }
    panic!("the check did not end within two minutes");
}

impl Run {
    /// The findings of the scenes. The trial's, which come first, must be of one late row.
    fn scenes(&self) -> &[(String, Figures, Figures)] {
        let ((_, said, seen), scenes) = self.findings.split_first().unwrap();
        assert!((said.0, seen.0) == (1, 1) && said.1.abs_diff(seen.1) <= 10, "{said:?} {seen:?}");
        let subjects = SCENES.iter().flat_map(|name| ["interrupt", "DMA"].map(|by| [*name, by]));
        assert!(subjects.map(|words| words.join(", ")).eq(scenes.iter().map(|row| row.0.clone())));
        scenes
    }

    fn assert_on_time_as_the_runner_says(&self) {
        for (subject, said, seen) in self.scenes() {
            assert_eq!((said.0, seen.0), (0, 0), "{subject}");
            // The check may be a little more cautious than the runner, but hardly less.
            assert!((-10..=20).contains(&(seen.1 - said.1)), "{subject}: {said:?}, {seen:?}");
        }
        assert_eq!(self.verdict, "passed");
    }

    /// Whether the banner is green, and not red.
    fn looks_passed(&self) -> bool {
        let [red, green, _] = crate::backdrop::channels(self.screen.pixel(2, 8));
        green > red
    }
}

#[test]
fn slow_the_check_passes_and_its_margins_are_the_runners() {
    let bios = Bios::from_bytes(&bios_image()).unwrap();
    let run = run(&roms::cartridge().with_bios(&bios), FAST);
    run.assert_on_time_as_the_runner_says();
    assert!(run.scenes().iter().all(|(_, said, _)| said.2 == 0) && run.looks_passed());
    assert!(run.sounding > 5000, "there is music");
    for top in (4..4 + SCENES.len()).map(|row| 8 * row) {
        let row = &run.screen.pixels()[240 * top..][..240 * 8];
        assert!(row.iter().filter(|&&pixel| pixel != row[0]).count() > 100, "each has its row");
    }
}

#[test]
fn slow_at_the_slowest_wait_states_the_check_still_passes_in_time() {
    let run = run(&roms::cartridge(), 0x000C);
    run.assert_on_time_as_the_runner_says();
    assert!(run.scenes().iter().all(|(_, said, seen)| said.2 <= seen.2) && run.sounding == 0);
}

/// As under a flash cart's add-ons, which hook the interrupt vector.
#[test]
fn slow_the_check_fails_a_console_whose_interrupts_come_late() {
    const NOP: u32 = 0xE1A0_0000;
    let mut image = bios_image();
    let branch =
        |from: usize, to: usize| 0xEA00_0000 | (to.wrapping_sub(from + 8) as u32) << 6 >> 8;
    let (vector, detour, cycles) = (0x18, image.len(), 120);
    image[vector..][..4].copy_from_slice(&branch(vector, detour).to_le_bytes());
    let words = vec![NOP; cycles].into_iter().chain([branch(detour + 4 * cycles, vector + 4)]);
    image.extend(words.flat_map(u32::to_le_bytes));

    let run = run(&roms::cartridge().with_bios(&Bios::from_bytes(&image).unwrap()), FAST);
    assert!(run.verdict == "FAILED" && !run.looks_passed());
    for (subject, said, seen) in run.scenes() {
        assert!(seen.1 > -10 || said.0 > 0, "{subject}: {said:?}, {seen:?}");
    }
    assert!(run.scenes().iter().any(|(_, said, _)| said.0 == 0), "DMA alone is still on time");
}
