//! The `flash` scene against the true sum of its flashes, and through lag; and its charts.

use rasterline_assets::Image;
use rasterline_emulated::{Console, roms};
use rasterline_runner::{Keys, Options, Screen};

use crate::backdrop::{art, channels};

#[path = "../../../build/flash/chart.rs"]
pub mod chart;

/// Each lane's centre on the screen, and its glow.
const LANES: [(i32, usize); 6] = [(17, 0), (32, 1), (47, 0), (61, 1), (75, 0), (112, 2)];
const TINT: [f64; 3] = [16.0, 25.0, 31.0];

fn read_chart(name: &str) -> String {
    std::fs::read_to_string(roms::in_repository(format!("sfx/charts/{name}.txt"))).unwrap()
}

/// Each living flash's lane and opacity on a frame of the chart.
fn flashes(chart: &[u8], now: usize) -> Vec<(usize, f64)> {
    let ages = |lane: usize| (0..23).filter(move |age| chart[now - age] & 1 << lane != 0).take(3);
    let opacity = |age: usize| 1.0 - (2.0 * (45.0 - 2.0 * age as f64)).to_radians().cos();
    (0..6).flat_map(|lane| ages(lane).map(move |age| (lane, opacity(age)))).collect()
}

/// A glow's brightness between its pixels, from 0 to 1, about its middle.
fn glow(glows: &Image, kind: usize, x: f64, y: f64) -> f64 {
    let (x, y) = (x + 15.5, y + 15.5);
    let tap = |dx: f64, dy: f64| {
        let (column, row) = (x.floor() + dx, y.floor() + dy);
        if !(0.0..32.0).contains(&column) || !(0.0..32.0).contains(&row) {
            return 0.0;
        }
        let grey = f64::from(glows.colour(32 * kind + column as usize, row as usize).unwrap() & 31);
        grey / 31.0 * (1.0 - (x - column).abs()) * (1.0 - (y - row).abs())
    };
    tap(0.0, 0.0) + tap(1.0, 0.0) + tap(0.0, 1.0) + tap(1.0, 1.0)
}

fn is_the_sum(lit: &Screen, unlit: &Screen, flashes: &[(usize, f64)], glows: &Image) -> bool {
    (90..134).all(|y| {
        (0..136).all(|x| {
            let light = |&(lane, opacity): &(usize, f64)| {
                let (zoom, (centre, kind)) = (2.0 / (2.0 - opacity), LANES[lane]);
                let [dx, dy] =
                    [x as i32 - centre, y as i32 - 112].map(|off| (f64::from(off) + 0.5) * zoom);
                opacity * glow(glows, kind, dx, dy)
            };
            let sum = flashes.iter().map(light).sum::<f64>() * 4.0 / 3.0;
            let [shown, under] =
                [lit, unlit].map(|screen| channels(screen.pixel(x, y)).map(f64::from));
            (0..3).all(|c| (shown[c] - (under[c] + sum * TINT[c]).min(31.0)).abs() <= 2.0)
        })
    })
}

#[test]
fn with_all_18_alive_each_pixel_is_within_2_of_the_saturated_sum() {
    let (chart, glows) = (chart::parse(&read_chart("autoplay")).unwrap(), art("flash/glows"));
    let mut consoles = [0, 1].map(|_| Console::scene("flash", 0, Options::new()));
    // With the strip's colours black, the second shows the picture beneath the flashes.
    consoles[1].emulator().write(0x0500_0002, &[0; 254]);
    consoles.iter_mut().for_each(|console| console.wait(230));

    let (mut starts, mut fullest) = (Vec::from_iter(230..260), 0);
    for count in 0..130 {
        let [lit, unlit] = consoles.each_mut().map(|console| {
            assert!(!console.frame().lagged);
            console.screen()
        });
        starts.retain(|start| is_the_sum(&lit, &unlit, &flashes(&chart, start + count), &glows));
        assert!(!starts.is_empty(), "frame {count} is not the sum");
        fullest += u32::from(flashes(&chart, starts[0] + count).len() == 18);
    }
    assert!(starts.len() == 1 && fullest > 40, "{starts:?} {fullest}");
}

