//! Reads a map's layers. It refuses what the hardware cannot show, and warns of what is left out.

use std::collections::BTreeSet;
use std::path::Path;

use super::node::Node;
use super::objects::{Object, Templates};
use super::pictures::{Pictures, Source};
use super::style::{Style, WHITE};
use super::tilesets::{Cell, Tileset};
use super::{Backdrop, Content, Grid, TiledMap, data, properties};
use crate::Result;

/// The most cells in a map: 2 MiB of ROM a layer.
const MAX_CELLS: u64 = 1 << 20;

/// A column and a row, or a pixel, as Tiled counts them. In an infinite map they may be negative.
type Place = (i64, i64);

struct Reader {
    map: TiledMap,
    infinite: bool,
    /// The cells of each of the map's grids, kept apart until its bounds are known.
    placed: Vec<Vec<(Place, Cell)>>,
    templates: Templates,
    pictures: Pictures,
}

pub(super) fn map(path: &Path) -> Result<TiledMap> {
    let root = Node::open(path, "map")?;
    let orientation = root.get("orientation").unwrap_or("orthogonal");
    if orientation != "orthogonal" {
        return Err(root.error(format!(
            "it is {orientation}, and only orthogonal maps can be shown; change that in Map \
             Properties, or use Export As Image and convert the picture"
        )));
    }
    let cell_size = match (root.required("tilewidth")?, root.required::<usize>("tileheight")?) {
        (side @ (8 | 16 | 32), other) if side == other => side,
        (width, height) => {
            return Err(root.error(format!(
                "it has cells of {width}x{height} px; in Map Properties, make them 8x8, 16x16 or \
                 32x32, or use Export As Image and convert the picture"
            )));
        }
    };
    let infinite = root.flag("infinite").unwrap_or(false);
    let (width, height): (u32, u32) = (root.required("width")?, root.required("height")?);
    if !infinite {
        check_size(&root, width.into(), height.into())?;
    }
    let map = TiledMap {
        path: path.to_owned(),
        width: width as usize,
        height: height as usize,
        cell_size,
        tilesets: Tileset::all(&root)?,
        grids: Vec::new(),
        objects: Vec::new(),
    };
    if root.get("backgroundcolor").is_some() {
        root.warn("its background colour is not read; set the backdrop, palette entry 0");
    }
    warn_of_properties(&root);
    let (templates, pictures) = Default::default();
    let mut reader = Reader { map, infinite, placed: Vec::new(), templates, pictures };
    root.children
        .iter()
        .try_for_each(|layer| reader.add_layer(layer, &Style::PLAIN, (0.0, 0.0)))?;
    reader.finish(&root)
}

impl Reader {
    fn add_layer(&mut self, layer: &Node, outer: &Style, offset: (f32, f32)) -> Result {
        let kind = layer.kind.as_str();
        if !["layer", "imagelayer", "objectgroup", "group"].contains(&kind) {
            return Ok(());
        }
        if kind == "layer" && layer.get("type").is_some_and(|kind| kind != "tilelayer") {
            return Err(layer.error("its `type` is unknown; save the map again from Tiled"));
        }
        let style = outer.nested(layer)?;
        // Before Tiled 0.15, an image layer had a position in place of an offset.
        let moved = kind != "imagelayer" || layer.get("offsetx").or(layer.get("offsety")).is_some();
        let own: (f32, f32) =
            if moved { layer.pair("offsetx", "offsety") } else { layer.pair("x", "y") }?;
        let offset = (offset.0 + own.0, offset.1 + own.1);
        warn_of_properties(layer);
        for (name, axis) in [("parallaxx", "horizontal"), ("parallaxy", "vertical")] {
            if style.visible && layer.number(name)?.is_some_and(|rate: f32| rate != 1.0) {
                let cause =
                    format!("its {axis} parallax is not read; scroll the layer in the game");
                layer.error(cause).warn();
            }
        }

        let (content, placed) = match kind {
            "group" => {
                return layer.children.iter().try_for_each(|l| self.add_layer(l, &style, offset));
            }
            "objectgroup" => {
                let Self { map, templates, pictures, .. } = self;
                for node in layer.all("object") {
                    map.objects.push(Object::new(
                        node,
                        offset,
                        &map.tilesets,
                        templates,
                        pictures,
                    )?);
                }
                return Ok(());
            }
            "imagelayer" if !style.visible => return Ok(()),
            "imagelayer" => {
                let Some(source) = Source::of(layer)? else { return Ok(()) };
                let corner = [offset.0, offset.1].map(|at| i64::from(at.round() as i32));
                let repeats = ["repeatx", "repeaty"].map(|name| layer.flag(name).unwrap_or(false));
                (Content::Picture(Backdrop { source, corner, repeats }), Vec::new())
            }
            _ if offset != (0.0, 0.0) => {
                return Err(layer.error(format!(
                    "it is offset by {offset:?} px; set its offset, and its groups', to 0, and \
                     scroll it in the game"
                )));
            }
            _ => (Content::Cells(Vec::new()), self.cells(layer)?),
        };
        self.map.grids.push(Grid { name: layer.name().to_owned(), style, content });
        self.placed.push(placed);
        Ok(())
    }

