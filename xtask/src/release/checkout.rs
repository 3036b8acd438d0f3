//! A copy of the release under `target`, whose programs depend on today's crates.

use std::{
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use anyhow::{Context, Result, ensure};

use super::{CRATES, RELEASE};
use crate::tools::{Run, in_repository};

/// The folders of the packages that use the crates as a game does.
pub const CARTRIDGE: &str = "";
pub const BENCHMARKS: &str = "bench";
pub const GBA_EXAMPLES: &str = "crates/rasterline/examples/gba";
/// The library's own examples, moved out to a package that the workspace's `crates/*` takes in.
pub const AGB_EXAMPLES: &str = "crates/agb-examples";

const AGB_EXAMPLES_MANIFEST: &str = r#"[package]
name = "rasterline-agb-examples"
version.workspace = true
edition.workspace = true

[dependencies]
agb.workspace = true
rasterline = { path = "../rasterline", features = ["agb"] }
"#;

/// A path from the root of the copy.
pub fn in_release(path: impl AsRef<Path>) -> PathBuf {
    in_repository("target/released/source").join(path)
}

/// A path among what [`sharing_builds`] makes.
pub fn output(path: impl AsRef<Path>) -> PathBuf {
    in_repository("target/released/output").join(path)
}

/// Points cargo at the package in `folder`. Dependencies that are already built are used as they
/// are, but the results have a folder of their own: they have the names of today's.
pub fn sharing_builds(mut cargo: Command, folder: &Path) -> Command {
    cargo.arg("--manifest-path").arg(folder.join("Cargo.toml"));
    cargo.env("CARGO_BUILD_BUILD_DIR", in_repository("target")).env("CARGO_TARGET_DIR", output(""));
    cargo
}

/// Makes the copy afresh. Its sources bear the commit's date, so cargo sees no change in them.
pub fn unpack() -> Result<()> {
    let found = git().args(["cat-file", "-e", RELEASE]).output().context("cannot start `git`")?;
    ensure!(
        found.status.success(),
        "the released commit, {RELEASE}, is not in this checkout's history.\n\
         In a shallow clone, run `git fetch --unshallow`. Without `.git`, clone the repository."
    );
    if in_release("").exists() {
        fs_err::remove_dir_all(in_release(""))?;
    }
    extract(".", 0, "")?;
    extract("crates/rasterline/examples", 2, AGB_EXAMPLES)?;
    fs_err::write(in_release(AGB_EXAMPLES).join("Cargo.toml"), AGB_EXAMPLES_MANIFEST)?;
    // With the same versions, the dependencies are built once.
    fs_err::copy(in_repository("Cargo.lock"), in_release("Cargo.lock"))?;

    for package in [CARTRIDGE, BENCHMARKS, GBA_EXAMPLES, AGB_EXAMPLES] {
        let path = in_release(package).join("Cargo.toml");
        let manifest = fs_err::read_to_string(&path)?;
        let edited = on_todays_crates(&manifest, &in_repository("crates"));
        fs_err::write(&path, edited.with_context(|| path.display().to_string())?)?;
    }
    Ok(())
}

fn git() -> Command {
    let mut git = Command::new("git");
    git.current_dir(in_repository(""));
    git
}

/// Writes a `path` of the release, less its first `strip` components, into a `folder` of the copy.
fn extract(path: &str, strip: usize, folder: &str) -> Result<()> {
    fs_err::create_dir_all(in_release(folder))?;
    let mut archive = git().args(["archive", RELEASE, path]).stdout(Stdio::piped()).spawn()?;
    let mut tar = Command::new("tar");
    tar.current_dir(in_release(folder)).stdin(archive.stdout.take().expect("it is piped"));
    tar.args(["-xf", "-", &format!("--strip-components={strip}")]).run()?;
    ensure!(archive.wait()?.success(), "`git archive {RELEASE}` failed");
    Ok(())
}

/// Redirects a manifest's dependencies on our crates. It also marks the workspace's version, without
/// which cargo would take each package for today's of that name, and mix their builds up.
fn on_todays_crates(manifest: &str, crates: &Path) -> Result<String> {
    let mut edited = String::new();
    for line in manifest.lines() {
        edited += &match line.split_once(" = ") {
            Some(("version", version)) => {
                format!("version = \"{}+{RELEASE}\"", version.trim_matches('"'))
            }
            Some((name, source)) if CRATES.contains(&name) => {
                let (before, rest) = (source.split_once("path = \""))
                    .and_then(|(before, path)| Some((before, path.split_once('"')?.1)))
                    .with_context(|| format!("`{line}` has no path"))?;
                // A JSON string is a TOML string.
                let path = serde_json::to_string(&crates.join(name))?;
                format!("{name} = {before}path = {path}{rest}")
            }
            _ => line.to_owned(),
        };
        edited.push('\n');
    }
    Ok(edited)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_manifest_keeps_its_features_and_takes_todays_crates() {
        let manifest = "version = \"0.1.0\"\n\
            agb = { version = \"=0.25.0\" }\n\
            rasterline = { path = \"../..\", features = [\"gba\"] }\n";
        assert_eq!(
            on_todays_crates(manifest, Path::new("/my \"games\"")).unwrap(),
            format!(
                "version = \"0.1.0+{RELEASE}\"\n\
                 agb = {{ version = \"=0.25.0\" }}\n\
                 rasterline = {{ path = \"/my \\\"games\\\"/rasterline\", features = [\"gba\"] }}\n"
            )
        );
        assert!(on_todays_crates("rasterline = { workspace = true }", Path::new("/")).is_err());
    }
}
