//! An affine map of any size, streamed through the hardware's.

use alloc::{boxed::Box, vec::Vec};

use agb::display::Priority;
use agb::display::tiled::{
    AffineBackground, AffineBackgroundSize, AffineBackgroundWrapBehaviour, AffineMatrixBackground,
    DynamicTile256,
};

use super::Frame;
use crate::hw::registers::{SPARE_MAPS, SPARE_MAPS_BLOCK};
use crate::hw::spare::AllSpareMaps;
use crate::{AffineLayer, Control, art::AffineMap, effects::Camera};

/// The side of the hardware's map in blocks, and the logarithm of a block's side in pixels.
const RING: i32 = 64;
const BLOCK: u32 = 4;
/// Halfwords in a row of the hardware's map. Each holds the top or the bottom of a block.
const ROW: usize = 64;
/// What a camera's footprint and the plane's rounding may be out by, in pixels.
const MARGIN: i32 = 4;
/// The longest side of a footprint that fits however it lies.
const LONGEST_SIDE: i32 = ((RING - 1) << BLOCK) - 2 * MARGIN;
/// BGxCNT for a wrapping affine map of 128×128, with tiles from the start of video memory.
const WRAPPING_MAP: Control = Control::from_bits(0xE000);

/// The least and the greatest corner, along an axis, at which the ring holds a view.
type Leeway = (i32, i32);

/// An affine background that shows an [`AffineMap`] of any size to one [`Camera`].
///
/// The hardware's map holds the 1,024 pixels round the camera, and leans toward its view. Each
/// [`follow`](Self::follow) lays the strips that come in, in place of ones that neither this view
/// nor the last one has, so it needs no VBlank. Hide what lies beyond with a
/// [`Fog`](crate::effects::Fog).
///
/// That holds for a move of up to 16 px a frame, with a turn of any size while the view's far
/// corners are within 490 px (a `far` of 396, at 72° of view). Up to a `far` of 440 it holds for
/// turns of 55° a frame. After a longer jump the new picture is right, but the last may be
/// spoilt as it is drawn: hide that behind a fade.
///
/// It takes all the memory of [`TileMap`](super::TileMap)s and [`StripLayer`](super::StripLayer)s,
/// and 2 KiB of agb's for maps. The `course` example shows one in use.
pub struct StreamedMap {
    map: AffineMap,
    wraps: bool,
    /// Each block's top and bottom, with the numbers that its tiles have in video memory.
    blocks: Box<[u32]>,
    /// The first block that the ring holds on each axis, and what the last view needs.
    laid: Option<([i32; 2], [Leeway; 2])>,
    /// Blank. agb gives it a layer, and the commit then points that layer at our map.
    stand_in: AffineBackground,
    _tiles: Vec<DynamicTile256>,
    _memory: AllSpareMaps,
}

impl StreamedMap {
    /// Loads the map's tiles. Load its [palette](AffineMap::palette) too. Beyond its edges the map
    /// repeats or is transparent, as `wrap` says.
    ///
    /// Make it before any plain background, as an [affine picture](crate::art::Picture).
    ///
    /// # Panics
    /// If there is another, a `TileMap` or a `StripLayer`, or agb has no room for the tiles.
    #[track_caller]
    pub fn new(map: &AffineMap, priority: Priority, wrap: AffineBackgroundWrapBehaviour) -> Self {
        let _memory = AllSpareMaps::take();
        // Tile 0 is blank, and so is agb's.
        let mut numbers = [0; 256];
        let words: &[u32] = bytemuck::cast_slice(map.tiles().bytes().get(64..).unwrap_or_default());
        let load = |(pixels, number): (&[u32], &mut u8)| {
            let mut tile = DynamicTile256::new_affine();
            tile.data_mut().copy_from_slice(pixels);
            *number = (tile.data().as_ptr().addr() / 64) as u8;
            tile
        };
        let _tiles = words.chunks_exact(16).zip(&mut numbers[1..]).map(load).collect();
        let renumber = |block: &[u8; 4]| block.map(|tile| numbers[usize::from(tile)]);
        Self {
            map: *map,
            wraps: wrap == AffineBackgroundWrapBehaviour::Wrap,
            blocks: map.blocks.iter().map(renumber).map(u32::from_le_bytes).collect(),
            laid: None,
            stand_in: AffineBackground::new(priority, AffineBackgroundSize::Background16x16, wrap),
            _tiles,
            _memory,
        }
    }

