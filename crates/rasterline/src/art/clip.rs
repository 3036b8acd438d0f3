//! An animation that may come to an end.

/// A tag of an Aseprite file, with its direction, its repeat count and the length of each frame.
///
/// A *step* counts the animation's frames from 0, as agb's `Tag::animation_sprite` does.
///
/// ```
/// use rasterline::art::Clip;
///
/// // Two frames, played twice.
/// let blink = Clip::new(&[("shut", 50), ("open", 400)], Some(4));
/// let shown = [0, 1, 2, 3, 4].map(|step| *blink.animation_sprite(step));
/// assert_eq!(shown, ["shut", "open", "shut", "open", "open"]);
/// assert_eq!([3, 4].map(|step| blink.is_over(step)), [false, true]);
/// assert_eq!(blink.milliseconds(2), 50);
/// ```
#[derive(Debug)]
pub struct Clip<Sprite: 'static> {
    cycle: &'static [(Sprite, u16)],
    steps: Option<usize>,
}

impl<Sprite> Clip<Sprite> {
    /// An animation that goes round `cycle`, whose sprites each have their milliseconds. It stops
    /// after so many `steps`, if that is given.
    ///
    /// # Panics
    /// If `cycle` is empty, or `steps` is 0.
    pub const fn new(cycle: &'static [(Sprite, u16)], steps: Option<usize>) -> Self {
        assert!(!cycle.is_empty() && !matches!(steps, Some(0)), "a clip has at least one step");
        Self { cycle, steps }
    }

    /// The sprite to show at this step. Once the clip is over, that stays the last one shown.
    pub const fn animation_sprite(&self, step: usize) -> &'static Sprite {
        &self.at(step).0
    }

    /// How long this step lasts.
    pub const fn milliseconds(&self, step: usize) -> u16 {
        self.at(step).1
    }

    /// Whether this step lies past the end. A clip with no repeat count is never over.
    pub const fn is_over(&self, step: usize) -> bool {
        matches!(self.steps, Some(steps) if step >= steps)
    }

    const fn at(&self, step: usize) -> &'static (Sprite, u16) {
        let step = match self.steps {
            Some(steps) if step >= steps => steps - 1,
            _ => step,
        };
        &self.cycle[step % self.cycle.len()]
    }
}
