//! Tiles whose pixels change with time.

use super::Aligned;

/// Some of a map's [`Tiles`](super::Tiles) that are animated in Tiled, and change at the same times.
///
/// Copying a frame over them in video memory changes every cell that shows one. On agb,
/// `LoadedTiles::animate` does so.
#[derive(Clone, Copy, Debug)]
pub struct Animation {
    milliseconds: &'static [u32],
    tiles: &'static [u16],
    bytes: &'static Aligned<[u8]>,
    frame_bytes: usize,
}

impl Animation {
    /// For generated code. `bytes` has each of the `tiles` for each frame.
    #[doc(hidden)]
    pub const fn new(
        milliseconds: &'static [u32],
        tiles: &'static [u16],
        bytes: &'static Aligned<[u8]>,
    ) -> Self {
        Self { milliseconds, tiles, bytes, frame_bytes: bytes.0.len() / milliseconds.len() }
    }

    /// How long each frame lasts. The first follows the last, but a frame of 0 ms lasts for ever.
    pub const fn milliseconds(&self) -> &'static [u32] {
        self.milliseconds
    }

    /// The numbers of the tiles that change.
    pub const fn tiles(&self) -> &'static [u16] {
        self.tiles
    }

    /// Each of those tiles in one frame, as video memory holds them, starting on a word boundary.
    ///
    /// # Panics
    /// If there is no such frame.
    pub fn frame(&self, number: usize) -> &'static [u8] {
        &self.bytes.0[number * self.frame_bytes..][..self.frame_bytes]
    }
}
