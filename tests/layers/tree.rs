//! The [`Tree`] of a crate's modules, and where a path in one of them leads.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use super::module::{Module, Segments};

/// More re-exports than this in a row can only be glob imports that lead back to each other.
const MAX_HOPS: usize = 8;

pub struct Tree(pub BTreeMap<Segments, Module>);

/// The modules that a path passes through. The last is the one that it names, or that defines it.
pub type Route = Vec<Segments>;

impl Tree {
    pub fn of_this_crate() -> Self {
        let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
        let paths =
            walkdir::WalkDir::new(&source).into_iter().map(|entry| entry.unwrap().into_path());
        let tree =
            Self::of(paths.filter(|path| path.extension() == Some("rs".as_ref())).map(|path| {
                let file = path.strip_prefix(&source).unwrap().to_str().unwrap().replace('\\', "/");
                (file, fs::read_to_string(path).unwrap())
            }));
        assert!(tree.0.len() > 100, "the source was not found");
        tree
    }

    /// From each file's path below `src`, and its text.
    pub fn of<S: AsRef<str>>(files: impl IntoIterator<Item = (S, S)>) -> Self {
        let mut modules = BTreeMap::new();
        for (file, text) in files {
            let file = file.as_ref();
            let stem = file.trim_end_matches(".rs").trim_end_matches("/mod");
            let name = stem.split('/').filter(|_| file != "lib.rs").map(Into::into).collect();
            Module::read(file, name, &syn::parse_file(text.as_ref()).unwrap().items, &mut modules);
        }
        Self(modules)
    }

    /// The `cfg` conditions on a module and on those around it.
    pub fn conditions(&self, name: &[String]) -> Vec<&str> {
        let at_depth = |depth| self.0.get(&name[..depth])?.conditions.get(&name[depth]);
        (0..name.len()).filter_map(at_depth).map(String::as_str).collect()
    }

    /// `None` for what is not in this crate, such as another crate or a variable.
    pub fn route(&self, from: &[String], path: &[String]) -> Option<Route> {
        self.follow(from, path, MAX_HOPS)
    }

    fn follow(&self, from: &[String], path: &[String], hops: usize) -> Option<Route> {
        let Some((first, rest)) = path.split_first() else { return Some(vec![from.to_vec()]) };
        let next = match first.as_str() {
            "crate" => Vec::new(),
            "self" => from.to_vec(),
            "super" => from.split_last()?.1.to_vec(),
            _ => {
                let inner = [from, &path[..1]].concat();
                let module = self.0.get(from);
                // A function may have the same name as a module.
                let is_item = module.is_some_and(|module| {
                    module.defined.contains(first) || module.imports.contains_key(first)
                });
                if !self.0.contains_key(&inner) || (rest.is_empty() && is_item) {
                    return self.follow_name(from, module?, path, hops.checked_sub(1)?);
                }
                inner
            }
        };
        // What a macro defines is not in the tree, so the route ends at its module.
        Some([vec![next.clone()], self.follow(&next, rest, hops).unwrap_or_default()].concat())
    }

    fn follow_name(
        &self,
        from: &[String],
        module: &Module,
        path: &[String],
        hops: usize,
    ) -> Option<Route> {
        if module.defined.contains(&path[0]) {
            return Some(vec![from.to_vec()]);
        }
        if let Some(import) = module.imports.get(&path[0]) {
            return self.follow(from, &[import, &path[1..]].concat(), hops);
        }
        module.globs.iter().find_map(|glob| {
            let is_ours = |first: &String| {
                ["crate", "self", "super"].contains(&first.as_str())
                    || self.0.contains_key(&[from, &glob[..1]].concat())
            };
            glob.first().filter(|first| is_ours(first))?;
            self.follow(self.follow(from, glob, hops)?.last()?, path, hops)
        })
    }
}
