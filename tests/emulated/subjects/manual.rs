//! The manual's samples are compiled code, and its links lead somewhere.

use std::{fs, path::PathBuf};

use rasterline_emulated::roms;
use walkdir::WalkDir;

/// The text of each block that is fenced as `language`.
pub fn code_blocks<'a>(page: &'a str, language: &'a str) -> impl Iterator<Item = &'a str> {
    let fenced = page.split("```").skip(1).step_by(2);
    fenced.filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}

fn files(roots: &[&str], extension: &str) -> Vec<(PathBuf, String)> {
    let entries = roots.iter().flat_map(|root| WalkDir::new(roms::in_repository(root)));
    let paths = entries.map(|entry| entry.unwrap().into_path());
    let wanted = paths.filter(|path| path.extension() == Some(extension.as_ref()));
    wanted.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

fn pages() -> Vec<(PathBuf, String)> {
    files(&["README.md", "docs", "template/README.md"], "md")
}

/// A sample may leave lines out, but those that it has must stand in that order in one source file.
#[test]
fn every_sample_is_taken_from_code_that_is_compiled() {
    let roots = ["crates", "src", "build", "bench", "tests/roms", "template/src"];
    let sources = [files(&roots, "rs"), files(&roots, "c")].concat();
    let bare = |line: &str| {
        line.trim_start_matches([' ', '/', '!']).split("//").next().unwrap().trim().to_owned()
    };
    let mut samples = 0;
    for (path, page) in &pages() {
        for sample in code_blocks(page, "rust").chain(code_blocks(page, "c")) {
            let code = sample.lines().filter(|line| !line.trim().starts_with("//")).map(bare);
            let is_in = |source: &str| {
                let mut lines = source.lines().map(bare);
                code.clone()
                    .filter(|line| !line.is_empty())
                    .all(|wanted| lines.any(|line| line == wanted))
            };
            assert!(
                sources.iter().any(|(_, source)| is_in(source)),
                "{}:\n{sample}",
                path.display()
            );
            samples += 1;
        }
    }
    assert!(samples >= 15);
}

#[test]
fn every_link_leads_to_a_file() {
    for (path, page) in pages() {
        for link in page.split("](").skip(1).map(|rest| rest.split([')', '#']).next().unwrap()) {
            assert!(path.with_file_name(link).exists(), "{}: {link}", path.display());
        }
    }
}
