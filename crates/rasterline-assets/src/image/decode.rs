//! Reads a PNG file, keeping an indexed one's indices.

use std::path::Path;

use png::{ColorType, Decoder, DecodingError, Transformations};

use super::{Image, Ink, MAX_SIDE};
use crate::{Error, Result, file};

/// The lowest alpha that counts as opaque.
const OPAQUE: u8 = 128;

/// The console's form of a colour: five bits a channel, red lowest.
pub(crate) fn rgb15(red: u8, green: u8, blue: u8) -> u16 {
    u16::from(red >> 3) | u16::from(green >> 3) << 5 | u16::from(blue >> 3) << 10
}

pub(super) fn png(path: &Path) -> Result<Image> {
    let broken = |cause: DecodingError| Error::new(path, format!("is no readable PNG: {cause}"));
    let mut decoder = Decoder::new(file::open(path).map_err(|cause| Error::new(path, cause))?);
    let header = decoder.read_header_info().map_err(broken)?;
    let (width, height) = (header.width as usize, header.height as usize);
    if width.max(height) > MAX_SIDE {
        let cause = format!("is {width}x{height} px; the limit is {MAX_SIDE} px a side");
        return Err(Error::new(path, cause));
    }
    if header.color_type != ColorType::Indexed {
        decoder.set_transformations(Transformations::normalize_to_color8());
    }
    let mut reader = decoder.read_info().map_err(broken)?;
    let mut bytes = vec![0; reader.output_buffer_size()];
    let frame = reader.next_frame(&mut bytes).map_err(broken)?;

    let mut image = Image::blank(path, width, height);
    if frame.color_type != ColorType::Indexed {
        image.pixels = bytes.chunks_exact(frame.color_type.samples()).map(direct).collect();
        return Ok(image);
    }

    let palette = reader.info().palette.as_deref().unwrap_or_default().chunks_exact(3);
    image.palette = (0..=u8::MAX).zip(palette.map(|c| rgb15(c[0], c[1], c[2]))).collect();
    let alphas = reader.info().trns.as_deref().unwrap_or_default();
    let depth = frame.bit_depth as usize;
    for (y, row) in bytes.chunks_exact(frame.line_size).enumerate() {
        for x in 0..width {
            // The leftmost pixel is in a byte's highest bits.
            let index = row[x * depth / 8] << (x * depth % 8) >> (8 - depth);
            let Some(&colour) = image.palette.get(&index) else {
                let count = image.palette.len();
                let cause = format!("index {index} lies beyond the palette's {count} colours");
                return Err(image.error_at(x, y, cause));
            };
            if alphas.get(usize::from(index)).is_none_or(|&alpha| alpha >= OPAQUE) {
                image.pixels[y * width + x] = Some(Ink { colour, index: Some(index) });
                image.used.insert(index);
            }
        }
    }
    Ok(image)
}

/// A pixel of grey or RGB samples, with or without alpha.
fn direct(samples: &[u8]) -> Option<Ink> {
    let colour = match *samples {
        [_, alpha] | [_, _, _, alpha] if alpha < OPAQUE => return None,
        [red, green, blue, ..] => rgb15(red, green, blue),
        _ => rgb15(samples[0], samples[0], samples[0]),
    };
    Some(Ink { colour, index: None })
}
