//! Compares each crate's public surface with the release's, from rustdoc's JSON and the manifests.

use std::{collections::BTreeSet, path::Path, process::Command};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::{
    checkout::{in_release, output, sharing_builds},
    signature::{list, text},
    surface::Surface,
};
use crate::tools::{Run, cargo, gba_cargo, in_repository};

/// Each crate with no features, and then with each that it has, and whether that is for the GBA.
/// An item that comes to need another feature is missing from one of these.
const BUILDS: [(&str, &str, bool); 6] = [
    ("rasterline", "", false),
    ("rasterline", "agb", true),
    ("rasterline", "gba", true),
    ("rasterline-assets", "", false),
    ("rasterline-runner", "", false),
    ("rasterline-runner", "cli", false),
];

pub fn check() -> Result<()> {
    let mut breaks = BTreeSet::new();
    for (name, feature, on_gba) in BUILDS {
        let folder = Path::new("crates").join(name);
        let (then, now) = (in_release(&folder), in_repository(&folder));
        let mut released = Surface::read(&document(&then, name, feature, on_gba)?, None)?;
        let mut today = Surface::read(&document(&now, name, feature, on_gba)?, Some(&released))?;

        let manifest = package(&then, name)?;
        for feature in features(&manifest).map(|(feature, _)| feature) {
            let is_compared = BUILDS.iter().any(|build| (build.0, build.1) == (name, feature));
            ensure!(is_compared || feature == "default", "`BUILDS` lacks {name}'s `{feature}`");
        }
        let public = released.other_crates.clone();
        add_manifest(&mut released, &manifest, &public);
        add_manifest(&mut today, &package(&now, name)?, &public);

        let with = if feature.is_empty() { String::new() } else { format!(" with `{feature}`") };
        eprintln!("Compared {} promises of {name}{with}", released.offers.len());
        breaks.extend(today.breaks(&released));
    }
    let breaks = Vec::from_iter(breaks).join("\n");
    ensure!(
        breaks.is_empty(),
        "these changes would break programs that use the release:\n{breaks}"
    );
    Ok(())
}

fn document(folder: &Path, name: &str, feature: &str, on_gba: bool) -> Result<Value> {
    let mut rustdoc = if on_gba { gba_cargo("rustdoc") } else { cargo("rustdoc") };
    if !on_gba {
        rustdoc.args(["--target", "host-tuple"]);
    }
    let mut rustdoc = sharing_builds(rustdoc, folder);
    rustdoc.args(["--quiet", "--lib", "--no-default-features", "--features", feature]);
    rustdoc.env("RUSTDOC", in_repository("xtask/rustdoc-json"));
    // Cargo finds none of the pages that it expects, and so runs rustdoc every time.
    rustdoc.run()?;

    let mut host = Command::new("rustc");
    host.arg("--print=host-tuple");
    let target = if on_gba { "thumbv4t-none-eabi".to_owned() } else { host.text()? };
    let path = output(target.trim()).join(format!("doc/{}.json", name.replace('-', "_")));
    let json = fs_err::read(&path)?;
    // The next crate of this name must not be able to pass on this one's file.
    fs_err::remove_file(&path)?;
    Ok(serde_json::from_slice(&json)?)
}

/// A manifest, as cargo understands it.
fn package(folder: &Path, name: &str) -> Result<Value> {
    let mut metadata = sharing_builds(cargo("metadata"), folder);
    let metadata = metadata.args(["--no-deps", "--format-version=1"]).text()?;
    let metadata: Value = serde_json::from_str(&metadata)?;
    let package = list(&metadata["packages"]).iter().find(|package| package["name"] == name);
    package.cloned().with_context(|| format!("there is no package {name} in {}", folder.display()))
}

fn features(package: &Value) -> impl Iterator<Item = (&String, &Value)> {
    package["features"].as_object().into_iter().flatten()
}

/// Adds the features, the programs, and the versions of the `public` crates, whose types users share.
fn add_manifest(surface: &mut Surface, package: &Value, public: &BTreeSet<String>) {
    let name = text(&package["name"]);
    for (feature, implied) in features(package) {
        surface.offer(format!("{name}'s feature `{feature}`"), "");
        for other in list(implied).iter().map(text).filter(|other| !other.contains([':', '/'])) {
            surface.offer(format!("`{other}` in {name}'s feature `{feature}`"), "");
        }
    }
    for program in list(&package["targets"]).iter().filter(|target| target["kind"][0] == "bin") {
        surface.offer(format!("{name}'s program `{}`", text(&program["name"])), "");
    }
    for dependency in list(&package["dependencies"]).iter().filter(|one| one["kind"].is_null()) {
        let other = text(&dependency["name"]).replace('-', "_");
        if public.contains(&other) {
            surface.offer(format!("{name}'s version of {other}"), series(text(&dependency["req"])));
        }
    }
}

/// A requirement, less the figures that cargo may raise unasked: `^0.25.3` is `^0.25`.
fn series(requirement: &str) -> String {
    let Some(version) = requirement.strip_prefix('^') else { return requirement.to_owned() };
    let zeros = version.split('.').take_while(|&figure| figure == "0").count();
    format!("^{}", version.split('.').take(zeros + 1).collect::<Vec<_>>().join("."))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn surface(features: Value, fixnum: &str, png: &str) -> Surface {
        let dependencies = [("agb_fixnum", fixnum), ("png", png)];
        let dependencies = dependencies.map(|(name, req)| json!({ "name": name, "req": req }));
        let package = json!({ "name": "ours", "features": features, "dependencies": dependencies });
        let mut surface = Surface::default();
        add_manifest(&mut surface, &package, &["agb_fixnum".to_owned()].into());
        surface
    }

    #[test]
    fn features_and_public_dependencies_are_kept() {
        let released = surface(json!({ "default": ["a"], "a": ["dep:x"], "b": [] }), "^0.25", "^1");
        let grown = json!({ "default": ["a", "b"], "a": [], "b": [], "c": [] });
        assert_eq!(surface(grown, "^0.25.1", "^2").breaks(&released), [""; 0]);
        assert_eq!(
            surface(json!({ "default": [], "a": [] }), "^0.26", "^1").breaks(&released),
            [
                "gone: `a` in ours's feature `default`",
                "gone: ours's feature `b`",
                "changed: ours's version of agb_fixnum\n  was ^0.25\n  now ^0.26",
            ]
        );
    }
}
