//! Shows a plane's [`Scenery`] with agb's objects.

use alloc::vec::Vec;
use core::{
    cell::{OnceCell, RefCell},
    fmt,
    ops::Range,
};

use ::agb::ExternalAllocator;
use ::agb::display::object::{
    AffineMatrixObject, AffineMode, DynamicSprite16, DynamicSprite256, Object, ObjectAffine,
    PaletteVramSingle, Sprite, SpriteVram,
};
use ::agb::display::{AffineMatrix, GraphicsFrame, Palette16, Priority};
use ::agb::fixnum::{Num, Vector2D};

use crate::{
    ALL_LINES, HEIGHT,
    art::Scaled,
    effects::{Placed, Scenery, SpriteSize},
    hw::{self, probe::SpriteColours},
    lines::quotient,
};

/// A sprite that stays in video memory, ready for [`Scenery`] to show any number of times a frame.
pub struct LoadedSprite {
    object: RefCell<Object>,
    size: (u8, u8),
    sprite: SpriteVram,
    /// The sprite in ROM and any palette that replaces its own, from which [`cut`](Self::cut) makes
    /// copies.
    source: &'static Sprite,
    palette: Option<&'static Palette16>,
    /// The source's colours and tiles, which take 3,000 cycles to find.
    parts: OnceCell<(SpriteColours, &'static [u8])>,
}

impl LoadedSprite {
    /// Loads a sprite, to be shown at `priority`.
    ///
    /// # Panics
    /// As agb does, if sprite memory or its palettes are full.
    pub fn new(sprite: &'static Sprite, priority: Priority) -> Self {
        let (width, height) = sprite.size().to_width_height();
        let (source, sprite) = (sprite, SpriteVram::from(sprite));
        let mut object = Object::new(sprite.clone());
        object.set_priority(priority);
        let size = (width as u8, height as u8);
        Self {
            object: RefCell::new(object),
            size,
            sprite,
            source,
            palette: None,
            parts: OnceCell::new(),
        }
    }

    /// The same tiles in other colours.
    ///
    /// # Panics
    /// As agb does, if the sprite palettes are full.
    pub fn with_palette(mut self, palette: &'static Palette16) -> Self {
        self.sprite = self.sprite.with_palette(PaletteVramSingle::new(palette));
        self.object.get_mut().set_sprite(self.sprite.clone());
        self.palette = Some(palette);
        self
    }

    /// Loads every step of a prescaled picture, for a [`Billboard`](crate::effects::Billboard).
    ///
    /// # Panics
    /// As [`new`](Self::new) does.
    pub fn steps(steps: &'static [Scaled<Sprite>], priority: Priority) -> Vec<Scaled<Self>> {
        steps.iter().map(|step| step.with_sprite(Self::new(step.sprite(), priority))).collect()
    }

    /// Makes a copy in sprite memory in which all but `rows` are transparent. agb frees it once it
    /// is no longer shown. Returns `None` if there is no room.
    fn cut(&self, rows: Range<i32>) -> Option<SpriteVram> {
        let (colours, tiles) = *self.parts.get_or_init(|| hw::agb::sprite_parts(self.source));
        let size = self.source.size();
        // agb's heap in IWRAM would be faster, but nothing stops it from growing into the stack.
        match colours {
            SpriteColours::Bank(own) => {
                let mut copy =
                    DynamicSprite16::try_from_bytes_in(size, tiles, ExternalAllocator).ok()?;
                self.blank_all_but::<1>(rows, copy.data_mut());
                copy.try_to_vram(self.palette.unwrap_or(own)).ok()
            }
            SpriteColours::Banks(own) => {
                let mut copy =
                    DynamicSprite256::try_from_bytes_in(size, tiles, ExternalAllocator).ok()?;
                self.blank_all_but::<2>(rows, copy.data_mut());
                copy.try_to_vram(own).ok()
            }
        }
    }

    /// Clears the other rows in a copy of its `tiles`, where 8 pixels take so many `WORDS`.
    fn blank_all_but<const WORDS: usize>(&self, rows: Range<i32>, tiles: &mut [u8]) {
        // Each slice is one row of pixels in a tile. `band` is the number of them in a row of tiles.
        let slices = bytemuck::cast_slice_mut::<_, u32>(tiles).as_chunks_mut::<WORDS>().0;
        let (band, height) = (usize::from(self.size.0), i32::from(self.size.1));
        let [start, end] = [rows.start, rows.end].map(|row| row.clamp(0, height) as usize);
        slices[..start / 8 * band].as_flattened_mut().fill(0);
        slices[end.div_ceil(8) * band..].as_flattened_mut().fill(0);
        for row in (start & !7..start).chain(end..end.next_multiple_of(8)) {
            let tiles = slices[row / 8 * band..][..band].as_chunks_mut::<8>().0;
            tiles.iter_mut().for_each(|tile| tile[row % 8] = [0; WORDS]);
        }
    }
}

impl fmt::Debug for LoadedSprite {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LoadedSprite").field("object", &self.object).finish_non_exhaustive()
    }
}

