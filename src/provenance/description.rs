//! A [`Description`] of what a project pins and where that is. It is plain data.

use std::collections::BTreeMap;

use serde::Deserialize;

/// A path with this prefix is inside the installed `node_modules`, wherever the cache is.
pub(crate) const NPM: &str = "npm:";

/// Each field that is set describes the lock's section of the same name.
///
/// Paths are relative to the script's folder or, after `npm:`, to the installed `node_modules`. In
/// a script it looks like this:
///
/// ```text
/// #{
///     lock: "../provenance.lock.json",
///     artifacts: #{ "onig.wasm": "npm:vscode-oniguruma/release/onig.wasm" },
///     grammars: #{ folder: "npm:tm-grammars/grammars", glob: "*.json" },
///     samples: #{ folder: "../testdata/samples" },
///     fixtures: [#{ folder: "../testdata/golden" }],
///     packages: "../adapters/package-lock.json",
///     index: "npm:tm-grammars/index.js",
/// }
/// ```
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Description {
    pub(super) lock: String,
    /// The project's name.
    pub(super) module: Option<String>,
    /// Submodules or other git checkouts, by name.
    pub(super) submodules: Option<BTreeMap<String, String>>,
    /// Single files, by name.
    pub(super) artifacts: Option<BTreeMap<String, String>>,
    pub(super) grammars: Option<PinnedFiles>,
    pub(super) themes: Option<PinnedFiles>,
    /// A `package-lock.json`.
    pub(super) packages: Option<String>,
    /// The `package-lock.json` of the screen oracle. Its packages join the others.
    pub(super) screen_packages: Option<String>,
    pub(super) samples: Option<PinnedFiles>,
    /// The committed fixture folders. Even an empty list pins the cached fixtures.
    pub(super) fixtures: Option<Vec<PinnedFiles>>,
    #[serde(default)]
    pub(super) bundles: Vec<Bundles>,
    /// A list of the grammars: tm-grammars' `index.js`, or JSON, gzipped or not, with `version`
    /// and a `grammars` map.
    pub(super) index: Option<String>,
    pub(super) notices: Option<Notices>,
}

/// A file of third-party notices, and what it must mention.
#[derive(Debug, Clone, Deserialize)]
#[serde(
    deny_unknown_fields,
    expecting = "a map with `file`, and perhaps `submodules` and `sources`"
)]
pub(super) struct Notices {
    pub(super) file: String,
    /// The submodules whose commits the file must name.
    #[serde(default)]
    pub(super) submodules: Vec<String>,
    /// `NOTICE` files in the format of tm-grammars. The file must list their files and licences.
    #[serde(default)]
    pub(super) sources: Vec<String>,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a map with `folder`, and `glob` unless all files count")]
pub(super) struct PinnedFiles {
    pub(super) folder: String,
    #[serde(default = "every_file")]
    pub(super) glob: String,
}

/// Two folders. Each file in `core` must be byte-identical to the file of the same name in `full`.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a map with the folders `core` and `full`")]
pub(super) struct Bundles {
    pub(super) core: String,
    pub(super) full: String,
    #[serde(default = "every_file")]
    pub(super) glob: String,
}

fn every_file() -> String {
    "**".into()
}

impl Description {
    /// Whether the lock records each package's integrity hash, which also covers the files in it.
    pub(crate) fn pins_packages(&self) -> bool {
        self.packages.as_ref().is_some_and(|path| !path.starts_with(NPM))
    }

    /// Whether any path starts with `npm:`, so that the packages must be installed first.
    pub(crate) fn needs_packages(&self) -> bool {
        let trees = [&self.grammars, &self.themes, &self.samples].into_iter().flatten();
        trees
            .chain(self.fixtures.iter().flatten())
            .map(|files| &files.folder)
            .chain(self.artifacts.iter().flat_map(BTreeMap::values))
            .chain(self.bundles.iter().flat_map(|bundles| [&bundles.core, &bundles.full]))
            .chain(&self.packages)
            .chain(&self.screen_packages)
            .chain(&self.index)
            .chain(self.notices.iter().flat_map(|notices| &notices.sources))
            .any(|path| path.starts_with(NPM))
    }
}
