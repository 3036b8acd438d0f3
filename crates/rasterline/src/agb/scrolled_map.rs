//! agb's `InfiniteScrolledMap`, with a margin for effects that move lines.

use core::ops::Range;

use agb::display::tiled::{
    PartialUpdateStatus, RegularBackground, RegularBackgroundId, RegularBackgroundSize, TileFormat,
    TileSet, TileSetting,
};
use agb::display::{GraphicsFrame, Priority};
use agb_fixnum::{Vector2D, vec2};

use crate::{HEIGHT, WIDTH};

/// Takes the place of agb's `InfiniteScrolledMap` under a wave, a shimmer or a shake. It has the
/// same methods and takes the same closure for tiles.
///
/// agb's map loads only the tiles on the screen, so a line that is moved shows holes at its ends.
/// This one also loads 16 px beyond each edge, or the [margin](Self::with_margin) that it is given.
///
/// Like agb's map, it asks the closure for tiles past a level's right and bottom edges, and for negative
/// coordinates only while its position is negative. Until then it mirrors the level's first tiles there.
///
/// Its hardware map is 64×32 tiles, which takes 4 KiB of agb's 14, so three can exist at a time.
pub struct ScrolledMap {
    /// `None` only while it is being replaced.
    map: Option<RegularBackground>,
    margin: Vector2D<i32>,
    /// The tiles that are on the map, and any tile set of their format.
    loaded: Option<(Area, &'static TileSet)>,
}

impl ScrolledMap {
    /// An empty map with the priority of `background`, which it replaces with a wider one.
    pub fn new(background: RegularBackground) -> Self {
        let mut map = Self { map: Some(background), margin: vec2(16, 16), loaded: None };
        map.replace_map(TileFormat::FourBpp);
        map
    }

    /// The same, keeping `x` pixels loaded beyond each side of the screen, and `y` above and below.
    ///
    /// # Panics
    /// Unless `x` is from 0 to 132 and `y` from 0 to 44, which is what the hardware's map holds.
    #[must_use]
    #[track_caller]
    pub fn with_margin(self, x: i32, y: i32) -> Self {
        assert!(
            matches!((x, y), (0..=132, 0..=44)),
            "a ScrolledMap's margin is 0 to 132 px at the sides, and 0 to 44 px above and below"
        );
        Self { margin: vec2(x, y), ..self }
    }

    /// Scrolls to `position`, and calls `tile` with the column and row of each tile that comes into
    /// the screen or its margin.
    ///
    /// The result is always `Done`. Where agb spreads the first call or a long jump over 11 frames,
    /// this loads everything at once, which takes two or three.
    pub fn set_scroll_pos(
        &mut self,
        position: impl Into<Vector2D<i32>>,
        tile: impl Fn(Vector2D<i32>) -> (&'static TileSet, TileSetting),
    ) -> PartialUpdateStatus {
        let position = position.into();
        let new = Area::round(position, self.margin);
        let (old, any_set) = self.loaded.take().unwrap_or_else(|| {
            // agb does not tell a background's format, so the first tile does.
            let (set, _) = tile(vec2(position.x >> 3, position.y >> 3));
            if set.format() != TileFormat::FourBpp {
                self.replace_map(set.format());
            }
            (Area::default(), set)
        });
        // The tiles at negative coordinates change when the position changes sign.
        let (before, mut kept) = (self.scroll_pos(), old.clone());
        for (tiles, signs) in
            [(&mut kept.columns, before.x ^ position.x), (&mut kept.rows, before.y ^ position.y)]
        {
            tiles.start = if signs < 0 { tiles.start.max(0).min(tiles.end) } else { tiles.start };
        }
        let map = self.map_mut().set_scroll_pos(position);
        if new != kept {
            // Tiles that were left on the map would stay in video memory.
            old.each_outside(&new, |place| _ = map.set_tile(place, any_set, TileSetting::BLANK));
            new.each_outside(&kept, |place| {
                let source =
                    |at: i32, position: i32| if at < 0 && position >= 0 { -1 - at } else { at };
                let source = vec2(source(place.x, position.x), source(place.y, position.y));
                let (set, setting) = tile(source);
                map.set_tile(
                    place,
                    set,
                    setting.hflip(source.x != place.x).vflip(source.y != place.y),
                );
            });
        }
        self.loaded = Some((new, any_set));
        PartialUpdateStatus::Done
    }

    /// `Done` once [`set_scroll_pos`](Self::set_scroll_pos) has been called.
    pub fn partial_update_status(&self) -> PartialUpdateStatus {
        if self.loaded.is_some() {
            PartialUpdateStatus::Done
        } else {
            PartialUpdateStatus::Continue
        }
    }

    /// The world's pixel at the screen's top left corner.
    pub fn scroll_pos(&self) -> Vector2D<i32> {
        self.map().scroll_pos()
    }

    /// Its priority among the layers.
    pub fn priority(&self) -> Priority {
        self.map().priority()
    }

    /// Sets its priority among the layers.
    pub fn set_priority(&mut self, priority: Priority) {
        self.map_mut().set_priority(priority);
    }

    /// Shows it with no effect. [`Frame::background`](super::Frame::background) gives a layer that
    /// effects can drive.
    pub fn show(&self, frame: &mut GraphicsFrame) -> RegularBackgroundId {
        self.map().show(frame)
    }

    /// Shows it if it has been loaded.
    pub fn show_if_done(&self, frame: &mut GraphicsFrame) -> Option<RegularBackgroundId> {
        self.loaded.as_ref().map(|_| self.show(frame))
    }

    /// Drops the old map first, so that the new one takes its place in video memory.
    fn replace_map(&mut self, format: TileFormat) {
        let (priority, size) = (self.priority(), RegularBackgroundSize::Background64x32);
        self.map = None;
        self.map = Some(RegularBackground::new(priority, size, format));
    }

    fn map(&self) -> &RegularBackground {
        self.map.as_ref().expect("the map has been replaced")
    }

    fn map_mut(&mut self) -> &mut RegularBackground {
        self.map.as_mut().expect("the map has been replaced")
    }
}

/// A rectangle of the world, in tiles.
#[derive(Clone, Default, PartialEq)]
struct Area {
    columns: Range<i32>,
    rows: Range<i32>,
}

impl Area {
    /// The tiles that the screen at `position` and its margin touch.
    fn round(position: Vector2D<i32>, margin: Vector2D<i32>) -> Self {
        let (start, end) = (position - margin, position + vec2(WIDTH, HEIGHT) + margin);
        Self { columns: start.x >> 3..(end.x + 7) >> 3, rows: start.y >> 3..(end.y + 7) >> 3 }
    }

    /// Visits each of its tiles that `other` lacks.
    fn each_outside(&self, other: &Self, mut visit: impl FnMut(Vector2D<i32>)) {
        let Range { start, end } = self.columns;
        for y in self.rows.clone() {
            let shared = if other.rows.contains(&y) { other.columns.clone() } else { end..end };
            for x in (start..shared.start.min(end)).chain(shared.end.max(start)..end) {
                visit(vec2(x, y));
            }
        }
    }
}
