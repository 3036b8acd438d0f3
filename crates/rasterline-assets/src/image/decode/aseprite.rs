//! Aseprite files. Their layers are flattened here, since no library keeps the indices as it does so.

use std::panic::catch_unwind;

use aseprite::{
    AsepriteFile, BlendMode, CelKind, ColorMode, Layer, LayerKind, LoopDirection, TilesetData,
};

use super::{Decoded, Decoding, MAX_SIDE, Pixel, check_size};
use crate::sprites::Span;

/// Bits of the header's flags: whether layers, and groups, have an opacity.
const LAYER_OPACITY: u32 = 1;
const GROUP_OPACITY: u32 = 2;
/// The types of two chunks.
const PALETTE: [u8; 2] = [0x19, 0x20];
const OLD_PALETTE: [u8; 2] = [4, 0];
/// The most pixels in all frames together.
const MAX_PIXELS: usize = MAX_SIDE * MAX_SIDE;

/// Mixes a channel of the layer with that of what lies under it, each from 0 to 1.
type Blend = fn(f32, f32) -> f32;

struct Sprite {
    file: AsepriteFile,
    /// Empty unless it is indexed.
    palette: Vec<[u8; 4]>,
    width: usize,
    height: usize,
}

pub(super) fn decode(bytes: &[u8]) -> Decoding<Decoded> {
    let mut bytes = bytes.to_vec();
    hide_old_palette(&mut bytes);
    let bytes = &bytes[..];
    // The parser trusts each chunk's length, and panics at one that is too short.
    let file = catch_unwind(|| AsepriteFile::from_reader(bytes).map_err(|cause| cause.to_string()))
        .unwrap_or_else(|_| Err("a chunk is damaged".to_owned()))
        .map_err(|cause| format!("is no readable Aseprite file: {cause}"))?;
    let (width, height) = (usize::from(file.width()), usize::from(file.height()));
    check_size(width, height)?;
    let count = file.frames().len();
    if !(1..=MAX_PIXELS).contains(&(count * width * height)) {
        return Err(format!(
            "has {count} frames of {width}x{height} px; there must be 1 to {MAX_PIXELS} px in all"
        ));
    }
    let palette = (file.palette().iter().filter(|_| file.color_mode() == ColorMode::Indexed))
        .map(|colour| [colour.r, colour.g, colour.b, colour.a])
        .collect();
    let sprite = Sprite { file, palette, width, height };
    let frames = (sprite.file.frames().iter().enumerate())
        .map(|(n, frame)| Ok((sprite.flatten(n)?, Some(frame.duration_ms))))
        .collect::<Decoding<_>>()?;
    // A tag outlives the frames that it was made on.
    let tags = (sprite.file.tags().iter())
        .map(|tag| Span {
            name: tag.name.clone(),
            frames: tag.from_frame..count.min(tag.to_frame + 1),
            backward: matches!(
                tag.direction,
                LoopDirection::Reverse | LoopDirection::PingPongReverse
            ),
            bounces: matches!(
                tag.direction,
                LoopDirection::PingPong | LoopDirection::PingPongReverse
            ),
        })
        .filter(|span| !span.frames.is_empty())
        .collect();
    Ok(Decoded { width, height, palette: sprite.palette, frames, tags, custom: None })
}

/// Aseprite writes the palette a second time for old readers, without alpha, and the parser would
/// take that one. This gives its chunk a type that nothing reads.
fn hide_old_palette(file: &mut [u8]) -> Option<()> {
    // The first frame's chunks follow the file's header and its own. Each has a length and a type.
    let mut chunks = file.get_mut(128 + 16..)?;
    loop {
        let (length, rest) = chunks.split_first_chunk()?;
        let (length, is_palette) = (u32::from_le_bytes(*length), rest.starts_with(&PALETTE));
        chunks = chunks.get_mut(length.max(6) as usize..)?;
        if is_palette {
            let kind = chunks.get_mut(4..6).filter(|kind| **kind == OLD_PALETTE)?;
            kind.fill(0);
            return Some(());
        }
    }
}

