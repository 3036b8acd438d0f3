//! Gives Tiled's JSON the shape of its XML.

use serde_json::Value;

use super::node::Node;

/// Fills an empty element from a JSON object.
pub(super) fn element(mut node: Node, json: &Value) -> Node {
    for (key, value) in json.as_object().into_iter().flatten() {
        let child = |kind: &str, json: &Value| element(node.blank(kind), json);
        let each = |kind: &str| Vec::from_iter(items(value).map(|json| child(kind, json)));
        let children = match (key.as_str(), value) {
            ("layers", _) => items(value).map(|json| child(layer_kind(json), json)).collect(),
            // Before Tiled 1.2, tiles and their properties were listed apart, each under its id.
            ("tiles", Value::Object(tiles)) => {
                tiles.iter().map(|(id, json)| with(child("tile", json), "id", id)).collect()
            }
            ("tileproperties", Value::Object(tiles)) => (tiles.iter())
                .map(|(id, json)| {
                    holding(with(node.blank("tile"), "id", id), vec![properties(&node, json)])
                })
                .collect(),
            ("tilesets", _) => each("tileset"),
            ("tiles", _) => each("tile"),
            ("objects", _) => each("object"),
            ("animation", _) => vec![holding(node.blank(key), each("frame"))],
            ("properties", _) => vec![properties(&node, value)],
            ("chunks", _) => vec![holding(encoded(node.blank("data"), json), each("chunk"))],
            ("data", _) if node.kind != "chunk" => {
                let mut data = encoded(node.blank(key), json);
                data.text = text(value);
                vec![data]
            }
            ("data" | "text", Value::Array(_) | Value::String(_)) => {
                node.text = text(value);
                continue;
            }
            ("image", _) => {
                let names =
                    [("source", "image"), ("width", "imagewidth"), ("height", "imageheight")];
                let names = names.into_iter().chain([("trans", "transparentcolor")]);
                let present = names.filter_map(|(xml, name)| Some((xml, text(json.get(name)?))));
                vec![present.fold(node.blank(key), |image, (xml, value)| with(image, xml, &value))]
            }
            ("polygon" | "polyline", _) => {
                let points = items(value).map(|point| format!("{},{} ", point["x"], point["y"]));
                vec![with(node.blank(key), "points", &points.collect::<String>())]
            }
            ("ellipse" | "capsule" | "point", Value::Bool(true)) | (_, Value::Object(_)) => {
                vec![child(key, value)]
            }
            (_, Value::Array(_) | Value::Null) => continue,
            _ => {
                node = with(node, key, &text(value));
                continue;
            }
        };
        node.children.extend(children);
    }
    node
}

fn layer_kind(layer: &Value) -> &str {
    let others = ["imagelayer", "objectgroup", "group"];
    layer["type"].as_str().filter(|kind| others.contains(kind)).unwrap_or("layer")
}

/// Properties are a list with types; or, in a class and before Tiled 1.2, names with bare values.
fn properties(file: &Node, json: &Value) -> Node {
    let typed = items(json).map(|json| property(file, &text(&json["name"]), json));
    let bare = (json.as_object().into_iter().flatten())
        .map(|(name, value)| property(file, name, &serde_json::json!({ "value": value })));
    holding(file.blank("properties"), typed.chain(bare).collect())
}

fn property(file: &Node, name: &str, json: &Value) -> Node {
    let (node, value) = (with(file.blank("property"), "name", name), &json["value"]);
    match value {
        Value::Object(_) => holding(with(node, "type", "class"), vec![properties(file, value)]),
        Value::Array(list) => holding(
            with(node, "type", "list"),
            list.iter().map(|j| property(file, "", j)).collect(),
        ),
        _ => {
            let bare = if value.is_f64() { "float" } else { "string" };
            with(with(node, "type", json["type"].as_str().unwrap_or(bare)), "value", &text(value))
        }
    }
}

/// Says how a layer's cells are written.
fn encoded(data: Node, layer: &Value) -> Node {
    let data = with(data, "encoding", layer["encoding"].as_str().unwrap_or("csv"));
    with(data, "compression", &text(&layer["compression"]))
}

fn with(mut node: Node, attribute: &str, value: &str) -> Node {
    node.attributes.push((attribute.to_owned(), value.to_owned()));
    node
}

fn holding(mut node: Node, children: Vec<Node>) -> Node {
    node.children = children;
    node
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

/// A value as XML would have it, and a list as CSV.
fn text(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(list) => list.iter().map(|item| text(item) + ",").collect(),
        // Other programs write whole numbers with a point.
        Value::Number(_) if value.is_f64() => value.as_f64().unwrap_or_default().to_string(),
        _ => value.to_string(),
    }
}
