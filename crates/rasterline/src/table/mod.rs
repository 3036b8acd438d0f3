//! The line table: which registers change on which lines, and to what. It touches no hardware.

mod claim;
mod column;
mod fill;
mod gaps;
mod store;

use core::panic::Location;

pub(crate) use claim::{Claim, Part, Shape};
pub use column::Column;
use gaps::Gaps;
pub(crate) use store::{FastSource, Place, Store};

use crate::{Backend, Error, ErrorKind, Register, plan};

/// Visible lines, as an index.
pub(crate) const VISIBLE: usize = crate::HEIGHT as usize;
/// The row after the last line holds the game's own value. DMA reads it after line 159.
pub(crate) const RESTING_ROW: usize = VISIBLE;
pub(crate) const MAX_CLAIMS: usize = 32;
const UNPLANNED: u8 = u8::MAX;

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
/// A frame takes 32 claims, on up to 32 registers; a second affine layer counts as 8. One line
/// takes 16 registers; or an affine layer and 12.
/// A frame's schedule has 5 KiB, which any 12 claims fit, and 32 unless many start and
/// end on different lines while many others run. Past these, committing gives an [`Error`].
#[repr(C)] // What every frame reads comes first, within reach of Thumb's short offsets.
pub struct LineTable {
    /// Claims made in this frame.
    claimed: u8,
    /// Claims still valid from the table's last frame, whose checks need not be made again.
    known: u8,
    /// How many claims the last plan was made for; [`UNPLANNED`] once any changes or is refused.
    planned: u8,
    error: Option<Error>,
    claims: [Claim; MAX_CLAIMS],
    pub(crate) store: Store,
}

impl LineTable {
    /// An empty table. It is 11 KiB, too much for the GBA's stack.
    pub const fn new() -> Self {
        Self::with_store(Store::new(false))
    }

    pub(crate) const fn with_store(store: Store) -> Self {
        let claims = [Claim::UNUSED; MAX_CLAIMS];
        Self { claimed: 0, known: 0, planned: UNPLANNED, error: None, claims, store }
    }

    /// Drops every claim, to start another frame.
    #[inline(always)]
    pub fn clear(&mut self) {
        self.claimed = 0;
        self.error = None;
    }

    /// Says whether the effects fit together, as committing the frame would.
    ///
    /// # Errors
    /// The first conflict or limit that the frame meets.
    pub fn check(&self) -> Result<(), Error> {
        self.error.map_or_else(|| plan::check(self), Err)
    }

    /// Every claimed register, in the order of its first claim.
    pub fn columns(&self) -> impl Iterator<Item = Column<'_>> {
        self.first_claims().map(|claim| Column::new(self, claim))
    }

    #[inline(always)]
    pub(crate) fn is_empty(&self) -> bool {
        self.claimed == 0
    }

    pub(crate) fn claims(&self) -> &[Claim] {
        &self.claims[..self.claimed.into()]
    }

    /// The claim that opened each column, in the order of the columns.
    pub(crate) fn first_claims(&self) -> impl Iterator<Item = &Claim> + Clone {
        let mut columns = 0;
        self.claims().iter().filter(move |claim| {
            let opens = claim.column == columns;
            columns += u8::from(opens);
            opens
        })
    }

    pub(crate) fn claims_on(&self, register: Register) -> impl Iterator<Item = &Claim> + Clone {
        self.claims().iter().filter(move |claim| claim.shape.register() == register)
    }

    pub(crate) fn claim_at(&self, register: Register, line: usize) -> Option<&Claim> {
        self.claims_on(register).find(|claim| claim.shape.lines().contains(&line))
    }

    /// The runs of lines on which `register` is the game's.
    pub(crate) fn gaps(&self, register: Register) -> Gaps {
        Gaps::new(self.claims(), register, 0..VISIBLE)
    }

    /// Where the pool is free, and for how many halfword columns.
    pub(crate) fn spare_room(&self) -> (Place, usize) {
        Store::spare_room(self.claims())
    }

    /// 0 if the last plan still stands.
    #[inline(always)]
    pub(crate) fn change_since_plan(&self) -> u8 {
        self.planned ^ self.claimed
    }

    pub(crate) fn forget_plan(&mut self) {
        self.planned = UNPLANNED;
    }

    /// Plans the frame for `backend`, handing each step of its schedule to `emit`.
    pub(crate) fn replan(
        &mut self,
        backend: Backend,
        emit: &mut dyn FnMut(&Self, &plan::Op),
    ) -> Result<plan::Plan, Error> {
        self.error.map_or(Ok(()), Err)?;
        let accepted = core::mem::replace(&mut self.planned, UNPLANNED) == self.claimed;
        let plan = plan::make(self, backend, accepted, emit)?;
        self.planned = self.claimed;
        Ok(plan)
    }

    /// Records a claim. `None` means that it was refused, and the frame with it.
    #[inline(always)]
    #[track_caller]
    fn claim(&mut self, shape: Shape, fast: Option<FastSource>) -> Option<(Place, bool)> {
        let shape = shape.fast(fast.is_some());
        let index = usize::from(self.claimed);
        if !(self.claimed < self.known && self.claims[index % MAX_CLAIMS].shape == shape) {
            self.admit(shape, fast, Location::caller())?;
        }
        self.claimed = index as u8 + 1;
        let claim = &mut self.claims[index % MAX_CLAIMS];
        claim.shown_at = Location::caller();
        Some((claim.place, claim.overlaps))
    }

    /// Checks a claim that the last frame did not make here, and finds its column.
    #[inline(never)]
    fn admit(
        &mut self,
        shape: Shape,
        fast: Option<FastSource>,
        shown_at: &'static Location<'static>,
    ) -> Option<()> {
        self.planned = UNPLANNED;
        match self.vet(shape, fast, shown_at) {
            Ok(claim) => {
                self.claims[usize::from(self.claimed)] = claim;
                self.known = self.claimed + 1;
                Some(())
            }
            Err(error) => {
                self.error.get_or_insert(error);
                None
            }
        }
    }

    fn vet(
        &mut self,
        shape: Shape,
        fast: Option<FastSource>,
        shown_at: &'static Location<'static>,
    ) -> Result<Claim, Error> {
        let register = shape.register();
        let full = Error::new(ErrorKind::TableFull, register, shape.lines().start, shown_at);
        if usize::from(self.claimed) == MAX_CLAIMS {
            return Err(full);
        }
        let (mut overlaps, mut home, mut columns) = (false, None, 0);
        for earlier in self.claims() {
            columns = columns.max(earlier.column + 1);
            if earlier.shape.register() != register {
                continue;
            }
            home = Some((earlier.place, earlier.column));
            if let Some(line) = shape.first_shared_line(earlier.shape) {
                if !shape.may_share_with(earlier.shape) {
                    let conflict = Error::new(ErrorKind::Conflict, register, line, shown_at);
                    return Err(conflict.against(earlier.shown_at));
                }
                overlaps = true;
            }
        }
        let (place, column) = match home {
            Some(home) => home,
            None => {
                let taken = &self.claims[..self.claimed.into()];
                (self.store.find_room(register, fast, taken).ok_or(full)?, columns)
            }
        };
        Ok(Claim { shape, shown_at, place, column, overlaps })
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
