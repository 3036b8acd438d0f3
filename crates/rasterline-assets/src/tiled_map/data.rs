//! Decodes the cells of a tile layer.

use std::io::Read;

use base64::prelude::*;

use super::node::Node;

/// The `count` tile numbers in `part`, which is a layer's `data` or one of its chunks.
pub(super) fn gids(data: &Node, part: &Node, count: usize) -> Result<Vec<u32>, String> {
    let number = |(n, text): (usize, &str)| {
        let text = text.trim();
        text.parse()
            .map_err(|_| format!("its cell number {n} is {text:?}, which is no tile number"))
    };
    match data.get("encoding") {
        None => {
            let texts = part.all("tile").map(|tile| tile.get("gid").unwrap_or("0"));
            texts.enumerate().map(number).collect()
        }
        Some("csv") => part.text.trim().split_terminator(',').enumerate().map(number).collect(),
        Some("base64") => {
            let text: String = part.text.split_whitespace().collect();
            let packed = BASE64_STANDARD.decode(text).map_err(|cause| damaged(&cause))?;
            let packed = &packed[..];
            let reader: Box<dyn Read> = match data.get("compression").unwrap_or_default() {
                "" => Box::new(packed),
                "zlib" => Box::new(flate2::read::ZlibDecoder::new(packed)),
                "gzip" => Box::new(flate2::read::GzDecoder::new(packed)),
                "zstd" => Box::new(zstd::Decoder::new(packed).map_err(|cause| damaged(&cause))?),
                other => return Err(unknown(other)),
            };
            // One more than are needed shows that there are too many.
            let (mut bytes, most) = (Vec::new(), 4 * (count as u64 + 1));
            reader.take(most).read_to_end(&mut bytes).map_err(|cause| damaged(&cause))?;
            Ok(bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect())
        }
        Some(other) => Err(unknown(other)),
    }
}

fn damaged(cause: &dyn std::error::Error) -> String {
    format!("its cells are damaged: {cause}")
}

fn unknown(format: &str) -> String {
    format!("its format {format:?} is not read; in Map Properties, set Tile Layer Format to CSV")
}
