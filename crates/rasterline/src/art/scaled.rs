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
        let above = series.partition_point(|step| step.scale() < scale).min(series.len() - 1);
        let (smaller, larger) = (&series[above.saturating_sub(1)], &series[above]);
        if scale <= (smaller.scale() + larger.scale()) >> 1 { smaller } else { larger }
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
