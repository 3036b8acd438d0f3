//! Aseprite files. Whatever changes the picture in the editor is either honoured or refused.

mod blend;
mod chunks;
mod flatten;

use std::panic::catch_unwind;

use aseprite::{AsepriteFile, ColorMode, ColorProfile, LoopDirection};
use chunks::FrameFacts;
use flatten::Flattener;

use super::{Decoded, Decoding, FileTag, MAX_PIXELS, Pixel, Still};

/// A bit of a colour profile's flags: a fixed gamma takes the place of sRGB's curve.
const FIXED_GAMMA: u16 = 1;

pub(super) fn decode(bytes: &[u8]) -> Decoding<Decoded> {
    let word = |at: usize| Some(usize::from(u16::from_le_bytes(*bytes.get(at..)?.first_chunk()?)));
    let [count, width, height] = [6, 8, 10].map(|at| word(at).unwrap_or(0));
    if !(1..=MAX_PIXELS).contains(&(count * width).saturating_mul(height)) {
        return Err(format!(
            "has {count} frames of {width}x{height} px, which is {} px; there must be 1 to \
             {MAX_PIXELS} px in all, so split a large file or shrink its canvas",
            count as u64 * width as u64 * height as u64
        ));
    }
    let facts = chunks::read(bytes, count)?;
    // The parser trusts each chunk's length, and panics at one that is too short.
    let file = catch_unwind(|| AsepriteFile::from_reader(bytes).map_err(|cause| cause.to_string()))
        .unwrap_or_else(|_| Err("a chunk is damaged".to_owned()))
        .map_err(|cause| format!("is no readable Aseprite file: {cause}"))?;
    check_display(&file)?;
    let still = |(frame, FrameFacts { mut palette, milliseconds })| {
        if file.color_mode() != ColorMode::Indexed {
            palette.clear();
        }
        let pixels = Flattener { file: &file, frame, palette: &palette }.flatten()?;
        Ok(Still { pixels, palette, milliseconds: Some(milliseconds) })
    };
    let frames = facts.into_iter().enumerate().map(still).collect::<Decoding<_>>()?;
    Ok(Decoded { width, height, frames, tags: tags(&file), custom: None })
}

/// Refuses the settings with which the editor shows other shapes or colours than the pixels have.
fn check_display(file: &AsepriteFile) -> Decoding<()> {
    let (across, down) = file.pixel_ratio();
    if across != down {
        return Err(format!(
            "has the pixel aspect ratio {across}:{down}, and the console's pixels are square; \
             choose Square Pixels in Sprite Properties"
        ));
    }
    let is_srgb = match file.color_profile() {
        Some(ColorProfile::SRgb { flags, .. }) => flags & FIXED_GAMMA == 0,
        // A profile has its name in ASCII or in UTF-16.
        Some(ColorProfile::Icc { data, .. }) => [&b"sRGB"[..], b"s\0R\0G\0B"]
            .iter()
            .any(|name| data.windows(name.len()).any(|text| text == *name)),
        _ => true,
    };
    if !is_srgb {
        return Err("has a colour profile other than sRGB; in Sprite Properties, choose sRGB and \
                    then Convert to keep the colours as they look, or Assign to keep their numbers"
            .to_owned());
    }
    Ok(())
}

fn tags(file: &AsepriteFile) -> Vec<FileTag> {
    use LoopDirection::{PingPong, PingPongReverse, Reverse};
    let tags = file.tags().iter().map(|tag| FileTag {
        name: tag.name.clone(),
        // A tag may still count frames that have been deleted.
        frames: tag.from_frame..file.frames().len().min(tag.to_frame + 1),
        backward: matches!(tag.direction, Reverse | PingPongReverse),
        bounces: matches!(tag.direction, PingPong | PingPongReverse),
        passes: tag.repeat,
    });
    tags.filter(|tag| !tag.frames.is_empty()).collect()
}
