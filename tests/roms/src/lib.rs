//! What the test ROMs in `src/bin` share. The tests that run them are in `tests/emulated`.
#![no_std]
#![cfg_attr(test, no_main)]
#![cfg_attr(test, feature(custom_test_frameworks))]
#![cfg_attr(test, reexport_test_harness_main = "test_main")]
#![cfg_attr(test, test_runner(agb::test_runner::test_runner))]

#[cfg(test)]
extern crate alloc;

#[cfg(test)]
mod columns;
pub mod hw;
#[cfg(test)]
mod lifetime;
pub mod scenarios;

#[cfg(test)]
#[agb::entry]
fn main(_gba: agb::Gba) -> ! {
    unreachable!("the tests run in its place")
}
