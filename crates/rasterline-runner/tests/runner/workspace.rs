//! A scratch folder in which to run the program.

use std::{fs, path::PathBuf, process::Command};

pub struct Workspace(tempfile::TempDir);

impl Workspace {
    pub fn with_rom(rom: &[u8]) -> Self {
        let workspace = Self(tempfile::tempdir().unwrap());
        workspace.write("game.gba", rom);
        workspace
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_rasterline"));
        command.args(arguments.split(' ')).current_dir(&self.0);
        command
    }

    /// Runs `rasterline`, and checks its exit code and that it printed each of `texts`. Returns its
    /// standard output.
    #[track_caller]
    pub fn run(&self, arguments: &str, code: i32, texts: &[&str]) -> String {
        let output = self.command(arguments).output().unwrap();
        let printed = String::from_utf8([&*output.stdout, &output.stderr].concat()).unwrap();
        assert_eq!(output.status.code(), Some(code), "{printed}");
        for text in texts {
            assert!(printed.contains(text), "no `{text}` in:\n{printed}");
        }
        String::from_utf8(output.stdout).unwrap()
    }
}
