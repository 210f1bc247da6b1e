//! Each rule gives a sentence for every place that breaks it.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::module::{Module, Segments};
use super::tree::Tree;

/// From the bottom up. A layer may use those of the rows before its own.
const LAYERS: &[&[&str]] = &[
    &["support"],
    &["data"],
    &["process"],
    &["puppet"],
    &["provenance", "nebula", "builtin"],
    &["search"],
    &["fidelity", "screens"],
    &["golden"],
    &["script", "report"],
    &["run"],
    &["repl"],
    &["cli"],
];

/// Only this layer knows Rhai.
const SCRIPT: &str = "script";

pub fn layers(tree: &Tree) -> Vec<String> {
    let row = |layer: &str| LAYERS.iter().position(|row| row.contains(&layer));
    let mut wrong = BTreeSet::new();
    for (name, Module { file, paths, .. }) in &tree.0 {
        let Some(own) = name.first().filter(|_| file != "main.rs") else { continue };
        if row(own).is_none() {
            wrong.insert(format!("{file} is in no layer"));
            continue;
        }
        let routes = paths.iter().filter_map(|path| tree.route(name, path)).flatten();
        let used = routes.filter_map(|module| module.into_iter().next());
        let forbidden = used.filter(|layer| layer != own && row(layer) >= row(own));
        wrong.extend(forbidden.map(|layer| format!("{file} uses {layer}")));
        if own != SCRIPT && paths.iter().any(|path| path[0] == "rhai") {
            wrong.insert(format!("{file} uses rhai"));
        }
    }
    wrong.into_iter().collect()
}

pub fn indexes(tree: &Tree) -> Vec<String> {
    let indexes = tree.0.values().filter(|module| is_index(&module.file) && module.has_code);
    indexes.map(|module| format!("{} has code of its own", module.file)).collect()
}

pub fn circles(tree: &Tree) -> Vec<String> {
    let mut imports = Imports::new();
    for (name, module) in outside_tests(tree) {
        let ends = module.paths.iter().filter_map(|path| tree.route(name, path)?.pop());
        let files = ends.filter_map(|end| Some(tree.0.get(&end)?.file.as_str()));
        let others = files.filter(|file| *file != module.file && !is_index(file));
        imports.entry(&module.file).or_default().extend(others);
    }
    let mut seen = BTreeSet::new();
    let circles = imports.keys().filter_map(|file| shortest_circle(&imports, file));
    let distinct = circles.filter(|circle| seen.insert(BTreeSet::from_iter(circle.clone())));
    distinct.map(|circle| circle.join(" -> ")).collect()
}

pub fn names(tree: &Tree) -> Vec<String> {
    // Each system has its own version of a type, and the built-in targets are programs apart.
    let counts = |name: &Segments| {
        name.first().is_none_or(|layer| layer != "builtin")
            && !tree.conditions(name).contains(&"windows")
    };
    let mut homes = BTreeMap::<_, BTreeSet<_>>::new();
    for (_, module) in outside_tests(tree).filter(|(name, _)| counts(name)) {
        for name in &module.types {
            homes.entry(name).or_default().insert(module.file.as_str());
        }
    }
    let shared = homes.into_iter().filter(|(_, files)| files.len() > 1);
    shared
        .map(|(name, files)| format!("{name} is in {}", Vec::from_iter(files).join(" and ")))
        .collect()
}

/// The files that each file imports from.
type Imports<'a> = BTreeMap<&'a str, BTreeSet<&'a str>>;

fn shortest_circle<'a>(imports: &Imports<'a>, start: &'a str) -> Option<Vec<&'a str>> {
    let (mut trails, mut reached) = (VecDeque::from([vec![start]]), BTreeSet::new());
    while let Some(trail) = trails.pop_front() {
        for &next in imports.get(trail.last()?).into_iter().flatten() {
            let longer = [&trail[..], &[next]].concat();
            if next == start {
                return Some(longer);
            }
            trails.extend(reached.insert(next).then_some(longer));
        }
    }
    None
}

fn outside_tests(tree: &Tree) -> impl Iterator<Item = (&Segments, &Module)> {
    let is_test = |condition: &&str| *condition == "test" || condition.starts_with("all (test");
    tree.0.iter().filter(move |(name, _)| !tree.conditions(name).iter().any(is_test))
}

fn is_index(file: &str) -> bool {
    file == "lib.rs" || file.ends_with("/mod.rs")
}
