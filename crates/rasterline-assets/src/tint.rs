//! Twins of a palette: its colours under water, by night or in a flash.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::module::{Asset, Declare, array};
use crate::palette::ENTRIES;
use crate::{Error, Module, Result, SpriteFrame, Sprites, Tiles};

/// A change to every colour, made of steps that act in the order given. The result is rounded and
/// clamped once, at the end. Colours are `[red, green, blue]`, as a paint program gives them.
///
/// ```
/// use rasterline_assets::{Image, Module, Picture, Tint};
///
/// let wall = Picture::plain16(&Image::open("gfx/wall.png")?, 2..3)?;
/// let sea = Tint::new().multiply([128, 230, 255]).mix([0, 64, 128], 0.25);
/// assert_eq!(sea.colour(0x7fff), 12 | 23 << 5 | 27 << 10);
///
/// let mut art = Module::new();
/// art.add("SUNKEN_WALL", &sea.background(32..48, &[wall.tiles()])?);
/// # Ok::<(), rasterline_assets::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tint {
    steps: Vec<Step>,
}

/// Each channel goes from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Step {
    Multiply([f64; 3]),
    Mix([f64; 3], f64),
    Saturate(f64),
}

/// What each channel gives to a colour's brightness, by ITU-R BT.601.
const LUMA: [f64; 3] = [0.299, 0.587, 0.114];

/// A colour for each of a run of palette entries.
///
/// In a [`Module`] it becomes an array of `rasterline::Colour`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Twins(Vec<u16>);

impl Tint {
    /// The tint that changes nothing. It gives twins that an artist drew, as a copy of an indexed
    /// picture with another palette.
    pub fn new() -> Self {
        Self::default()
    }

    /// Then lights the picture with a colour: each channel is scaled by the light's.
    #[must_use]
    pub fn multiply(self, light: [u8; 3]) -> Self {
        self.then(Step::Multiply(shares(light)))
    }

    /// Then moves a `share` of the way to a colour, as haze does.
    ///
    /// # Panics
    /// Unless `share` is from 0 to 1.
    #[must_use]
    #[track_caller]
    pub fn mix(self, haze: [u8; 3], share: f64) -> Self {
        assert!((0.0..=1.0).contains(&share), "a tint's share is from 0 to 1, not {share}");
        self.then(Step::Mix(shares(haze), share))
    }

    /// Then scales each colour's distance from the grey of its brightness: 0 gives that grey, 1
    /// changes nothing, and more is more vivid.
    ///
    /// # Panics
    /// Unless `factor` is from 0 to 32.
    #[must_use]
    #[track_caller]
    pub fn saturate(self, factor: f64) -> Self {
        assert!(
            (0.0..=32.0).contains(&factor),
            "a tint's saturation is from 0 to 32, not {factor}"
        );
        self.then(Step::Saturate(factor))
    }

    fn then(mut self, step: Step) -> Self {
        self.steps.push(step);
        self
    }

    /// The twin of one colour. Both have five bits a channel, red lowest.
    pub fn colour(&self, colour: u16) -> u16 {
        let start = [0, 5, 10].map(|shift| f64::from(colour >> shift & 31) / 31.0);
        let end = self.steps.iter().fold(start, |colour, step| step.apply(colour));
        let [red, green, blue] = end.map(|level| (level.clamp(0.0, 1.0) * 31.0).round() as u16);
        red | green << 5 | blue << 10
    }

    /// The twins of the background palette's `entries`, as the `tiles` of some pictures or layers
    /// fill them. An entry that none of those needs is black, so take in the backdrop, entry 0, only
    /// if a picture [keeps](crate::Image::keep_entries) it.
    ///
    /// # Errors
    /// If the entries pass the palette's end, or two pictures give one of them different colours.
    pub fn background(&self, entries: Range<usize>, tiles: &[&Tiles]) -> Result<Twins> {
        if entries.is_empty() || entries.end > ENTRIES {
            let path = tiles.first().map_or("twins".as_ref(), |tiles| tiles.path.as_path());
            let cause = format!("palette entries {entries:?} are no part of 0..{ENTRIES}");
            return Err(Error::new(path, cause));
        }
        let mut owners = BTreeMap::new();
        for tiles in tiles {
            let palette = tiles.palette().map(|(entry, colour)| (usize::from(entry), colour));
            for (entry, colour) in palette.filter(|(entry, _)| entries.contains(entry)) {
                let (first, owner) = *owners.entry(entry).or_insert((colour, &tiles.path));
                if first != colour {
                    let other = owner.display();
                    let cause = format!("palette entry {entry} has another colour in {other}");
                    return Err(Error::new(&tiles.path, cause));
                }
            }
        }
        let twin = |entry| owners.get(&entry).map_or(0, |&(colour, _)| self.colour(colour));
        Ok(Twins(entries.map(twin).collect()))
    }

    /// The twins of a sheet's palette: 16 colours, or those of its [`SpritePalette`].
    ///
    /// # Panics
    /// If its frames have several palettes. Tint each of those with [`frame`](Self::frame).
    ///
    /// [`SpritePalette`]: crate::SpritePalette
    #[track_caller]
    pub fn sprites(&self, sprites: &Sprites) -> Twins {
        let (count, path) = (sprites.palette_count(), sprites.path.display());
        assert!(
            count == 1,
            "{path}: its frames have {count} palettes; tint each with `Tint::frame`"
        );
        self.frame(&sprites.frames()[0])
    }

    /// The twins of one frame's palette.
    pub fn frame(&self, frame: &SpriteFrame) -> Twins {
        Twins(frame.palette().iter().map(|&colour| self.colour(colour)).collect())
    }
}

impl Step {
    fn apply(self, colour: [f64; 3]) -> [f64; 3] {
        let grey: f64 = colour.iter().zip(LUMA).map(|(level, weight)| level * weight).sum();
        std::array::from_fn(|channel| match (self, colour[channel]) {
            (Self::Multiply(light), level) => level * light[channel],
            (Self::Mix(haze, share), level) => level + (haze[channel] - level) * share,
            (Self::Saturate(factor), level) => grey + (level - grey) * factor,
        })
    }
}

fn shares(colour: [u8; 3]) -> [f64; 3] {
    colour.map(|level| f64::from(level) / 255.0)
}

impl Twins {
    /// The colours, from the first entry on.
    pub fn colours(&self) -> &[u16] {
        &self.0
    }
}

impl Asset for Twins {}

impl Declare for Twins {
    fn declare(&self, _: &mut Module) -> (String, String) {
        let kind = "::rasterline::Colour";
        array(kind, self.0.iter().map(|bits| format!("{kind}::from_bits({bits})")))
    }
}
