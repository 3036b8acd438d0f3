//! Looks out for the texts that a script expects, so that the log itself need not be kept.

use std::collections::{HashSet, VecDeque};

use super::{Expectation, Script};
use crate::frame::Frame;

/// Log lines shown when a test fails.
const TAIL: usize = 10;

pub struct LogWatch<'a> {
    wanted: HashSet<&'a str>,
    /// The texts logged since a button last went down.
    pub seen: HashSet<&'a str>,
    /// Those of them that have not yet ended a `wait until`.
    pub unclaimed: HashSet<&'a str>,
    pub tail: VecDeque<String>,
}

impl<'a> LogWatch<'a> {
    pub fn new(script: &'a Script) -> Self {
        let wanted = script.steps.iter().filter_map(|(_, step)| match step.condition() {
            Some(Expectation::Log(text)) => Some(&**text),
            _ => None,
        });
        Self {
            wanted: wanted.collect(),
            seen: HashSet::new(),
            unclaimed: HashSet::new(),
            tail: VecDeque::new(),
        }
    }

    pub fn forget(&mut self) {
        self.seen.clear();
        self.unclaimed.clear();
    }

    pub fn add(&mut self, frame: &Frame) {
        for line in frame.printed() {
            // The script's text has lost its letter case and spacing in the same way.
            let plain = line.to_lowercase().split_whitespace().collect::<Vec<_>>().join(" ");
            for text in self.wanted.iter().filter(|&&text| plain.contains(text)) {
                self.seen.insert(text);
                self.unclaimed.insert(text);
            }
            if self.tail.len() == TAIL {
                self.tail.pop_front();
            }
            self.tail.push_back(line.to_owned());
        }
    }
}
