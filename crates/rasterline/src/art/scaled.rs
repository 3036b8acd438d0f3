//! Sprites scaled ahead of time.

/// A picture at one of its scales, as a runtime's `Sprite`.
///
/// ```
/// use rasterline::art::Scaled;
///
/// let tree = [Scaled::new("far", 64, (4, 16)), Scaled::new("near", 256, (16, 64))];
/// assert_eq!(*Scaled::nearest(&tree, 100).sprite(), "far");
/// assert_eq!(*Scaled::nearest(&tree, 200).sprite(), "near");
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Scaled<Sprite> {
    sprite: Sprite,
    scale: u16,
    anchor: (i32, i32),
}

impl<Sprite> Scaled<Sprite> {
    /// A sprite that shows its picture at `scale` 256ths.
    pub const fn new(sprite: Sprite, scale: u16, anchor: (i32, i32)) -> Self {
        Self { sprite, scale, anchor }
    }

    /// The one of `series`, smallest first, that is nearest `scale` 256ths.
    ///
    /// # Panics
    /// If `series` is empty.
    #[inline]
    pub fn nearest(series: &[Self], scale: i32) -> &Self {
        // Two halvings and a short walk are quicker in Thumb than a whole binary search.
        let mut series = series;
        for from in [series.len() / 2, series.len() / 4] {
            if series.get(from).is_some_and(|step| step.scale() <= scale) {
                series = &series[from..];
            }
        }
        let (mut nearest, larger) = series.split_first().expect("a series has a step");
        for next in larger {
            if scale <= (nearest.scale() + next.scale()) >> 1 {
                break;
            }
            nearest = next;
        }
        nearest
    }

    /// The same step with another sprite, such as this one loaded into video memory.
    pub const fn with_sprite<Other>(&self, sprite: Other) -> Scaled<Other> {
        Scaled { sprite, scale: self.scale, anchor: self.anchor }
    }

    /// The sprite.
    pub const fn sprite(&self) -> &Sprite {
        &self.sprite
    }

    /// The scale in 256ths.
    pub const fn scale(&self) -> i32 {
        self.scale as i32
    }

    /// The point that the object stands on, in pixels from the sprite's top left corner.
    pub const fn anchor(&self) -> (i32, i32) {
        self.anchor
    }
}
