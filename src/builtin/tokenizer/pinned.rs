//! [`PinnedFolders`]: the folders of grammars and themes, read as they are needed.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::LazyLock;

use ferriki_textmate::{
    ParseRawGrammarError, RawGrammar, RawTheme, RegexError, SyncRegistry, ThemeError,
    parse_raw_grammar,
};
use regex::Regex;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::FileError;
use crate::support::files;

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
#[diagnostic(code(rhaiform::builtin::tokenizer), help("check the grammar and the theme"))]
pub(super) enum TokenizerError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("cannot load {}: {cause}", path.display())]
    Grammar { path: PathBuf, cause: ParseRawGrammarError },
    #[error("cannot compile a pattern: {0}")]
    Pattern(#[from] RegexError),
    #[error("cannot use the theme: {0}")]
    Theme(#[from] ThemeError),
}

pub(super) struct PinnedFolders {
    grammar_folder: PathBuf,
    theme_folder: PathBuf,
    /// Building this map reads every grammar, so it is put off until one grammar includes another.
    files_by_scope: Option<HashMap<String, PathBuf>>,
    themes: HashMap<String, RawTheme>,
}

impl PinnedFolders {
    pub(super) fn new(grammar_folder: PathBuf, theme_folder: PathBuf) -> Self {
        Self { grammar_folder, theme_folder, files_by_scope: None, themes: HashMap::new() }
    }

    /// Registers the grammar `name` and all that it includes, directly or not, and returns its
    /// scope.
    pub(super) fn register(
        &mut self,
        name: &str,
        registry: &mut SyncRegistry,
    ) -> Result<String, TokenizerError> {
        let (root, mut wanted) = read_grammar(self.grammar_folder.join(format!("{name}.json")))?;
        let root_scope = root.scope_name.clone();
        registry.add_grammar(root, Vec::new());
        while let Some(scope) = wanted.pop() {
            if registry.lookup(&scope).is_none()
                && let Some(path) = self.file_of(&scope)?
            {
                let (grammar, includes) = read_grammar(path)?;
                registry.add_grammar(grammar, Vec::new());
                wanted.extend(includes);
            }
        }
        Ok(root_scope)
    }

    fn file_of(&mut self, scope: &str) -> Result<Option<PathBuf>, FileError> {
        #[derive(Deserialize)]
        #[serde(rename_all = "camelCase")]
        struct Heading {
            scope_name: String,
        }

        if self.files_by_scope.is_none() {
            let entry = |path: PathBuf| Ok((files::read_json::<Heading>(&path)?.scope_name, path));
            let paths = files::list(&self.grammar_folder, "json")?;
            self.files_by_scope = Some(paths.into_iter().map(entry).collect::<Result<_, _>>()?);
        }
        Ok(self.files_by_scope.as_ref().and_then(|files| files.get(scope).cloned()))
    }

    /// Returns the theme's `tokenColors`, preceded by a default rule for the editor's foreground.
    pub(super) fn theme(&mut self, name: &str) -> Result<RawTheme, FileError> {
        if !self.themes.contains_key(name) {
            let path = self.theme_folder.join(format!("{name}.json"));
            let theme: Value = files::read_json(&path)?;
            let foreground = &theme["colors"]["editor.foreground"];
            let mut rules = vec![json!({ "settings": { "foreground": foreground } })];
            rules.extend(theme["tokenColors"].as_array().into_iter().flatten().cloned());
            let theme = serde_json::from_value(json!({ "settings": rules }));
            self.themes.insert(name.into(), theme.map_err(FileError::on("parse", &path))?);
        }
        Ok(self.themes[name].clone())
    }
}

/// Returns the grammar, and the scopes of the grammars that it includes.
fn read_grammar(path: PathBuf) -> Result<(RawGrammar, Vec<String>), TokenizerError> {
    // The rules of a `RawGrammar` are private, so the includes are found in the text.
    static INCLUDE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r##""include":\s*"([^"#$]+)"##).expect("the pattern is valid"));
    let text = files::read_text(&path)?;
    let includes = INCLUDE.captures_iter(&text).map(|found| found[1].to_owned()).collect();
    match parse_raw_grammar(&text, Some(".json")) {
        Ok(grammar) => Ok((grammar, includes)),
        Err(cause) => Err(TokenizerError::Grammar { path, cause }),
    }
}
