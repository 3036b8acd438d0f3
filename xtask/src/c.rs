//! `cargo xtask c`: the library and the header for games in C, and the programs that use them.

use std::{
    collections::BTreeSet,
    io,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result};
use elf::{ElfBytes, endian::LittleEndian};

use crate::{
    rom,
    tools::{Run, built, files, gba_cargo, in_repository},
};

pub const PACKAGE: &str = "rasterline-c";
pub const EXAMPLE: &str = "crates/rasterline-c/example";

fn output(name: &str) -> PathBuf {
    in_repository("target/c").join(name)
}

/// Builds the library and the header, and returns them.
pub fn library() -> Result<[PathBuf; 2]> {
    gba_cargo("build").packages(&[PACKAGE]).run()?;
    let (header, archive, object) = (header()?, output("librasterline.a"), output("rasterline.o"));

    // Cargo's archive also has a `memcpy`, division and floating point, which would take the place of
    // the game's own. So it becomes one object, with what it needs of those and only our names public.
    // Each function and static keeps a section of its own, for the game's linker to drop.
    let tool = |name: &str| Command::new(format!("arm-none-eabi-{name}"));
    let mut link = tool("ld");
    link.args(["--relocatable", "--unique", "--undefined=rl_start", "-z", "noexecstack", "-o"]);
    link.arg(&object).arg(built("librasterline_c.a")).run()?;
    let mut trim = tool("objcopy");
    trim.args(["--wildcard", "--keep-global-symbol=rl_*", "--keep-global-symbol=RL_*"]);
    let unwanted = [".llvmbc", ".llvmcmd", ".comment", ".ARM.exidx*", ".note.GNU-stack"];
    trim.args(unwanted.map(|section| format!("--remove-section={section}")));
    trim.args(plain_section_names(&fs_err::read(&object)?)?);
    trim.args(["--strip-debug", "--strip-symbol=__aeabi_unwind_cpp_pr*"]).arg(&object).run()?;
    tool("ar").arg("rcsD").arg(&archive).arg(&object).run()?;
    fs_err::remove_file(object)?;
    Ok([archive, header])
}

/// objcopy's flags that call each `.iwram.…` just `.iwram`, and so on. Some linker scripts know no other
/// names, such as devkitARM's for multiboot.
fn plain_section_names(object: &[u8]) -> Result<Vec<String>> {
    let (sections, names) =
        ElfBytes::<LittleEndian>::minimal_parse(object)?.section_headers_with_strtab()?;
    let (sections, names) = sections.zip(names).context("the library has no sections")?;
    let names = sections.iter().map(|section| names.get(section.sh_name as usize));
    let flag = |name: &str| {
        let plain = [".text", ".rodata", ".data", ".bss", ".iwram"];
        let plain = plain.into_iter().find(|plain| name.starts_with(&format!("{plain}.")))?;
        Some(format!("--rename-section={name}={plain}"))
    };
    Ok(names.collect::<Result<BTreeSet<_>, _>>()?.into_iter().filter_map(flag).collect())
}

/// Writes the header, and returns it.
pub fn header() -> Result<PathBuf> {
    let (package, header) = (in_repository("crates/rasterline-c"), output("rasterline.h"));
    let config = cbindgen::Config::from_root_or_default(&package);
    let builder = cbindgen::Builder::new().with_config(config).with_src(package.join("src/lib.rs"));
    let mut text = Vec::new();
    builder.generate()?.write(&mut text);
    // C passes registers as `volatile`, which Rust has no type for.
    let text = String::from_utf8(text)?.replace("const void *", "const volatile void *");
    fs_err::create_dir_all(output(""))?;
    fs_err::write(&header, text)?;
    Ok(header)
}

/// Builds the example on the [`library`], and returns its image.
pub fn example() -> Result<PathBuf> {
    let elf = make("example", &[])?;
    let image = elf.with_extension("gba");
    rom::write_image(&fs_err::read(elf)?, &image)?;
    Ok(image)
}

/// Builds the benchmark `c-NAME` from `bench/c/NAME.c`, and returns its ELF file.
pub fn benchmark(name: &str) -> Result<PathBuf> {
    program(name, &[format!("bench/c/{}.c", name.trim_start_matches("c-"))])
}

/// Builds the library, the example, and the other programs that the tests run.
pub fn for_tests() -> Result<()> {
    library()?;
    example()?;
    benchmark("c-wave-dma")?;
    let sources = [files("tests/c", "c")?, files("tests/c", "s")?].concat();
    let name = |path: &Path| format!("tests/c/{}", path.file_name().unwrap_or_default().display());
    program("trial", &sources.iter().map(|(_, path)| name(path)).collect::<Vec<_>>()).map(drop)
}

/// Links the example's start-up code with `sources`, which are paths from the root of the repository.
/// make cannot take a space in a path, so none may begin with the checkout's own.
fn program(name: &str, sources: &[String]) -> Result<PathBuf> {
    let sources: Vec<_> = sources.iter().map(|source| format!("../../../{source}")).collect();
    make(name, &[format!("GAME={}", sources.join(" "))])
}

fn make(name: &str, variables: &[String]) -> Result<PathBuf> {
    let mut make = Command::new("make");
    make.current_dir(in_repository(EXAMPLE)).args(["--silent", "--always-make"]).args(variables);
    make.arg(format!("NAME={name}")).arg("elf").stdout(io::stderr()).run()?;
    Ok(output(&format!("{name}.elf")))
}
