//! Reads what the parser leaves out: it keeps only the last palette, drops the header's frame
//! length, and takes any layer or cel of an unknown kind for a normal or an empty one.

use super::Decoding;

const FILE_HEADER: usize = 128;
const FRAME_HEADER: usize = 16;
/// Where the file's header has the milliseconds of a frame that gives none of its own.
const SPEED: usize = 18;

/// The types of chunks. The two old palettes have 8 and 6 bits a channel, and no alpha.
const OLD_PALETTE: usize = 0x0004;
const OLDEST_PALETTE: usize = 0x0011;
const LAYER: usize = 0x2004;
const CEL: usize = 0x2005;
const PALETTE: usize = 0x2019;

/// The entries that a pixel's byte can name.
const ENTRIES: usize = 256;
const CLEAR: [u8; 4] = [0; 4];

/// What holds for one frame.
pub(super) struct FrameFacts {
    /// As long as the longest palette of any frame. The entries that this one lacks are transparent.
    pub palette: Vec<[u8; 4]>,
    pub milliseconds: u16,
}

/// The bytes that have yet to be read.
struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn bytes(&mut self, count: usize) -> Decoding<&'a [u8]> {
        let cause = "is no readable Aseprite file: it is cut short, or a chunk is damaged";
        Ok(self.0.split_off(..count).ok_or(cause)?)
    }

    /// A little-endian number of `size` bytes.
    fn number(&mut self, size: usize) -> Decoding<usize> {
        Ok(self.bytes(size)?.iter().rfold(0, |number, &byte| number << 8 | usize::from(byte)))
    }

    /// Such a number, `offset` bytes ahead. It reads no further.
    fn number_at(&self, offset: usize, size: usize) -> Decoding<usize> {
        let mut ahead = Self(self.0);
        ahead.bytes(offset)?;
        ahead.number(size)
    }
}

/// Reads every frame's facts, and refuses kinds of layers and cels that are not in the format.
pub(super) fn read(file: &[u8], frame_count: usize) -> Decoding<Vec<FrameFacts>> {
    let mut file = Reader(file);
    let speed = Reader(file.bytes(FILE_HEADER)?).number_at(SPEED, 2)?;
    let (mut frames, mut palette, mut has_new_palette) = (Vec::new(), Vec::new(), false);
    for _ in 0..frame_count {
        let header = Reader(file.bytes(FRAME_HEADER)?);
        // Where a field is 0, an older one holds the value.
        let or = |new: usize, old: usize| if new == 0 { old } else { new };
        for _ in 0..or(header.number_at(12, 4)?, header.number_at(6, 2)?) {
            let (length, kind) = (file.number(4)?, file.number(2)?);
            let chunk = Reader(file.bytes(length.wrapping_sub(6))?);
            match kind {
                PALETTE => {
                    has_new_palette = true;
                    change_palette(chunk, &mut palette)?;
                }
                // After a new palette, an old one is only its copy for old programs.
                OLD_PALETTE | OLDEST_PALETTE if !has_new_palette => {
                    change_old_palette(chunk, kind, &mut palette)?;
                }
                LAYER => {
                    check_known("layer type", chunk.number_at(2, 2)?, 2)?;
                    check_known("blend mode", chunk.number_at(10, 2)?, 18)?;
                }
                CEL => check_known("cel type", chunk.number_at(7, 2)?, 3)?,
                _ => {}
            }
        }
        let milliseconds = or(header.number_at(8, 2)?, speed) as u16;
        frames.push(FrameFacts { palette: palette.clone(), milliseconds });
    }
    let longest = frames.iter().map(|frame| frame.palette.len()).max().unwrap_or(0);
    frames.iter_mut().for_each(|frame| frame.palette.resize(longest, CLEAR));
    Ok(frames)
}

fn check_known(field: &str, value: usize, last: usize) -> Decoding<()> {
    if value > last {
        return Err(format!("has the {field} {value}, which is unknown; export it as a PNG"));
    }
    Ok(())
}

fn change_palette(mut chunk: Reader, palette: &mut Vec<[u8; 4]>) -> Decoding<()> {
    let (size, first, last) = (chunk.number(4)?, chunk.number(4)?, chunk.number(4)?);
    chunk.bytes(8)?;
    if size > 0 {
        palette.resize(size.min(ENTRIES), [0, 0, 0, u8::MAX]);
    }
    for index in first..=last {
        let (has_name, rgba) = (chunk.number(2)? & 1 == 1, chunk.number(4)? as u32);
        set(palette, index, rgba.to_le_bytes());
        if has_name {
            let length = chunk.number(2)?;
            chunk.bytes(length)?;
        }
    }
    Ok(())
}

fn change_old_palette(mut chunk: Reader, kind: usize, palette: &mut Vec<[u8; 4]>) -> Decoding<()> {
    let widen = |level: u8| if kind == OLDEST_PALETTE { level << 2 | level >> 4 } else { level };
    let mut index = 0;
    for _ in 0..chunk.number(2)? {
        index += chunk.number(1)?;
        let count = Some(chunk.number(1)?).filter(|&count| count > 0).unwrap_or(ENTRIES);
        for rgb in chunk.bytes(3 * count)?.chunks(3) {
            set(palette, index, [widen(rgb[0]), widen(rgb[1]), widen(rgb[2]), u8::MAX]);
            index += 1;
        }
    }
    Ok(())
}

fn set(palette: &mut Vec<[u8; 4]>, index: usize, rgba: [u8; 4]) {
    if index < ENTRIES {
        palette.resize(palette.len().max(index + 1), CLEAR);
        palette[index] = rgba;
    }
}
