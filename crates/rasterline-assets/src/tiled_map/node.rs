//! A file of Tiled's, in XML or JSON, as one kind of tree: that of the XML.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::str::FromStr;

use roxmltree::{Document, ParsingOptions};

use super::json;
use crate::{Error, Result, file};

/// An element, which knows where it stands.
pub(super) struct Node {
    pub kind: String,
    pub attributes: Vec<(String, String)>,
    pub children: Vec<Node>,
    pub text: String,
    source: Rc<Source>,
    /// Where it starts in the text, if that is XML.
    byte: Option<usize>,
}

struct Source {
    path: PathBuf,
    text: String,
    /// What has been warned of in this file.
    warned: RefCell<BTreeSet<String>>,
}

impl Node {
    /// Reads a file that holds a `kind`: a map, a tileset or a template.
    pub fn open(path: &Path, kind: &str) -> Result<Self> {
        let text = file::read_text(path)?;
        let source = Rc::new(Source { path: path.to_owned(), text, warned: RefCell::default() });
        let refuse = |cause: String| {
            let advice = "save it from Tiled as XML or JSON";
            Error::new(path, format!("is no readable Tiled {kind}: {cause}; {advice}"))
        };
        let text = source.text.trim_start();
        let skipped = source.text.len() - text.len();
        let root = if text.starts_with('{') {
            let value: serde_json::Value =
                serde_json::from_str(&source.text).map_err(|cause| refuse(cause.to_string()))?;
            let kind = value["type"].as_str().unwrap_or(kind);
            json::element(Self::new(kind, &source, None), &value)
        } else {
            let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
            let document = Document::parse_with_options(text, options).map_err(|cause| {
                use roxmltree::Error::{UnclosedRootNode, UnexpectedEndOfStream};
                let line = match cause {
                    UnclosedRootNode | UnexpectedEndOfStream => source.text.lines().count(),
                    _ => file::line_at(&source.text, skipped) + cause.pos().row as usize - 1,
                };
                refuse(format!("line {line}: {cause}"))
            })?;
            Self::from_xml(document.root_element(), &source, skipped)
        };
        if root.kind != kind {
            return Err(refuse(format!("it holds a {:?}", root.kind)));
        }
        Ok(root)
    }

    fn new(kind: &str, source: &Rc<Source>, byte: Option<usize>) -> Self {
        let (kind, source) = (kind.to_owned(), source.clone());
        Self {
            kind,
            attributes: Vec::new(),
            children: Vec::new(),
            text: String::new(),
            source,
            byte,
        }
    }

    fn from_xml(xml: roxmltree::Node, source: &Rc<Source>, skipped: usize) -> Self {
        let elements = xml.children().filter(|child| child.is_element());
        Self {
            attributes: xml.attributes().map(|a| (a.name().into(), a.value().into())).collect(),
            children: elements.map(|child| Self::from_xml(child, source, skipped)).collect(),
            text: xml.children().filter(|child| child.is_text()).flat_map(|t| t.text()).collect(),
            ..Self::new(xml.tag_name().name(), source, Some(skipped + xml.range().start))
        }
    }

    /// An empty element of the same file.
    pub fn blank(&self, kind: &str) -> Self {
        Self::new(kind, &self.source, None)
    }

    pub fn path(&self) -> &Path {
        &self.source.path
    }

    pub fn get(&self, attribute: &str) -> Option<&str> {
        let found = self.attributes.iter().find(|(name, _)| name == attribute);
        found.map(|(_, value)| value.as_str())
    }

    pub fn name(&self) -> &str {
        self.get("name").unwrap_or_default()
    }

    /// The class of a tile or an object, which each version of Tiled names in one of two ways.
    pub fn class(&self) -> Option<&str> {
        self.get("type").or(self.get("class"))
    }

    pub fn number<T: FromStr>(&self, attribute: &str) -> Result<Option<T>> {
        let parse = |text: &str| {
            let cause =
                || format!("`{attribute}` is {text:?}, which is no number that it can have");
            text.trim().parse().map_err(|_| self.error(cause()))
        };
        self.get(attribute).map(parse).transpose()
    }

    pub fn required<T: FromStr>(&self, attribute: &str) -> Result<T> {
        let cause = || format!("`{attribute}` is missing; save the file again from Tiled");
        self.number(attribute)?.ok_or_else(|| self.error(cause()))
    }

    /// Two numbers, each 0 if it is absent.
    pub fn pair<T: FromStr + Default>(&self, first: &str, second: &str) -> Result<(T, T)> {
        Ok((self.number(first)?.unwrap_or_default(), self.number(second)?.unwrap_or_default()))
    }

    pub fn flag(&self, attribute: &str) -> Option<bool> {
        self.get(attribute).map(|text| !matches!(text, "0" | "false"))
    }

    /// The file that an attribute names, from the folder of this one.
    pub fn file(&self, attribute: &str) -> Option<PathBuf> {
        let name = self.get(attribute).filter(|name| !name.is_empty())?;
        Some(self.path().parent().unwrap_or(Path::new("")).join(name))
    }

    /// The `kind` in the file that an attribute names.
    pub fn follow(&self, attribute: &str, kind: &str) -> Result<Option<Self>> {
        let open = |path: PathBuf| Self::open(&path, kind).map_err(|cause| self.error(cause));
        self.file(attribute).map(open).transpose()
    }

    pub fn all(&self, kind: &str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.kind == kind)
    }

    pub fn child(&self, kind: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.kind == kind)
    }

    pub fn error(&self, cause: impl Display) -> Error {
        let line =
            self.byte.map(|byte| format!("line {}: ", file::line_at(&self.source.text, byte)));
        let name = match (self.name(), self.get("id")) {
            ("", None) => String::new(),
            ("", Some(id)) => format!(" {id}"),
            (name, _) => format!(" {name:?}"),
        };
        Error::new(self.path(), format!("{}{}{name}: {cause}", line.unwrap_or_default(), self.kind))
    }

    /// Warns of the first place in the file that has this `cause`.
    pub fn warn(&self, cause: &str) {
        if self.source.warned.borrow_mut().insert(cause.to_owned()) {
            self.error(cause).warn();
        }
    }
}
