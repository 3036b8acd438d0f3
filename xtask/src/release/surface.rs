//! What a crate offers its users and asks of them, and which changes to that break a program.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, ensure};
use serde_json::Value;

use super::signature::{PRIVATE, Signatures, list, text, variant};

/// The version of rustdoc's JSON that the pinned compiler writes.
const FORMAT: u64 = 57;
/// Traits that the compiler implements, and that no stable program can name.
const UNSTABLE: [&str; 3] = ["Freeze", "StructuralPartialEq", "UnsafeUnpin"];

#[derive(Default)]
pub struct Surface {
    /// What a program may rely on, each with its signature. These may only grow.
    pub offers: BTreeMap<String, String>,
    /// What a program must list in full, for each owner: variants to match, fields to build, and a
    /// trait's items to implement. These may not grow.
    demands: BTreeMap<String, BTreeSet<String>>,
    /// The crates whose items appear in it.
    pub other_crates: BTreeSet<String>,
    /// The name by which signatures call each item.
    names: BTreeSet<String>,
}

impl Surface {
    /// Reads rustdoc's JSON. An item with several paths goes by the name that it was `released` under.
    pub fn read(json: &Value, released: Option<&Self>) -> Result<Self> {
        let format = &json["format_version"];
        ensure!(*format == FORMAT, "rustdoc writes format {format}, and xtask reads {FORMAT}");
        let (names, other_crates) = Default::default();
        let mut signatures = Signatures { json, names, other_crates };

        let mut paths = Vec::new();
        let root = signatures.item(&json["root"]);
        find_paths(&signatures, root, text(&root["name"]), &mut Vec::new(), &mut paths);
        let was_released = |name: &str| released.is_some_and(|then| then.names.contains(name));
        paths.sort_by_key(|(path, _)| (!was_released(path), path.len(), path.clone()));
        for (path, id) in paths.iter().filter(|(_, id)| !json["index"][id.to_string()].is_null()) {
            signatures.names.entry(id.to_string()).or_insert(path.clone());
        }

        let mut reader = Reader { signatures: &signatures, surface: Self::default() };
        for (path, id) in &paths {
            let name = signatures.name(id, path);
            if *path != name {
                reader.surface.offer(path.clone(), format!("use {name}"));
            }
            reader.item(&name, signatures.item(id));
            reader.surface.names.insert(name);
        }
        Ok(Self { other_crates: signatures.other_crates.take(), ..reader.surface })
    }

    pub fn offer(&mut self, what: String, signature: impl Into<String>) {
        self.offers.insert(what, signature.into());
    }

    /// Each way in which this could break a program that was written against `released`.
    pub fn breaks(&self, released: &Self) -> Vec<String> {
        let mut breaks = Vec::new();
        for (what, was) in &released.offers {
            match self.offers.get(what) {
                None => breaks.push(format!("gone: {what}")),
                Some(now) if now != was => {
                    breaks.push(format!("changed: {what}\n  was {was}\n  now {now}"));
                }
                Some(_) => {}
            }
        }
        for (owner, was) in &released.demands {
            match self.demands.get(owner) {
                None => breaks.push(format!("gone: the right to list all of {owner}")),
                Some(now) => breaks.extend(
                    now.difference(was).map(|new| format!("users must now list: {owner}::{new}")),
                ),
            }
        }
        breaks
    }
}

/// Collects every path below a module that users can write, with the id that it leads to.
fn find_paths<'a>(
    signatures: &Signatures<'a>,
    module: &'a Value,
    prefix: &str,
    above: &mut Vec<&'a Value>,
    paths: &mut Vec<(String, &'a Value)>,
) {
    if above.contains(&&module["id"]) {
        return;
    }
    above.push(&module["id"]);
    let members = match variant(&module["inner"]) {
        ("enum", of) => &of["variants"],
        (_, of) => &of["items"],
    };
    for member in list(members).iter().map(|id| signatures.item(id)) {
        let (name, id) = match variant(&member["inner"]) {
            ("use", of) if of["is_glob"] == true => {
                find_paths(signatures, signatures.item(&of["id"]), prefix, above, paths);
                continue;
            }
            ("use", of) => (&of["name"], &of["id"]),
            _ => (&member["name"], &member["id"]),
        };
        let (path, item) = (format!("{prefix}::{}", text(name)), signatures.item(id));
        if variant(&item["inner"]).0 == "module" {
            find_paths(signatures, item, &path, above, paths);
        }
        paths.push((path, id));
    }
    above.pop();
}

struct Reader<'a> {
    signatures: &'a Signatures<'a>,
    surface: Surface,
}

impl<'a> Reader<'a> {
    fn item(&mut self, name: &str, item: &'a Value) {
        let (kind, of) = variant(&item["inner"]);
        let write = self.signatures;
        let generics = write.generics(&of["generics"]);
        let is_exhaustive = !list(&item["attrs"]).iter().any(|one| one == "non_exhaustive");
        let signature = match kind {
            // Another crate's, or private.
            "" => return,
            "function" => write.function(of),
            "struct_field" => write.ty(of),
            "constant" | "assoc_const" => format!("const {}", write.ty(&of["type"])),
            "static" if of["is_mutable"] == true => format!("static mut {}", write.ty(&of["type"])),
            "static" => format!("static {}", write.ty(&of["type"])),
            "type_alias" | "assoc_type" if !of["type"].is_null() => {
                format!("type{generics} = {}", write.ty(&of["type"]))
            }
            "assoc_type" => format!("type{generics}: {}", write.bounds(&of["bounds"])),
            "trait" if of["is_unsafe"] == true => format!("unsafe trait{generics}"),
            _ => format!("{kind}{generics}"),
        };
        self.surface.offer(name.to_owned(), signature);
        if of["header"]["is_const"] == true {
            self.surface.offer(format!("`const` on {name}"), "");
        }
        // A private field may change, so a struct that has one promises no layout.
        let (shape, fields) =
            if kind == "struct" { variant(&of["kind"]) } else { ("", &Value::Null) };
        let is_opaque = fields["has_stripped_fields"] == true
            || shape == "tuple" && list(fields).iter().any(Value::is_null);
        let layouts = list(&item["attrs"]).iter().filter_map(|one| one.get("repr"));
        for layout in layouts.filter(|_| !is_opaque) {
            self.surface.offer(format!("the layout of {name}"), layout.to_string());
        }
        match kind {
            "struct" | "variant" => self.fields(name, &of["kind"], is_exhaustive),
            "union" => drop(self.members(name, &of["fields"])),
            "enum" => self.variants(name, of, is_exhaustive),
            "trait" => self.own_trait(name, of),
            _ => {}
        }
        for id in list(&of["impls"]) {
            self.implementation(&write.item(id)["inner"]["impl"]);
        }
    }

