//! Plays the claim's words against a model of the hardware's scan of OAM.

extern crate std;

use std::{collections::BTreeSet, vec::Vec};

use fastrand::Rng;

use super::Multiplexer;
use crate::{Colour, ErrorKind, LineTable, Look, Register, SpriteEntry, Target};

/// An entry's attributes.
type Sprite = [u16; 3];

/// A square plain sprite, whose tile tells it from others.
fn look(size: u16, tile: u16) -> Look {
    Look::from_attributes([0, size << 14, tile])
}

fn side(sprite: &Sprite) -> u8 {
    8 << (sprite[1] >> 14)
}

/// The sprites that a scan for `line` draws, and the cycles that it takes.
fn scan(oam: &[Sprite; 128], line: u8) -> (Vec<Sprite>, usize) {
    let is_on = |sprite: &Sprite| {
        sprite[0] & 0x300 != 0x200 && line.wrapping_sub(sprite[0] as u8) < side(sprite)
    };
    let reached = oam.iter().rposition(is_on).map_or(0, |last| last + 1);
    let cost = |sprite| if is_on(sprite) { side(sprite).into() } else { 2 };
    (oam.iter().copied().filter(is_on).collect(), oam[..reached].iter().map(cost).sum())
}

/// Plays one frame over whatever `oam` holds, and returns the sprites that it shows. It fails if a
/// line's picture depends on when it is scanned, a line has too few cycles, or a sprite is cut.
fn play(table: &LineTable, oam: &mut [Sprite; 128], cycles: usize) -> BTreeSet<Sprite> {
    let (pages, words) = table.pages();
    let pages = Vec::from_iter(pages);
    let first = usize::from(table.claims()[0].register.0 - Register::OAM.0) / 4;
    let lines = || pages.iter().map(|page| page.line);
    assert!(lines().zip(lines().skip(1)).all(|(one, next)| one == 0 || one < next));
    // OAM before line 0, and after the writes during each line.
    let states: Vec<_> = (0..160)
        .map(|line| {
            for page in pages.iter().filter(|page| page.line == line) {
                let sprites = words[page.place.into()..].chunks(2).take(page.count.into());
                for (entry, words) in oam[first + usize::from(page.entry)..].iter_mut().zip(sprites)
                {
                    *entry = [words[0] as u16, (words[0] >> 16) as u16, words[1] as u16];
                }
            }
            *oam
        })
        .collect();
    let drawn: Vec<_> = (0..160u8)
        .map(|line| {
            // A console scans during the line above, and mGBA at the end of the line itself.
            let [early, late, mgba] =
                [2, 1, 0].map(|above| scan(&states[usize::from(line.saturating_sub(above))], line));
            assert!(early == mgba && late == mgba, "line {line} is in dispute");
            assert!(mgba.1 <= cycles, "line {line} takes {} cycles", mgba.1);
            mgba.0
        })
        .collect();
    let shown: BTreeSet<_> = drawn.iter().flatten().copied().collect();
    for sprite in &shown {
        let lines = (0..side(sprite)).map(|row| usize::from(row.wrapping_add(sprite[0] as u8)));
        assert!(lines.filter_map(|line| drawn.get(line)).all(|line| line.contains(sprite)));
    }
    shown
}

/// Adds sprites whose x and look tell them apart, and returns them.
fn add<const N: usize>(to: &mut Multiplexer<N>, looks: &[Look], tops: &[i32]) -> BTreeSet<Sprite> {
    let sprite = |(index, &y): (usize, _)| {
        let (x, look) = ((index % 240) as i32 - 3, index / 240);
        to.add(x, y, look);
        looks[look].attributes((x, y))
    };
    tops.iter().enumerate().map(sprite).collect()
}

/// Tops on the screen, in a few crowds.
fn crowds(rng: &mut Rng, count: usize, side: i32) -> Vec<i32> {
    let crowds: Vec<_> =
        (0..rng.usize(1..12)).map(|_| (rng.i32(-8..160), 1 << rng.u32(..8))).collect();
    let mut top = || {
        let (middle, reach) = crowds[rng.usize(..crowds.len())];
        (middle + rng.i32(..).rem_euclid(reach) - reach / 2).clamp(1 - side, 159)
    };
    (0..count).map(|_| top()).collect()
}

const HIDDEN: Sprite = [0x200, 0, 0];

#[test]
fn any_sprites_are_shown_whole_or_counted_and_a_lag_frame_repeats_them() {
    let (mut table, mut thinned) = (LineTable::new(), 0);
    for seed in 0..60 {
        let rng = &mut Rng::with_seed(seed);
        let (size, first, others) =
            (rng.u16(..4).min(rng.u16(..4)), rng.u8(16..100), rng.u16(..600));
        let (looks, entries) =
            ([0, 1, 2, 3].map(|n| look(size, n)), first..rng.u8(first + 4..=128));
        let mut sprites = Multiplexer::<900>::new(&looks).at_most(entries.len() as u8);
        // The capacity allows for the 16 entries that are always the game's, and each other takes 2.
        sprites = sprites.leaving(others + 2 * u16::from(first - 16));
        table.oam.fewer = first as i8 - 16;
        let mut oam = [HIDDEN; 128];
        for _ in 0..2 {
            let count = rng.usize(..960) >> rng.u32(..4);
            let added = add(&mut sprites, &looks, &crowds(rng, count, 8 << size));
            table.clear();
            let left_out = sprites.show(&mut table);
            assert_eq!(table.check(), Ok(()));
            let shown = play(&table, &mut oam, 1210 - usize::from(others));
            assert!(shown.is_subset(&added), "seed {seed}");
            assert_eq!(shown.len() + left_out, count, "seed {seed}");
            assert_eq!(play(&table, &mut oam, 1210), shown, "seed {seed}");
            thinned += usize::from(left_out > 0);
        }
        let is_ours = |entry: u8| entries.contains(&entry);
        assert!((0..).zip(oam).all(|(entry, sprite)| is_ours(entry) || sprite == HIDDEN));
    }
    assert!((30..110).contains(&thinned), "{thinned}");
}

