//! The things placed on a map's object layers.

use std::collections::btree_map::{BTreeMap, Entry};
use std::path::PathBuf;

use super::node::Node;
use super::pictures::Pictures;
use super::properties::{self, Properties};
use super::style::WHITE;
use super::tilesets::{Cell, Tileset};
use crate::Result;

/// The elements that make an object something other than a rectangle.
const SHAPES: [&str; 6] = ["point", "polygon", "polyline", "ellipse", "capsule", "text"];

#[derive(Clone, Debug)]
pub(super) struct Object {
    id: u32,
    name: String,
    class: String,
    position: (i32, i32),
    size: (i32, i32),
    points: Vec<(i32, i32)>,
    properties: Properties,
    /// With its tileset's name.
    tile: Option<(String, Cell)>,
    text: Option<String>,
}

/// The templates that have been read, each once, with their tilesets.
#[derive(Default)]
pub(super) struct Templates(BTreeMap<PathBuf, (Node, Vec<Tileset>)>);

impl Templates {
    /// The object that this one is made from, if any, and the tilesets that it names.
    fn of(&mut self, object: &Node) -> Result<Option<(&Node, &[Tileset])>> {
        let Some(path) = object.file("template") else { return Ok(None) };
        let (template, tilesets) = match self.0.entry(path) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let Some(template) = object.follow("template", "template")? else {
                    return Ok(None);
                };
                let tilesets = Tileset::all(&template)?;
                new.insert((template, tilesets))
            }
        };
        let model = template.child("object").ok_or_else(|| template.error("it has no object"))?;
        Ok(Some((model, tilesets)))
    }
}

impl Object {
    /// Reads an object on a layer that is moved by `offset` px.
    pub fn new(
        node: &Node,
        offset: (f32, f32),
        tilesets: &[Tileset],
        templates: &mut Templates,
        pictures: &mut Pictures,
    ) -> Result<Self> {
        // An attribute that the object lacks comes from its template.
        let layers: Vec<_> = [(node, tilesets)].into_iter().chain(templates.of(node)?).collect();
        let nodes = || layers.iter().map(|layer| layer.0);
        let stating = |name: &str| layers.iter().find(|layer| layer.0.get(name).is_some());
        let number = |name: &str| -> Result<f32> {
            Ok(stating(name).unwrap_or(&layers[0]).0.number(name)?.unwrap_or(0.0))
        };
        let shape =
            nodes().flat_map(|node| &node.children).find(|n| SHAPES.contains(&n.kind.as_str()));
        let mut tile = None;
        if let Some((owner, tilesets)) = stating("gid") {
            let cell = Cell::new(owner.required("gid")?, tilesets, node);
            tile = cell.map(|cell| (&tilesets[cell.tileset], cell));
        }

        let mut size = (number("width")?, number("height")?);
        match shape.map(|shape| shape.kind.as_str()) {
            Some("point" | "polygon" | "polyline") => size = (0.0, 0.0),
            Some(round @ ("ellipse" | "capsule")) => {
                node.warn(&format!("the shape of each {round} is not read; it becomes its box"));
            }
            _ => {}
        }
        let mut offset = offset;
        if let Some((tileset, cell)) = tile
            && (size == (0.0, 0.0) || tileset.offset != (0, 0))
        {
            let (mut width, mut height) = tileset.tile_size;
            if tileset.sheet.is_none() {
                [_, _, width, height] = pictures.locate(tileset, cell.id, WHITE)?.1;
            }
            if size == (0.0, 0.0) {
                size = (width as f32, height as f32);
            }
            // Tiled stretches the tileset's drawing offset as it does the tile.
            offset.0 += tileset.offset.0 as f32 * size.0 / width.max(1) as f32;
            offset.1 += tileset.offset.1 as f32 * size.1 / height.max(1) as f32;
        }
        if number("rotation")? % 360.0 != 0.0 {
            node.warn("the rotation of objects is not read");
        }
        let pivot = tile.map_or((0.0, 0.0), |(tileset, _)| pivot(&tileset.alignment));
        let (x, y): (f32, f32) = node.pair("x", "y")?;
        let (x, y) = (x + offset.0 - pivot.0 * size.0, y + offset.1 - pivot.1 * size.1);
        let round = |(x, y): (f32, f32)| (x.round() as i32, y.round() as i32);
        let point = |text: &str| {
            let (dx, dy) = text.split_once(',')?;
            Some(round((x + dx.parse::<f32>().ok()?, y + dy.parse::<f32>().ok()?)))
        };
        let points = (shape.and_then(|shape| shape.get("points")).unwrap_or_default())
            .split_whitespace()
            .map(|text| point(text).ok_or_else(|| node.error(format!("{text:?} is no point"))));

        // A tile object inherits its tile's class and properties.
        let inherited = tile.and_then(|(tileset, cell)| tileset.tiles.get(&cell.id));
        let class = nodes().filter_map(Node::class).find(|class| !class.is_empty());
        let mut properties = inherited.map(|tile| tile.properties.clone()).unwrap_or_default();
        properties.extend(nodes().rev().flat_map(properties::of));
        Ok(Self {
            id: node.number("id")?.unwrap_or(0),
            name: nodes().find_map(|node| node.get("name")).unwrap_or_default().to_owned(),
            class: class.or(inherited.map(|tile| &*tile.class)).unwrap_or_default().to_owned(),
            position: round((x, y)),
            size: round(size),
            points: points.collect::<Result<_>>()?,
            properties,
            tile: tile.map(|(tileset, cell)| (tileset.name.clone(), cell)),
            text: shape.filter(|shape| shape.kind == "text").map(|shape| shape.text.clone()),
        })
    }

    /// Makes its coordinates relative to this pixel of the map.
    pub fn move_origin(&mut self, (left, top): (i32, i32)) {
        for (x, y) in self.points.iter_mut().chain([&mut self.position]) {
            (*x, *y) = (x.saturating_sub(left), y.saturating_sub(top));
        }
    }

    /// `Debug` writes each string as a Rust literal, so a user's text stays text.
    pub fn expression(&self) -> String {
        let Self { id, name, class, position, size, points, properties, tile, text } = self;
        let properties = Vec::from_iter(properties);
        let tile = match tile {
            Some((tileset, Cell { id, horizontal, vertical, .. })) => format!(
                "Some(::rasterline::art::ObjectTile {{ tileset: {tileset:?}, id: {id}, \
                 hflip: {horizontal}, vflip: {vertical} }})"
            ),
            None => "None".into(),
        };
        format!(
            "::rasterline::art::MapObject::new({id}, {name:?}, {class:?}, {position:?}, {size:?}, \
             &{points:?}, &{properties:?}, {tile}, {text:?})"
        )
    }
}

/// The point of a tile object that Tiled stores, as a fraction of its size.
fn pivot(alignment: &str) -> (f32, f32) {
    match alignment {
        "topleft" => (0.0, 0.0),
        "top" => (0.5, 0.0),
        "topright" => (1.0, 0.0),
        "left" => (0.0, 0.5),
        "center" => (0.5, 0.5),
        "right" => (1.0, 0.5),
        "bottom" => (0.5, 1.0),
        "bottomright" => (1.0, 1.0),
        _ => (0.0, 1.0),
    }
}
