//! A [`Module`]: what one file, or one `mod` block in it, defines and names.

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::{TokenStream, TokenTree};
use syn::visit::{self, Visit};
use syn::{Attribute, Item, UseTree};

/// A path such as `crate::run::Runner`, in pieces.
pub type Segments = Vec<String>;

#[derive(Default)]
pub struct Module {
    pub file: String,
    pub types: Vec<String>,
    /// Its types, functions and constants.
    pub defined: BTreeSet<String>,
    /// What each name that `use` brings in stands for.
    pub imports: BTreeMap<String, Segments>,
    pub globs: Vec<Segments>,
    /// Every path in it, those of `use` included.
    pub paths: BTreeSet<Segments>,
    /// The `cfg` condition of each inner module that has one.
    pub conditions: BTreeMap<String, String>,
    /// Whether it has anything but `mod x;` and `use`.
    pub has_code: bool,
}

impl Module {
    /// Adds the module that `items` make up, and those inside it.
    pub fn read(file: &str, name: Segments, items: &[Item], all: &mut BTreeMap<Segments, Self>) {
        let mut module = Self { file: file.to_owned(), ..Self::default() };
        for item in items {
            let Item::Mod(inner) = item else {
                module.define(item);
                module.visit_item(item);
                continue;
            };
            let inner_name = inner.ident.to_string();
            module.conditions.extend(condition(&inner.attrs).map(|cfg| (inner_name.clone(), cfg)));
            if let Some((_, items)) = &inner.content {
                module.has_code = true;
                Self::read(file, [&name[..], &[inner_name]].concat(), items, all);
            }
        }
        all.insert(name, module);
    }

    fn define(&mut self, item: &Item) {
        self.has_code |= !matches!(item, Item::Use(_));
        let (name, is_type) = match item {
            Item::Struct(item) => (&item.ident, true),
            Item::Enum(item) => (&item.ident, true),
            Item::Trait(item) => (&item.ident, true),
            Item::Type(item) => (&item.ident, true),
            Item::Fn(item) => (&item.sig.ident, false),
            Item::Const(item) => (&item.ident, false),
            Item::Static(item) => (&item.ident, false),
            _ => return,
        };
        self.types.extend(is_type.then(|| name.to_string()));
        self.defined.insert(name.to_string());
    }

    fn import(&mut self, mut path: Segments, tree: &UseTree) {
        let (last, alias) = match tree {
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.import(path, &step.tree);
            }
            UseTree::Group(group) => {
                return group.items.iter().for_each(|tree| self.import(path.clone(), tree));
            }
            UseTree::Glob(_) => {
                self.paths.insert(path.clone());
                return self.globs.push(path);
            }
            UseTree::Name(name) => (&name.ident, None),
            UseTree::Rename(renamed) => (&renamed.ident, Some(renamed.rename.to_string())),
        };
        path.extend((last != "self").then(|| last.to_string()));
        self.paths.insert(path.clone());
        self.imports.insert(alias.unwrap_or_else(|| path[path.len() - 1].clone()), path);
    }

    /// Finds the paths in the arguments of a macro or an attribute, which `syn` leaves as tokens.
    fn scan(&mut self, tokens: TokenStream) {
        let (mut path, mut colons) = (Segments::new(), 0);
        for token in tokens.into_iter().map(Some).chain([None]) {
            if matches!(&token, Some(TokenTree::Punct(mark)) if mark.as_char() == ':') {
                colons += 1;
                continue;
            }
            if std::mem::take(&mut colons) != 2 {
                let ended = std::mem::take(&mut path);
                self.paths.extend((ended.len() > 1).then_some(ended));
            }
            match token {
                Some(TokenTree::Ident(name)) => path.push(name.to_string()),
                Some(TokenTree::Group(group)) => self.scan(group.stream()),
                _ => {}
            }
        }
    }
}

impl Visit<'_> for Module {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.import(Segments::new(), &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.paths.insert(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.scan(call.tokens.clone());
        visit::visit_macro(self, call);
    }

    fn visit_meta_list(&mut self, list: &syn::MetaList) {
        self.scan(list.tokens.clone());
        visit::visit_meta_list(self, list);
    }
}

fn condition(attributes: &[Attribute]) -> Option<String> {
    let cfg = attributes.iter().find(|attribute| attribute.path().is_ident("cfg"))?;
    Some(cfg.meta.require_list().ok()?.tokens.to_string())
}
