//! A model of how the console draws tiles.

use std::collections::BTreeMap;

use rasterline_assets::{Image, Picture, SpriteFrame, Tiles};

pub type Screen = Vec<Option<u16>>;

fn nibble(bytes: &[u8], pixel: usize) -> u8 {
    bytes[pixel / 2] >> (pixel % 2 * 4) & 15
}

/// The palette index of each pixel of a map `size` tiles large; 0 is transparent.
pub fn indices(
    tiles: &Tiles,
    size: (usize, usize),
    entry: impl Fn(usize, usize) -> u16,
) -> Vec<u8> {
    let deep = tiles.bytes().len() == 64 * (tiles.count() + 1);
    let index = |x: usize, y: usize| {
        let entry = entry(x / 8, y / 8);
        let x = if entry & 0x400 == 0 { x % 8 } else { 7 - x % 8 };
        let y = if entry & 0x800 == 0 { y % 8 } else { 7 - y % 8 };
        let pixel = usize::from(entry & 0x3ff) * 64 + y * 8 + x;
        if deep {
            return tiles.bytes()[pixel];
        }
        match nibble(tiles.bytes(), pixel) {
            0 => 0,
            colour => (entry >> 12) as u8 * 16 + colour,
        }
    };
    grid(size.0 * 8, size.1 * 8, index)
}

pub fn colours(tiles: &Tiles, indices: &[u8]) -> Screen {
    let palette: BTreeMap<_, _> = tiles.palette().collect();
    indices.iter().map(|&index| (index != 0).then(|| palette[&index])).collect()
}

pub fn picture_indices(picture: &Picture) -> Vec<u8> {
    let size = (picture.width(), picture.height());
    indices(picture.tiles(), size, |x, y| picture.map()[y * size.0 + x])
}

pub fn picture(picture: &Picture) -> Screen {
    colours(picture.tiles(), &picture_indices(picture))
}

pub fn sprite(frame: &SpriteFrame) -> Screen {
    let (width, height) = frame.size();
    grid(width, height, |x, y| {
        let pixel = (y / 8 * (width / 8) + x / 8) * 64 + y % 8 * 8 + x % 8;
        let (entry, first) = match frame.bits_per_pixel() {
            4 => (nibble(frame.bytes(), pixel), 0),
            _ => (frame.bytes()[pixel], 256 - frame.palette().len()),
        };
        (entry != 0).then(|| frame.palette()[usize::from(entry) - first])
    })
}

pub fn image(image: &Image) -> Screen {
    grid(image.width(), image.height(), |x, y| image.colour(x, y))
}

/// A value for each place in a rectangle, row by row.
pub fn grid<T>(width: usize, height: usize, value: impl Fn(usize, usize) -> T) -> Vec<T> {
    (0..width * height).map(|i| value(i % width, i / width)).collect()
}
