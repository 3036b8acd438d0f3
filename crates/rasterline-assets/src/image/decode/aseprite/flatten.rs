//! Paints one frame's layers over each other. No library does so and keeps the palette indices.

use aseprite::{AsepriteFile, CelKind, Layer, LayerKind, Tileset, TilesetData};

use super::blend::{blend, fraction, over};
use super::{Decoding, Pixel};

/// A bit of the header's flags: layers have an opacity.
const LAYER_OPACITY: u32 = 1;
/// Another: each group is painted by itself, and then mixed in by its own opacity and blend mode.
const COMPOSED_GROUPS: u32 = 2;

/// One frame of a file.
pub(super) struct Flattener<'a> {
    pub file: &'a AsepriteFile,
    pub frame: usize,
    /// Empty unless the file is indexed.
    pub palette: &'a [[u8; 4]],
}

impl Flattener<'_> {
    /// The frame's pixels, row by row.
    pub fn flatten(&self) -> Decoding<Vec<Pixel>> {
        // Where a background layer has no pixels, Aseprite shows the transparent index's colour.
        let has_background = self.file.layers().iter().any(|l| l.background && l.visible);
        let index = self.file.transparent_index();
        self.group(None, if has_background { self.indexed(index) } else { Pixel::default() })
    }

    fn size(&self) -> [usize; 2] {
        [self.file.width(), self.file.height()].map(usize::from)
    }

    /// Paints the layers of a group, or of the whole file, over `ground`.
    fn group(&self, group: Option<usize>, ground: Pixel) -> Decoding<Vec<Pixel>> {
        let (file, [width, height]) = (self.file, self.size());
        let composed = file.flags() & COMPOSED_GROUPS != 0;
        let cel = |n: usize| file.cel(file.layer_ref(n)?, self.frame);

        // Without composed groups, all layers are one list. A cel's z-index moves it along its list.
        let members = (file.layers().iter().enumerate()).filter(|(_, layer)| {
            if composed { layer.parent == group } else { layer.kind != LayerKind::Group }
        });
        let mut members: Vec<_> = members.enumerate().collect();
        members.sort_by_key(|&(place, (n, layer))| {
            let z = cel(n).map_or(0, |cel| isize::from(cel.z_index));
            (!layer.background, if composed { place } else { n } as isize + z, z)
        });

        let mut canvas = vec![ground; width * height];
        for (_, (n, layer)) in members {
            let mut lineage = std::iter::successors(Some(layer), |l| file.layers().get(l.parent?));
            if lineage.any(|layer| !layer.visible || layer.reference_layer) {
                continue;
            }
            if layer.kind == LayerKind::Group {
                let (opacity, blend) = (fraction(layer.opacity), blend(layer)?);
                for (under, pixel) in canvas.iter_mut().zip(self.group(Some(n), Pixel::default())?)
                {
                    *under = over(*under, pixel, opacity, blend);
                }
            } else if let (Some(cel), Some(id)) = (cel(n), file.layer_ref(n)) {
                // A linked cel takes only its pixels from another frame.
                let Some(source) = file.resolve_cel(id, self.frame) else { continue };
                let has_opacity = file.flags() & LAYER_OPACITY != 0 && !layer.background;
                let opacity = if has_opacity { fraction(layer.opacity) } else { 1.0 };
                let (opacity, blend) = (opacity * fraction(cel.opacity), blend(layer)?);
                self.visit(layer, &cel.kind, &source.kind, |x, y, pixel| {
                    let under = &mut canvas[y * width + x];
                    *under = over(*under, pixel, opacity, blend);
                })
                .map_err(|cause| {
                    format!("frame {}, layer {:?}: {cause}", self.frame + 1, layer.name)
                })?;
            }
        }
        Ok(canvas)
    }

    /// Aseprite shows an index beyond the palette as transparent.
    fn indexed(&self, index: u8) -> Pixel {
        let rgba = self.palette.get(usize::from(index));
        rgba.map_or(Pixel::default(), |&rgba| Pixel { rgba, index: Some(index) })
    }

    /// Calls `paint` for each pixel of `source` that lies on the canvas, at the position of `cel`.
    fn visit(
        &self,
        layer: &Layer,
        cel: &CelKind,
        source: &CelKind,
        mut paint: impl FnMut(usize, usize, Pixel),
    ) -> Decoding<()> {
        let damaged = "its cel is damaged";
        let corner = match *cel {
            CelKind::Raw { x, y, .. }
            | CelKind::Compressed { x, y, .. }
            | CelKind::Linked { x, y, .. }
            | CelKind::Tilemap { x, y, .. } => [x, y],
            _ => return Err(damaged.to_owned()),
        };
        // `number` says which pixel of `data` a place in the cel shows, if any.
        let mut copy =
            |data: &[u8], size: [usize; 2], number: &dyn Fn(usize, usize) -> Option<usize>| {
                let on_canvas = |axis: usize| {
                    let place = move |at: usize| at.checked_add_signed(-isize::from(corner[axis]));
                    (0..self.size()[axis])
                        .filter_map(move |at| Some((at, place(at).filter(|&p| p < size[axis])?)))
                };
                let depth = self.file.color_mode().bytes_per_pixel();
                let clear = Some(self.file.transparent_index()).filter(|_| !layer.background);
                for (y, row) in on_canvas(1) {
                    for (x, column) in on_canvas(0) {
                        let Some(n) = number(column, row) else { continue };
                        match *data.chunks_exact(depth).nth(n).ok_or(damaged)? {
                            [index] if Some(index) == clear => {}
                            [index] => paint(x, y, self.indexed(index)),
                            ref samples => paint(x, y, Pixel::direct(samples)),
                        }
                    }
                }
                Ok(())
            };
        match *source {
            CelKind::Raw { ref pixels, .. } | CelKind::Compressed { ref pixels, .. } => {
                let size = [pixels.width, pixels.height].map(usize::from);
                copy(&pixels.data, size, &|x, y| Some(y * size[0] + x))
            }
            CelKind::Tilemap {
                width,
                height,
                tile_id_bitmask,
                x_flip_bitmask,
                y_flip_bitmask,
                d_flip_bitmask,
                ref tiles,
                ..
            } if tiles.len() == usize::from(width) * usize::from(height) => {
                let (set, data) = self.tileset(layer)?;
                let [across, down] = [set.tile_width, set.tile_height].map(usize::from);
                let size = [usize::from(width) * across, usize::from(height) * down];
                copy(data, size, &|x, y| {
                    let tile = tiles[y / down * usize::from(width) + x / across];
                    let id = tile & tile_id_bitmask;
                    // Older files mark an empty cell by a number beyond the tileset.
                    if id >= set.tile_count || tile == 0 && set.flags.empty_tile_is_zero() {
                        return None;
                    }
                    let mirror = |at: usize, side: usize, mask: u32| {
                        if tile & mask == 0 { at % side } else { side - 1 - at % side }
                    };
                    let (x, y) =
                        (mirror(x, across, x_flip_bitmask), mirror(y, down, y_flip_bitmask));
                    let (x, y) = if tile & d_flip_bitmask == 0 { (x, y) } else { (y, x) };
                    // A tile that is not square is cut off when its axes are swapped.
                    (x < across && y < down).then_some((id as usize * down + y) * across + x)
                })
            }
            _ => Err(damaged.to_owned()),
        }
    }

    /// A tilemap layer's tileset, and the pixels of its tiles, one tile below the other.
    fn tileset(&self, layer: &Layer) -> Decoding<(&Tileset, &[u8])> {
        for set in self.file.tilesets() {
            if let TilesetData::Embedded { pixels, .. } = &set.data
                && layer.kind == (LayerKind::Tilemap { tileset_index: set.id })
            {
                return Ok((set, pixels));
            }
        }
        Err("its tiles are not in the file; convert it to an ordinary layer".to_owned())
    }
}
