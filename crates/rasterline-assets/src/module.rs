//! Writes converted art as Rust source.

use std::collections::HashMap;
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
pub trait Integer: Debug + Sized {
    /// The type's name in Rust.
    const NAME: &'static str;

    /// The values as the console stores them, unless their size depends on the target.
    #[doc(hidden)]
    fn bytes(_: &[Self]) -> Option<Vec<u8>> {
        None
    }
}

macro_rules! integers {
    ($($type:ty)*) => {$(
        impl Integer for $type {
            const NAME: &'static str = stringify!($type);

            fn bytes(values: &[Self]) -> Option<Vec<u8>> {
                Some(values.iter().flat_map(|value| value.to_le_bytes()).collect())
            }
        }
    )*};
}
integers!(u8 u16 u32 u64 i8 i16 i32 i64);

impl Integer for usize {
    const NAME: &'static str = "usize";
}

impl Integer for isize {
    const NAME: &'static str = "isize";
}

/// The longest table that is written as a list of numbers. rustc takes 700 bytes of memory for each
/// number in a list, so a longer table is written as bulk data.
const LONGEST_LIST: usize = 4096;
/// Stands on each side of a placeholder in an asset's value. A user's text never holds it, since
/// `Debug` escapes it there.
const MARK: char = '\0';
/// The placeholder for `Module::road_max_x`. Any other is the number of a run of bulk data.
pub(crate) const ROAD_MAX_X: &str = "\0max x\0";
/// How far a viewer can go from the middle of a road that is narrow enough to set no limit.
pub(crate) const FULL_ROAD_MAX_X: u16 = 256;

/// Rust source that declares one public static for each asset.
///
/// [`write`](Self::write) puts the bulk data in files beside the source. `Display` gives a text that
/// holds the data too. Neither names a folder, so both are the same wherever they are built.
///
/// ```
/// let mut art = rasterline_assets::Module::new();
/// art.table("RATES", &[1024_u16, 1040]);
/// assert_eq!(art.to_string(), "pub static RATES: [u16; 2] = [1024, 1040];\n");
/// # Ok::<(), rasterline_assets::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Module {
    parts: Vec<Part>,
    /// The number of the private static that has each value.
    shared: HashMap<String, usize>,
    /// Each distinct run of bulk data, and the number of each.
    data: Vec<Vec<u8>>,
    data_numbers: HashMap<Vec<u8>, usize>,
    /// Why the first asset that cannot work was refused.
    refusal: Option<Error>,
    /// The widest road's limit on the viewer, and the error to give if the game is not told of it.
    road_limit: Option<(u16, Error)>,
    /// Whether a static carries that limit to the game.
    pub(crate) tells_road_limit: bool,
}

#[derive(Clone, Debug)]
enum Part {
    Text(String),
    /// A `&[u8; N]`, by its number in `Module::data`.
    Data(usize),
    RoadMaxX,
}

impl Module {
    /// An empty module.
    pub fn new() -> Self {
        Self::default()
    }

    /// Declares `pub static NAME`. Each asset's page gives its type.
    ///
    /// If the game could not show the asset, [`write`](Self::write) fails and says why.
    pub fn add(&mut self, name: &str, asset: &impl Asset) -> &mut Self {
        let (kind, value) = asset.declare(self);
        self.item(&format!("pub static {name}: {kind} = {value};"))
    }

    /// Declares `pub static NAME`, an array of numbers.
    pub fn table<T: Integer>(&mut self, name: &str, values: &[T]) -> &mut Self {
        let (kind, count) = (T::NAME, values.len());
        let start = format!("pub static {name}: [{kind}; {count}]");
        let Some(bytes) = T::bytes(values).filter(|_| count > LONGEST_LIST) else {
            return self.code(&format!("{start} = {values:?};"));
        };
        let data = self.data(&bytes);
        if kind == "u8" {
            return self.item(&format!("{start} = *{data};"));
        }
        // A module of tables alone must not need the library, so this does its own conversion.
        self.item(&format!(
            "#[allow(long_running_const_eval)]\n{start} = {{ \
             let (bytes, mut values, mut i) = ({data}.as_chunks().0, [0; {count}], 0); \
             while i < {count} {{ values[i] = {kind}::from_le_bytes(bytes[i]); i += 1; }} values }};"
        ))
    }

    /// Adds Rust source of your own.
    pub fn code(&mut self, source: &str) -> &mut Self {
        self.parts.push(Part::Text(format!("{source}\n")));
        self
    }

