//! Reads a PNG file, keeping an indexed one's indices.

use std::path::Path;

use png::{ColorType, Decoder, DecodingError, Transformations};

use super::{Image, Ink, MAX_SIDE};
use crate::{Error, Result, file};

/// The lowest alpha that counts as opaque.
const OPAQUE: u8 = 128;

pub(super) fn png(path: &Path, key: Option<[u8; 3]>) -> Result<Image> {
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

    let opaque = |(rgb, alpha): ([u8; 3], u8)| alpha >= OPAQUE && Some(rgb) != key;
    let mut image = Image::blank(path, width, height);
    if frame.color_type != ColorType::Indexed {
        image.pixels = (bytes.chunks_exact(frame.color_type.samples()).map(rgb_and_alpha))
            .map(|pixel| opaque(pixel).then(|| Ink { colour: rgb15(pixel.0), index: None }))
            .collect();
        return Ok(image);
    }

    let (palette, _) = reader.info().palette.as_deref().unwrap_or_default().as_chunks();
    image.palette = (0..=u8::MAX).zip(palette.iter().copied().map(rgb15)).collect();
    let alphas = reader.info().trns.as_deref().unwrap_or_default();
    let depth = frame.bit_depth as usize;
    for (y, row) in bytes.chunks_exact(frame.line_size).enumerate() {
        for x in 0..width {
            // The leftmost pixel is in a byte's highest bits.
            let index = row[x * depth / 8] << (x * depth % 8) >> (8 - depth);
            let Some(&rgb) = palette.get(usize::from(index)) else {
                let count = palette.len();
                let cause = format!("index {index} lies beyond the palette's {count} colours");
                return Err(image.error_at(x, y, cause));
            };
            if opaque((rgb, *alphas.get(usize::from(index)).unwrap_or(&u8::MAX))) {
                image.pixels[y * width + x] = Some(Ink { colour: rgb15(rgb), index: Some(index) });
                image.used.insert(index);
            }
        }
    }
    Ok(image)
}

fn rgb_and_alpha(samples: &[u8]) -> ([u8; 3], u8) {
    match *samples {
        [red, green, blue, alpha] => ([red, green, blue], alpha),
        [red, green, blue] => ([red, green, blue], u8::MAX),
        [grey, alpha] => ([grey; 3], alpha),
        _ => ([samples[0]; 3], u8::MAX),
    }
}

/// The console's form of a colour: five bits a channel, red lowest.
fn rgb15([red, green, blue]: [u8; 3]) -> u16 {
    u16::from(red >> 3) | u16::from(green >> 3) << 5 | u16::from(blue >> 3) << 10
}
