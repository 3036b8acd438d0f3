use std::{ops::RangeInclusive, path::Path};

use super::{
    Expectation, Script, Step,
    memory::Comparison,
    words::{quoted, unquoted, words},
};
use crate::{
    files::Error,
    hardware::{FRAME_CYCLES, Keys, Screen},
};

const MOST_FRAMES: u32 = 10_000_000;
/// Frames down, and then up: two, so that a game which runs at 30 frames a second sees both.
const PRESS_FRAMES: u32 = 2;
/// `expect moving` allows a slow animation, but no half second without a change.
const MOVING_FRAMES: u32 = 30;
/// The frames that `wait until` allows unless it is given a limit: ten seconds.
const UNTIL_FRAMES: u32 = 600;

pub fn script(path: &Path, text: &str) -> Result<Script, Error> {
    let mut script = Script { path: path.to_owned(), ..Script::default() };
    let (mut frames, mut has_run) = (0, false);
    let text = text.replace("\r\n", "\n");
    for (number, line) in (1..).zip(text.split(['\n', '\r'])) {
        let refuse = |cause: &str| Error::on_line(path, number, cause);
        let step = step(line, &mut script.held_at_end).map_err(|cause| refuse(&cause))?;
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

/// Reads one line. A line that only changes which buttons are `held` gives no step.
fn step(line: &str, held: &mut Keys) -> Result<Option<Step>, String> {
    let lower = line.to_lowercase();
    // Two symbols may differ only in letter case, so `memory` gets its words as they were typed.
    let (typed, words) = (words(line), &words(&lower)[..]);
    let once = |keys, frames| Step::Run { runs: vec![(keys, frames)], times: 1, until: None };
    let is_number = |word: &str| word.trim_start_matches('-').starts_with(char::is_numeric);
    // A word that closes a quotation belongs to the log's text.
    let is_limit = |word: &str| is_number(word) && unquoted(word) == word;
    let words = match words {
        ["wait", "until", .., "within", _, "frame" | "frames"] => &words[..words.len() - 1],
        ["wait", "until", ..] => words,
        ["wait" | "hold", .., count, "frame" | "frames"] if is_number(count) => {
            &words[..words.len() - 1]
        }
        _ => words,
    };
    Ok(Some(match words {
        [] => return Ok(None),
        ["wait", "until", condition @ .., "within", limit] if is_limit(limit) => {
            until(*held, condition, &typed[2..], count(limit)?)?
        }
        ["wait", "until", condition @ ..] => until(*held, condition, &typed[2..], UNTIL_FRAMES)?,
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
        ["expect", words @ ..] => Step::Expect(expectation(words, &typed[1..])?),
        [word, ..] => {
            let commands = "wait, press, hold, release, reset, shot, expect, audit and complaints";
            return Err(format!("{} is no command; the commands are {commands}", quoted(word)));
        }
    }))
}

fn until(held: Keys, words: &[&str], typed: &[&str], limit: u32) -> Result<Step, String> {
    let (["memory", ..] | ["log", _, ..]) = words else {
        return Err(
            "`wait until` takes `log TEXT` or `memory …`, and then `within N` frames".into()
        );
    };
    Ok(Step::Run { runs: vec![(held, limit)], times: 1, until: Some(expectation(words, typed)?) })
}

/// `typed` begins with the same words in their own letter case.
fn expectation(words: &[&str], typed: &[&str]) -> Result<Expectation, String> {
    Ok(match words {
        ["lines", range @ ..] => Expectation::Lines(lines(&range.join(" "))?),
        ["memory", ..] => Expectation::Memory(Comparison::parse(&typed[1..words.len()].join(" "))?),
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
            let kinds = "`lines N`, `no lag`, `cycles N`, `moving`, `moving every N`, `log TEXT` or `memory …`";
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
    Step::Run { runs: vec![(held | keys, PRESS_FRAMES), (held, PRESS_FRAMES)], times, until: None }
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
