//! Whether a table's lines fit, where its claims are and wherever they may go.

use super::{
    budget::{self, Load},
    runs::{Columns, Run, Set},
    spread,
};
use crate::{
    Error, LineTable, Register,
    error::{Beside, Cause},
    table::{Claim, MAX_CLAIMS, VISIBLE},
};

/// Whether a table is accepted depends on the handler alone, so both back ends accept the same.
const ROOM: i32 = budget::MOST_ROOM;

impl LineTable {
    /// Says whether the effects fit together, as committing the frame would.
    ///
    /// # Errors
    /// The first conflict or limit that the frame meets.
    pub fn check(&self) -> Result<(), Error> {
        self.refusal()?;
        let mut runs = [Run::EMPTY; _];
        let columns = Columns::of(self, super::cut(self.claims(), &mut runs));
        every_line(self.claims(), &columns, &runs).map(drop)
    }

    /// Says whether the effects fit together wherever their lines go. Show each effect that can be
    /// on at once, anywhere, even off the screen, and ask once: at set-up, or in a host test.
    ///
    /// Claims that one line of code makes, such as a [`Parallax`](crate::effects::Parallax)'s
    /// bands, are taken to keep apart. So give an effect's function `#[track_caller]`, or all its
    /// calls count as one.
    ///
    /// ```
    /// use rasterline::{Colour, ErrorKind, Layer, LineTable, Target, effects::Wave};
    ///
    /// let (mut frame, surface) = (LineTable::new(), 120);
    /// for entry in 1..=15 {
    ///     Target::background_colour(entry).hold(&mut frame, surface..160, Colour::BLACK);
    /// }
    /// Wave::new(2, 32).on(surface..160).show(&mut frame, Layer::new(0, (0, 0)).scroll_x());
    /// assert!(frame.check_anywhere().is_ok());
    ///
    /// // This fits today, but not once the water has risen behind it.
    /// Target::backdrop().drive(&mut frame, 0..48, |line| Colour::rgb(0, 0, line / 2));
    /// assert!(frame.check().is_ok());
    /// assert_eq!(frame.check_anywhere().unwrap_err().kind(), ErrorKind::LineTooHeavy);
    /// ```
    ///
    /// # Errors
    /// A limit that the effects would pass if they all met on one line. Failing that, a
    /// [`Conflict`](crate::ErrorKind::Conflict) between two on one register, which says that they fit for
    /// as long as the game keeps such effects apart. One with a block or a multiplexer holds on any line.
    pub fn check_anywhere(&self) -> Result<(), Error> {
        let (hidden, known) = self.off_screen();
        let claims = || self.claims().iter().chain(known.iter().rev());
        let foresee = |cause, claim: &Claim, amounts| {
            Err(Error::new(cause, claim, claim.lines().start, amounts).foreseen())
        };
        let count = self.claims().len() + hidden;
        self.refusal()?;
        if count > MAX_CLAIMS
            && let Some(last) = claims().last()
        {
            return foresee(Cause::Claims, last, [MAX_CLAIMS, count]);
        }

        let earlier = |index, register: Register| {
            claims().take(index).filter(move |claim| claim.register() == register)
        };
        let columns = || {
            let opens = |&(index, claim): &(usize, &Claim)| {
                earlier(index, claim.register()).next().is_none()
            };
            claims().enumerate().filter(opens).map(|(_, claim)| claim)
        };
        let (mut load, mut spread, mut blamed) = (Load { halfwords: 0, wide: 0 }, 0, None);
        let mut affine = budget::first_affine(self.spares_iwram());
        for claim in columns() {
            let key = claim.shape.key;
            if key.register().is_affine() {
                load.wide += core::mem::replace(&mut affine, budget::SLOW_AFFINE);
            } else if key.is_by_line() {
                load.wide += budget::block(key.words());
            } else if key.is_spread() {
                // Blocks that are spread take turns, and need time for a pair.
                load.wide += budget::block(1) - core::mem::replace(&mut spread, budget::block(1));
            } else if key.is_multiplexer() {
                load.wide += i32::from(budget::PAGING);
            } else {
                load.halfwords += 1;
            }
            blamed = blamed.or((!load.fits(ROOM)).then_some(claim));
        }
        if let Some(blamed) = blamed {
            let (cause, amounts) = excess(load);
            return foresee(cause, blamed, amounts)
                .map_err(|error| error.beside(Beside::of(columns())));
        }

        if let Some((blamed, amounts)) = self.bytes_anywhere(columns()) {
            return foresee(Cause::Bytes, blamed, amounts);
        }

        let conflict = |clash: fn(&Claim, &Claim) -> bool| {
            claims().enumerate().try_for_each(|(index, claim)| {
                let rival = claims().take(index).find(|rival| clash(claim, rival));
                rival.map_or(Ok(()), |rival| {
                    Err(Error::conflict(claim, rival, claim.lines().start).foreseen())
                })
            })
        };
        conflict(|claim, rival| {
            let (ours, theirs) = (claim.shape.key, rival.shape.key);
            (ours.is_driven() || theirs.is_driven()) && ours.meets()(theirs)
        })?;
        conflict(|claim, rival| {
            claim.register() == rival.register()
                && claim.shown_at != rival.shown_at
                && !claim.shape.key.may_share_with(rival.shape.key)
        })
    }
}