impl SpriteSize for LoadedSprite {
    #[inline]
    fn size(&self) -> (i32, i32) {
        (self.size.0.into(), self.size.1.into())
    }
}

impl Scenery<'_, LoadedSprite> {
    /// Shows what is [placed](Self::placed). Objects shown earlier in the frame are in front.
    ///
    /// The hardware cannot clip a sprite. So an object that crosses into another viewport is shown
    /// as a copy with those rows blank. The copy takes about 7 cycles a byte, uses the heap
    /// briefly, and stays in sprite memory for two frames. An object whose copy does not fit in
    /// sprite memory is left out, which can take agb a fifth of a frame to find out.
    #[inline(never)] // Inlined into its caller, the loop would run out of Thumb's few registers.
    pub fn show(&self, frame: &mut GraphicsFrame<'_>) {
        let lines = self.camera().viewport();
        let is_split = lines != ALL_LINES;
        // Each enlarged object takes one of the hardware's 32 matrices. A viewport gets a share of
        // them in proportion to its height: 52 ÷ 256 is about 32 ÷ 160.
        let mut matrices = ((lines.end - lines.start) * 52) >> 8;
        for placed in self.placed() {
            if placed.zoom != Num::new(1) {
                matrices -= 1;
                if matrices >= 0 && !(is_split && show_cut(placed, frame, &lines)) {
                    show_enlarged(placed, &placed.sprite.sprite, placed.corner, frame);
                }
            } else if !(is_split && show_cut(placed, frame, &lines)) {
                let mut object = placed.sprite.object.borrow_mut();
                object.set_pos(placed.corner).set_hflip(placed.flipped).show(frame);
            }
        }
    }
}

/// If an object crosses an edge of `lines`, shows the part of it that is inside and returns `true`.
#[cold]
fn show_cut(
    placed: &Placed<'_, LoadedSprite>,
    frame: &mut GraphicsFrame<'_>,
    lines: &Range<i32>,
) -> bool {
    let (height, is_plain) = (placed.sprite.size().1, placed.zoom == Num::new(1));
    let (mut corner, step) = (placed.corner, if is_plain { 256 } else { step(placed).to_raw() });
    let middle = if is_plain { height / 2 } else { height };
    let row_on = |line: i32, top: i32| height / 2 + (((line - top - middle) * step) >> 8);
    let splits_row = |edge: i32, top: i32| {
        let row = row_on(edge, top);
        row == row_on(edge - 1, top) && (0..height).contains(&row)
    };
    // In an enlarged sprite one row of pixels can cover two lines, and only whole rows can be
    // blanked. If an edge would split a row, the sprite moves up by a line.
    let is_moved = splits_row(lines.start, corner.y) || splits_row(lines.end, corner.y);
    corner.y -= i32::from(is_moved);
    // The screen's top and bottom clip sprites by themselves. A row is blanked there only if it
    // would be at any other edge, so that every viewport shows the same picture.
    let cuts_at = |edge: i32| (1..HEIGHT).contains(&edge) || splits_row(edge, corner.y);
    let start = if cuts_at(lines.start) { row_on(lines.start - 1, corner.y) + 1 } else { 0 };
    let end = if cuts_at(lines.end) { row_on(lines.end, corner.y) } else { height };

    let is_whole = start <= 0 && end >= height;
    if is_whole && !is_moved {
        return false;
    }
    let sprite = match is_whole {
        true => Some(placed.sprite.sprite.clone()),
        false => (start < height && end > 0).then(|| placed.sprite.cut(start..end)).flatten(),
    };
    match sprite {
        Some(sprite) if is_plain => Object::new(sprite)
            .set_priority(placed.sprite.object.borrow().priority())
            .set_pos(corner)
            .set_hflip(placed.flipped)
            .show(frame),
        Some(sprite) => show_enlarged(placed, &sprite, corner, frame),
        None => {}
    }
    true
}

/// How many of the sprite's pixels one pixel of the screen steps over, which is 1 ÷ zoom.
fn step(placed: &Placed<'_, LoadedSprite>) -> Num<i32, 8> {
    Num::from_raw(quotient(1 << 16, placed.zoom.to_raw()))
}

#[inline(never)]
fn show_enlarged(
    placed: &Placed<'_, LoadedSprite>,
    sprite: &SpriteVram,
    corner: Vector2D<i32>,
    frame: &mut GraphicsFrame<'_>,
) {
    let step = step(placed);
    let a = if placed.flipped { -step } else { step };
    let matrix = AffineMatrixObject::new(AffineMatrix { a, d: step, ..AffineMatrix::identity() });
    ObjectAffine::new(sprite.clone(), matrix, AffineMode::AffineDouble)
        .set_priority(placed.sprite.object.borrow().priority())
        .set_pos(corner)
        .show(frame);
}
