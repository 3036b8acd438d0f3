//! Whether a table's effects fit wherever their lines may go.

use super::{
    budget::{self, Load, ROOM},
    check::too_heavy,
};
use crate::{
    Error, LineTable,
    error::{Beside, Cause},
    table::{Claim, Kind, MAX_CLAIMS, flag},
};

impl LineTable {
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
        self.refusal()?;
        self.first_limit_anywhere().map_or(Ok(()), |error| Err(error.foreseen()))
    }

    fn first_limit_anywhere(&self) -> Option<Error> {
        let (hidden, known) = self.off_screen();
        let claims = self.claims().iter().chain(known.iter().rev());
        let is_first = |&(index, claim): &(usize, &Claim)| {
            claims.clone().take(index).all(|earlier| earlier.register != claim.register)
        };
        let columns = claims.clone().enumerate().filter(is_first).map(|(_, claim)| claim);

        let count = self.claims().len() + hidden;
        if count > MAX_CLAIMS {
            let last = claims.clone().last()?;
            return Some(Error::new(Cause::Claims, last, last.first_line(), [MAX_CLAIMS, count]));
        }

        let (mut load, mut blamed) = (Load::default(), None);
        let (mut has_fast_affine, mut has_spread) = (self.store.has_fast_affine(), false);
        for claim in columns.clone() {
            load.add(claim, || core::mem::take(&mut has_fast_affine));
            // Blocks that are spread take turns, so together they need time for one pair.
            if claim.kind() == Kind::SpreadBlock && !core::mem::replace(&mut has_spread, true) {
                load.others += budget::block(1);
            }
            blamed = blamed.or((load.cycles() > ROOM).then_some(claim));
        }
        if let Some(blamed) = blamed {
            return Some(too_heavy(blamed, blamed.first_line(), load).beside(Beside::of(columns)));
        }

        if let Some((blamed, amounts)) = self.bytes_anywhere(columns) {
            return Some(Error::new(Cause::Bytes, blamed, blamed.first_line(), amounts));
        }

        let conflict = |clash: fn(&Claim, &Claim) -> bool| {
            claims.clone().enumerate().find_map(|(index, claim)| {
                let rival = claims.clone().take(index).find(|rival| clash(claim, rival))?;
                Some(Error::conflict(claim, rival, claim.first_line()))
            })
        };
        conflict(|claim, rival| {
            (claim.is(flag::DRIVEN) || rival.is(flag::DRIVEN)) && claim.shares_a_register(rival)
        })
        .or_else(|| {
            conflict(|claim, rival| {
                claim.register == rival.register
                    && claim.shown_at != rival.shown_at
                    && !claim.may_share_lines(rival)
            })
        })
    }
}
