//! What a row costs, and whether it fits in an HBlank.
//!
//! The figures are the cycle counts written beside the instructions in `hw/handler.s`.

/// The most cycles that may pass from the HBlank flag to a row's last store. The HBlank is 225
/// long; the rest is kept for what can hold the handler up: a slow instruction, a masked section,
/// the sound DMA.
const BUDGET: u32 = 130;

/// The interrupt's delay, and the BIOS's way to the vector.
const ENTRY: u32 = 33;
/// Of that, the part for which the CPU would be waiting anyway, so that a burst has it for free.
const DELAY: u32 = 10;
/// The BIOS's work on the way in, and its loop back to sleep when the game is waiting.
const BIOS: u32 = 20 + 15;

/// About what it takes to wake, and to set the handler up for another run of rows.
pub(super) const START_OF_A_RUN: u32 = 200;

/// The routine that writes a run of rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Handler {
    /// One halfword.
    Halfword,
    /// One affine layer.
    Affine,
    /// Any affine layers, and up to eight halfwords straight from their columns.
    Direct,
    /// Any affine layers, and up to sixteen halfwords that were fetched on the line before.
    Staged,
}

/// The writes in one row.
#[derive(Clone, Copy, Default)]
pub(crate) struct Load {
    pub(crate) halfwords: u32,
    pub(crate) affines: u32,
    /// Of the halfwords and affines, those whose columns are in IWRAM.
    pub(crate) fast_halfwords: u32,
    pub(crate) fast_affines: u32,
}

impl Load {
    /// The cheapest handler that is on time beside a burst of that many cycles.
    pub(crate) fn handler(self, burst: u32) -> Option<Handler> {
        let start = ENTRY + burst.saturating_sub(DELAY);
        let fits = |handler: &Handler| start + self.to_last_store(*handler) <= BUDGET;
        match (self.halfwords, self.affines) {
            (1, 0) => Some(Handler::Halfword).filter(fits),
            (0, 1) => Some(Handler::Affine).filter(fits),
            _ => Some(Handler::Direct).filter(fits).or_else(|| Some(Handler::Staged).filter(fits)),
        }
    }

    /// The listed handlers write two halfwords at a time, repeating the last of an odd number.
    pub(crate) fn pairs(self) -> u32 {
        self.halfwords.div_ceil(2)
    }

    /// From the handler's first instruction, taking every halfword to be in EWRAM.
    fn to_last_store(self, handler: Handler) -> u32 {
        let slow_affines = 20 * (self.affines - self.fast_affines);
        let listed = 8 + 6 + 22 * self.affines + slow_affines;
        match handler {
            Handler::Halfword => 8 + 7,
            Handler::Affine => 8 + 11 + slow_affines,
            Handler::Direct => listed + 20 * self.pairs(),
            Handler::Staged => listed + 10 * self.pairs(),
        }
    }

    /// All that one row takes from a game that is waiting for VBlank.
    pub(crate) fn cycles(self, handler: Handler) -> u32 {
        let after_last_store = match handler {
            Handler::Halfword => 12,
            Handler::Affine => 14,
            Handler::Direct => 15,
            Handler::Staged => 18 + 25 * self.pairs(),
        };
        BIOS + self.to_last_store(handler) + after_last_store - 2 * self.fast_halfwords
    }
}
