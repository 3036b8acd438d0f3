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
pub(crate) use driven::BLOCK_HEAD;
pub(crate) use gaps::gaps;
pub(crate) use store::{FastSource, Place, Store, is_ever_used};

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
    /// Each background's vertical scroll, if the tally says that the runtime has given it.
    scrolls_y: [u16; 4],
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
    /// Any of the flags below.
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
    /// These two are the IWRAM columns that are taken.
    const NARROW: u8 = 1;
    const AFFINE: u8 = 2;
    const REFUSED: u8 = 4;
    /// Some driven claim is not a block of colours that changes once.
    const ALWAYS_DRIVEN: u8 = 8;
    /// Background 0's; the other three follow.
    const SCROLL_Y: u8 = 0x10;
}

impl LineTable {
    /// An empty table, for the host. It is 15 KiB, too much for the GBA's stack, where even
    /// `Box::new` would build it: there, use a frame's.
    // Every byte is 0, so the engine's tables take no room in the cartridge.
    pub const fn new() -> Self {
        Self {
            tally: Tally::ZERO,
            scrolls_y: [0; _],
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
            .filter(|claim| claim.opens() && !claim.shape.key.is_driven())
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

    #[inline(always)]
    pub(crate) fn claim_count(&self) -> usize {
        self.tally.on_screen.into()
    }

    /// One of the [claims](Self::claims). Its index needs no check, which in Thumb is a dear branch.
    #[inline(always)]
    pub(crate) fn claim_of(&self, index: usize) -> &Claim {
        &self.claims[index % MAX_CLAIMS]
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

    /// Whether it has a multiplexer, or a block of colours that goes by line.
    #[inline(always)]
    pub(crate) fn is_always_driven(&self) -> bool {
        self.tally.flags & Tally::ALWAYS_DRIVEN != 0
    }

    /// Notes the vertical scroll that the runtime is sure to commit for a background.
    #[cfg(any(test, feature = "agb"))]
    #[inline(always)]
    pub(crate) fn note_scroll_y(&mut self, layer: u8, scroll: u16) {
        self.scrolls_y[usize::from(layer)] = scroll;
        self.tally.flags |= Tally::SCROLL_Y << layer;
    }

    /// A bit for each background whose vertical scroll has been noted.
    #[inline(always)]
    pub(crate) fn noted_scrolls(&self) -> u8 {
        self.tally.flags / Tally::SCROLL_Y
    }

    /// The game's value of `register`, if that is a vertical scroll which has been noted.
    #[inline(always)]
    pub(crate) fn noted(&self, register: Register) -> Option<u16> {
        let offset = usize::from(register.0.wrapping_sub(Register::BG0HOFS.0));
        let scroll = *self.scrolls_y.get(offset / 2)?;
        (offset & usize::from(self.noted_scrolls() >> (offset / 2)) & 1 != 0).then_some(scroll)
    }

    /// Whether its first affine column is in EWRAM too, as the game spares IWRAM.
    #[inline(never)]
    pub(crate) fn spares_iwram(&self) -> bool {
        self.tally.flags & Tally::AFFINE == 0 && self.store.may_take_iwram()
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

    /// Whether it has just so many columns. It may say no if any is wider than a halfword.
    #[inline(always)]
    pub(crate) fn has_only(&self, columns: u8) -> bool {
        let fast = self.tally.flags;
        self.tally.slots + (fast & Tally::NARROW) + (fast & Tally::AFFINE) / Tally::AFFINE
            == columns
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
