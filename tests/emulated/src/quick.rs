//! Keeps `cargo xtask test --quick` quick. It runs each test whose name does not begin with `slow_`,
//! so such a test fails here, in any run, if it does what only a slow one may.

use std::{cell::Cell, thread};

/// The frames that a quick test may emulate, on all its consoles: a few seconds' work.
const MOST_FRAMES: u32 = 10_000;

thread_local!(static FRAMES: Cell<u32> = const { Cell::new(0) });

#[track_caller]
pub fn count_frame() {
    FRAMES.set(FRAMES.get() + 1);
    if FRAMES.get() == MOST_FRAMES + 1 {
        refuse(&format!("run for more than {MOST_FRAMES} frames"));
    }
}

/// Fails the test unless it is slow. Each test has a thread, which is named `module::test`.
#[track_caller]
pub fn refuse(deed: &str) {
    if let Some((_, test)) = thread::current().name().and_then(|name| name.rsplit_once("::")) {
        assert!(test.starts_with("slow_"), "a quick test may not {deed}: name it `slow_{test}`");
    }
}
