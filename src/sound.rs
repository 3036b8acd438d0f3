//! The sound effects that a scene or the panel can ask for. `music` plays them.

/// A sound effect. Each is a file in `sfx/`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(dead_code, reason = "a build with fewer scenes asks for fewer sounds")]
pub enum Sound {
    /// The panel's cursor moves.
    Cursor,
    /// A value in the panel changes.
    Adjust,
    /// The panel opens or closes.
    Panel,
    /// The scene or its variant changes.
    Transition,
    Jump,
    /// A footfall, or a landing.
    Step,
    /// Walking into something.
    Bump,
    /// Lasts a second and a half.
    Warp,
    Shot,
    Blast,
    /// A boss fires a ring of bullets.
    Volley,
    /// The player is hit.
    Hurt,
    /// A boss falls. Lasts a second.
    Roar,
    /// A lap is complete.
    Lap,
    /// Going into water, or out of it.
    #[cfg(feature = "water")]
    Splash,
    #[cfg(feature = "water")]
    Bubble,
    /// Tyres squeal, for a little over 24 frames.
    Skid,
    /// A vehicle goes by.
    Pass,
    /// A hit in lane 0 to 5 of the rhythm game: five rising notes of the tune's scale, then the
    /// scratch.
    Lane(u8),
}
