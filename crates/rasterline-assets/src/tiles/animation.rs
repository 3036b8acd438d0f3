//! Tiles whose pixels change in video memory, so that every cell that shows one changes at once.

use std::collections::BTreeMap;

use super::{Kind, Tile, stored};
use crate::{Image, Module};

/// The most bytes of tiles that may change in one frame: under half of VBlank's time to copy.
const MAX_BYTES: usize = 8192;

/// The frames of one animated tile: their places among an image's tiles, counted row by row, and
/// how long each lasts.
pub(crate) struct Reel {
    pub places: Vec<usize>,
    pub milliseconds: Vec<u32>,
}

/// The animated tiles whose frames have the same lengths.
#[derive(Clone, Debug)]
pub(super) struct Animation {
    milliseconds: Vec<u32>,
    numbers: Vec<u16>,
    /// For each frame, each tile as video memory holds it.
    bytes: Vec<u8>,
}

/// The animations among an image's distinct tiles.
pub(super) fn gather(image: &Image, tiles: &[Tile], kind: Kind) -> Vec<Animation> {
    let mut groups = BTreeMap::<_, Vec<u16>>::new();
    for (tile, number) in tiles.iter().zip(0..).filter(|(tile, _)| tile.frames.len() > 1) {
        groups.entry(tile.milliseconds).or_default().push(number);
    }
    let count: usize = groups.values().map(Vec::len).sum();
    let most = MAX_BYTES / if kind == Kind::Plain16 { 32 } else { 64 };
    if count > most {
        let cause = format!("animates {count} tiles of 8x8 px; over {most} may not fit in VBlank");
        image.error(cause).warn();
    }
    let animation = |(milliseconds, numbers): (&[u32], Vec<u16>)| {
        let frame = |n: usize| numbers.iter().map(move |&tile| &tiles[usize::from(tile)].frames[n]);
        let bytes = stored((0..milliseconds.len()).flat_map(frame), kind);
        Animation { milliseconds: milliseconds.to_vec(), numbers, bytes }
    };
    groups.into_iter().map(animation).collect()
}

/// An expression for an array of the library's `Animation`.
pub(super) fn expression(animations: &[Animation], module: &mut Module) -> String {
    if animations.is_empty() {
        return "[]".into();
    }
    let kind = "::rasterline::art::Animation";
    let values: Vec<_> = (animations.iter())
        .map(|Animation { milliseconds, numbers, bytes }| {
            format!("{kind}::new(&{milliseconds:?}, &{numbers:?}, &{})", module.shared_bytes(bytes))
        })
        .collect();
    let (kind, value) = (format!("[{kind}; {}]", values.len()), format!("[{}]", values.join(", ")));
    module.shared(&kind, value)
}
