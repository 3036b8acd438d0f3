//! PNG files. The decoder passes over metadata that it cannot read.

use std::io::Cursor;

use png::{ColorType, Decoder, DecodingError, Transformations};

use super::{Decoded, Decoding, Pixel, check_size};

pub(super) fn decode(file: &[u8]) -> Decoding<Decoded> {
    let broken = |cause: DecodingError| format!("is no readable PNG: {cause}");
    let mut decoder = Decoder::new(Cursor::new(file));
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let header = decoder.read_header_info().map_err(broken)?;
    let (width, height) = (header.width as usize, header.height as usize);
    check_size(width, height)?;
    if header.color_type != ColorType::Indexed {
        decoder.set_transformations(Transformations::normalize_to_color8());
    }
    let mut reader = decoder.read_info().map_err(broken)?;
    let mut bytes = vec![0; reader.output_buffer_size().unwrap_or_default()];
    let frame = reader.next_frame(&mut bytes).map_err(broken)?;
    if frame.color_type != ColorType::Indexed {
        let pixels = bytes.chunks_exact(frame.color_type.samples()).map(Pixel::direct);
        return Ok(Decoded::still(width, Vec::new(), pixels.collect()));
    }

    let (colours, _) = reader.info().palette.as_deref().unwrap_or_default().as_chunks();
    let alphas = reader.info().trns.as_deref().unwrap_or_default();
    let palette: Vec<_> = (colours.iter().enumerate())
        .map(|(n, &[red, green, blue])| [red, green, blue, *alphas.get(n).unwrap_or(&u8::MAX)])
        .collect();
    let depth = frame.bit_depth as usize;
    let mut pixels = Vec::with_capacity(width * height);
    for (y, row) in bytes.chunks_exact(frame.line_size).enumerate() {
        for x in 0..width {
            // The leftmost pixel is in a byte's highest bits.
            let index = row[x * depth / 8] << (x * depth % 8) >> (8 - depth);
            pixels.push(Pixel::indexed(index, &palette, x, y)?);
        }
    }
    Ok(Decoded::still(width, palette, pixels))
}
