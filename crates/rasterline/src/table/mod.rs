//! The line table: which registers change on which lines, and to what. It touches no hardware, and
//! remembers nothing from one frame to the next.

mod admit;
mod claim;
mod column;
mod driven;
mod fill;
mod gaps;
mod store;

pub(crate) use claim::{Claim, Extent, Key, Lines, Part, Shape, chain};
pub use column::Column;
pub(crate) use gaps::gaps;
pub(crate) use store::{FastSource, Place, Store};

use crate::{Error, Register};

/// Visible lines, as an index.
pub(crate) const VISIBLE: usize = crate::HEIGHT as usize;
/// The row after the last line holds the game's own value, where the game has to state it.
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
    tally: Tally,
    /// Those on the screen from the front, and while there is room, those off it from the back.
    claims: [Claim; MAX_CLAIMS],
    /// The first refusal, if the tally has one.
    error: Error,
    pub(crate) store: Store,
}

/// What a frame has used so far.
#[repr(C)]
struct Tally {
    on_screen: u8,
    off_screen: u8,
    /// Slots of the pool.
    slots: u8,
    /// [`Tally::REFUSED`], and a bit for each IWRAM column.
    flags: u8,
    /// A bit for each claimed register, which it shares with others, so that a claim on a new
    /// register seldom has to search.
    registers: u32,
    /// A bit for each affine column.
    affine: u32,
    /// And for each driven one.
    driven: u32,
}

impl Tally {
    const ZERO: Self = Self {
        on_screen: 0,
        off_screen: 0,
        slots: 0,
        flags: 0,
        registers: 0,
        affine: 0,
        driven: 0,
    };
    const NARROW: u8 = 1;
    const AFFINE: u8 = 2;
    const REFUSED: u8 = 4;
}

impl LineTable {
    /// An empty table. It is 15 KiB, too much for the GBA's stack.
    // Every byte is 0, so the engine's tables take no room in the cartridge.
    pub const fn new() -> Self {
        Self {
            tally: Tally::ZERO,
            claims: [Claim::UNUSED; MAX_CLAIMS],
            error: Error::BLANK,
            store: Store::new(),
        }
    }

    /// Drops every claim, to start another frame.
    #[inline(always)]
    pub fn clear(&mut self) {
        self.tally = Tally::ZERO;
    }

    /// Every register that is claimed by itself, in the order of its first claim.
    pub fn columns(&self) -> impl Iterator<Item = Column<'_>> {
        self.claims()
            .iter()
            .filter(|claim| claim.opens && !claim.shape.key.is_driven())
            .map(|claim| Column::new(self, claim))
    }

    /// The first claim that was refused, if any.
    #[inline(always)]
    pub(crate) fn refusal(&self) -> Result<(), Error> {
        if self.tally.flags & Tally::REFUSED == 0 { Ok(()) } else { Err(self.error) }
    }

    /// The claims that have lines on the screen, and the driven ones.
    #[inline(always)]
    pub(crate) fn claims(&self) -> &[Claim] {
        &self.claims[..self.tally.on_screen.into()]
    }

    /// A bit for each claim that opened an affine column.
    #[inline(always)]
    pub(crate) fn affine_columns(&self) -> u32 {
        self.tally.affine
    }

    #[inline(always)]
    pub(crate) fn driven_columns(&self) -> u32 {
        self.tally.driven
    }

    /// The claims, beside the cells.
    #[inline(always)]
    pub(crate) fn split(&mut self) -> (&[Claim], &mut Store) {
        (&self.claims[..self.tally.on_screen.into()], &mut self.store)
    }

    /// How many claims have no line on the screen, and as many of them as there was room for.
    pub(crate) fn off_screen(&self) -> (usize, &[Claim]) {
        let count = usize::from(self.tally.off_screen);
        (count, &self.claims[MAX_CLAIMS.saturating_sub(count).max(self.claims().len())..])
    }

    pub(crate) fn claims_on(&self, register: Register) -> impl Iterator<Item = &Claim> + Clone {
        self.claims()
            .iter()
            .filter(move |claim| claim.register() == register && !claim.shape.key.is_driven())
    }

    pub(crate) fn claim_at(&self, register: Register, line: usize) -> Option<&Claim> {
        self.claims_on(register).find(|claim| claim.lines().contains(&line))
    }

    /// Where the pool is free, and for how many halfword columns.
    pub(crate) fn spare_room(&self) -> (Place, usize) {
        (Place::slot(self.tally.slots), (store::SLOTS - self.tally.slots).into())
    }
}

impl Default for LineTable {
    fn default() -> Self {
        Self::new()
    }
}

impl AsRef<Self> for LineTable {
    #[inline(always)]
    fn as_ref(&self) -> &Self {
        self
    }
}

impl AsMut<Self> for LineTable {
    #[inline(always)]
    fn as_mut(&mut self) -> &mut Self {
        self
    }
}
