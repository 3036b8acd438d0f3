//! Who imports whom: a layer names only itself and those below it, and two alone may be `unsafe`.

use std::{fs, path::Path};

/// The top-level modules of each layer, from the lowest.
const LAYERS: [&[&str]; 7] = [
    &["value", "register", "maths", "art"],
    &["lines"],
    &["table", "targets", "error"],
    &["effects"],
    &["plan"],
    &["hw"],
    &["raster", "agb", "gba"],
];

fn layer_of(module: &str) -> Option<usize> {
    LAYERS.iter().position(|layer| layer.contains(&module))
}

/// Each source file's path below `src`, and its code without comments.
fn sources(folder: &Path, below: &str) -> Vec<(String, String)> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = format!("{below}{}", entry.file_name().to_string_lossy());
        if entry.path().is_dir() {
            found.extend(sources(&entry.path(), &format!("{name}/")));
        } else if name.ends_with(".rs") {
            let text = fs::read_to_string(entry.path()).unwrap();
            found.push((
                name,
                text.lines()
                    .map(|line| line.split("//").next().unwrap())
                    .collect::<Vec<_>>()
                    .join("\n"),
            ));
        }
    }
    found
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// The names that come straight after `root`, also within its braces.
fn imports<'a>(code: &'a str, root: &str) -> Vec<&'a str> {
    let mut names = Vec::new();
    for (at, _) in code.match_indices(root) {
        let rest = &code[at + root.len()..];
        names.extend(words(rest).next());
        let mut depth = 0;
        for (at, c) in rest.char_indices() {
            depth += i32::from(c == '{') - i32::from(c == '}');
            if depth == 0 {
                break;
            } else if depth == 1 && c == ',' && !rest[at + 1..].trim_start().starts_with('}') {
                names.extend(words(&rest[at..]).next());
            }
        }
    }
    names
}

#[test]
fn a_layer_imports_only_those_below_it() {
    let files = sources(Path::new("src"), "");
    let (_, root) = files.iter().find(|(name, _)| name == "lib.rs").unwrap();
    // What the root exports belongs to the module that it comes from. Its constants are values.
    let module_of = |name| {
        let mut exports = root.split(';').filter_map(|item| item.split_once("pub use "));
        let export = exports.find(|(_, path)| words(path).skip(1).any(|word| word == name));
        export.map_or(name, |(_, path)| words(path).next().unwrap())
    };
    let mut checked = 0;
    for (file, code) in files.iter().filter(|(name, _)| name != "lib.rs") {
        let own =
            layer_of(words(file).next().unwrap()).unwrap_or_else(|| panic!("{file} has no layer"));
        let depth = file.matches('/').count() + usize::from(!file.ends_with("/mod.rs"));
        for name in
            ["crate::", &"super::".repeat(depth)].iter().flat_map(|root| imports(code, root))
        {
            assert!(layer_of(module_of(name)) <= Some(own), "{file} imports {name}, from above it");
            checked += 1;
        }
    }
    assert!(checked > 200, "only {checked} imports were found");
}

/// So a copy of its file builds once `crate::` is `rasterline::`. `copied.rs` builds them all.
#[test]
fn an_effect_names_the_rest_of_the_library_from_its_root() {
    for (file, code) in sources(Path::new("src/effects"), "") {
        assert!(!code.contains("agb_fixnum"), "{file} names a crate that a game may lack");
        assert!(file.contains('/') || !code.contains("super::"), "{file} imports from `super`");
    }
}

#[test]
fn only_the_lines_and_the_back_ends_are_unsafe() {
    for (file, code) in sources(Path::new("src"), "") {
        let may = file == "lib.rs" || file.starts_with("lines/") || file.starts_with("hw/");
        assert!(may || !words(&code).any(|word| word.starts_with("unsafe")), "{file} is unsafe");
    }
}
