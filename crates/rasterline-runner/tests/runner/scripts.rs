//! The script language.

use rasterline_runner::{Keys, Script};

use crate::workspace::Workspace;

const CLEAN: &str = "wait 2\nhold left\npress a+b 2 times\nrelease left\nhold up 1\nshot end\n";

fn keys(script: &Script) -> Vec<u16> {
    script.keys().map(Keys::bits).collect()
}

#[test]
fn steps_become_buttons_for_each_frame() {
    let script = Script::parse(CLEAN).unwrap();
    assert_eq!(keys(&script), [0, 0, 35, 35, 32, 32, 35, 35, 32, 32, 64]);
    assert_eq!((script.frames(), script.held_at_end()), (11, Keys::NONE));
    assert_eq!(Script::parse("hold L R\nrelease L").unwrap().held_at_end(), Keys::R);
}

#[test]
fn a_script_means_the_same_however_it_was_typed_or_saved() {
    let utf16 = format!("\u{FEFF}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        format!("\u{FEFF}{CLEAN}"),
        CLEAN.to_uppercase(),
        CLEAN.replace('\n', "  # a note\n\n# wait 5\n\t"),
        CLEAN.replace(' ', "\u{A0}\t").replace('+', " + "),
        CLEAN.replace("wait 2", "wait 2 frames").trim_end().to_owned(),
    ];
    let windows_1252 = [b"# caf\xE9\n", CLEAN.as_bytes()].concat();
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16, windows_1252]) {
        let script = Script::open(Workspace::with_rom(&bytes).path("game.gba")).unwrap();
        assert_eq!(keys(&script), keys(&Script::parse(CLEAN).unwrap()));
    }
}

#[test]
fn a_mistake_names_its_line_and_cause() {
    for (line, cause) in [
        ("jump", "`jump` is no command"),
        ("press X", "`x` is no button"),
        ("press", "a button is missing"),
        ("press A 3", "write `3 times`"),
        ("hold 30", "a button is missing"),
        ("wait", "takes a number"),
        ("wait -1", "`-1` is not a whole number"),
        ("wait 1.5", "`1.5` is not a whole number"),
        ("wait 99999999999999999999", "is not a whole number"),
        ("press A 9999999 times", "at most 10000000 frames"),
        ("shot ../title", "cannot name a shot"),
        ("shot two words", "one name"),
        ("expect lines 161", "from 0 to 160"),
        ("expect lines 9-3", "from 0 to 160"),
        ("expect cycles 280896", "below a frame's 280896"),
        ("audit maybe", "`on` or `off`"),
        ("expect log", "`expect` takes"),
    ] {
        let error = Script::parse(&format!("wait 1\r\n\r\n{line}")).unwrap_err().to_string();
        assert!(error.starts_with("script: line 3: ") && error.contains(cause), "{error}");
    }
    assert!(Script::parse("shot first").unwrap_err().to_string().contains("no frame has run"));
    assert!(Script::parse("wait 1\nreset\nshot a").unwrap_err().to_string().contains("no frame"));
    assert!(Script::parse("# only a note").unwrap_err().to_string().contains("no steps"));
}
