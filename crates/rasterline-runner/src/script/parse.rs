use std::{ops::RangeInclusive, path::Path};

use super::{Expectation, Script, Step};
use crate::{
    files::Error,
    hardware::{FRAME_CYCLES, Keys, Screen},
};

const MOST_FRAMES: u32 = 10_000_000;
/// Frames down, and then up: two, so that a game which runs at 30 frames a second sees both.
const PRESS_FRAMES: u32 = 2;
/// `expect moving` allows a slow animation, but no half second without a change.
const MOVING_FRAMES: u32 = 30;
const QUOTES: [char; 3] = ['"', '“', '”'];

pub fn script(path: &Path, text: &str) -> Result<Script, Error> {
    let mut script = Script { path: path.to_owned(), ..Script::default() };
    let (mut frames, mut has_run) = (0, false);
    let text = text.replace("\r\n", "\n").to_lowercase();
    for (number, line) in (1..).zip(text.split(['\n', '\r'])) {
        let refuse = |cause: &str| Error::on_line(path, number, cause);
        let words = words(line);
        let step = step(&words, &mut script.held_at_end).map_err(|cause| refuse(&cause))?;
        let Some(step) = step else { continue };
        frames += step.frames();
        has_run = step != Step::Reset && (has_run || step.frames() > 0);
        if step.is_check() && !has_run {
            return Err(refuse(
                "no frame has run since power-on or `reset`: put a `wait` before this",
            ));
        } else if frames > MOST_FRAMES.into() {
            return Err(refuse(&format!("a script may run for at most {MOST_FRAMES} frames")));
        }
        script.steps.push((number, step));
    }
    if frames == 0 && script.held_at_end == Keys::NONE {
        return Err(Error::in_file(path, "the script has no steps"));
    }
    Ok(script)
}

/// A line's words, less its comment. Logs hold texts such as `lap #3`, so there a comment starts
/// only at a word that begins with `#`, has no digit, and is outside quotes.
fn words(line: &str) -> Vec<&str> {
    let all = Vec::from_iter(line.split_whitespace());
    let ["expect", "log", text @ ..] = &all[..] else {
        return line.split('#').next().unwrap_or_default().split_whitespace().collect();
    };
    let is_quoted = text.first().is_some_and(|word| word.starts_with(QUOTES));
    let closing = text.iter().position(|word| word.ends_with(QUOTES)).filter(|_| is_quoted);
    let starts_comment = |&at: &usize| match closing {
        Some(closing) => at > closing && text[at].starts_with('#'),
        None => text[at].starts_with('#') && !text[at].contains(char::is_numeric),
    };
    all[..2 + (0..text.len()).find(starts_comment).unwrap_or(text.len())].to_vec()
}

/// Reads one line. One that only changes what is `held` is no step.
fn step(words: &[&str], held: &mut Keys) -> Result<Option<Step>, String> {
    let once = |keys, frames| Step::Run { runs: vec![(keys, frames)], times: 1 };
    let is_number = |word: &str| word.trim_start_matches('-').starts_with(char::is_numeric);
    let words = match words {
        ["wait" | "hold", .., count, "frame" | "frames"] if is_number(count) => {
            &words[..words.len() - 1]
        }
        _ => words,
    };
    Ok(Some(match words {
        [] => return Ok(None),
        ["wait", frames] => once(*held, count(frames)?),
        ["wait", ..] => return Err("`wait` takes a number of frames, as in `wait 60`".into()),
        ["press", names @ .., times, "time" | "times"] => press(*held, keys(names)?, count(times)?),
        ["press", .., last] if is_number(last) => {
            return Err(format!(
                "write `{last} times` to repeat a press, or `hold` to lengthen it"
            ));
        }
        ["press", names @ ..] => press(*held, keys(names)?, 1),
        ["hold", names @ .., frames] if is_number(frames) => {
            once(*held | keys(names)?, count(frames)?)
        }
        ["hold" | "release", names @ ..] => {
            *held = match words {
                ["release"] | ["release", "all"] => Keys::NONE,
                ["release", ..] => *held - keys(names)?,
                _ => *held | keys(names)?,
            };
            return Ok(None);
        }
        ["shot", name] => Step::Shot(shot_name(name)?),
        ["shot", ..] => return Err("`shot` takes one name, as in `shot title`".into()),
        ["reset"] => Step::Reset,
        ["reset", ..] => return Err("`reset` takes nothing".into()),
        ["audit", state @ ("on" | "off")] => Step::Audit(*state == "on"),
        ["complaints", state @ ("on" | "off")] => Step::Complaints(*state == "on"),
        [check @ ("audit" | "complaints"), ..] => {
            return Err(format!("`{check}` takes `on` or `off`"));
        }
        ["expect", words @ ..] => Step::Expect(expectation(words)?),
        [word, ..] => {
            let commands = "wait, press, hold, release, reset, shot, expect, audit and complaints";
            return Err(format!("{} is no command; the commands are {commands}", quoted(word)));
        }
    }))
}

