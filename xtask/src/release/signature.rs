//! Writes the types and signatures in rustdoc's JSON as text that changes only when they do.

use std::{
    cell::RefCell,
    collections::{BTreeMap, BTreeSet},
};

use serde_json::Value;

/// Stands for the module of an item that users can meet, but cannot name.
pub const PRIVATE: &str = "{private}";

pub fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// The variant of an enum in the JSON, and its contents.
pub fn variant(value: &Value) -> (&str, &Value) {
    match value.as_object().and_then(|object| object.iter().next()) {
        Some((name, contents)) => (name, contents),
        None => (text(value), &Value::Null),
    }
}

/// The parts that are not empty, between `open` and `close`; nothing if there are none.
fn joined(open: &str, parts: impl IntoIterator<Item = String>, close: &str) -> String {
    let parts: Vec<_> = parts.into_iter().filter(|part| !part.is_empty()).collect();
    if parts.is_empty() { String::new() } else { format!("{open}{}{close}", parts.join(", ")) }
}

pub struct Signatures<'a> {
    pub json: &'a Value,
    /// The public path of each item that has one, by its id. Where it is defined does not matter.
    pub names: BTreeMap<String, String>,
    /// The crates of the foreign items that have been written.
    pub other_crates: RefCell<BTreeSet<String>>,
}