impl Sprite {
    fn flatten(&self, frame: usize) -> Decoding<Vec<Pixel>> {
        let (file, mut cels) = (&self.file, Vec::new());
        for (n, layer) in file.layers().iter().enumerate() {
            let lineage = std::iter::successors(Some(layer), |l| file.layers().get(l.parent?));
            if lineage.clone().any(|layer| !layer.visible || layer.reference_layer) {
                continue;
            }
            let Some(id) = file.layer_ref(n) else { continue };
            let (Some(own), Some(cel)) = (file.cel(id, frame), file.resolve_cel(id, frame)) else {
                continue;
            };
            let flag = |layer: &Layer| match layer.kind {
                LayerKind::Group => GROUP_OPACITY,
                _ => LAYER_OPACITY,
            };
            let opacities = lineage.filter(|l| file.flags() & flag(l) != 0).map(|l| l.opacity);
            let opacity: f32 = opacities.chain([cel.opacity]).map(fraction).product();
            cels.push(((n as isize + isize::from(own.z_index), own.z_index), layer, cel, opacity));
        }
        cels.sort_by_key(|cel| cel.0);

        let mut canvas = vec![Pixel::default(); self.width * self.height];
        for (_, layer, cel, opacity) in cels {
            let blend = blend(layer)?;
            self.visit(layer, &cel.kind, |x, y, pixel| {
                let under = &mut canvas[y * self.width + x];
                *under = over(*under, pixel, opacity, blend);
            })
            .map_err(|cause| format!("frame {}, layer {:?}: {cause}", frame + 1, layer.name))?;
        }
        Ok(canvas)
    }

    /// Calls `paint` for each pixel of a cel that lies on the canvas.
    fn visit(
        &self,
        layer: &Layer,
        cel: &CelKind,
        mut paint: impl FnMut(usize, usize, Pixel),
    ) -> Decoding<()> {
        // `source` gives the number of the pixel in `data` that a place in the cel shows.
        let mut copy = |data: &[u8],
                        corner: [i16; 2],
                        size: [usize; 2],
                        source: &dyn Fn(usize, usize) -> Option<usize>| {
            let on_canvas = |axis: usize, side: usize| {
                let place = move |at: usize| at.checked_add_signed(-isize::from(corner[axis]));
                (0..side).filter_map(move |at| Some((at, place(at).filter(|&p| p < size[axis])?)))
            };
            let depth = self.file.color_mode().bytes_per_pixel();
            for (y, row) in on_canvas(1, self.height) {
                for (x, column) in on_canvas(0, self.width) {
                    let samples = source(column, row).and_then(|n| data.chunks_exact(depth).nth(n));
                    match *samples.ok_or("its pixels are damaged")? {
                        [index] if index == self.file.transparent_index() && !layer.background => {}
                        [index] => paint(x, y, Pixel::indexed(index, &self.palette, x, y)?),
                        ref samples => paint(x, y, Pixel::direct(samples)),
                    }
                }
            }
            Ok(())
        };
        match *cel {
            CelKind::Raw { ref pixels, x, y } | CelKind::Compressed { ref pixels, x, y, .. } => {
                let size = [pixels.width, pixels.height].map(usize::from);
                copy(&pixels.data, [x, y], size, &|x, y| Some(y * size[0] + x))
            }
            CelKind::Tilemap {
                width,
                height,
                tile_id_bitmask,
                x_flip_bitmask,
                y_flip_bitmask,
                d_flip_bitmask,
                ref tiles,
                x,
                y,
                ..
            } => {
                let (data, [across, down]) = self.tileset(layer)?;
                let size = [usize::from(width) * across, usize::from(height) * down];
                copy(data, [x, y], size, &|x, y| {
                    let tile = *tiles.get(y / down * usize::from(width) + x / across)?;
                    let mirror = |at: usize, side: usize, mask: u32| {
                        if tile & mask == 0 { at % side } else { side - 1 - at % side }
                    };
                    let (x, y) =
                        (mirror(x, across, x_flip_bitmask), mirror(y, down, y_flip_bitmask));
                    let (x, y) = if tile & d_flip_bitmask == 0 { (x, y) } else { (y, x) };
                    Some(((tile & tile_id_bitmask) as usize * down + y) * across + x)
                })
            }
            _ => Err("its cel is damaged".to_owned()),
        }
    }

