//! Runs the TMX parser, and refuses maps that the hardware cannot show.

use std::cell::RefCell;
use std::io::{self, BufRead, Cursor, Read};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use tiled::{Loader, Map, Orientation};

use crate::{Error, Result, file};

/// The most cells in a map: 2 MiB of ROM a layer.
const MAX_CELLS: u64 = 1 << 20;

/// The file and line that the parser read last.
type Place = Rc<RefCell<Option<(PathBuf, usize)>>>;

/// Hands the parser one tag at a time, because its errors name neither file nor line.
struct Tracker {
    file: Cursor<Vec<u8>>,
    path: PathBuf,
    line: usize,
    place: Place,
}

impl Read for Tracker {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let ahead = self.file.fill_buf()?;
        let mut tag = ahead.split_inclusive(|&byte| byte == b'>').next().unwrap_or_default();
        let count = tag.read(buffer)?;
        self.file.consume(count);
        self.line += buffer[..count].iter().filter(|&&byte| byte == b'\n').count();
        self.place.replace(Some((self.path.clone(), self.line)));
        Ok(count)
    }
}

pub(super) fn map(path: &Path) -> Result<Map> {
    let place = Place::default();
    let open = |path: &Path| {
        file::read(path).map(|file| Tracker {
            file: Cursor::new(file),
            path: path.into(),
            line: 1,
            place: place.clone(),
        })
    };
    let map = Loader::with_reader(open).load_tmx_map(path).map_err(|cause| match place.take() {
        Some((path, line)) => Error::new(path, format!("at or before line {line}: {cause}")),
        None => Error::new(path, cause),
    })?;
    match refusal(&map) {
        Some(cause) => Err(Error::new(path, cause)),
        None => Ok(map),
    }
}

fn refusal(map: &Map) -> Option<String> {
    let Map { width, height, tile_width, tile_height, orientation, .. } = *map;
    let cells = u64::from(width) * u64::from(height);
    Some(if orientation != Orientation::Orthogonal {
        format!("is {orientation}; only orthogonal maps can be shown")
    } else if map.infinite() {
        "is infinite; clear that box in Map Properties".to_owned()
    } else if !matches!((tile_width, tile_height), (8, 8) | (16, 16) | (32, 32)) {
        format!("has cells of {tile_width}x{tile_height} px; they must be 8x8, 16x16 or 32x32")
    } else if !(1..=MAX_CELLS).contains(&cells) {
        format!("has {width}x{height} = {cells} cells; there must be 1 to {MAX_CELLS}")
    } else {
        return None;
    })
}
