//! The line table: which registers change on which lines, and to what. It touches no hardware, and
//! remembers nothing from one frame to the next but which of its cells hold [constants](kept).

mod admit;
mod claim;
mod column;
mod driven;
mod fill;
mod gaps;
mod kept;
mod lines;
mod overlap;
mod store;

pub(crate) use claim::{Claim, Kind, Request, flag};
pub use column::Column;
pub(crate) use driven::{DRIVEN_HEAD, Routines};
pub(crate) use kept::Stamp;
pub(crate) use lines::Lines;
pub(crate) use store::{AFFINE_SLOTS, Place, Store};

use crate::{Error, Register};

/// Visible lines, as an index.
pub(crate) const VISIBLE: usize = crate::HEIGHT as usize;
/// The cell after the last line's holds the game's own value of a register that cannot be read.
pub(crate) const RESTING_ROW: usize = VISIBLE;
pub(crate) const MAX_CLAIMS: usize = 32;

/// A frame's effects, as a value for each claimed register on each claimed line.
///
/// A runtime's `Frame` holds one, so a game only meets this type to write an effect of its own,
/// which takes `&mut impl AsMut<LineTable>`, or to test effects on the host, as here:
///
/// ```
/// use rasterline::{Layer, LineTable};
///
/// let scroll = Layer::new(1, (0, 0)).scroll_x();
/// let mut table = LineTable::new();
/// scroll.drive(&mut table, 96..160, |line| line - 96);
///
/// assert!(table.check().is_ok());
/// assert_eq!(scroll.value(&table, 100), Some(4));
/// assert_eq!(scroll.value(&table, 50), None);
/// ```
///
/// # Limits
/// A frame takes 32 claims. One line takes 16 registers; or an affine layer and 12; or both affine
/// layers and 2. Past these, committing gives an [`Error`].
/// [`check_anywhere`](Self::check_anywhere) says whether moving effects can ever pass them.
#[repr(C)] // What every frame reads comes first, within reach of Thumb's short offsets.
pub struct LineTable {
    pub(crate) totals: Totals,
    pub(crate) oam: FreeSprites,
    /// How many constants it had when it was last cleared. Other claims may have been given the cells
    /// of any earlier ones.
    constants_before: u8,
    /// Those on the screen from the front, and while there is room, those off it from the back.
    pub(crate) claims: [Claim; MAX_CLAIMS + 1],
    /// The first refusal, if the frame is refused.
    error: Error,
    pub(crate) store: Store,
    stamps: kept::Stamps,
}

/// What a frame has used so far.
#[repr(C)]
pub(crate) struct Totals {
    /// The claims that have lines on the screen, and every block and multiplexer.
    pub(crate) on_screen: u8,
    off_screen: u8,
    /// Slots of the pool.
    pub(crate) slots: u8,
    is_refused: bool,
    /// The blocks and the multiplexer.
    pub(crate) driven: u8,
    /// The constants that are kept.
    constants: u8,
    /// The entries of OAM that the frame's sprites and its multiplexer have taken.
    pub(crate) sprites: u8,
    /// Whether the column of halfwords in IWRAM is taken, and whether the affine one is.
    has_used_iwram: [bool; 2],
    /// Whether some register's claims were not made from the top down.
    pub(crate) is_out_of_order: bool,
    /// The latest claim on the unreadable register that streams most lines, and those lines, of which
    /// an affine layer's count twice. Then the lines that all claims stream.
    pub(crate) busiest: u8,
    pub(crate) busiest_lines: u16,
    pub(crate) streamed: u16,
    /// A bit for each claimed register, which it shares with others, so that a claim on a new
    /// register seldom has to search.
    registers: u32,
}

impl Totals {
    const ZERO: Self = Self {
        on_screen: 0,
        off_screen: 0,
        slots: 0,
        is_refused: false,
        driven: 0,
        constants: 0,
        sprites: 0,
        has_used_iwram: [false; 2],
        is_out_of_order: false,
        busiest: 0,
        busiest_lines: 0,
        streamed: 0,
        registers: 0,
    };
}

