use std::fmt;

/// An effect that is on time, but that a console draws a little differently from mGBA. It does not
/// fail the audit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Note {
    /// The height of the mosaic changes during the picture. A console counts a block's lines from
    /// where the last block ended, and mGBA counts them from line 0.
    MosaicHeight,
    /// DISPCNT switches a layer on during the picture. A console shows it three lines later; mGBA
    /// shows a background four lines later, and sprites on the next line.
    LayerSwitchedOn,
    /// BGxPB or BGxPD changes during the picture, and the origin is not written with it. A console
    /// steps the origin at the end of HBlank, and mGBA at the start.
    AffineStep,
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::MosaicHeight => {
                "the mosaic's height changes by line; a console may start its blocks on other lines"
            }
            Self::LayerSwitchedOn => {
                "a layer is switched on during the picture; a console starts it on another line"
            }
            Self::AffineStep => {
                "BGxPB or BGxPD changes by line; a console applies the new step one line higher"
            }
        })
    }
}
