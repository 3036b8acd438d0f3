use std::{path::Path, sync::Arc};

use crate::files::{self, Error};

/// The sizes of save memory: two of EEPROM, SRAM, and two of flash.
const SIZES: [usize; 5] = [512, 8 << 10, 32 << 10, 64 << 10, 128 << 10];
/// The bytes that mGBA adds to the save of a cartridge with a clock.
const CLOCK_RECORD: usize = 16;

/// The contents of a cartridge's save memory, as emulators and flash carts keep it in a `.sav` file.
#[derive(Clone, PartialEq, Eq)]
pub struct Save(pub(crate) Arc<[u8]>);

impl Save {
    /// Reads a raw file. The file is not kept open, so nothing that the program saves can reach it.
    ///
    /// # Errors
    /// If the file is missing, or has a size that no save memory has.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        Self::from_bytes(&files::read(path, 32)?).map_err(|error| Error::in_file(path, error))
    }

    /// Takes a raw image. mGBA's record of the cartridge's clock, at the end, is left out.
    ///
    /// # Errors
    /// Unless it has 512 bytes, or 8, 32, 64 or 128 KiB.
    pub fn from_bytes(image: &[u8]) -> Result<Self, Error> {
        match SIZES.into_iter().find(|size| [*size, size + CLOCK_RECORD].contains(&image.len())) {
            Some(size) => Ok(Self(image[..size].into())),
            None => Err(Error(format!(
                "not a GBA save: it has {} bytes, and a save has 512 bytes, or 8, 32, 64 or 128 KiB",
                image.len()
            ))),
        }
    }

    /// The raw image.
    pub fn bytes(&self) -> &[u8] {
        &self.0
    }
}
