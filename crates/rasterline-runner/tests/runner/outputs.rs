//! Outputs that would lose something, and runs that are cut off.

use std::{
    fs,
    io::{self, BufRead, BufReader},
    process::Stdio,
};

use crate::{asm::*, workspace::Workspace};

#[test]
fn an_output_that_is_an_input_is_refused() {
    let rom = key_display().image();
    let folder = Workspace::with_rom(&rom);
    folder.write("a.script", "wait 3");
    folder.write("bios", bios());
    folder.write("rom.png", &rom);
    std::os::unix::fs::symlink("game.gba", folder.path("link.png")).unwrap();
    for arguments in [
        "shot game.gba -o game.gba",
        "shot game.gba -o link.png",
        "shot rom.png",
        "shot game.gba --bios bios -o ./bios",
        "record game.gba --script a.script -o a.script",
        "profile game.gba --timeline game.gba",
        "test game.gba --scripts a.script --logfile a.script",
    ] {
        folder.run(arguments, 2, &["would overwrite an input"]);
    }
    folder.run("shot game.gba --bios bios -o new/../bios", 2, &["does not exist"]);
    assert_eq!(fs::read(folder.path("game.gba")).unwrap(), rom);
}

#[test]
fn a_bad_output_is_refused_before_the_run() {
    let folder = Workspace::with_rom(&key_display().image());
    folder.write("old/a.script", "wait 9999999");
    for (arguments, cause) in [
        ("shot game.gba -o a.jpg", "a.jpg: the output is a PNG"),
        ("record game.gba -o a.png", "must end in .gif"),
        ("shot game.gba -o old", "old: this is a folder"),
        ("shot game.gba -o new/", "new/: this is a folder"),
        ("profile game.gba --timeline game.gba/t.png", "game.gba/t.png: it cannot be written"),
        ("test game.gba --failures game.gba", "game.gba: it cannot be a folder"),
        ("test game.gba --logfile new/log", "new/log: "),
    ] {
        folder.run(&format!("{arguments} --script old/a.script"), 2, &[cause]);
    }
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 2);
    folder.run("shot game.gba --frames 2 -o A.PNG", 0, &[]);
}

#[test]
fn a_recording_that_is_killed_leaves_no_file() {
    let folder = Workspace::with_rom(&key_display().image());
    let mut command = folder.command("record game.gba --frames 9999999 --log");
    let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
    let first = BufReader::new(child.stderr.take().unwrap()).lines().next();
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(first.unwrap().unwrap(), "frame 0: Scene: One");
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 1);
}

#[test]
fn a_closed_pipe_leaves_the_exit_code_as_it_is() {
    let folder = Workspace::with_rom(&key_display().image());
    folder.write("good.script", "wait 3");
    folder.write("bad.script", "wait 3\nexpect log never");
    for (arguments, code) in [
        ("game.gba --scripts good.script --log", 0),
        ("game.gba --scripts good.script --list", 0),
        ("game.gba --scripts bad.script", 1),
        ("game.gba --frames 3", 1),
        ("audit game.gba --frames 3 --log", 0),
        ("audit missing.gba", 2),
    ] {
        let (_, closed) = io::pipe().unwrap();
        let mut command = folder.command(arguments);
        let status = command.stdout(closed.try_clone().unwrap()).stderr(closed).status();
        assert_eq!(status.unwrap().code(), Some(code), "{arguments}");
    }
}
