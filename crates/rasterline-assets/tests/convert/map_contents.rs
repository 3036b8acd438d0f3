//! What a map's objects and tiles keep, and the warnings for what they do not.

use rasterline::art::ObjectTile;
use rasterline_assets::Module;

use crate::map_forms::{open, text};
use crate::{assert_warns, write};

/// What the generated source says of one object, after its id.
fn object(xml: &str) -> String {
    let map = open(&text("1,1,1", &format!("<objectgroup>{xml}</objectgroup>"))).unwrap();
    let source = Module::new().add("LEVEL", &map).to_string();
    source.split_once("MapObject::new(0, ").unwrap().1.strip_suffix("]);\n").unwrap().to_owned()
}

/// The map with these elements in its first tile.
fn with_tile(elements: &str) -> String {
    text("1,2,0", "").replace("</tileset>", &format!("<tile id='0'>{elements}</tile></tileset>"))
}

#[test]
fn properties_of_every_type_are_kept() {
    let properties = "<object><properties><property name='tint' type='color' value=''/>\
        <property name='file' type='file' value=''/><property name='to' type='object' value='0'/>\
        <property name='poem'>one\r\ntwo</property><property name='none' type='class'/>\
        <property name='stats' type='class' propertytype='Stats'><properties>\
        <property name='life' type='int' value='3'/><property name='at' type='class'><properties>\
        <property name='x' type='float' value='1.50'/></properties></property></properties></property>\
        <property name='drops' type='list'><item value='key'/><item type='color' value='#FF0000'/>\
        </property></properties></object>";
    let expected = [
        ("drops", ""),
        ("drops.0", "key"),
        ("drops.1", "#ffff0000"),
        ("file", ""),
        ("none", ""),
        ("poem", "one\ntwo"),
        ("stats", ""),
        ("stats.at", ""),
        ("stats.at.x", "1.5"),
        ("stats.life", "3"),
        ("tint", ""),
        ("to", "0"),
    ];
    assert_eq!(
        object(properties),
        format!(r#""", "", (0, 0), (0, 0), &[], &{expected:?}, None, None)"#)
    );
}

#[test]
fn text_and_tile_objects_keep_what_they_have() {
    let tile = |id, hflip, vflip| {
        format!("Some(::rasterline::art::{:?})", ObjectTile { tileset: "set", id, hflip, vflip })
    };
    assert_eq!(
        object("<object x='1' y='2' width='80' height='20'><text>\"Go\"</text></object>"),
        r#""", "", (1, 2), (80, 20), &[], &[], None, Some("\"Go\""))"#
    );
    assert_eq!(
        object("<object gid='2147483651' x='8' y='40' width='16' height='24'/>"),
        format!(r#""", "", (8, 16), (16, 24), &[], &[], {}, None)"#, tile(2, true, false))
    );
    assert_eq!(
        object("<object gid='1073741825' y='8'/>"),
        format!(r#""", "", (0, 0), (8, 8), &[], &[], {}, None)"#, tile(0, false, true))
    );
}

#[test]
fn an_object_overrides_its_template() {
    write(
        "things/door.tx",
        "<template><object name='door' type='gate' width='8' height='16'><properties>\
         <property name='a' value='1'/><property name='b' value='2'/></properties></object></template>",
    );
    let door = "<object template='things/door.tx' class='exit' x='3' width='24'><properties>\
        <property name='b' value='9'/></properties></object>";
    assert_eq!(
        object(door),
        r#""door", "exit", (3, 0), (24, 16), &[], &[("a", "1"), ("b", "9")], None, None)"#
    );
}

#[test]
fn blocks_means_the_same_whatever_its_type() {
    let map = |kind: &str, value: &str| {
        let property = format!("<property name='blocks' type='{kind}' value='{value}'/>");
        open(&with_tile(&format!("<properties>{property}</properties>")))
    };
    for (kind, yes, no) in [
        ("bool", "true", "false"),
        ("int", "2", "0"),
        ("float", "0.5", "0.0"),
        ("string", "True", "false"),
        ("string", "1", "0"),
        ("string", " yes", ""),
    ] {
        assert_eq!([yes, no].map(|value| map(kind, value).unwrap().blocks(0, 0)), [true, false]);
    }
    assert_warns(|| map("string", "maybe"), &["map.tmx: line 2", "`blocks` is \"maybe\""]);
}

#[test]
fn whatever_is_not_read_gives_a_warning() {
    let good = text("1,2,0", "<objectgroup><object id='7'/><object id='8'/></objectgroup>");
    let property = "<properties><property name='pain' value='1'/></properties>";
    let cases: [(&str, &str, &[&str]); 10] = [
        ("<layer", "<layer parallaxx='0.5' parallaxy='1'", &["parallax"]),
        ("<layer", "<layer parallaxx='0.5' visible='0'", &[]),
        ("<objectgroup", "<objectgroup opacity='0.5'", &[]),
        ("<map", "<map backgroundcolor='#102030'", &["background colour", "backdrop"]),
        ("<object ", "<object rotation='90' ", &["line 4: object 7", "rotation"]),
        ("'8'/>", "'8'><ellipse/></object>", &["object 8", "ellipse", "box"]),
        ("</map>", &format!("{property}</map>"), &["map: ", "\"pain\""]),
        ("</layer>", &format!("{property}</layer>"), &["\"ground\"", "\"pain\""]),
        ("1,2,0", "1,2,0,3", &["more than 3x1 cells"]),
        ("firstgid='1'", "firstgid='2'", &["in no tileset"]),
    ];
    assert_warns(|| open(&good), &[]);
    for (from, to, parts) in cases {
        assert!(good.contains(from), "{from}");
        assert_warns(|| open(&good.replace(from, to)), parts);
    }
    assert_warns(|| open(&with_tile(property)), &["\"set\"", "\"pain\""]);
    let shapes = with_tile("<objectgroup><object width='4' height='4'/></objectgroup>");
    assert_warns(|| open(&shapes), &["tile 0", "collision shapes", "`blocks`"]);
    assert_warns(|| open(&shapes.replace("1,2,0", "2,2,0")), &[]);
}