#[test]
fn all_are_shown_up_to_the_capacity() {
    let looks = [0, 1, 2, 3, 4].map(|tile| look(0, tile));
    let (mut table, mut sprites) = (LineTable::new(), Multiplexer::<1024>::new(&looks));
    assert_eq!(sprites.capacity(), 96);
    // 96 in every ten lines; then 96 on one line, as often as their entries can be rewritten.
    for top in [|index| index * 10 / 96, |index| index / 96 * 15 - 7] {
        let added = add(&mut sprites, &looks, &Vec::from_iter((0..1024).map(top)));
        table.clear();
        assert_eq!(sprites.show(&mut table), 0);
        assert_eq!(play(&table, &mut [HIDDEN; 128], 970), added);
    }
}

#[test]
fn what_is_left_out_takes_turns() {
    let (looks, mut table) = ([0, 1, 2].map(|tile| look(0, tile)), LineTable::new());
    for seed in 0..12 {
        let tops = crowds(&mut Rng::with_seed(seed), 480, 8);
        let mut sprites = Multiplexer::<480>::new(&looks);
        let mut unseen = add(&mut sprites.clone(), &looks, &tops);
        // At worst a fifth are shown.
        for _ in 0..13 {
            add(&mut sprites, &looks, &tops);
            table.clear();
            sprites.show(&mut table);
            unseen = &unseen - &play(&table, &mut [HIDDEN; 128], 970);
        }
        assert_eq!(unseen.len(), 0, "seed {seed}");
    }
}

#[test]
fn a_crowd_does_not_thin_the_lines_far_from_it() {
    let (looks, mut table) = ([0, 1].map(|tile| look(0, tile)), LineTable::new());
    let mut sprites = Multiplexer::<400>::new(&looks);
    let far = add(&mut sprites.clone(), &looks, &[10, 40, 120, 150]);
    add(&mut sprites, &looks, &[&[10, 40, 120, 150][..], &[80; 396]].concat());
    assert!((300..=301).contains(&sprites.show(&mut table)));
    assert!(play(&table, &mut [HIDDEN; 128], 970).is_superset(&far));
}

#[test]
fn sprites_off_the_screen_are_ignored() {
    let (mut table, mut sprites) = (LineTable::new(), Multiplexer::<4>::new(&[look(1, 0)]));
    let far = [(i32::MIN, 0), (i32::MAX, 0), (0, i32::MIN), (0, i32::MAX), (512, 256)];
    for (x, y) in
        [(-16, 0), (240, 0), (0, -16), (0, 160), (-15, -15), (239, 159)].iter().chain(&far)
    {
        sprites.add(*x, *y, 0);
    }
    assert_eq!(sprites.show(&mut table), 0);
    let corners = [(-15, -15), (239, 159)].map(|corner| look(1, 0).attributes(corner));
    assert_eq!(play(&table, &mut [HIDDEN; 128], 970), corners.into());
}

#[test]
fn beside_it_a_line_takes_ten_halfwords() {
    for (halfwords, verdict) in [(10, Ok(())), (11, Err(ErrorKind::LineTooHeavy))] {
        let mut table = LineTable::new();
        Multiplexer::<8>::new(&[look(0, 0)]).show(&mut table);
        for entry in 0..halfwords {
            Target::background_colour(entry).hold(&mut table, 50..60, Colour::WHITE);
        }
        for checked in [table.check(), table.check_anywhere()] {
            assert_eq!(checked.map_err(|error| error.kind()), verdict);
        }
    }
}

#[test]
fn its_entries_are_its_own_and_a_frame_takes_one() {
    let looks = [look(0, 0)];
    let [mut one, mut other] = [(); 2].map(|()| Multiplexer::<8>::new(&looks));
    let mut table = LineTable::new();
    one.show(&mut table);
    SpriteEntry::new(15, looks[0], (0, 0)).tile().drive(&mut table, 0..8, |line| line);
    assert_eq!(table.check(), Ok(()));
    SpriteEntry::new(16, looks[0], (0, 0)).y().drive(&mut table, 0..8, |line| line);
    assert_eq!(table.check().unwrap_err().kind(), ErrorKind::Conflict);

    table.clear();
    one.show(&mut table);
    other.add(0, 0, 0);
    assert_eq!(other.show(&mut table), 1);
    assert_eq!(table.check().unwrap_err().kind(), ErrorKind::Conflict);
    table.clear();
    other.show(&mut table);
    assert!(play(&table, &mut [HIDDEN; 128], 970).is_empty());
}