impl<'a> Signatures<'a> {
    /// Null for what is private, hidden or another crate's.
    pub fn item(&self, id: &Value) -> &'a Value {
        &self.json["index"][id.to_string()]
    }

    /// Whether this is the crate's own, and has no public path.
    pub fn is_private(&self, id: &Value) -> bool {
        let owner = &self.json["paths"][id.to_string()]["crate_id"];
        !self.names.contains_key(&id.to_string()) && (owner.is_null() || *owner == 0)
    }

    /// The name of an item, which the source spells `written`.
    pub fn name(&self, id: &Value, written: &str) -> String {
        if let Some(name) = self.names.get(&id.to_string()) {
            return name.clone();
        }
        let path = list(&self.json["paths"][id.to_string()]["path"]);
        if self.is_private(id) {
            let name = path.last().map(text).or(written.rsplit("::").next()).unwrap_or_default();
            return format!("{PRIVATE}::{name}");
        }
        self.other_crates.borrow_mut().insert(text(&path[0]).to_owned());
        path.iter().map(text).collect::<Vec<_>>().join("::")
    }

    pub fn path(&self, path: &Value) -> String {
        let (kind, args) = variant(&path["args"]);
        let args = if kind == "parenthesized" {
            let inputs = list(&args["inputs"]).iter().map(|input| self.ty(input));
            format!("({}){}", joined("", inputs, ""), self.output(&args["output"]))
        } else {
            let constraints = list(&args["constraints"]).iter().map(|constraint| {
                let value = match variant(&constraint["binding"]) {
                    ("equality", term) => self.argument(term),
                    (_, bounds) => self.bounds(bounds),
                };
                format!("{} = {value}", text(&constraint["name"]))
            });
            let args = list(&args["args"]).iter().map(|argument| self.argument(argument));
            joined("<", args.chain(constraints), ">")
        };
        self.name(&path["id"], text(&path["path"])) + &args
    }

    fn argument(&self, argument: &Value) -> String {
        match variant(argument) {
            ("type", ty) => self.ty(ty),
            ("lifetime", name) if name == "'_" => String::new(),
            ("lifetime", name) => text(name).to_owned(),
            (_, constant) => text(&constant["expr"]).to_owned(),
        }
    }

    pub fn ty(&self, ty: &Value) -> String {
        let (kind, of) = variant(ty);
        let mutable = if of["is_mutable"] == true { "mut " } else { "" };
        match kind {
            "generic" | "primitive" => text(of).to_owned(),
            "resolved_path" => self.path(of),
            "tuple" => format!("({})", joined("", list(of).iter().map(|ty| self.ty(ty)), ",")),
            "slice" => format!("[{}]", self.ty(of)),
            "array" => format!("[{}; {}]", self.ty(&of["type"]), text(&of["len"])),
            "raw_pointer" => format!("*{mutable}{}", self.ty(&of["type"])),
            "borrowed_ref" => {
                let lifetime = joined("", [text(&of["lifetime"]).to_owned()], " ");
                format!("&{lifetime}{mutable}{}", self.ty(&of["type"]))
            }
            "impl_trait" => format!("impl {}", self.bounds(of)),
            "dyn_trait" => {
                let traits = list(&of["traits"]).iter().map(|one| self.path(&one["trait"]));
                joined("dyn (", traits.chain([text(&of["lifetime"]).to_owned()]), ")")
            }
            "function_pointer" => self.function(of),
            "qualified_path" => format!("{}::{}", self.ty(&of["self_type"]), text(&of["name"])),
            _ => ty.to_string(),
        }
    }

    /// Each bound, in no particular order. A private trait's name is nobody's business.
    pub fn each_bound(&self, bounds: &Value) -> BTreeSet<String> {
        let bound = |bound| match variant(bound) {
            ("trait_bound", of) if self.is_private(&of["trait"]["id"]) => PRIVATE.to_owned(),
            ("trait_bound", of) if of["modifier"] == "maybe" => "?Sized".to_owned(),
            ("trait_bound", of) => self.path(&of["trait"]),
            ("outlives", lifetime) => text(lifetime).to_owned(),
            (_, captures) => {
                let names = list(captures).iter().map(|one| text(variant(one).1).to_owned());
                format!("use<{}>", joined("", names, ""))
            }
        };
        list(bounds).iter().map(bound).collect()
    }

    pub fn bounds(&self, bounds: &Value) -> String {
        Vec::from_iter(self.each_bound(bounds)).join(" + ")
    }

    /// The parameters, and then their bounds, whether those stand beside them or after `where`.
    pub fn generics(&self, generics: &Value) -> String {
        let (mut names, mut clauses) = (Vec::new(), BTreeSet::new());
        let mut bind = |name: &str, of: &Value| {
            let outlives = list(&of["outlives"]).iter().map(|other| text(other).to_owned());
            let bounds = self.each_bound(&of["bounds"]).into_iter().chain(outlives);
            clauses.extend(bounds.map(|bound| format!("{name}: {bound}")));
        };
        for parameter in list(&generics["params"]) {
            let (name, (kind, of)) = (text(&parameter["name"]), variant(&parameter["kind"]));
            // An argument of type `impl Trait` is written where it stands.
            if of["is_synthetic"] == true {
                continue;
            }
            bind(name, of);
            let name = match kind {
                "const" => format!("const {name}: {}", self.ty(&of["type"])),
                _ => name.to_owned(),
            };
            names.push(match &of["default"] {
                Value::Null => name,
                Value::String(default) => format!("{name} = {default}"),
                default => format!("{name} = {}", self.ty(default)),
            });
        }
        for predicate in list(&generics["where_predicates"]) {
            match variant(predicate) {
                ("bound_predicate", of) => bind(&self.ty(&of["type"]), of),
                (_, of) => bind(text(&of["lifetime"]), of),
            }
        }
        joined("<", names, ">") + &joined(" where ", clauses, "")
    }

    /// Without `const`, which may be gained, and without the names of arguments.
    pub fn function(&self, function: &Value) -> String {
        let (header, signature) = (&function["header"], &function["sig"]);
        let inputs = list(&signature["inputs"]).iter().map(|input| {
            format!("{}{}", if input[0] == "self" { "self: " } else { "" }, self.ty(&input[1]))
        });
        format!(
            "{}{}{}fn({}){}{}",
            if header["is_async"] == true { "async " } else { "" },
            if header["is_unsafe"] == true { "unsafe " } else { "" },
            if header["abi"] == "Rust" { String::new() } else { format!("{} ", header["abi"]) },
            joined("", inputs, ""),
            self.output(&signature["output"]),
            joined(" for ", [self.generics(&function["generics"])], ""),
        )
    }

    fn output(&self, ty: &Value) -> String {
        if ty.is_null() { String::new() } else { format!(" -> {}", self.ty(ty)) }
    }
}
