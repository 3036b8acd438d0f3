//! Converts art for the Game Boy Advance, from a build script.
