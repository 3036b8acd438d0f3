//! Writes PNG files in every form, without the library that reads them.

use std::io::Write;

use flate2::{Compression, Crc, write::ZlibEncoder};
use rasterline_assets::Image;

/// Colour types, as the header numbers them.
pub const GREY: u8 = 0;
pub const RGB: u8 = 2;
pub const INDEXED: u8 = 3;
pub const GREY_ALPHA: u8 = 4;
pub const RGBA: u8 = 6;

/// The Adam7 passes, as first x, first y, step in x and step in y.
const PASSES: [[usize; 4]; 7] = [
    [0, 0, 8, 8],
    [4, 0, 8, 8],
    [0, 4, 4, 8],
    [2, 0, 4, 4],
    [0, 2, 2, 4],
    [1, 0, 2, 2],
    [0, 1, 1, 2],
];

/// A picture as its painter thinks of it: indices into 15-bit colours, where `None` is transparent.
#[derive(Clone)]
pub struct Drawing {
    pub width: usize,
    pub pixels: Vec<usize>,
    pub palette: Vec<Option<u16>>,
}

impl Drawing {
    /// Index 0 is transparent, and every other has a colour of its own.
    pub fn new(width: usize, height: usize, mut index: impl FnMut(usize, usize) -> usize) -> Self {
        let pixels: Vec<_> = (0..width * height).map(|i| index(i % width, i / width)).collect();
        let last = *pixels.iter().max().unwrap();
        let palette = (0..=last).map(|i| (i > 0).then_some((i * 7919 % 0x8000) as u16)).collect();
        Self { width, pixels, palette }
    }

    pub fn screen(&self) -> Vec<Option<u16>> {
        self.pixels.iter().map(|&index| self.palette[index]).collect()
    }

    pub fn indexed(&self, name: &str) -> Image {
        Image::open(crate::write(name, self.png(INDEXED, 8, false))).unwrap()
    }

    pub fn rgba(&self, name: &str) -> Image {
        Image::open(crate::write(name, self.png(RGBA, 8, false))).unwrap()
    }

    pub fn png(&self, kind: u8, depth: u8, interlaced: bool) -> Vec<u8> {
        let height = self.pixels.len() / self.width;
        let mut data = ZlibEncoder::new(Vec::new(), Compression::fast());
        for &[left, top, across, down] in if interlaced { &PASSES[..] } else { &[[0, 0, 1, 1]] } {
            for y in (top..height).step_by(down).filter(|_| left < self.width) {
                let samples: Vec<u16> = ((left..self.width).step_by(across))
                    .flat_map(|x| self.samples(self.pixels[y * self.width + x], kind, depth))
                    .collect();
                data.write_all(&[&[0][..], &pack(&samples, depth)].concat()).unwrap();
            }
        }
        let mut file = header(self.width, height, [depth, kind, 0, 0, interlaced.into()]);
        if kind == INDEXED {
            let colours = (0..self.palette.len()).flat_map(|index| self.samples(index, RGB, 8));
            chunk(&mut file, b"PLTE", &pack(&colours.collect::<Vec<_>>(), 8));
        }
        match (kind, self.palette.iter().rposition(Option::is_none)) {
            (INDEXED, Some(last)) => {
                let alphas = self.palette[..=last].iter().map(|colour| colour.map_or(0, |_| 255));
                chunk(&mut file, b"tRNS", &alphas.collect::<Vec<u8>>());
            }
            (GREY | RGB, Some(key)) => {
                chunk(&mut file, b"tRNS", &pack(&self.samples(key, kind, depth), 16));
            }
            _ => {}
        }
        chunk(&mut file, b"IDAT", &data.finish().unwrap());
        chunk(&mut file, b"IEND", &[]);
        file
    }

    fn samples(&self, index: usize, kind: u8, depth: u8) -> Vec<u16> {
        let full = (1_u32 << depth) - 1;
        let colour = self.palette[index];
        // A transparent pixel is black, which no drawing paints with.
        let [red, green, blue] = [0, 5, 10]
            .map(|shift| ((u32::from(colour.unwrap_or(0) >> shift & 31) * full + 15) / 31) as u16);
        let alpha = colour.map_or(0, |_| full as u16);
        match kind {
            GREY => vec![red],
            GREY_ALPHA => vec![red, alpha],
            RGB => vec![red, green, blue],
            RGBA => vec![red, green, blue, alpha],
            _ => vec![index as u16],
        }
    }
}

/// The start of a file, up to the end of its header.
pub fn header(width: usize, height: usize, form: [u8; 5]) -> Vec<u8> {
    let mut file = b"\x89PNG\r\n\x1a\n".to_vec();
    let size = [width, height].map(|side| (side as u32).to_be_bytes());
    chunk(&mut file, b"IHDR", &[size.as_flattened(), &form].concat());
    file
}

pub fn chunk(file: &mut Vec<u8>, name: &[u8], data: &[u8]) {
    let body = [name, data].concat();
    let mut crc = Crc::new();
    crc.update(&body);
    file.extend([&(data.len() as u32).to_be_bytes(), &body[..], &crc.sum().to_be_bytes()].concat());
}

fn pack(samples: &[u16], depth: u8) -> Vec<u8> {
    if depth == 16 {
        return samples.iter().flat_map(|sample| sample.to_be_bytes()).collect();
    }
    let byte = |samples: &[u16]| {
        samples.iter().zip(1..).map(|(&sample, n)| (sample as u8) << (8 - n * depth)).sum()
    };
    samples.chunks(usize::from(8 / depth)).map(byte).collect()
}
