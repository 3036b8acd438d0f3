//! Small crates before and after a change, through the real rustdoc.

use std::{
    io::Write,
    process::{Command, Stdio},
};

use super::*;
use crate::tools::in_repository;

fn document(source: &str) -> Value {
    let mut rustdoc = Command::new(in_repository("xtask/rustdoc-json"));
    rustdoc.args(["-", "--output=-", "--crate-name=c", "--crate-type=lib", "--edition=2024"]);
    let mut rustdoc = rustdoc.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    rustdoc.stdin.take().unwrap().write_all(source.as_bytes()).unwrap();
    serde_json::from_slice(&rustdoc.wait_with_output().unwrap().stdout).expect(source)
}

/// Each change is a module's source, with `[[before|after]]` for what differs.
fn breaks(changes: &[&str]) -> Vec<String> {
    let [then, now] = [0, 1].map(|side| {
        let modules = changes.iter().enumerate().map(|(number, change)| {
            let parts = change.split("[[").flat_map(|part| part.split("]]")).enumerate();
            let source = parts.map(|(index, part)| part.split('|').nth(index % 2 * side).unwrap());
            format!("pub mod m{number} {{ {} }}\n", source.collect::<String>())
        });
        document(&modules.collect::<String>())
    });
    let released = Surface::read(&then, None).unwrap();
    Surface::read(&now, Some(&released)).unwrap().breaks(&released)
}

#[test]
fn each_kind_of_break_is_found() {
    let changes = [
        "[[pub |]]fn f() {}",
        "[[|#[doc(hidden)] ]]pub fn f() {}",
        "pub fn f(_: [[i32|u32]]) {}",
        "pub fn f(_: &[[|mut ]]u8) {}",
        "pub fn f(_: &[[|'static ]]u8) {}",
        "pub fn f() -> Option<[u8; [[2|3]] ]> { None }",
        "pub fn f(_: impl Fn(u8) -> [[u8|u16]]) {}",
        "pub fn f() -> impl Iterator<Item = u8> [[+ Clone|]] { 0..1 }",
        "pub fn f<T>(_: T) [[|where T: Copy]] {}",
        "pub [[const |]]fn f() {}",
        "pub [[|unsafe ]]fn f() {}",
        "pub const C: [[u8|u16]] = 1;",
        "pub type T = [[u8|u16]];",
        "pub mod a { pub struct S; } [[pub use a::S;|]]",
        "pub mod a { pub struct S; } pub mod b { pub struct S; } pub fn f(_: [[a|b]]::S) {}",
        "pub use core::[[cell::Cell|ops::Range]] as T;",
        "pub enum E { A, [[|B]] }",
        "[[|#[non_exhaustive] ]]pub enum E { A }",
        "#[non_exhaustive] pub enum E { [[|B,]] A }",
        "#[non_exhaustive] pub enum E { A { a: u8, [[|b: u8]] } }",
        "pub struct S { pub a: u8, [[|pub b: u8]] }",
        "pub struct S { pub a: u8, [[|b: u8]] }",
        "pub struct S(pub u8, [[|u8]]);",
        "pub struct S[[;| {}]]",
        "pub struct S { pub a: [[u8|u16]], b: u8 } impl S { pub fn a(&self) {} }",
        "pub struct S([[u8|*const u8]]);",
        "pub struct S<T>([[fn(T)|T]]);",
        "[[#[derive(Clone)] |]]pub struct S;",
        "[[#[repr(C)] |]]pub struct S(pub u8);",
        "pub struct S; impl S { pub fn f([[self|_: Self]]) {} }",
        "pub struct S<T>(T); impl<T[[|: Copy]]> S<T> { pub fn f() {} }",
        "pub struct S; impl core::ops::Not for S { type Output = [[u8|u16]]; \
         fn not(self) -> Self::Output { 0 } }",
        "pub struct S; [[impl From<S> for u8 { fn from(_: S) -> u8 { 0 } }|]]",
        "pub trait T { [[|fn f(&self);]] }",
        "pub trait T { fn f(&self) [[{}|;]] }",
        "pub trait T [[|: Send]] {}",
        "pub trait T { [[|fn f() {}]] }",
        "mod p { pub trait P {} } pub trait T [[|: p::P]] {}",
        "pub trait T {} [[impl T for u8 {}|]]",
        "mod p { pub trait P {} [[impl P for super::S {}|]] } pub struct S; \
         pub trait T: p::P {} impl<A: p::P> T for A {}",
    ];
    let breaks = breaks(&changes);
    let is_found = |number: usize| breaks.iter().any(|one| one.contains(&format!("m{number}::")));
    let missed: Vec<_> =
        changes.iter().enumerate().filter(|(number, _)| !is_found(*number)).collect();
    assert_eq!(missed, [], "{breaks:#?}");
}

#[test]
fn moves_and_harmless_additions_are_no_break() {
    let changes = [
        "mod [[a|b]] { pub struct S; } pub use [[a::S|b::*]]; pub fn f(_: S) {}",
        "[[pub struct S;|mod p { pub struct S; } pub use p::S;]] pub fn f(_: S) {}",
        "pub mod long { pub struct S; } [[|pub use long::S;]] pub fn f(_: long::S) {}",
        "[[pub struct Old;|pub struct New; pub use New as Old;]] pub fn f(_: Old) {}",
        "use core::ops::Range; pub fn f([[a: Range|b: core::ops::Range]]<u8>) {}",
        "pub fn f<T[[: Copy + Send|]]>(_: T) [[|where T: Send + Copy]] {}",
        "pub [[|const ]]fn f() {} [[|pub fn g() {}]] pub const C: u8 = [[1|2]];",
        "#[non_exhaustive] pub enum E { A, [[|B]] }",
        "#[non_exhaustive] pub struct S { pub a: u8, [[|pub b: u8]] }",
        "[[|#[derive(Clone)] ]]pub struct S { pub a: u8, [[b: u8|c: u16, pub d: u8]], e: u8 }",
        "[[#[repr(C)] |]]pub struct S { pub a: u8, b: u8 } [[#[repr(transparent)] |]]pub struct T(u8);",
        "pub trait T { fn f(&self) [[;|{}]] [[|fn g(&self) {}]] }",
        "mod p { pub trait [[P|Q]] {} impl [[P|Q]] for u8 {} } \
         pub trait T: p::[[P|Q]] { [[|fn f(&self);]] } impl T for u8 { [[|fn f(&self) {}]] }",
    ];
    assert_eq!(breaks(&changes), [""; 0]);
}
