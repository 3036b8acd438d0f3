//! What the test ROMs in `src/bin` share. The tests that run them are in `tests/emulated`.
#![no_std]
