//! The things placed on a map's object layers.

use std::collections::BTreeMap;

use tiled::{ObjectAlignment, ObjectShape, PropertyValue};

#[derive(Clone, Debug)]
pub(super) struct Object {
    id: u32,
    name: String,
    class: String,
    position: (i32, i32),
    size: (i32, i32),
    points: Vec<(i32, i32)>,
    properties: Vec<(String, String)>,
}

impl Object {
    /// Reads an object on a layer that is moved by `offset` px.
    pub fn new(object: &tiled::Object, offset: (f32, f32)) -> Self {
        let (size, points) = match &object.shape {
            ObjectShape::Rect { width, height }
            | ObjectShape::Ellipse { width, height }
            | ObjectShape::Capsule { width, height } => ((*width, *height), &[][..]),
            ObjectShape::Polyline { points } | ObjectShape::Polygon { points } => {
                ((0.0, 0.0), &points[..])
            }
            _ => ((0.0, 0.0), &[][..]),
        };
        let pivot =
            object.get_tile().map_or((0.0, 0.0), |t| pivot(t.get_tileset().object_alignment));
        let x = object.x + offset.0 - pivot.0 * size.0;
        let y = object.y + offset.1 - pivot.1 * size.1;

        // A tile object inherits its tile's class and properties.
        let tile = object.get_tile().and_then(|tile| tile.get_tile());
        let class = Some(object.user_type.clone())
            .filter(|class| !class.is_empty())
            .or_else(|| tile.as_ref().map(|tile| tile.user_type.clone()));
        let properties: BTreeMap<_, _> = (tile.iter().flat_map(|tile| &tile.properties))
            .chain(&object.properties)
            .filter_map(|(name, value)| Some((name.clone(), text(value)?)))
            .collect();

        let round = |(x, y): (f32, f32)| (x.round() as i32, y.round() as i32);
        Self {
            id: object.id(),
            name: object.name.clone(),
            class: class.unwrap_or_default(),
            position: round((x, y)),
            size: round(size),
            points: points.iter().map(|point| round((x + point.0, y + point.1))).collect(),
            properties: properties.into_iter().collect(),
        }
    }

    /// `Debug` writes each string as a Rust literal, so a user's text stays text.
    pub fn expression(&self) -> String {
        let Self { id, name, class, position, size, points, properties } = self;
        format!(
            "::rasterline::art::MapObject::new({id}, {name:?}, {class:?}, {position:?}, {size:?}, \
             &{points:?}, &{properties:?})"
        )
    }
}

/// The point of a tile object that Tiled stores, as a fraction of its size.
fn pivot(alignment: ObjectAlignment) -> (f32, f32) {
    match alignment {
        ObjectAlignment::TopLeft => (0.0, 0.0),
        ObjectAlignment::Top => (0.5, 0.0),
        ObjectAlignment::TopRight => (1.0, 0.0),
        ObjectAlignment::Left => (0.0, 0.5),
        ObjectAlignment::Center => (0.5, 0.5),
        ObjectAlignment::Right => (1.0, 0.5),
        ObjectAlignment::Unspecified | ObjectAlignment::BottomLeft => (0.0, 1.0),
        ObjectAlignment::Bottom => (0.5, 1.0),
        ObjectAlignment::BottomRight => (1.0, 1.0),
    }
}

fn text(value: &PropertyValue) -> Option<String> {
    Some(match value {
        PropertyValue::BoolValue(value) => value.to_string(),
        PropertyValue::FloatValue(value) => value.to_string(),
        PropertyValue::IntValue(value) => value.to_string(),
        PropertyValue::ObjectValue(id) => id.to_string(),
        PropertyValue::StringValue(text) | PropertyValue::FileValue(text) => text.clone(),
        PropertyValue::ColorValue(tiled::Color { alpha, red, green, blue }) => {
            format!("#{alpha:02x}{red:02x}{green:02x}{blue:02x}")
        }
        PropertyValue::ListValue(_) | PropertyValue::ClassValue { .. } => return None,
    })
}
