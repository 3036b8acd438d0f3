use std::{ops::RangeInclusive, path::Path};

use super::{Script, Step};
use crate::{Error, Keys, Screen};

const MOST_FRAMES: u32 = 10_000_000;
/// Frames down, and then up: two, so that a game which runs at 30 frames a second sees both.
const PRESS_FRAMES: u32 = 2;

pub fn script(path: &Path, text: &str) -> Result<Script, Error> {
    let mut script = Script { path: path.to_owned(), ..Script::default() };
    let mut frames = 0;
    let text = text.replace("\r\n", "\n").to_lowercase();
    for (number, line) in (1..).zip(text.split(['\n', '\r'])) {
        let refuse = |cause: &str| Error::on_line(path, number, cause);
        let line = line.split('#').next().unwrap_or_default();
        let words: Vec<_> = line.split_whitespace().collect();
        let step = step(&words, &mut script.held_at_end).map_err(|cause| refuse(&cause))?;
        let Some(step) = step else { continue };
        frames += step.frames();
        if frames == 0 {
            return Err(refuse("no frame has run yet: put a `wait` before this"));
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
        ["expect", "lines", range @ ..] => Step::ExpectLines(lines(&range.join(" "))?),
        ["expect", "no", "lag"] => Step::ExpectNoLag,
        ["expect", "log", text @ ..] if !unquoted(&text.join(" ")).is_empty() => {
            Step::ExpectLog(unquoted(&text.join(" ")).to_owned())
        }
        ["expect", ..] => return Err("`expect` takes `lines N`, `no lag` or `log TEXT`".into()),
        [word, ..] => {
            let commands = "wait, press, hold, release, shot and expect";
            return Err(format!("{} is no command; the commands are {commands}", quoted(word)));
        }
    }))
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
    text.trim_matches(['"', '“', '”'])
}

/// A word fit to print, even from a file that is not text.
fn quoted(word: &str) -> String {
    format!("`{}`", word.chars().take(40).flat_map(char::escape_debug).collect::<String>())
}