/// Fails at the first line that does not fit. Returns the size of a [chunk](spread::chunk).
#[inline(always)]
pub(super) fn every_line(claims: &[Claim], columns: &Columns, runs: &[Run]) -> Result<u8, Error> {
    if surely_fits(columns, ROOM) { Ok(0) } else { each_line(claims, columns, runs) }
}

#[inline(never)]
fn each_line(claims: &[Claim], columns: &Columns, runs: &[Run]) -> Result<u8, Error> {
    if let Some(run) = first_too_heavy(claims, columns, runs, ROOM, &Run::written) {
        return Err(blame(claims, columns, run));
    }
    if columns.driven == 0 {
        return Ok(0);
    }
    spread::chunk(claims, columns, runs, ROOM, &Run::written).map_err(|(block, run)| {
        let load = columns.load(claims, run.written());
        let (cause, amounts) = excess(Load { wide: load.wide + budget::block(1), ..load });
        Error::new(cause, block, run.line(), amounts)
            .beside(beside(claims, run.written() | 1 << block.column))
    })
}

/// What the `written` columns have besides halfwords. A multiplexer takes from every line.
#[cold]
fn beside(claims: &[Claim], written: Set) -> Beside {
    let takes_time =
        |claim: &&Claim| written >> claim.column & 1 != 0 || claim.shape.key.is_multiplexer();
    Beside::of(claims.iter().filter(|claim| claim.opens()).filter(takes_time))
}

/// Whether a table is so light that no line needs looking at.
#[inline(always)]
pub(super) fn surely_fits(columns: &Columns, room: i32) -> bool {
    let wide = if columns.affine == 0 { 0 } else { columns.affine_cycles(Set::MAX) };
    columns.driven == 0 && Load { halfwords: columns.most_halfwords, wide }.fits(room)
}

/// The first run of which the handler's share does not fit `room`. A run's first line is its
/// heaviest.
#[inline(never)]
pub(super) fn first_too_heavy<'a>(
    claims: &[Claim],
    columns: &Columns,
    runs: &'a [Run],
    room: i32,
    share: &dyn Fn(&Run) -> Set,
) -> Option<&'a Run> {
    let wide = columns.load(claims, columns.affine | columns.driven).wide;
    if (Load { halfwords: columns.most_halfwords, wide }).fits(room) {
        return None;
    }
    let mut runs = runs.iter().take_while(|run| run.line() < VISIBLE);
    runs.find(|run| !columns.load(claims, share(run)).fits(room))
}

/// Blames the first column that takes the row over its budget.
#[cold]
fn blame(claims: &[Claim], columns: &Columns, run: &Run) -> Error {
    let (written, load) = (run.written(), columns.load(claims, run.written()));
    let up_to = |column: usize| columns.load(claims, written & Set::MAX >> (31 - column));
    let first = &claims[(0..claims.len()).find(|&column| !up_to(column).fits(ROOM)).unwrap_or(0)];
    let on_line = claims
        .iter()
        .find(|claim| claim.register() == first.register() && claim.lines().contains(&run.line()));
    let (cause, amounts) = excess(load);
    // A block that is being spread has not been counted yet.
    let spread = claims.iter().filter(|claim| claim.shape.key.is_spread());
    let counted = spread.fold(written, |set, block| set & !(1 << block.column));
    Error::new(cause, on_line.unwrap_or(first), run.line(), amounts).beside(beside(claims, counted))
}

/// The limit that a load passes, and the amount that it asks for.
fn excess(load: Load) -> (Cause, [usize; 2]) {
    if load.wide <= ROOM {
        (Cause::Halfwords, [load.most_halfwords(ROOM) as usize, load.halfwords as usize])
    } else {
        (Cause::Cycles, [ROOM as usize, load.cycles_to_write() as usize])
    }
}
