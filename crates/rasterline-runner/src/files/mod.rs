//! Reading files with a limit, and replacing them in one step.

mod error;

use std::{
    fs::{self, File},
    io::{self, Read, Seek},
    path::Path,
};

pub use self::error::Error;

/// Reads all of a file that is not empty and holds at most `mebibytes`.
pub fn read(path: &Path, mebibytes: u64) -> Result<Vec<u8>, Error> {
    let limit = mebibytes << 20;
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
        .map_err(|error| Error::in_file(path, error))?;
    match bytes.len() as u64 {
        0 => Err(Error::in_file(path, "the file is empty")),
        size if size > limit => {
            Err(Error::in_file(path, format!("the file is over the limit of {mebibytes} MiB")))
        }
        _ => Ok(bytes),
    }
}

/// Has `write` fill a file that has no name, and then puts a copy in place in one step. A failure or
/// an interruption thus leaves the old file whole, and no other. Missing folders are made.
pub fn replace_file(
    path: &Path,
    write: impl FnOnce(&mut File) -> io::Result<()>,
) -> Result<(), Error> {
    let replace = || {
        // A rename would destroy a link, or a device such as /dev/null.
        let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        if path.exists() && !path.is_file() {
            return write(&mut File::create(path)?);
        }
        let folder = path.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        let mut nameless = tempfile::tempfile_in(folder)?;
        write(&mut nameless)?;
        nameless.rewind()?;
        // It lasts a moment, and is not hidden in case the process is killed in that moment.
        let mut names = tempfile::Builder::new();
        names.prefix("rasterline-").suffix(".part");
        let mut file = names.make_in(folder, |name| File::create_new(name))?;
        io::copy(&mut nameless, file.as_file_mut())?;
        file.as_file().sync_all()?;
        file.persist(path)?;
        Ok(())
    };
    replace().map_err(|error| Error::in_file(path, error))
}

/// Writes rows of `width` pixels as a PNG, through [`replace_file`].
pub fn write_png(path: &Path, width: usize, pixels: &[[u8; 3]]) -> Result<(), Error> {
    replace_file(path, |file| {
        let mut encoder = png::Encoder::new(file, width as u32, (pixels.len() / width) as u32);
        encoder.set_color(png::ColorType::Rgb);
        // Pixel art repeats whole colours, which filtering only hides from the compressor.
        encoder.set_filter(png::Filter::NoFilter);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(pixels.as_flattened())?;
        Ok(writer.finish()?)
    })
}
