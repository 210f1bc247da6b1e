//! Advice for a project whose lock came from another tool: the `pin` call that describes it.

use std::path::Path;

use super::hash::with_slashes;
use super::lockfile::{LockSection, Lockfile};
use crate::support::files;

/// The sections of a lock that the advice covers.
pub(super) const DESCRIBABLE: [&str; 7] =
    ["submodules", "artifacts", "grammars", "themes", "samples", "packages", "fixtures"];
/// How far below the lock its files are looked for.
const MAX_DEPTH: usize = 5;

/// Says what to write in `matrices/lib/provenance.rhai`, or returns `None` if the lock is unreadable.
pub(crate) fn how_to_describe(lock: &Path) -> Option<String> {
    let (locked, root) = (Lockfile::read(lock).ok()?, files::parent(lock));
    let from_script = |path: &str| format!("{:?}", format!("../../{path}"));
    let found = |names: Vec<&String>| {
        from_script(&folder_with(root, &names).unwrap_or_else(|| "FOLDER".into()))
    };
    let map = |entries: Vec<String>| format!("#{{ {} }}", entries.join(", "));
    let tree = |section: LockSection| {
        let ending = |name: &String| name.split_once('.').map(|(_, ending)| ending.to_owned());
        let shared = section.keys().next().and_then(ending);
        let shared = shared.filter(|it| section.keys().all(|name| name.ends_with(it)));
        let glob = shared.map_or("**".into(), |ending| format!("*.{ending}"));
        format!("#{{ folder: {}, glob: {glob:?} }}", found(section.keys().collect()))
    };
    let submodule = |name: &String| {
        let parent = folder_with(root, &[name]).unwrap_or_default();
        format!("{name:?}: {}", from_script(&with_slashes(&Path::new(&parent).join(name))))
    };
    let artifacts = locked.artifacts.map(|all| {
        map(all.iter().map(|(name, it)| format!("{name:?}: {}", from_script(&it.path))).collect())
    });
    let keys = [
        ("lock", Some(from_script(&lock.file_name()?.to_string_lossy()))),
        ("module", locked.module.map(|name| format!("{name:?}"))),
        ("submodules", locked.submodules.map(|all| map(all.keys().map(submodule).collect()))),
        ("artifacts", artifacts),
        ("grammars", locked.grammars.map(tree)),
        ("themes", locked.themes.map(tree)),
        ("samples", locked.samples.map(tree)),
        ("packages", locked.packages.map(|_| from_script("adapters/package-lock.json"))),
        (
            "fixtures",
            locked.fixtures.map(|_| format!("[#{{ folder: {} }}]", from_script("testdata/golden"))),
        ),
    ];
    let lines =
        keys.into_iter().filter_map(|(key, value)| Some(format!("    {key}: {},\n", value?)));
    Some(format!(
        "To use this lock, write the following in matrices/lib/provenance.rhai, and check its \
         paths:\n\npin(#{{\n{}}});\n\nIf those are your own grammars and themes, also name their \
         folders in highlighter.json.",
        String::from_iter(lines)
    ))
}

/// The first folder under `root` that has all of `names`.
fn folder_with(root: &Path, names: &[&String]) -> Option<String> {
    let entries = walkdir::WalkDir::new(root).max_depth(MAX_DEPTH).sort_by_file_name().into_iter();
    let is_visible_folder = |entry: &walkdir::DirEntry| {
        let is_hidden = entry.depth() > 0 && entry.file_name().as_encoded_bytes().starts_with(b".");
        entry.file_type().is_dir() && !is_hidden
    };
    let mut folders = entries.filter_entry(is_visible_folder).flatten().map(|it| it.into_path());
    let folder = folders.find(|folder| names.iter().all(|name| folder.join(name).exists()))?;
    Some(with_slashes(folder.strip_prefix(root).ok()?))
}
