//! Paints each distinct cell of a map once.

use std::collections::{BTreeMap, BTreeSet};

use super::pictures::Pictures;
use super::tilesets::Cell;
use super::{Backdrop, Content, TiledMap};
use crate::image::Ink;
use crate::tiles::{Reel, TILE};
use crate::{Error, Image, Result};

/// A picture one cell wide: an empty cell, and below it each distinct cell that the map shows. The
/// layers refer to these cells by number.
pub(super) struct Strip<'a> {
    map: &'a TiledMap,
    pictures: Pictures,
    pub image: Image,
    pub layers: Vec<NumberedLayer>,
    /// The number of each cell whose tile has several frames. The strip shows the first.
    pub animated: Vec<(u16, Tinted)>,
}

/// A cell, and its layer's tint.
type Tinted = (Cell, [u8; 3]);

/// A visible layer.
#[derive(Clone, Debug)]
pub(super) struct NumberedLayer {
    pub name: String,
    /// Each cell's number among the distinct ones.
    pub cells: Vec<u16>,
}

impl<'a> Strip<'a> {
    pub fn new(map: &'a TiledMap) -> Result<Self> {
        let visible = || map.grids.iter().filter(|grid| grid.style.visible);
        if visible().next().is_none() {
            let cause = "has no visible tile layer or image layer; show one in Tiled, and save";
            return Err(Error::new(&map.path, cause));
        }
        if let Some(error) = visible().find_map(|grid| grid.style.refusal.clone()) {
            return Err(error);
        }
        let image = Image::blank(&map.path, map.cell_size, map.cell_size);
        let (pictures, layers, animated) = Default::default();
        let mut strip = Self { map, pictures, image, layers, animated };

        let mut used = BTreeSet::new();
        for grid in visible() {
            if let Content::Cells(cells) = &grid.content {
                used.extend(cells.iter().flatten().map(|&cell| (cell, grid.style.tint)));
            }
        }
        let mut numbers = BTreeMap::new();
        for tinted @ (cell, _) in used {
            let animation = strip.animation(cell);
            let image = strip.paint(tinted, animation.first().map_or(cell.id, |frame| frame.0))?;
            let number = push(&mut strip.image, &image)?;
            numbers.insert(tinted, number);
            if animation.len() > 1 {
                strip.animated.push((number, tinted));
            }
        }
        for grid in visible() {
            let cells = match &grid.content {
                Content::Cells(cells) => cells
                    .iter()
                    .map(|cell| cell.map_or(0, |cell| numbers[&(cell, grid.style.tint)]))
                    .collect(),
                Content::Picture(backdrop) => {
                    strip.cut(backdrop, grid.style.tint).map_err(|cause| {
                        let layer =
                            format!("image layer {:?} (hide it to leave it out)", grid.name);
                        Error::new(&map.path, format!("{layer}: {cause}"))
                    })?
                }
            };
            strip.layers.push(NumberedLayer { name: grid.name.clone(), cells });
        }
        Ok(strip)
    }

    /// The strip with every animation's later frames below it, and a reel for each 8 px tile of an
    /// animated cell.
    pub fn with_frames(&mut self) -> Result<(Image, Vec<Reel>)> {
        let (mut image, mut reels) = (self.image.clone(), Vec::new());
        let tiles = (self.map.cell_size / TILE).pow(2);
        for (first, tinted @ (cell, _)) in self.animated.clone() {
            let (ids, milliseconds): (Vec<_>, Vec<_>) =
                self.animation(cell).iter().copied().unzip();
            let mut numbers = vec![first];
            for &id in &ids[1..] {
                numbers.push(push(&mut image, &self.paint(tinted, id)?)?);
            }
            reels.extend((0..tiles).map(|n| Reel {
                places: numbers.iter().map(|&number| usize::from(number) * tiles + n).collect(),
                milliseconds: milliseconds.clone(),
            }));
        }
        Ok((image, reels))
    }

    fn animation(&self, cell: Cell) -> &'a [(u32, u32)] {
        self.map.tile(cell).map_or(&[], |tile| &tile.animation)
    }

    /// The cell, with tile `id` in place of its own.
    fn paint(&mut self, (cell, tint): Tinted, id: u32) -> Result<Image> {
        let tileset = &self.map.tilesets[cell.tileset];
        self.pictures.cell(tileset, Cell { id, ..cell }, self.map.cell_size, tint)
    }

    /// Cuts an image layer into cells, and returns their numbers.
    fn cut(&mut self, backdrop: &Backdrop, tint: [u8; 3]) -> Result<Vec<u16>> {
        let TiledMap { width, height, cell_size: side, .. } = *self.map;
        let picture = self.pictures.open(&backdrop.source, tint)?;
        let size = [picture.width(), picture.height()].map(|side| side as i64);
        let wrap = |axis: usize, at: i64| match backdrop.repeats[axis] {
            true => at.rem_euclid(size[axis]),
            false => at.clamp(-(side as i64), size[axis]),
        };
        let mut by_place = BTreeMap::new();
        let mut by_inks = BTreeMap::from([(vec![None::<Ink>; side * side], 0)]);
        let mut cells = Vec::with_capacity(width * height);
        for n in 0..width * height {
            let start =
                |axis, cell: usize| wrap(axis, (cell * side) as i64 - backdrop.corner[axis]);
            let (left, top) = (start(0, n % width), start(1, n / width));
            if let Some(&number) = by_place.get(&(left, top)) {
                cells.push(number);
                continue;
            }
            let ink = |n: usize| {
                let x = wrap(0, left + (n % side) as i64).try_into().ok()?;
                picture.ink(x, wrap(1, top + (n / side) as i64).try_into().ok()?)
            };
            let inks: Vec<_> = (0..side * side).map(ink).collect();
            let number = match by_inks.get(&inks) {
                Some(&number) => number,
                None => {
                    // An empty crop remembers where the cell lies in its file, for errors to name.
                    let corner = [left, top].map(|at| at.max(0) as usize);
                    let cell = picture.crop(corner[0], corner[1], 0, 0)?;
                    push(&mut self.image, &cell.resize(side, side, |x, y| inks[y * side + x]))?
                }
            };
            by_inks.insert(inks, number);
            by_place.insert((left, top), number);
            cells.push(number);
        }
        Ok(cells)
    }
}

/// Adds a cell at the bottom of a strip, and returns its number.
fn push(strip: &mut Image, cell: &Image) -> Result<u16> {
    let number = u16::try_from(strip.height() / strip.width()).map_err(|_| {
        strip.error(format!("has over {} distinct cells, which is the limit", u16::MAX))
    })?;
    strip.append(cell);
    Ok(number)
}