/// The entries of OAM that the runtime leaves to the table's sprites. Its zero is what a game on
/// the `gba` crate has, and a table on the host.
#[derive(Clone, Copy)]
pub(crate) struct FreeSprites {
    /// Whether they follow the runtime's own sprites, whose number is known only after the commit.
    pub(crate) follow_runtime: bool,
    /// How many fewer there are than the 112 that follow [`FreeSprites::GAMES`].
    pub(crate) fewer: i8,
}

impl FreeSprites {
    /// The entries that are always left to the game.
    pub(crate) const GAMES: u8 = 16;

    /// The first register of the entry that the table numbers `index`.
    pub(crate) fn register(self, index: u8) -> Register {
        match self.follow_runtime {
            true => Register::FOLLOWING_OAM.plus(4 * u16::from(index)),
            false => Register::OAM.plus(4 * u16::from(128 - self.count() + index)),
        }
    }

    pub(crate) fn count(self) -> u8 {
        (128 - Self::GAMES).saturating_sub_signed(self.fewer)
    }
}

impl LineTable {
    /// An empty table, for the host. It is 15 KiB, too much for the GBA's stack, where even
    /// `Box::new` would build it: there, use a frame's.
    // Every byte is 0, so the engine's tables take no room in the cartridge.
    pub const fn new() -> Self {
        Self {
            totals: Totals::ZERO,
            oam: FreeSprites { follow_runtime: false, fewer: 0 },
            constants_before: 0,
            claims: [Claim::UNUSED; _],
            error: Error::BLANK,
            store: Store::new(),
            stamps: kept::NO_STAMPS,
        }
    }

    /// Drops every claim, to start another frame.
    #[inline]
    pub fn clear(&mut self) {
        self.constants_before = self.totals.constants;
        self.totals = Totals::ZERO;
    }

    /// Every register that is claimed by itself, in the order of its first claim.
    pub fn columns(&self) -> impl Iterator<Item = Column<'_>> {
        let firsts = self.claims().iter().filter(|claim| claim.previous == 0);
        firsts
            .filter(|claim| !claim.is(flag::DRIVEN))
            .map(|claim| Column::new(self, claim.register))
    }

    /// The first claim that was refused, if any.
    #[inline]
    pub(crate) fn refusal(&self) -> Result<(), Error> {
        if self.totals.is_refused { Err(self.error) } else { Ok(()) }
    }

    /// The claims that have lines on the screen, and every block and multiplexer.
    #[inline]
    pub(crate) fn claims(&self) -> &[Claim] {
        &self.claims[..self.claim_count()]
    }

    #[inline]
    fn claim_count(&self) -> usize {
        self.totals.on_screen.into()
    }

    /// How many claims have no line on the screen, and as many of them as there was room for.
    pub(crate) fn off_screen(&self) -> (usize, &[Claim]) {
        let count = usize::from(self.totals.off_screen);
        let kept = count.min(MAX_CLAIMS - self.claim_count());
        (count, &self.claims[MAX_CLAIMS + 1 - kept..])
    }

    /// The claims that write `register` by itself. No two of them have a line in common.
    pub(crate) fn claims_on(&self, register: Register) -> impl Iterator<Item = &Claim> + Clone {
        let claims = self.claims().iter().filter(move |claim| claim.register == register);
        claims.filter(|claim| !claim.is(flag::DRIVEN | flag::MERGED))
    }

    pub(crate) fn claim_at(&self, register: Register, line: usize) -> Option<&Claim> {
        let mut claims = claim::column(self.claims(), self.latest_on(register)?);
        claims.find(|claim| {
            !claim.is(flag::MERGED | flag::DRIVEN) && claim.lines.all().contains(&line)
        })
    }
}

impl Default for LineTable {
    fn default() -> Self {
        Self::new()
    }
}

impl AsRef<Self> for LineTable {
    #[inline]
    fn as_ref(&self) -> &Self {
        self
    }
}

impl AsMut<Self> for LineTable {
    #[inline]
    fn as_mut(&mut self) -> &mut Self {
        self
    }
}