    /// The cells of a tile layer that are not empty.
    fn cells(&mut self, layer: &Node) -> Result<Vec<(Place, Cell)>> {
        let mut cells = Vec::new();
        let Some(data) = layer.child("data") else { return Ok(cells) };
        let mut parts = Vec::new();
        if !self.infinite {
            let (width, height) = (self.map.width, self.map.height);
            if layer.pair("width", "height")? != (width, height) {
                let cause = format!("it does not have the map's {width}x{height} cells");
                return Err(layer.error(cause + "; use Resize Map in Tiled, and save"));
            }
            parts.push((data, (0, 0), (width as u32, height as u32)));
        }
        for chunk in data.all("chunk").filter(|_| self.infinite) {
            parts.push((chunk, chunk.pair::<i32>("x", "y")?, chunk.pair("width", "height")?));
        }
        for (part, (left, top), (width, height)) in parts {
            let count = check_size(layer, width.into(), height.into())?;
            let gids = data::gids(data, part, count).map_err(|cause| layer.error(cause))?;
            if gids.len() < count {
                let cause = format!("it has only {} of {width}x{height} cells", gids.len());
                return Err(layer.error(cause + "; save the map again from Tiled"));
            } else if gids.len() > count {
                layer.warn(&format!(
                    "it has more than {width}x{height} cells; the rest are left out"
                ));
            }
            for (n, &gid) in (0..).zip(&gids[..count]) {
                let Some(cell) = Cell::new(gid, &self.map.tilesets, layer) else { continue };
                let x = i64::from(left) + n % i64::from(width);
                let y = i64::from(top) + n / i64::from(width);
                if let Some(cause) =
                    self.map.tilesets[cell.tileset].check(cell.id, &mut self.pictures)?
                {
                    return Err(
                        layer.error(format!("at cell ({x}, {y}): {cause}; erase it in Tiled"))
                    );
                }
                cells.push(((x, y), cell));
            }
            check_size(layer, cells.len().max(1) as u64, 1)?;
        }
        Ok(cells)
    }

    /// Crops an infinite map to its tiles and pictures, and returns its first column and row.
    fn crop(&mut self, root: &Node) -> Result<Place> {
        let mut places: Vec<Place> =
            self.placed.iter().flatten().map(|&(place, _)| place).collect();
        let side = self.map.cell_size as i64;
        for grid in &self.map.grids {
            if let Content::Picture(Backdrop { source, corner: [x, y], repeats: [false, false] }) =
                &grid.content
            {
                let picture = self.pictures.open(source, WHITE)?;
                let last = (x + picture.width() as i64 - 1, y + picture.height() as i64 - 1);
                places.extend(
                    [(*x, *y), last].map(|(x, y)| (x.div_euclid(side), y.div_euclid(side))),
                );
            }
        }
        let extent = |axis: fn(&Place) -> i64, stated: usize| {
            let first = places.iter().map(axis).min().unwrap_or(0);
            (first, places.iter().map(axis).max().map_or(stated as i64, |last| last - first + 1))
        };
        let (left, width) = extent(|place| place.0, self.map.width);
        let (top, height) = extent(|place| place.1, self.map.height);
        check_size(root, width as u64, height as u64)?;
        (self.map.width, self.map.height) = (width as usize, height as usize);
        Ok((left, top))
    }

    fn finish(mut self, root: &Node) -> Result<TiledMap> {
        let (left, top) = if self.infinite { self.crop(root)? } else { (0, 0) };
        let (mut map, mut used) = (self.map, BTreeSet::new());
        let origin = [left, top].map(|cells| cells * map.cell_size as i64);
        for (grid, placed) in map.grids.iter_mut().zip(self.placed) {
            match &mut grid.content {
                Content::Picture(Backdrop { corner, .. }) => {
                    *corner = [corner[0] - origin[0], corner[1] - origin[1]];
                }
                Content::Cells(cells) => {
                    *cells = vec![None; map.width * map.height];
                    for ((x, y), cell) in placed {
                        cells[(y - top) as usize * map.width + (x - left) as usize] = Some(cell);
                        used.insert((cell.tileset, cell.id));
                    }
                }
            }
        }
        for object in &mut map.objects {
            object.move_origin((origin[0] as i32, origin[1] as i32));
        }
        for (n, tileset) in map.tilesets.iter().enumerate() {
            tileset.warn_of_unread(used.range((n, 0)..=(n, u32::MAX)).map(|&(_, id)| id));
        }
        Ok(map)
    }
}

/// How many cells there are, if that is within the limit.
fn check_size(node: &Node, width: u64, height: u64) -> Result<usize> {
    let cells = width.saturating_mul(height);
    if !(1..=MAX_CELLS).contains(&cells) {
        return Err(node.error(format!(
            "it has {width}x{height} = {cells} cells; there must be 1 to {MAX_CELLS}: resize the \
             map, or split it"
        )));
    }
    Ok(cells as usize)
}

fn warn_of_properties(owner: &Node) {
    let names: Vec<_> = properties::of(owner).into_keys().collect();
    if !names.is_empty() {
        owner.warn(&format!(
            "its properties {names:?} are not read; put them on an object or a tile"
        ));
    }
}