fn expectation(words: &[&str]) -> Result<Expectation, String> {
    Ok(match words {
        ["lines", range @ ..] => Expectation::Lines(lines(&range.join(" "))?),
        ["no", "lag"] => Expectation::NoLag,
        ["cycles", ceiling] | ["cycles", "<=", ceiling] | ["cycles", "at", "most", ceiling] => {
            Expectation::Cycles(cycles(ceiling)?)
        }
        ["moving"] => Expectation::Moving(MOVING_FRAMES),
        ["moving", "every", "frame"] => Expectation::Moving(1),
        ["moving", "every", frames] | ["moving", "every", frames, "frame" | "frames"] => {
            Expectation::Moving(count(frames)?)
        }
        ["log", text @ ..] if !unquoted(&text.join(" ")).is_empty() => {
            Expectation::Log(unquoted(&text.join(" ")).to_owned())
        }
        _ => {
            let kinds = "`lines N`, `no lag`, `cycles N`, `moving`, `moving every N` or `log TEXT`";
            return Err(format!("`expect` takes {kinds}"));
        }
    })
}

/// No frame takes more than all of its cycles, so a higher ceiling would check nothing.
fn cycles(word: &str) -> Result<u32, String> {
    let cycles = word.replace([',', '_'], "").parse().ok().filter(|&cycles| cycles < FRAME_CYCLES);
    cycles.ok_or_else(|| {
        format!("{} is not a whole number below a frame's {FRAME_CYCLES}", quoted(word))
    })
}

fn press(held: Keys, keys: Keys, times: u32) -> Step {
    Step::Run { runs: vec![(held | keys, PRESS_FRAMES), (held, PRESS_FRAMES)], times }
}

fn keys(words: &[&str]) -> Result<Keys, String> {
    let all = "the buttons are A, B, L, R, Start, Select, Up, Down, Left and Right";
    let mut keys = Keys::NONE;
    for name in words.iter().flat_map(|word| word.split(['+', ','])).filter(|name| !name.is_empty())
    {
        keys = keys
            | Keys::named(name).ok_or_else(|| format!("{} is no button; {all}", quoted(name)))?;
    }
    if keys == Keys::NONE { Err(format!("a button is missing; {all}")) } else { Ok(keys) }
}

fn count(word: &str) -> Result<u32, String> {
    let count = word.parse().ok().filter(|count| (1..=MOST_FRAMES).contains(count));
    count.ok_or_else(|| format!("{} is not a whole number from 1 to {MOST_FRAMES}", quoted(word)))
}

fn lines(text: &str) -> Result<RangeInclusive<usize>, String> {
    let (fewest, most) = text.split_once(['-', '–']).unwrap_or((text, text));
    match (fewest.trim().parse(), most.trim().parse()) {
        (Ok(fewest), Ok(most)) if fewest <= most && most <= Screen::HEIGHT => Ok(fewest..=most),
        _ => Err(format!("{} is not a count from 0 to 160, or a range like 60-64", quoted(text))),
    }
}

/// A shot's name becomes a file's, so it may not lead out of the script's folder.
fn shot_name(word: &str) -> Result<String, String> {
    let name = unquoted(word).trim_end_matches(".png");
    if name.starts_with(char::is_alphanumeric)
        && name.chars().all(|letter| letter.is_alphanumeric() || "-_.".contains(letter))
    {
        Ok(name.to_owned())
    } else {
        Err(format!("{} cannot name a shot: use letters, digits, `-` and `_`", quoted(word)))
    }
}

fn unquoted(text: &str) -> &str {
    text.trim_matches(QUOTES)
}

/// A word fit to print, even from a file that is not text.
fn quoted(word: &str) -> String {
    format!("`{}`", word.chars().take(40).flat_map(char::escape_debug).collect::<String>())
}
