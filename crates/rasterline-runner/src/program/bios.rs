use std::{path::Path, sync::Arc};

use crate::files::{self, Error};

pub const BIOS_SIZE: u32 = 0x4000;
/// The offsets of the vectors for a BIOS call and for an interrupt.
const VECTORS: [usize; 2] = [0x08, 0x18];

/// A BIOS image, to [take the place](crate::Rom::with_bios) of mGBA's built-in one.
#[derive(Clone)]
pub struct Bios(pub(crate) Arc<[u8]>);

impl Bios {
    /// Reads a raw image of at most 16 KiB.
    ///
    /// # Errors
    /// If the file is missing, empty, too large or not a GBA BIOS.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        Self::from_bytes(&files::read(path, 32)?).map_err(|error| Error::in_file(path, error))
    }

    /// Takes a raw image. A short one is padded with zeros.
    ///
    /// # Errors
    /// If it is over 16 KiB, or does not start with ARM's exception vectors.
    pub fn from_bytes(image: &[u8]) -> Result<Self, Error> {
        let refuse = |cause: &str| Err(Error(format!("not a GBA BIOS: {cause}")));
        let is_unconditional = |at: usize| image.get(at + 3).is_some_and(|top| top >> 4 == 0xE);
        if image.len() > BIOS_SIZE as usize {
            return refuse(&format!("it has {} bytes, and a BIOS has {BIOS_SIZE}", image.len()));
        } else if !VECTORS.into_iter().all(is_unconditional) {
            return refuse("it has no ARM code at the vectors 0x08 and 0x18");
        }
        let mut image = image.to_vec();
        image.resize(BIOS_SIZE as usize, 0);
        Ok(Self(image.into()))
    }
}
