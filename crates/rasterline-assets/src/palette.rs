//! Gives every pixel a palette index.
//!
//! An indexed file keeps its order. Whatever that order cannot show (a colour on a transparent
//! entry, a tile that mixes banks) is copied to spare entries. A file with no order, or with one
//! that leaves no room, is packed afresh.

mod pack;
mod share;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

pub(crate) use share::share;

pub(crate) use crate::image::BANK;
use crate::image::Ink;
use crate::{Image, Result};

/// Entries in the whole palette.
pub(crate) const ENTRIES: usize = 256;

/// Advice for art that does not fit 16-colour banks.
const DEEPER: &str = "`plain256` and `layers256` have no such limit";

/// Colours by palette index.
pub(crate) type Palette = BTreeMap<u8, u16>;

/// A picture of palette indices, where 0 is transparent.
pub(crate) struct Indexed {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<u8>,
    pub palette: Palette,
}

/// A rectangle whose colours must share one bank.
struct Patch {
    corner: (usize, usize),
    inks: BTreeSet<Ink>,
    colours: BTreeSet<u16>,
}

/// An indexed file's palette entries, moved by `shift` into the range that the picture may use.
#[derive(Default)]
struct Order {
    shift: isize,
    palette: Palette,
}

impl Order {
    /// Moves the file's entries into `entries` by whole banks of `bank`, if they fit.
    fn of(image: &Image, entries: &Range<usize>, bank: usize) -> Option<Self> {
        let wanted = || image.used.union(&image.kept).copied();
        let lowest = usize::from(wanted().next()?);
        let start = entries.start as isize;
        [0, start, start - (lowest / bank * bank) as isize].into_iter().find_map(|shift| {
            let mut palette = Palette::new();
            for index in wanted() {
                let moved = u8::try_from(isize::from(index) + shift).ok()?;
                if moved != 0 && !entries.contains(&moved.into()) {
                    return None;
                }
                if !usize::from(moved).is_multiple_of(bank) || image.kept.contains(&index) {
                    palette.insert(moved, image.palette[&index]);
                }
            }
            Some(Self { shift, palette })
        })
    }

    /// The ink's own entry, if that lies in `entries`.
    fn entry(&self, ink: Ink, entries: &Range<usize>) -> Option<u8> {
        let index = u8::try_from(isize::from(ink.index?) + self.shift).ok()?;
        (entries.contains(&index.into()) && self.palette.get(&index) == Some(&ink.colour))
            .then_some(index)
    }

    /// The ink's own entry, another of its colour, or a spare one that is given its colour.
    fn place(&mut self, ink: Ink, entries: &Range<usize>) -> Option<u8> {
        let indices = || entries.clone().map(|index| index as u8);
        let index = (self.entry(ink, entries))
            .or_else(|| indices().find(|index| self.palette.get(index) == Some(&ink.colour)))
            .or_else(|| indices().find(|index| !self.palette.contains_key(index)))?;
        self.palette.insert(index, ink.colour);
        Some(index)
    }
}

/// Indexes a picture in 256 colours.
pub(crate) fn in_entries(image: &Image, entries: Range<usize>) -> Result<Indexed> {
    check_range(image, &entries, ENTRIES, "entries")?;
    let usable = entries.start.max(1)..entries.end;
    let inks = image.distinct_inks();
    keeping_order(image, Order::of(image, &entries, ENTRIES), |mut order| {
        let mut indices = BTreeMap::new();
        for &ink in &inks {
            let index = order.place(ink, &usable).ok_or_else(|| {
                image.error(format!(
                    "has {} colours; the limit is {}, in palette entries {entries:?}",
                    colours(&inks).len(),
                    usable.len()
                ))
            })?;
            indices.insert(ink, index);
        }
        Ok(paint(image, order, |_, _, ink| indices[&ink]))
    })
}

