//! Who imports whom. A layer imports only itself and the layers below it, no modules import each
//! other in a circle, and only `lines` and `hw` may be `unsafe`.

use std::collections::{BTreeMap, BTreeSet};
use std::{fs, path::Path};

/// The top-level modules of each layer, from the lowest.
const LAYERS: [&[&str]; 7] = [
    &["value", "register", "maths", "art"],
    &["lines"],
    &["table", "targets", "error"],
    &["effects", "map"],
    &["plan"],
    &["hw"],
    &["raster", "agb", "gba", "c", "prelude"],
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

/// Each import of one top-level module by another in the crate at `folder`: the file, its module, and
/// the module that it imports.
fn imports_between_modules(folder: &str, root_file: &str) -> Vec<(String, String, String)> {
    let files = sources(Path::new(folder), "");
    let (_, root) = files.iter().find(|(name, _)| name == root_file).unwrap();
    // What the root exports belongs to the module that it comes from.
    let module_of = |name: &str| {
        let mut exports = root.split(';').filter_map(|item| item.split_once("pub use "));
        let export = exports.find(|(_, path)| words(path).skip(1).any(|word| word == name));
        export.map_or(name, |(_, path)| words(path).next().unwrap()).to_owned()
    };
    let mut found = Vec::new();
    for (file, code) in files.iter().filter(|(name, _)| name != root_file) {
        let own = words(file).next().unwrap();
        // In a module that is declared within a file, `super` is that file and not the root.
        let outer: String = code
            .lines()
            .filter(|line| !line.starts_with(' ') || !line.contains("use super::"))
            .flat_map(|line| [line, "\n"])
            .collect();
        let depth = file.matches('/').count() + usize::from(!file.ends_with("/mod.rs"));
        let names = [imports(code, "crate::"), imports(&outer, &"super::".repeat(depth))].concat();
        for name in names {
            let module = module_of(name);
            if module != own {
                found.push((file.clone(), own.to_owned(), module));
            }
        }
    }
    found
}

/// Panics if a module imports itself by way of others.
fn assert_no_circle<'a>(imports: impl Iterator<Item = (&'a str, &'a str)>) {
    let mut graph = BTreeMap::<_, BTreeSet<_>>::new();
    for (from, to) in imports.filter(|(from, to)| from != to) {
        graph.entry(from).or_default().insert(to);
    }
    assert!(graph.len() >= 5, "too few imports were found: {graph:?}");
    // A module that imports none of those that are left is in no circle.
    while let Some((&leaf, _)) =
        graph.iter().find(|(_, to)| to.iter().all(|to| !graph.contains_key(to)))
    {
        graph.remove(leaf);
    }
    assert!(graph.is_empty(), "there is a circle among {graph:?}");
}

#[test]
fn a_layer_imports_only_those_below_it() {
    let imports = imports_between_modules("src", "lib.rs");
    for (file, own, module) in &imports {
        let own = layer_of(own).unwrap_or_else(|| panic!("{file} has no layer"));
        assert!(layer_of(module) <= Some(own), "{file} imports {module}, from above it");
    }
    assert!(imports.len() > 200, "only {} imports were found", imports.len());
}

#[test]
fn the_library_has_no_circle_of_imports() {
    // The line table, its targets and its errors are one layer, and count as one module.
    let unit = |module| if layer_of(module) == layer_of("table") { "table" } else { module };
    let imports = imports_between_modules("src", "lib.rs");
    assert_no_circle(imports.iter().map(|(_, from, to)| (unit(from), unit(to))));
}

#[test]
fn the_cartridge_has_no_circle_of_imports() {
    let imports = imports_between_modules("../../src", "main.rs");
    assert_no_circle(imports.iter().map(|(_, from, to)| (from.as_str(), to.as_str())));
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
