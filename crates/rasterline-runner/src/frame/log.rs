use std::fmt;

/// How the log line of a stack overflow begins.
pub const OVERFLOW: &str = "stack overflow: ";

/// One line of the log.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Log {
    /// Who wrote it.
    pub source: LogSource,
    /// How grave it is. mGBA's "game error" is an [`Level::Error`].
    pub level: Level,
    /// When, in cycles since power-on.
    pub time: u64,
    /// What it says.
    pub text: String,
}

impl Log {
    pub(crate) fn is_crash(&self) -> bool {
        // As a panic begins, agb logs `[failed]` if it has its `testing` feature, and a stack trace
        // if it has `backtrace`.
        let has_failed = self.level == Level::Error && self.text == "[failed]";
        let is_trace = self.text.starts_with("Stack trace: ") && self.text.ends_with("v1");
        self.level == Level::Fatal || has_failed || is_trace
    }
}

impl fmt::Display for Log {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let is_mgbas = self.source == LogSource::Mgba && !self.text.starts_with(OVERFLOW);
        let source = if is_mgbas { "mGBA: " } else { "" };
        write!(f, "{source}{}", self.text)
    }
}

/// Who wrote a [`Log`] line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LogSource {
    /// The program, through mGBA's debug registers.
    Program,
    /// mGBA, about something that the program did wrong; or the runner, about a stack overflow.
    Mgba,
}

/// How grave a [`Log`] line is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    /// Detail.
    Debug,
    /// Ordinary output.
    Info,
    /// Something doubtful.
    Warning,
    /// Something wrong.
    Error,
    /// A panic or a crash.
    Fatal,
}
