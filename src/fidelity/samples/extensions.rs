//! Which grammar a file of a source tree is for: [`Extensions`].

use std::collections::HashMap;
use std::path::Path;

use serde::Deserialize;

use crate::FileError;
use crate::fidelity::inputs::Catalogue;
use crate::support::files;

/// Common extensions and file names that tm-grammars leaves out, or gives to several grammars.
const COMMON_EXTENSIONS: &[(&str, &str)] = &[
    ("bat", "cmd"),
    ("c", "h"),
    ("clojure", "clj cljs"),
    ("cpp", "cc cxx hh hpp hxx h"),
    ("csharp", "cs"),
    ("docker", "dockerfile containerfile"),
    ("elixir", "ex exs"),
    ("erlang", "erl"),
    ("fsharp", "fs"),
    ("graphql", "gql"),
    ("haskell", "hs"),
    ("html", "htm"),
    ("javascript", "js cjs mjs"),
    ("julia", "jl"),
    ("kotlin", "kt kts"),
    ("latex", "tex"),
    ("make", "makefile mk"),
    ("markdown", "md"),
    ("objective-c", "m"),
    ("objective-cpp", "mm"),
    ("perl", "pl pm"),
    ("powershell", "ps1 psm1"),
    ("python", "py pyi"),
    ("ruby", "rb rake gemspec gemfile rakefile"),
    ("rust", "rs"),
    ("shellscript", "sh bash zsh"),
    ("typescript", "ts cts mts"),
    ("xml", "svg xsd plist"),
    ("yaml", "yml"),
];

/// A grammar for each extension or whole file name, in lower case.
pub(super) struct Extensions(HashMap<String, String>);

impl Extensions {
    /// Covers only `grammars`. If two claim an extension, a grammar's name wins over the table
    /// above, and the table wins over `fileTypes`.
    pub(super) fn of(grammars: &[String], catalogue: &Catalogue) -> Result<Self, FileError> {
        #[derive(Deserialize)]
        #[serde(rename_all = "camelCase")]
        struct Declared {
            #[serde(default)]
            file_types: Vec<String>,
        }

        let mut known = HashMap::new();
        let mut claim = |extension: &str, grammar: &str| {
            let extension = extension.trim_start_matches(['*', '.']).to_lowercase();
            known.entry(extension).or_insert_with(|| grammar.to_owned());
        };
        grammars.iter().for_each(|grammar| claim(grammar, grammar));
        for (grammar, usual) in
            COMMON_EXTENSIONS.iter().filter(|(usual, _)| grammars.iter().any(|name| name == usual))
        {
            usual.split(' ').for_each(|extension| claim(extension, grammar));
        }
        for grammar in grammars {
            let Declared { file_types } = files::read_json(&catalogue.file(grammar))?;
            file_types.iter().for_each(|extension| claim(extension, grammar));
        }
        Ok(Self(known))
    }

    /// By the whole name, or else by the longest extension: `a.blade.php` before `a.php`.
    pub(super) fn grammar_of(&self, path: &Path) -> Option<&String> {
        let name = path.file_name()?.to_string_lossy().to_lowercase();
        let starts = [0].into_iter().chain(name.match_indices('.').map(|(dot, _)| dot + 1));
        starts.into_iter().find_map(|start| self.0.get(&name[start..]))
    }
}
