//! IWRAM for a burst's interleaved rows, which are then a third cheaper to write and to stream.

use crate::{lines::iwram::NARROW_WORDS, table::FastSource};

/// The memory is asked for when a frame first has a use for it, so most games never have it.
pub(crate) struct FastRows {
    source: Option<FastSource>,
    words: Option<&'static mut [u32]>,
}

impl FastRows {
    /// Both scrolls of two layers.
    const COLUMNS: u8 = 4;
    pub(crate) const WORDS: usize = Self::COLUMNS as usize * NARROW_WORDS;
    pub(super) const NONE: Self = Self { source: None, words: None };

    /// Says where to ask for [`WORDS`](Self::WORDS), unless it has them already.
    pub(crate) fn offer(&mut self, source: Option<FastSource>) {
        self.source = source.filter(|_| self.words.is_none());
    }

    /// How many columns it can hold.
    #[inline(always)]
    pub(super) fn columns(&mut self) -> u8 {
        if let Some(source) = self.source {
            (self.source, self.words) = (None, source().get_mut(..Self::WORDS));
        }
        if self.words.is_some() { Self::COLUMNS } else { 0 }
    }

    #[inline(always)]
    pub(super) fn words(&self) -> &[u32] {
        self.words.as_deref().unwrap_or_default()
    }

    #[inline(always)]
    pub(super) fn words_mut(&mut self) -> &mut [u32] {
        self.words.as_deref_mut().unwrap_or_default()
    }
}
