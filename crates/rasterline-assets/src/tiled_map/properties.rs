//! Custom properties, as text.

use std::collections::BTreeMap;

use super::node::Node;

/// Values by name. A class's members are `name.member`, and a list's items `name.0` and so on.
pub(super) type Properties = BTreeMap<String, String>;

pub(super) fn of(owner: &Node) -> Properties {
    let mut properties = Properties::new();
    add_members(owner, "", &mut properties);
    properties
}

/// What a value says as a yes or no, whether it is a bool, a number or a string.
pub(super) fn truth(text: &str) -> Option<bool> {
    match text.trim().to_lowercase().as_str() {
        "true" | "yes" | "on" => Some(true),
        "false" | "no" | "off" | "" => Some(false),
        number => number.parse().ok().map(|number: f64| number != 0.0),
    }
}

/// The alpha, red, green and blue of `#aarrggbb` or `#rrggbb`.
pub(super) fn colour(text: &str) -> Option<[u8; 4]> {
    let digits = text.trim_start_matches('#');
    let bits = u32::from_str_radix(digits, 16).ok()?;
    match digits.len() {
        6 => Some((0xff << 24 | bits).to_be_bytes()),
        8 => Some(bits.to_be_bytes()),
        _ => None,
    }
}

fn add_members(owner: &Node, prefix: &str, properties: &mut Properties) {
    (owner.all("properties").flat_map(|list| list.all("property")))
        .for_each(|property| add(property, format!("{prefix}{}", property.name()), properties));
}

fn add(property: &Node, name: String, properties: &mut Properties) {
    // A value of several lines is the element's text.
    let text = property.get("value").unwrap_or(&property.text);
    let value = match property.get("type").unwrap_or_default() {
        "class" => {
            add_members(property, &format!("{name}."), properties);
            Some(String::new())
        }
        "list" => {
            for (n, item) in property.children.iter().enumerate() {
                add(item, format!("{name}.{n}"), properties);
            }
            Some(String::new())
        }
        "bool" => truth(text).map(|truth| truth.to_string()),
        "int" | "object" => text.parse().ok().map(|number: i64| number.to_string()),
        "float" => text.parse().ok().map(|number: f32| number.to_string()),
        "color" => colour(text).map(|colour| format!("#{:08x}", u32::from_be_bytes(colour))),
        _ => None,
    };
    // What is unset, or not of its type, stays as it was written.
    properties.insert(name, value.unwrap_or_else(|| text.to_owned()));
}