    /// A tilemap layer's tiles, one below the other, and their size.
    fn tileset(&self, layer: &Layer) -> Decoding<(&[u8], [usize; 2])> {
        for set in self.file.tilesets() {
            if let TilesetData::Embedded { pixels, .. } = &set.data
                && layer.kind == (LayerKind::Tilemap { tileset_index: set.id })
            {
                return Ok((pixels, [set.tile_width, set.tile_height].map(usize::from)));
            }
        }
        Err("its tiles are not in the file; convert it to an ordinary layer".to_owned())
    }
}

fn fraction(byte: u8) -> f32 {
    f32::from(byte) / 255.0
}

/// A pixel painted over another. It keeps its index unless their colours mix.
fn over(under: Pixel, pixel: Pixel, opacity: f32, blend: Option<Blend>) -> Pixel {
    let (below, alpha) = (fraction(under.rgba[3]), fraction(pixel.rgba[3]) * opacity);
    if alpha == 0.0 {
        return under;
    }
    let total = alpha + below * (1.0 - alpha);
    let byte = |fraction: f32| (fraction * 255.0).round() as u8;
    let mut rgba = [pixel.rgba[0], pixel.rgba[1], pixel.rgba[2], byte(total)];
    if below == 0.0 || alpha == 1.0 && blend.is_none() {
        return Pixel { rgba, ..pixel };
    }
    for (channel, back) in rgba.iter_mut().zip(under.rgba.map(fraction)).take(3) {
        let own = fraction(*channel);
        let mixed = blend.map_or(own, |blend| blend(back, own).clamp(0.0, 1.0));
        // Over a translucent pixel, Aseprite fades the mode out by this much.
        let front = own + (mixed - own) * below * (1.0 + (1.0 - below) * alpha);
        *channel = byte(back + (front - back) * alpha / total);
    }
    Pixel { rgba, index: None }
}

/// The layer's blend mode; `None` if it is the normal one.
fn blend(layer: &Layer) -> Decoding<Option<Blend>> {
    fn hard_light(back: f32, own: f32) -> f32 {
        if own < 0.5 { 2.0 * back * own } else { 1.0 - 2.0 * (1.0 - back) * (1.0 - own) }
    }
    fn soft_light(back: f32, own: f32) -> f32 {
        let light =
            if back <= 0.25 { ((16.0 * back - 12.0) * back + 4.0) * back } else { back.sqrt() };
        back + (2.0 * own - 1.0) * if own <= 0.5 { back * (1.0 - back) } else { light - back }
    }
    fn divide(back: f32, own: f32) -> f32 {
        if back == 0.0 { 0.0 } else { back / own }
    }
    Ok(Some(match layer.blend_mode {
        BlendMode::Normal => return Ok(None),
        BlendMode::Multiply => |back, own| back * own,
        BlendMode::Screen => |back, own| back + own - back * own,
        BlendMode::Overlay => |back, own| hard_light(own, back),
        BlendMode::Darken => f32::min,
        BlendMode::Lighten => f32::max,
        BlendMode::ColorDodge => |back, own| divide(back, 1.0 - own),
        BlendMode::ColorBurn => |back, own| 1.0 - divide(1.0 - back, own),
        BlendMode::HardLight => hard_light,
        BlendMode::SoftLight => soft_light,
        BlendMode::Difference => |back, own| (back - own).abs(),
        BlendMode::Exclusion => |back, own| back + own - 2.0 * back * own,
        BlendMode::Addition => |back, own| back + own,
        BlendMode::Subtract => |back, own| back - own,
        BlendMode::Divide => divide,
        mode => {
            let name = &layer.name;
            return Err(format!(
                "layer {name:?}: the blend mode {mode:?} is not read; merge it down"
            ));
        }
    }))
}