    /// Reads the public ones, and returns their names.
    fn members(&mut self, owner: &str, ids: &Value) -> BTreeSet<String> {
        let members = list(ids).iter().map(|id| self.signatures.item(id));
        let public = members.filter_map(|member| Some((member["name"].as_str()?, member)));
        let public: Vec<_> = public.collect();
        for (name, member) in &public {
            // A field may have the name of a method.
            let dot = if variant(&member["inner"]).0 == "struct_field" { "." } else { "::" };
            self.item(&format!("{owner}{dot}{name}"), member);
        }
        public.into_iter().map(|(name, _)| name.to_owned()).collect()
    }

    fn fields(&mut self, name: &str, shape: &Value, is_exhaustive: bool) {
        let (kind, of) = variant(shape);
        let ids = if kind == "tuple" { of } else { &of["fields"] };
        let fields = self.members(name, ids);
        if is_exhaustive && fields.len() == list(ids).len() && of["has_stripped_fields"] != true {
            let brackets = if kind == "tuple" { "( )" } else { "{ }" };
            self.surface
                .offer(format!("the shape of {name}"), if of.is_null() { "" } else { brackets });
            self.surface.demands.insert(name.to_owned(), fields);
        }
    }

    fn variants(&mut self, name: &str, of: &Value, is_exhaustive: bool) {
        let names = self.members(name, &of["variants"]);
        if is_exhaustive && of["has_stripped_variants"] != true {
            self.surface.demands.insert(name.to_owned(), names);
        }
        // Only an enum without fields can be cast to a number.
        let variants = list(&of["variants"]).iter().map(|id| self.signatures.item(id));
        if variants.clone().all(|one| one["inner"]["variant"]["kind"] == "plain") {
            let mut number = -1_i128;
            for one in variants {
                let given = text(&one["inner"]["variant"]["discriminant"]["value"]);
                number = given.parse().unwrap_or(number + 1);
                let what = format!("the number of {name}::{}", text(&one["name"]));
                self.surface.offer(what, number.to_string());
            }
        }
    }

    fn own_trait(&mut self, name: &str, of: &'a Value) {
        let write = self.signatures;
        self.members(name, &of["items"]);
        let mut supertraits = write.each_bound(&of["bounds"]);
        let is_sealed = supertraits.remove(PRIVATE);
        for supertrait in &supertraits {
            self.surface.offer(format!("{name}: {supertrait}"), "");
        }
        if of["is_dyn_compatible"] == true {
            self.surface.offer(format!("dyn {name}"), "");
        }
        if !is_sealed {
            let items = list(&of["items"]).iter().map(|id| write.item(id));
            let required = items.filter(|item| match variant(&item["inner"]) {
                ("function", of) => of["has_body"] == false,
                ("assoc_const", of) => of["value"].is_null(),
                (_, of) => of["type"].is_null(),
            });
            let required = required.map(|item| text(&item["name"]).to_owned());
            self.surface.demands.insert(name.to_owned(), required.chain(supertraits).collect());
        }
        for block in list(&of["implementations"]).iter().map(|id| &write.item(id)["inner"]["impl"])
        {
            let ty = block["for"].get("resolved_path");
            if !ty.is_some_and(|ty| write.is_private(&ty["id"])) {
                self.implementation(block);
            }
        }
    }

    fn implementation(&mut self, block: &Value) {
        let (write, of_trait) = (self.signatures, &block["trait"]);
        if block.is_null() || block["is_negative"] == true {
            return;
        }
        if of_trait.is_null() {
            let owner = write.ty(&block["for"]);
            let generics = write.generics(&block["generics"]);
            for member in self.members(&owner, &block["items"]) {
                if !generics.is_empty() {
                    self.surface.offer(format!("the bounds on {owner}::{member}"), &generics);
                }
            }
            return;
        }
        // Another crate's blanket impls follow from the rest. Ours may rest on a private trait.
        let is_blanket = !block["blanket_impl"].is_null();
        let is_ours = write.names.contains_key(&of_trait["id"].to_string());
        let is_unstable = UNSTABLE.contains(&text(&of_trait["path"]));
        if write.is_private(&of_trait["id"]) || is_unstable || is_blanket && !is_ours {
            return;
        }
        let what = format!("impl {} for {}", write.path(of_trait), write.ty(&block["for"]));
        for member in list(&block["items"]).iter().map(|id| write.item(id)) {
            if variant(&member["inner"]).0 == "assoc_type" {
                self.item(&format!("{} in {what}", text(&member["name"])), member);
            }
        }
        let generics = if is_blanket { String::new() } else { write.generics(&block["generics"]) };
        self.surface.offer(what, generics);
    }
}

#[cfg(test)]
mod tests;
