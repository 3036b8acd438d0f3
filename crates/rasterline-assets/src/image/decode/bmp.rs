//! BMP files.

use std::io::Cursor;

use ::image::codecs::bmp::BmpDecoder;
use ::image::{ImageDecoder, ImageError};

use super::{Decoded, Decoding, Pixel, check_size};
use crate::Key;

/// The length of the file's header, which the picture's header follows.
const FILE_HEADER: usize = 14;
/// The length of the oldest picture header, after which a palette's entries take 3 bytes, not 4.
const CORE_HEADER: usize = 12;

pub(super) fn decode(file: &[u8]) -> Decoding<Decoded> {
    let broken = |cause: ImageError| format!("is no readable BMP: {cause}");
    let header = BmpDecoder::new(Cursor::new(file)).map_err(broken)?;
    let (width, height) = (header.dimensions().0 as usize, header.dimensions().1 as usize);
    check_size(width, height)?;
    let channels = usize::from(header.color_type().channel_count());
    let samples = |file: &[u8]| {
        let mut samples = vec![0; width * height * channels];
        BmpDecoder::new(Cursor::new(file))?.read_image(&mut samples).map(|()| samples)
    };
    let Some(colours) = header.get_palette() else {
        let pixels = samples(file).map_err(broken)?.chunks(channels).map(Pixel::direct).collect();
        return Ok(Decoded::still(width, Vec::new(), pixels));
    };

    // The decoder gives indices only at 8 bits a pixel, so it is handed a copy of the file in which
    // each colour is its own index.
    let word = |at: usize| u32::from_le_bytes([0, 1, 2, 3].map(|n| file[at + n])) as usize;
    let (picture_header, start_of_pixels) = (word(FILE_HEADER), word(10));
    let mut numbered = file.to_vec();
    let entries = (numbered.get_mut(FILE_HEADER + picture_header..start_of_pixels))
        .ok_or("is no readable BMP: its pixels do not follow its palette")?
        .chunks_exact_mut(if picture_header == CORE_HEADER { 3 } else { 4 });
    let mut palette = Vec::new();
    for ((entry, colour), index) in entries.zip(colours).zip(0..=u8::MAX) {
        entry.fill(index);
        palette.push(Pixel::direct(colour).rgba);
    }
    let pixels = (samples(&numbered).map_err(broken)?.chunks(channels).enumerate())
        .map(|(n, samples)| Pixel::indexed(samples[0], &palette, n % width, n / width))
        .collect::<Decoding<_>>()?;
    Ok(Decoded { custom: Some(Key::Index(0)), ..Decoded::still(width, palette, pixels) })
}
