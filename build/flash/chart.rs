//! Reads a chart. `docs/effects/flash.md` describes the format.

/// Frames in a beat of the tune.
pub const BEAT: usize = 24;
const BEATS_IN_A_BAR: usize = 4;
/// Over 26 minutes, in 94 KiB of ROM.
const MAX_BARS: usize = 1000;
/// The button of each lane, from the left.
const BUTTONS: [&str; 6] = ["Left", "Up", "Right", "B", "A", "Down"];
/// Lanes that the pad cannot press together.
const OPPOSITES: [(usize, usize); 2] = [(0, 2), (1, 5)];

/// The lanes that have a note on each frame, one bit a lane; or the line at fault and the cause.
pub fn parse(text: &str) -> Result<Vec<u8>, String> {
    let mut frames = Vec::new();
    for (line, number) in text.replace("\r\n", "\n").split(['\n', '\r']).zip(1..) {
        let bar = line.split('#').next().unwrap_or_default().trim();
        if !bar.is_empty() {
            add_bar(bar, &mut frames).map_err(|cause| format!("line {number}: {cause}"))?;
        }
    }
    if frames.iter().all(|&lanes| lanes == 0) {
        return Err("the chart has no notes".to_owned());
    }
    Ok(frames)
}

fn add_bar(bar: &str, frames: &mut Vec<u8>) -> Result<(), String> {
    if frames.len() == MAX_BARS * BEATS_IN_A_BAR * BEAT {
        return Err(format!("a chart has at most {MAX_BARS} bars"));
    }
    // Bar lines at the ends, and spaces round a plus, are as good as none.
    let bar = bar.trim_matches('|').split('+').map(str::trim).collect::<Vec<_>>().join("+");
    let beats: Vec<_> = bar.split('|').collect();
    if beats.len() != BEATS_IN_A_BAR {
        return Err(format!("a bar has 4 beats with `|` between them, not {}", beats.len()));
    }
    for (beat, number) in beats.into_iter().zip(1..) {
        let steps: Vec<_> = beat.split_whitespace().collect();
        if ![1, 2, 3, 4, 6, 8].contains(&steps.len()) {
            let count = steps.len();
            return Err(format!("beat {number} has {count} steps; it may have 1, 2, 3, 4, 6 or 8"));
        }
        for step in &steps {
            frames.push(lanes(step)?);
            frames.resize(frames.len() + BEAT / steps.len() - 1, 0);
        }
    }
    Ok(())
}

fn lanes(step: &str) -> Result<u8, String> {
    let mut lanes = 0;
    for button in step.split('+').filter(|_| step != ".") {
        let Some(lane) = BUTTONS.iter().position(|name| name.eq_ignore_ascii_case(button)) else {
            return Err(format!("`{step}` is not `.` or made of {}", BUTTONS.join(", ")));
        };
        lanes |= 1 << lane;
    }
    match OPPOSITES.into_iter().find(|(a, b)| lanes >> a & lanes >> b & 1 == 1) {
        Some((a, b)) => {
            Err(format!("the pad cannot press {} and {} at once", BUTTONS[a], BUTTONS[b]))
        }
        None => Ok(lanes),
    }
}