#[test]
fn after_lag_the_notes_and_flashes_are_where_they_would_have_been() {
    for variant in 0..3 {
        let [mut steady, mut lagging] =
            [0, 1].map(|_| Console::scene("flash", variant, Options::new()));
        for round in 0..30 {
            lagging.emulator().stall(300_000 + round % 4 * 280_000);
            steady.wait(17);
            lagging.wait(17);
            // The title card leaves in the first rounds.
            assert!(round < 10 || steady.screen() == lagging.screen(), "{variant}: round {round}");
        }
        assert!(lagging.audit().lag_frames >= 60 && steady.audit().lag_frames == 0);
    }
}

#[test]
fn a_hit_flashes_and_sounds_at_once_and_a_stray_press_does_not() {
    let outcome = |wait| {
        let mut consoles = [0, 1].map(|_| Console::scene("flash", 1, Options::new().audio(true)));
        consoles.iter_mut().for_each(|console| console.wait(wait));
        consoles[0].hold(Keys::LEFT);
        let [pressed, idle] = consoles.each_mut().map(|console| {
            console.wait(2);
            // Under the bar, where no beam or note comes. The mixer is two buffers ahead.
            (console.screen().pixel(17, 115), Vec::from_iter((0..3).map(|_| console.frame().audio)))
        });
        (pressed.0 != idle.0, pressed.1 != idle.1)
    };
    // The chart's first note is on its frame 96.
    assert_eq!([outcome(40), outcome(86)], [(false, false), (true, true)]);
}

#[test]
fn a_chart_means_the_same_however_it_was_typed() {
    let clean = chart::parse("Left | . | Up+A . | B B Down").unwrap();
    let notes = Vec::from_iter(clean.iter().enumerate().filter(|&(_, &lanes)| lanes != 0));
    assert_eq!(notes, [(0, &1), (48, &18), (72, &8), (80, &8), (88, &32)]);
    assert_eq!(chart::parse("# intro\r\n\r\n| LEFT|.|\tup + a .|b b down | # end\r\n"), Ok(clean));
    assert_eq!(chart::parse(&read_chart("play")).unwrap().len(), 36 * 4 * chart::BEAT);
}

#[test]
fn a_chart_means_the_same_in_any_encoding_and_with_any_line_ends() {
    let folder = tempfile::tempdir().unwrap();
    let read = |bytes: Vec<u8>| {
        let path = folder.path().join("chart.txt");
        std::fs::write(&path, bytes).unwrap();
        chart::parse(&rasterline_assets::read_text(&path).unwrap())
    };
    let encodings: [fn(String) -> Vec<u8>; 5] = [
        |text| text.into_bytes(),
        |text| format!("\u{feff}{text}").into_bytes(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
        |text| text.chars().map(|latin_1| latin_1 as u8).collect(),
    ];
    for (encode, end) in encodings.into_iter().flat_map(|e| ["\n", "\r\n", "\r"].map(|n| (e, n))) {
        let good = ["A|.|.|. # café", "", ".|B|.|."].join(end);
        assert_eq!(read(encode(good.clone())), Ok(chart::parse("A|.|.|.\n.|B|.|.").unwrap()));
        assert!(read(encode(good + end + "A|A")).unwrap_err().starts_with("line 4: "));
    }
}

#[test]
fn a_bad_chart_names_its_line_and_cause() {
    for (text, cause) in [
        ("A|A|A|A\nLeft+Right|.|.|.", "line 2: the pad cannot press Left and Right at once"),
        ("Up+Down|.|.|.", "line 1: the pad cannot press Up and Down at once"),
        ("A|A|A", "line 1: a bar has 4 beats"),
        ("A|A A A A A|A|A", "line 1: beat 2 has 5 steps"),
        ("A|Start|A|A", "line 1: `Start` is not"),
        ("", "the chart has no notes"),
    ] {
        assert!(chart::parse(text).unwrap_err().starts_with(cause), "{text}");
    }
}