    /// Lays what `camera` sees up to a [distance](crate::effects::Projection::distance) of `far`.
    /// Call it once a frame, before the commit. The first call lays the whole of the hardware's
    /// map, which takes most of a frame, and a strip of 16 px takes about 3,000 cycles.
    ///
    /// # Panics
    /// If a side of the camera's [footprint](Camera::footprint) is over 1,000 px: at 72° of view,
    /// if `far` is over 686.
    #[track_caller]
    pub fn follow(&mut self, camera: &Camera, far: i32) {
        let [near, left, right] = camera.footprint(far);
        assert!(
            (left - near).magnitude_squared().max((left - right).magnitude_squared())
                <= LONGEST_SIDE * LONGEST_SIDE,
            "the view is over 1,000 px across: lessen `far` or the field of view"
        );
        let leeway = |a: i32, b: i32, c: i32| {
            let (least, most) = (a.min(b).min(c) - MARGIN, a.max(b).max(c) + MARGIN);
            ((most >> BLOCK) + 1 - RING, least >> BLOCK)
        };
        let needs = [leeway(near.x, left.x, right.x), leeway(near.y, left.y, right.y)];
        // A first corner that is a whole ring away has everything laid.
        let centred = [near.x, near.y].map(|at| ((at + (1 << (BLOCK - 1))) >> BLOCK) - RING / 2);
        let (mut corner, needed) = self.laid.unwrap_or(([i32::MIN / 2, needs[1].1], needs));
        for axis in 0..2 {
            let within = |at: i32, (least, most): Leeway| at.max(least).min(most);
            let (from, to) =
                (corner[axis], within(within(centred[axis], needed[axis]), needs[axis]));
            let strips =
                if to > from { (from + RING).max(to)..to + RING } else { to..from.min(to + RING) };
            corner[axis] = to;
            for strip in strips {
                self.lay(1 - axis, corner[1 - axis], strip);
            }
        }
        self.laid = Some((corner, needs));
    }

    /// Lays a ring's length of blocks along `axis`, from `start`, at `across` on the other axis.
    fn lay(&self, axis: usize, start: i32, across: i32) {
        let size = self.map.size.map(|side| side as i32);
        let onto_map = |at: i32, side: i32| if self.wraps { at.rem_euclid(side) } else { at };
        let (length, breadth) = (size[axis], size[1 - axis]);
        let (mut at, row) = (onto_map(start, length), onto_map(across, breadth));
        let (strides, slots) = ([1, size[0]], [1, 2 * ROW as i32]);
        let mut done = 0;
        // Each run ends at an edge of the map or of the ring.
        while done < RING {
            let slot = (start + done) & (RING - 1);
            let edge = if at < 0 {
                0
            } else if at < length {
                length
            } else {
                at + RING
            };
            let run = (edge - at).min(RING - slot).min(RING - done);
            let first = (slot * slots[axis] + (across & (RING - 1)) * slots[1 - axis]) as usize;
            let (step, count) = (slots[axis] as usize, run as usize);
            if (0..length).contains(&at) && (0..breadth).contains(&row) {
                let cells =
                    &self.map.cells[(at * strides[axis] + row * strides[1 - axis]) as usize..];
                copy(cells, strides[axis] as usize, &self.blocks, first, step, count);
            } else {
                copy(&[0], 0, &[0], first, step, count);
            }
            (done, at) = (done + run, if self.wraps && at + run == length { 0 } else { at + run });
        }
    }

    /// Sets the transform that it has on lines where no effect gives it one.
    pub fn set_transform(&mut self, transform: impl Into<AffineMatrixBackground>) -> &mut Self {
        self.stand_in.set_transform(transform);
        self
    }

    /// Shows it on the frame's next affine layer.
    #[inline]
    pub fn show(&self, frame: &mut Frame) -> AffineLayer {
        let layer = frame.affine_background(&self.stand_in);
        let priority = self.stand_in.priority() as i32;
        let control = WRAPPING_MAP.with_map_block(SPARE_MAPS_BLOCK).with_priority(priority);
        super::spare_map::point(frame, layer.index(), control);
        layer
    }
}

/// Writes the blocks of `count` cells, `stride` apart, to halfwords of the ring that are `step` apart.
#[inline(never)] // Alone, the loop keeps more of its variables in Thumb's few registers.
fn copy(cells: &[u16], stride: usize, blocks: &[u32], first: usize, step: usize, count: usize) {
    let (mut from, mut to) = (0, first);
    for _ in 0..count {
        let block = blocks[usize::from(cells[from])];
        // The mask changes nothing, and spares a check of the bounds.
        let top = to & (SPARE_MAPS.len() - 1 - ROW);
        SPARE_MAPS.index(top).write(block as u16);
        SPARE_MAPS.index(top + ROW).write((block >> 16) as u16);
        (from, to) = (from + stride, to + step);
    }
}