    /// Writes the module to the file `name` in `OUT_DIR`, for `include!`, and its bulk data to
    /// `name.0.bin`, `name.1.bin` and so on.
    ///
    /// # Errors
    /// If a file cannot be written, or the game could not show one of the assets.
    pub fn write(&self, name: &str) -> Result {
        if let Some(error) = self.error() {
            return Err(error.clone());
        }
        let folder = std::env::var_os("OUT_DIR")
            .ok_or_else(|| Error::new(name, "OUT_DIR is not set: call this from a build script"))?;
        let path = Path::new(&folder).join(name);
        let data_file = |n| format!("{}.{n}.bin", path.file_name().unwrap_or_default().display());
        let write = |path: &Path, bytes: &[u8]| {
            std::fs::write(path, bytes).map_err(|cause| Error::new(path, cause))
        };
        for (n, bytes) in self.data.iter().enumerate() {
            write(&path.with_file_name(data_file(n)), bytes)?;
        }
        write(&path, self.text(|n| format!("include_bytes!({:?})", data_file(n))).as_bytes())
    }

    /// Has the build fail with this error.
    pub(crate) fn refuse(&mut self, error: Error) {
        self.refusal.get_or_insert(error);
    }

    /// Keeps the viewer of every road course in the module within `max_x` px of the road's middle.
    /// If the module ends up with no way to tell the game so, the build fails with `untold`.
    pub(crate) fn limit_roads(&mut self, max_x: u16, untold: Error) {
        if max_x < self.road_max_x() {
            self.road_limit = Some((max_x, untold));
        }
    }

    fn road_max_x(&self) -> u16 {
        self.road_limit.as_ref().map_or(FULL_ROAD_MAX_X, |&(max_x, _)| max_x)
    }

    fn error(&self) -> Option<&Error> {
        let untold = self.road_limit.as_ref().filter(|_| !self.tells_road_limit);
        self.refusal.as_ref().or(untold.map(|(_, error)| error))
    }

    /// The name of a private static with this value. agb tells tiles and palettes apart by their
    /// address, so equal ones must be one static if they are to share video memory.
    pub(crate) fn shared(&mut self, kind: &str, value: String) -> String {
        let known = self.shared.get(&value).copied();
        let name = format!("SHARED_{}", known.unwrap_or(self.shared.len()));
        if known.is_none() {
            self.item(&format!("static {name}: {kind} = {value};"));
            self.shared.insert(value, self.shared.len());
        }
        name
    }

    /// The name of a private static of word-aligned bytes.
    pub(crate) fn shared_bytes(&mut self, bytes: &[u8]) -> String {
        let kind = "::rasterline::art::Aligned";
        let value = format!("{kind}(*{})", self.data(bytes));
        self.shared(&format!("{kind}<[u8; {}]>", bytes.len()), value)
    }

    /// An expression for a `&[u8; N]`, to be part of an asset's value. rustc reads it as one token.
    pub(crate) fn data(&mut self, bytes: &[u8]) -> String {
        let number = *self.data_numbers.entry(bytes.to_vec()).or_insert_with(|| {
            self.data.push(bytes.to_vec());
            self.data.len() - 1
        });
        format!("{MARK}{number}{MARK}")
    }

    /// An expression for a `[u16; N]`.
    pub(crate) fn halfwords(&mut self, values: &[u16]) -> String {
        let bytes: Vec<u8> = values.iter().flat_map(|value| value.to_le_bytes()).collect();
        let (count, data) = (values.len(), self.data(&bytes));
        format!("const {{ ::rasterline::art::halfwords::<_, {count}>(*{data}) }}")
    }

    /// An expression for a slice of map entries.
    pub(crate) fn entries(&mut self, map: &[u16]) -> String {
        format!("&::rasterline::art::Entry::array({})", self.halfwords(map))
    }

    /// Adds source that may hold expressions from [`data`](Self::data).
    fn item(&mut self, source: &str) -> &mut Self {
        for (n, part) in format!("{source}\n").split(MARK).enumerate() {
            self.parts.push(match part.parse() {
                _ if n % 2 == 0 => Part::Text(part.to_owned()),
                Ok(number) => Part::Data(number),
                Err(_) => Part::RoadMaxX,
            });
        }
        self
    }

    fn text(&self, data: impl Fn(usize) -> String) -> String {
        let text = |part: &Part| match part {
            Part::Text(text) => text.clone(),
            Part::Data(number) => data(*number),
            Part::RoadMaxX => self.road_max_x().to_string(),
        };
        self.parts.iter().map(text).collect()
    }
}

impl fmt::Display for Module {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(error) = self.error() {
            writeln!(f, "compile_error!({:?});", error.to_string())?;
        }
        f.write_str(&self.text(|n| format!("b\"{}\"", self.data[n].escape_ascii())))
    }
}

/// The type and the value of an array.
pub(crate) fn array(kind: &str, values: impl Iterator<Item = String>) -> (String, String) {
    let values: Vec<_> = values.collect();
    (format!("[{kind}; {}]", values.len()), format!("[{}]", values.join(",\n")))
}
