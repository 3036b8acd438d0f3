//! Writes converted art as Rust source.

use std::fmt::{self, Debug};
use std::path::Path;

use crate::{Error, Result};

/// Converted art that a [`Module`] can hold. Only this crate's types implement it.
pub trait Asset: Declare {}

/// Public in a private module, so that other crates can neither call nor implement it.
pub trait Declare {
    /// The type and the value of the static.
    fn declare(&self, module: &mut Module) -> (String, String);
}

/// A number that [`Module::table`] can write.
pub trait Integer: Debug {
    /// The type's name in Rust.
    const NAME: &'static str;
}

macro_rules! integers {
    ($($type:ty)*) => {$(
        impl Integer for $type {
            const NAME: &'static str = stringify!($type);
        }
    )*};
}
integers!(u8 u16 u32 u64 usize i8 i16 i32 i64 isize);

/// Rust source that declares one public static for each asset. `Display` gives the text.
///
/// It names no file, so it is the same wherever it is built.
///
/// ```
/// let mut art = rasterline_assets::Module::new();
/// art.table("RATES", &[1024_u16, 1040]);
/// assert_eq!(art.to_string(), "pub static RATES: [u16; 2] = [1024, 1040];\n");
/// # Ok::<(), rasterline_assets::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Module {
    source: String,
    /// The values of the private statics, by number.
    shared: Vec<String>,
}

impl Module {
    /// An empty module.
    pub fn new() -> Self {
        Self::default()
    }

    /// Declares `pub static NAME`. Each asset's page gives its type.
    pub fn add(&mut self, name: &str, asset: &impl Asset) -> &mut Self {
        let (kind, value) = asset.declare(self);
        self.code(&format!("pub static {name}: {kind} = {value};"))
    }

    /// Declares `pub static NAME`, an array of numbers.
    pub fn table<T: Integer>(&mut self, name: &str, values: &[T]) -> &mut Self {
        self.code(&format!("pub static {name}: [{}; {}] = {values:?};", T::NAME, values.len()))
    }

    /// Adds Rust source of your own.
    pub fn code(&mut self, source: &str) -> &mut Self {
        self.source.extend([source, "\n"]);
        self
    }

    /// Writes the module to the file `name` in `OUT_DIR`, for `include!`.
    pub fn write(&self, name: &str) -> Result {
        let folder = std::env::var_os("OUT_DIR")
            .ok_or_else(|| Error::new(name, "OUT_DIR is not set: call this from a build script"))?;
        let path = Path::new(&folder).join(name);
        std::fs::write(&path, &self.source).map_err(|cause| Error::new(path, cause))
    }

    /// The name of a private static with this value. agb tells tiles and palettes apart by their
    /// address, so equal ones must be one static if they are to share video memory.
    pub(crate) fn shared(&mut self, kind: &str, value: String) -> String {
        let known = self.shared.iter().position(|shared| *shared == value);
        let name = format!("SHARED_{}", known.unwrap_or(self.shared.len()));
        if known.is_none() {
            self.code(&format!("static {name}: {kind} = {value};"));
            self.shared.push(value);
        }
        name
    }

    /// The name of a private static of word-aligned bytes. A byte string is one token to rustc.
    pub(crate) fn shared_bytes(&mut self, bytes: &[u8]) -> String {
        let kind = "::rasterline::art::Aligned";
        let value = format!("{kind}(*b\"{}\")", bytes.escape_ascii());
        self.shared(&format!("{kind}<[u8; {}]>", bytes.len()), value)
    }
}

impl fmt::Display for Module {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.source)
    }
}

/// An expression for a slice of map entries.
pub(crate) fn entries(map: &[u16]) -> String {
    format!("&::rasterline::art::Entry::array({map:?})")
}

/// The type and the value of an array.
pub(crate) fn array(kind: &str, values: impl Iterator<Item = String>) -> (String, String) {
    let values: Vec<_> = values.collect();
    (format!("[{kind}; {}]", values.len()), format!("[{}]", values.join(",\n")))
}
