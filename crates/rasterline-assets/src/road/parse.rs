//! Reads a course file. [`RoadCourse`](super::RoadCourse) describes the format.

use std::ops::RangeInclusive;

/// What `rasterline::art::RoadCourse` takes.
const STEPS: RangeInclusive<usize> = 50..=65_535;
const MAX_OBJECTS: usize = 16_384;
/// From further than this, an object is off the screen at any distance.
const MAX_X: i32 = 4096;

pub struct Segment {
    start: usize,
    pub length: usize,
    pub curve: f64,
    pub slope: f64,
}

/// A step, pixels to the right, and a kind.
type Object = (u16, i16, u16);

/// A course's segments and objects; or the line at fault and the cause.
pub fn course(text: &str, kinds: &[&str]) -> Result<(Vec<Segment>, Vec<Object>), String> {
    let (mut segments, mut objects) = (Vec::new(), Vec::new());
    let text = text.replace("\r\n", "\n").replace(['−', '–'], "-").to_lowercase();
    for (number, line) in (1..).zip(text.split(['\n', '\r'])) {
        let read = match words(line)[..] {
            [] => Ok(()),
            ["segment", ref rest @ ..] => {
                segment(rest, end(&segments)).map(|new| segments.push(new))
            }
            ["place", ref rest @ ..] => place(rest, segments.last(), kinds, &mut objects),
            [word, ..] => Err(format!(
                "a line starts with `segment` or `place`, or `#` for a comment, not {}",
                quoted(word)
            )),
        };
        read.map_err(|cause| format!("line {number}: {cause}"))?;
    }
    match end(&segments) {
        steps if STEPS.contains(&steps) => Ok((segments, objects)),
        steps => Err(format!("the course has {steps} steps; it needs {} or more", STEPS.start())),
    }
}

/// A line's words, less its comment and the punctuation that people put between them.
fn words(line: &str) -> Vec<&str> {
    let code = line.split('#').next().unwrap_or_default();
    let words = code.split(|letter: char| letter.is_whitespace() || ":;=".contains(letter));
    words.flat_map(split_at_commas).filter(|word| !word.is_empty()).collect()
}

/// Splits at every comma but one that may be part of a number, as in `0,5` and `,5`.
fn split_at_commas(text: &str) -> Vec<&str> {
    let (mut words, mut start) = (Vec::new(), 0);
    for (comma, _) in text.match_indices(',') {
        let (before, after) = (&text[start..comma], &text[comma + 1..]);
        if before.starts_with(char::is_alphabetic)
            || !after.starts_with(|c: char| c.is_ascii_digit())
        {
            words.push(before);
            start = comma + 1;
        }
    }
    words.push(&text[start..]);
    words
}

/// The places in a word such as `-200,200`, unless it also reads as one place: `200,5` or `1,200`.
fn places(word: &str) -> Result<Vec<&str>, String> {
    if let Some((left, right)) = word.split_once(',')
        && right.bytes().all(|byte| byte.is_ascii_digit())
    {
        let joined = format!("{left}{right}").parse();
        let has_thousands =
            right.len() == 3 && joined.is_ok_and(|x: i32| (-MAX_X..=MAX_X).contains(&x));
        if right.len() < 3 || has_thousands {
            let two = quoted(&format!("{left}, {right}"));
            return Err(format!(
                "{} may be one place or two: type {two} for two, or one whole number with no comma",
                quoted(word)
            ));
        }
    }
    Ok(word.split(',').collect())
}

fn end(segments: &[Segment]) -> usize {
    segments.last().map_or(0, |last| last.start + last.length)
}

fn segment(words: &[&str], start: usize) -> Result<Segment, String> {
    let [length, rest @ ..] = words else {
        return Err("`segment` takes a length, as in `segment 60 curve 1.5 slope -4`".into());
    };
    let length = whole(length, "length", 1..=*STEPS.end() as i32)? as usize;
    if start + length > *STEPS.end() {
        return Err(format!("the course passes the limit of {} steps", STEPS.end()));
    }
    let [curve, slope] = options(rest, ["curve", "slope"])?;
    let curve = curve.map_or(Ok(0.0), |word| decimal(word, "curve", 8.0))?;
    let slope = slope.map_or(Ok(0.0), |word| decimal(word, "slope", 16.0))?;
    Ok(Segment { start, length, curve, slope })
}

fn place(
    words: &[&str],
    segment: Option<&Segment>,
    kinds: &[&str],
    objects: &mut Vec<Object>,
) -> Result<(), String> {
    const USAGE: &str = "`place` takes a kind and where it stands, as in `place palm -200 every 8`";
    let segment = segment.ok_or("`place` needs a `segment` above it")?;
    let (name, rest) = words.split_first().ok_or(USAGE)?;
    let kind = kinds.iter().position(|kind| kind.to_lowercase() == *name).ok_or_else(|| {
        format!("{} is not among the kinds that the build script names: {kinds:?}", quoted(name))
    })?;
    let count = rest.iter().take_while(|word| !word.starts_with(char::is_alphabetic)).count();
    let (sides, rest) = Some(rest.split_at(count)).filter(|_| count > 0).ok_or(USAGE)?;
    let [at, every] = options(rest, ["at", "every"])?;
    let at = at.map_or(Ok(0), |word| whole(word, "step", 0..=segment.length as i32 - 1))?;
    let every = every.map_or(Ok(i32::MAX), |word| whole(word, "gap", 1..=*STEPS.end() as i32))?;
    let sides: Vec<_> = sides.iter().map(|word| places(word)).collect::<Result<_, _>>()?;
    for side in sides.concat() {
        let x = whole(side, "place across the road", -MAX_X..=MAX_X)? as i16;
        let steps = (at as usize..segment.length).step_by(every as usize);
        objects.extend(steps.map(|step| ((segment.start + step) as u16, x, kind as u16)));
        if objects.len() > MAX_OBJECTS {
            return Err(format!("the course passes the limit of {MAX_OBJECTS} objects"));
        }
    }
    Ok(())
}

/// The word after each of `names`, which may come in any order.
fn options<'a>(words: &[&'a str], names: [&str; 2]) -> Result<[Option<&'a str>; 2], String> {
    let mut values = [None; 2];
    for pair in words.chunks(2) {
        let name = quoted(pair[0]);
        let index = (names.iter().position(|known| *known == pair[0]))
            .ok_or_else(|| format!("expected `{}` or `{}`, not {name}", names[0], names[1]))?;
        let value = pair.get(1).ok_or_else(|| format!("{name} needs a number after it"))?;
        if values[index].replace(*value).is_some() {
            return Err(format!("{name} is given twice"));
        }
    }
    Ok(values)
}

fn whole(word: &str, what: &str, range: RangeInclusive<i32>) -> Result<i32, String> {
    word.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
        let (least, most) = range.into_inner();
        format!("the {what} {} is not a whole number from {least} to {most}", quoted(word))
    })
}

/// These are too small for a comma to mark thousands, so it is a decimal point.
fn decimal(word: &str, what: &str, limit: f64) -> Result<f64, String> {
    let number = word.replace(',', ".").parse().ok().filter(|number: &f64| number.abs() <= limit);
    number.ok_or_else(|| {
        format!("the {what} {} is not a number from -{limit} to {limit}", quoted(word))
    })
}

/// A word fit to print, even from a file that is not text.
fn quoted(word: &str) -> String {
    format!("`{}`", word.chars().take(40).flat_map(char::escape_debug).collect::<String>())
}
