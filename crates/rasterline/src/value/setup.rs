//! The windows and blending that a game has set for itself.

use super::{Alpha, Blend, Display, Layers, Span};

/// The game's own windows and blending, for an effect that has to share them, as a
/// [`Transition`](crate::effects::Transition) does.
///
/// ```
/// use rasterline::{Layers, Setup};
///
/// let setup = Setup::from_registers([0x2100, 0x0011, 0x0001, 0, 0]);
/// assert_eq!(setup.windows[0].unwrap().shows, Layers::BG0 | Layers::SPRITES);
/// assert_eq!(setup.windows[1], None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setup {
    /// Windows 0 and 1, if they are on.
    pub windows: [Option<Pane>; 2],
    /// What shows inside the sprites' window, if it is on.
    pub sprite_window: Option<Layers>,
    /// What shows outside the windows, while any is on.
    pub outside: Layers,
    /// Which layers blend, and how.
    pub blend: Blend,
    /// The weights of an alpha blend, and of semi-transparent sprites.
    pub alpha: Alpha,
}

/// One of a [`Setup`]'s rectangular windows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pane {
    /// What shows inside it.
    pub shows: Layers,
    /// Its columns and its lines, where no effect shapes it. The hardware cannot tell them.
    pub area: Option<[Span; 2]>,
}

impl Setup {
    /// No window and no blending.
    pub const NONE: Self = Self {
        windows: [None; 2],
        sprite_window: None,
        outside: Layers::ALL,
        blend: Blend::NONE,
        alpha: Alpha(0),
    };

    /// From the game's values of DISPCNT, WININ, WINOUT, BLDCNT and BLDALPHA, in that order.
    #[inline]
    pub fn from_registers([display, inside, outside, blend, alpha]: [u16; 5]) -> Self {
        let layers = |bits: u16| Layers(bits as u8 & Layers::ALL.0);
        let is_on = |window: u16| display & Display::WINDOW_0 << window != 0;
        let pane = |window| Pane { shows: layers(inside >> (8 * window)), area: None };
        Self {
            windows: [is_on(0).then(|| pane(0)), is_on(1).then(|| pane(1))],
            sprite_window: is_on(2).then(|| layers(outside >> 8)),
            outside: layers(outside),
            blend: Blend(blend),
            alpha: Alpha(alpha & 0x1F1F),
        }
    }
}
