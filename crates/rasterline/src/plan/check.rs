//! Whether a table's lines fit, where its claims are and wherever they may go.

use super::{
    budget::{self, Load},
    runs::{Columns, Run, Set},
};
use crate::{
    Error, ErrorKind, LineTable, Register,
    table::{Claim, MAX_CLAIMS, VISIBLE},
};

/// Whether a table is accepted depends on the handler alone, so both back ends accept the same.
const ROOM: i32 = budget::room(0);

impl LineTable {
    /// Says whether the effects fit together, as committing the frame would.
    ///
    /// # Errors
    /// The first conflict or limit that the frame meets.
    pub fn check(&self) -> Result<(), Error> {
        self.refusal()?;
        let mut runs = [Run::EMPTY; _];
        let columns = Columns::of(self, super::cut(self.claims(), &mut runs));
        every_line(self.claims(), &columns, &runs)
    }

    /// Says whether the effects fit together wherever their lines go. Show each effect that can be
    /// on at once, anywhere, even off the screen, and ask once: at set-up, or in a host test.
    ///
    /// Claims that one line of code makes, such as a [`Parallax`](crate::effects::Parallax)'s
    /// bands, are taken to keep apart.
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
    /// [`Conflict`](ErrorKind::Conflict) between two on one register, which says that they fit for
    /// as long as the game keeps such effects apart.
    pub fn check_anywhere(&self) -> Result<(), Error> {
        let (hidden, known) = self.off_screen();
        let claims = || self.claims().iter().chain(known.iter().rev());
        let foresee = |kind, claim: &Claim, amounts| {
            Err(Error::new(kind, claim, claim.lines().start, amounts).foreseen())
        };
        let count = self.claims().len() + hidden;
        self.refusal()?;
        if count > MAX_CLAIMS
            && let Some(last) = claims().last()
        {
            return foresee(ErrorKind::TableFull, last, [MAX_CLAIMS, count]);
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
        let halfwords = || columns().filter(|claim| !claim.register().is_affine());
        let affine = (columns().count() - halfwords().count()) as i32;
        let wide = affine * budget::AFFINE + (affine - 1).max(0) * budget::SLOW_AFFINE;
        let limit = Load { halfwords: 0, wide }.most_halfwords(ROOM) as usize;
        if let Some(blamed) = halfwords().nth(limit) {
            return foresee(ErrorKind::LineTooHeavy, blamed, [limit, halfwords().count()]);
        }

        for (index, claim) in claims().enumerate() {
            let rival = earlier(index, claim.register()).find(|rival| {
                rival.shown_at != claim.shown_at && !claim.shape.key.may_share_with(rival.shape.key)
            });
            if let Some(rival) = rival {
                return Err(Error::conflict(claim, rival, claim.lines().start).foreseen());
            }
        }
        Ok(())
    }
}

/// Fails at the first line that does not fit.
#[inline(always)]
pub(super) fn every_line(claims: &[Claim], columns: &Columns, runs: &[Run]) -> Result<(), Error> {
    match first_too_heavy(columns, runs, ROOM, &Run::written) {
        Some(run) => Err(blame(claims, columns, run)),
        None => Ok(()),
    }
}

/// The first run of which the handler's share does not fit `room`. A run's first line is its
/// heaviest.
#[inline(always)]
pub(super) fn first_too_heavy<'a>(
    columns: &Columns,
    runs: &'a [Run],
    room: i32,
    share: &dyn Fn(&Run) -> Set,
) -> Option<&'a Run> {
    let wide = if columns.affine == 0 { 0 } else { columns.wide(Set::MAX) };
    if (Load { halfwords: columns.most_halfwords, wide }).fits(room) {
        return None;
    }
    search(columns, runs, room, share)
}

#[inline(never)]
fn search<'a>(
    columns: &Columns,
    runs: &'a [Run],
    room: i32,
    share: &dyn Fn(&Run) -> Set,
) -> Option<&'a Run> {
    let mut runs = runs.iter().take_while(|run| run.line() < VISIBLE);
    runs.find(|run| !columns.load(share(run)).fits(room))
}

/// Blames the first column that takes the row over its budget.
#[cold]
fn blame(claims: &[Claim], columns: &Columns, run: &Run) -> Error {
    let (written, load) = (run.written(), columns.load(run.written()));
    let fits_up_to = |column: usize| columns.load(written & Set::MAX >> (31 - column)).fits(ROOM);
    let first = &claims[(0..claims.len()).find(|&column| !fits_up_to(column)).unwrap_or(0)];
    let on_line = claims
        .iter()
        .find(|claim| claim.register() == first.register() && claim.lines().contains(&run.line()));
    let amounts = [load.most_halfwords(ROOM) as usize, load.halfwords as usize];
    Error::new(ErrorKind::LineTooHeavy, on_line.unwrap_or(first), run.line(), amounts)
}