/// Indexes a picture in 16 colours, so that each tile of `size` px uses one bank.
///
/// Each of `ties` lists tiles, numbered row by row, that must all use the same bank.
pub(crate) fn in_banks(
    image: &Image,
    banks: Range<usize>,
    size: (usize, usize),
    ties: &[&[usize]],
) -> Result<Indexed> {
    check_range(image, &banks, ENTRIES / BANK, "banks")?;
    let mut patches = patches(image, size);
    for &tie in ties {
        // Patches that need the same inks are given the same bank.
        let inks: BTreeSet<_> = tie.iter().flat_map(|&n| &patches[n].inks).copied().collect();
        for &n in tie {
            (patches[n].colours, patches[n].inks) = (colours(&inks), inks.clone());
        }
    }
    if let Some(patch) = patches.iter().find(|patch| patch.colours.len() >= BANK) {
        let count = patch.colours.len();
        let advice = if count == BANK { image.key_advice() } else { String::new() };
        let cause = format!(
            "the tile has {count} colours; the limit is 15 beside transparency{advice}; {DEEPER}"
        );
        return Err(image.error_at(patch.corner.0, patch.corner.1, cause));
    }
    let (count, limit) = (colours(&image.distinct_inks()).len(), banks.len() * (BANK - 1));
    if count > limit {
        let cause =
            format!("has {count} colours; the limit is {limit}, in palette banks {banks:?}");
        return Err(image.error(cause));
    }
    let entries = banks.start * BANK..banks.end * BANK;
    keeping_order(image, Order::of(image, &entries, BANK), |mut order| {
        let chosen = choose_banks(image, &patches, &order, &banks)?;
        let mut indices = BTreeMap::new();
        for (patch, &bank) in patches.iter().zip(&chosen) {
            indices.extend(patch.inks.iter().map(|&ink| ((bank, ink), 0)));
        }
        for (&(bank, ink), index) in &mut indices {
            *index = order.place(ink, &opaque_entries(bank)).expect("the packing left room");
        }
        let across = image.width() / size.0;
        Ok(paint(image, order, |x, y, ink| {
            indices[&(chosen[y / size.1 * across + x / size.0], ink)]
        }))
    })
}

/// Each patch's bank: the one that the file gives it, or else one with room.
fn choose_banks(
    image: &Image,
    patches: &[Patch],
    order: &Order,
    banks: &Range<usize>,
) -> Result<Vec<usize>> {
    let taken: Vec<Vec<u16>> = (banks.clone().map(opaque_entries))
        .map(|entries| entries.filter_map(|i| order.palette.get(&(i as u8)).copied()).collect())
        .collect();
    let needs: Vec<_> = patches.iter().map(|patch| &patch.colours).collect();
    let packed = pack::pack(&needs, &taken).map_err(|misfit| {
        let (x, y) = patches[misfit].corner;
        let mixes = needs.iter().filter(|need| !need.is_empty()).collect::<BTreeSet<_>>().len();
        let cause = format!(
            "found no room for this tile in palette banks {banks:?}: each tile must find all its \
             colours in one bank of 15, and the tiles mix theirs in {mixes} different ways; allow \
             more banks, or draw the tiles from fewer groups of colours; {DEEPER}"
        );
        image.error_at(x, y, cause)
    })?;
    let own_bank = |patch: &Patch| {
        banks.clone().find(|&bank| {
            patch.inks.iter().all(|&ink| order.entry(ink, &opaque_entries(bank)).is_some())
        })
    };
    Ok((patches.iter().zip(packed))
        .map(|(patch, packed)| own_bank(patch).unwrap_or(banks.start + packed))
        .collect())
}

/// Converts with the file's order if that works, and otherwise with none.
fn keeping_order(
    image: &Image,
    order: Option<Order>,
    convert: impl Fn(Order) -> Result<Indexed>,
) -> Result<Indexed> {
    if let Some(Ok(indexed)) = order.map(&convert) {
        return Ok(indexed);
    }
    let indexed = convert(Order::default())?;
    if !image.used.is_empty() {
        image.error("its palette order does not fit, so its colours were reordered").warn();
    }
    Ok(indexed)
}

fn check_range(image: &Image, range: &Range<usize>, end: usize, what: &str) -> Result {
    if range.is_empty() || range.end > end {
        return Err(image.error(format!("palette {what} {range:?} are no part of 0..{end}")));
    }
    Ok(())
}

fn opaque_entries(bank: usize) -> Range<usize> {
    bank * BANK + 1..(bank + 1) * BANK
}

pub(crate) fn colours(inks: &BTreeSet<Ink>) -> BTreeSet<u16> {
    inks.iter().map(|ink| ink.colour).collect()
}

fn patches(image: &Image, (width, height): (usize, usize)) -> Vec<Patch> {
    let across = image.width() / width;
    (0..across * (image.height() / height))
        .map(|n| {
            let (x, y) = (n % across * width, n / across * height);
            let inks = (0..width * height).filter_map(|i| image.ink(x + i % width, y + i / width));
            let inks = inks.collect();
            Patch { corner: (x, y), colours: colours(&inks), inks }
        })
        .collect()
}

fn paint(image: &Image, order: Order, index: impl Fn(usize, usize, Ink) -> u8) -> Indexed {
    let (width, height) = (image.width(), image.height());
    let pixels = (0..width * height)
        .map(|i| (i % width, i / width))
        .map(|(x, y)| image.ink(x, y).map_or(0, |ink| index(x, y, ink)))
        .collect();
    Indexed { width, height, pixels, palette: order.palette }
}
