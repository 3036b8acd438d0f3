//! Splits a script's line into words, and quotes them for messages.

const QUOTES: [char; 3] = ['"', '“', '”'];

/// A line's words, less its comment. Logs hold texts such as `lap #3`, so there a comment starts
/// only at a word that begins with `#`, has no digit, and is outside quotes.
pub fn words(line: &str) -> Vec<&str> {
    let all = Vec::from_iter(line.split_whitespace());
    let (["expect", "log", text @ ..] | ["wait", "until", "log", text @ ..]) = &all[..] else {
        return line.split('#').next().unwrap_or_default().split_whitespace().collect();
    };
    let is_quoted = text.first().is_some_and(|word| word.starts_with(QUOTES));
    let closing = text.iter().position(|word| word.ends_with(QUOTES)).filter(|_| is_quoted);
    let starts_comment = |&at: &usize| match closing {
        Some(closing) => at > closing && text[at].starts_with('#'),
        None => text[at].starts_with('#') && !text[at].contains(char::is_numeric),
    };
    all[..all.len() - text.len() + (0..text.len()).find(starts_comment).unwrap_or(text.len())]
        .to_vec()
}

pub fn unquoted(text: &str) -> &str {
    text.trim_matches(QUOTES)
}

/// A word fit to print, even from a file that is not text.
pub fn quoted(word: &str) -> String {
    format!("`{}`", word.chars().take(40).flat_map(char::escape_debug).collect::<String>())
}
