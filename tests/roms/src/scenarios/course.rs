//! A map in which no two places a hardware map apart look alike.

/// In blocks of 16 px. Neither side is a whole number of hardware maps.
pub const SIZE: [usize; 2] = [100, 75];

/// The block at a place on the map. Its tiles are 1 to 4 more than 4 times this.
pub const fn block(x: usize, y: usize) -> usize {
    (x * 5 + y * 11 + x * y / 7) % 63
}

/// The one colour of a tile.
pub const fn colour(tile: usize) -> u16 {
    tile as u16 * 129
}
