//! Files that the first release read and wrote. They are never edited: see `tests/stored/README.md`.

use std::{fs, mem::discriminant, path::Path};

use serde_json::Value;

use crate::{asm::*, workspace::Workspace};

fn stored(name: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/stored").join(name)).unwrap()
}

#[test]
fn a_stored_script_passes_against_its_stored_golden() {
    let folder = Workspace::with_rom(&key_display().image());
    for name in ["buttons.script", "buttons.png"] {
        folder.write(name, stored(name));
    }
    folder.run("test game.gba --scripts buttons.script", 0, &["1 passed"]);
}

/// Today's report may have more fields, but each old one must be there, with a value of its kind.
fn assert_keeps(old: &Value, new: &Value, path: &str) {
    // The stored reports are of another ROM, whose stack could be measured.
    let may_be_null = path == "profile.stack_left" && new.is_null();
    assert!(may_be_null || discriminant(old) == discriminant(new), "{path}: {new}");
    match old {
        Value::Object(fields) => {
            for (name, old) in fields {
                let path = format!("{path}.{name}");
                assert_keeps(old, new.get(name).unwrap_or_else(|| panic!("no {path}")), &path);
            }
        }
        Value::Array(items) if !items.is_empty() => assert_keeps(&items[0], &new[0], path),
        _ => {}
    }
}

#[test]
fn the_reports_keep_every_stored_field() {
    let folder = Workspace::with_rom(&tearing().elf());
    for (command, code) in [("audit", 1), ("profile", 0)] {
        let new = folder.run(&format!("{command} game.gba --frames 9 --skip 2 --json"), code, &[]);
        let old = serde_json::from_slice(&stored(&format!("{command}.json"))).unwrap();
        assert_keeps(&old, &serde_json::from_str(&new).unwrap(), command);
    }
}
