//! The [`Transcript`] of the entries that succeeded, and its saving as a case.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::{fs, io};

use miette::Diagnostic;
use regex::{Captures, Regex};
use serde_json::Value;

use crate::FileError;
use crate::data::Source;
use crate::script::is_expression;
use crate::support::{files, output, secrets};

static IMPORT: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"(?m)(^|;)(\s*import\s+)"([^"\\]+)""#).expect("valid"));
static DEFINITION: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^fn\s+(\w+)\s*\(([^)]*)\)").expect("valid"));
static BINDING: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?m)(?:^|;)\s*(?:let|const|fn|import\s+"[^"]*"\s+as)\s+(\w+)"#).expect("valid")
});

#[derive(Debug, thiserror::Error, Diagnostic)]
#[diagnostic(
    code(rhaiform::repl::save),
    help("`:save FILE` writes a new file, or adds to the one that it wrote last")
)]
pub(super) enum SaveError {
    #[error(
        "there is nothing to save: no entry has succeeded since the start, or since the last :save"
    )]
    Empty,
    #[error("{} already exists, and was left as it is; choose another name", .0.display())]
    Exists(PathBuf),
    #[error(transparent)]
    File(#[from] FileError),
}

pub(super) struct Transcript {
    suite: PathBuf,
    /// The name and import statement of each module that the REPL imports at start-up.
    preloaded: Vec<(String, String)>,
    entries: Vec<String>,
    /// How many of the entries came before the last save.
    saved_entries: usize,
    last_save: Option<SavedFile>,
}

/// The file of the latest save, which a later one may add to.
struct SavedFile {
    path: PathBuf,
    /// The index of the first entry in it.
    first: usize,
    /// The text that was written, or `None` if the user has edited the file.
    text: Option<String>,
}

impl Transcript {
    pub(super) fn new(suite: &Path) -> Self {
        Self {
            suite: std::path::absolute(suite).unwrap_or_default(),
            preloaded: Vec::new(),
            entries: Vec::new(),
            saved_entries: 0,
            last_save: None,
        }
    }

    /// Records `module` as preloaded, and returns the statement that imports it under its file's
    /// name.
    pub(super) fn preload(&mut self, module: &Path) -> String {
        let name = files::stem(module).replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        let statement = format!(
            "import {} as {name};",
            literal(&self.suite.join("lib").join(files::stem(module)))
        );
        self.preloaded.push((name, statement.clone()));
        statement
    }

    /// Rewrites imports so that one pasted from a case finds the suite's module.
    pub(super) fn with_imports_resolved(&self, entry: &str) -> String {
        let exists = |path: &Path| path.is_file() || path.with_added_extension("rhai").is_file();
        map_imports(entry, |name| {
            Some(self.suite.join(name)).filter(|in_suite| !exists(name) && exists(in_suite))
        })
    }

    /// Turns a script into an entry, with import paths that work from any folder.
    pub(super) fn loaded(source: &Source) -> String {
        let code: Vec<_> = source.text.lines().filter(|line| !line.starts_with("//!")).collect();
        map_imports(code.join("\n").trim(), |name| Some(source.folder().join(name)))
    }

    pub(super) fn pop(&mut self) -> Option<String> {
        let entry = self.entries.pop()?;
        self.saved_entries = self.saved_entries.min(self.entries.len());
        Some(entry)
    }

    pub(super) fn push(&mut self, entry: &str) {
        let last_line = entry.lines().last().unwrap_or_default().trim_start();
        let terminator = match last_line {
            _ if signature(entry).is_some()
                || entry.lines().all(|line| line.trim_start().starts_with("//")) =>
            {
                ""
            }
            // On the same line, the semicolon might end up inside a comment.
            _ if last_line.contains("//") => "\n;",
            _ if last_line.ends_with(';') => "",
            _ => ";",
        };
        self.entries.push(format!("{entry}{terminator}"));
    }

    /// Adds an entry whose value was `true` or `false`. A saved case would discard that value, so
    /// an entry that is a single expression becomes an `expect`.
    pub(super) fn push_boolean(&mut self, entry: &str, answer: bool) {
        let expression = entry.trim_end_matches(';');
        let check = format!("expect({expression}).to_be_{answer}()");
        self.push(if is_expression(expression) { &check } else { entry });
    }

    /// Returns how many entries were written.
    pub(super) fn save(&mut self, path: &Path) -> Result<usize, SaveError> {
        // Saving to the same file again extends it. A new file gets the entries since the last
        // save.
        let (first, edited) = match &self.last_save {
            Some(saved) if saved.path == path => {
                let now = path.exists().then(|| files::read_text(path)).transpose()?;
                (
                    self.saved_entries.min(saved.first),
                    now.filter(|now| Some(now) != saved.text.as_ref()),
                )
            }
            _ if path.exists() => return Err(SaveError::Exists(path.to_owned())),
            _ => (self.saved_entries, None),
        };
        let entries = match edited {
            Some(_) => self.entries[self.saved_entries..].iter().map(String::as_str).collect(),
            None => self.since(first),
        };
        if entries.is_empty() {
            return Err(SaveError::Empty);
        }
        let (count, body) = (entries.len(), entries.join("\n"));
        let is_needed = |name: &str| {
            body.contains(&format!("{name}::"))
                && !edited.iter().any(|text| text.contains(&format!(" as {name};")))
        };
        let used = self.preloaded.iter().filter(|(name, _)| is_needed(name));
        let imports: String = used.map(|(_, statement)| format!("{statement}\n")).collect();
        let heading = if edited.is_some() {
            ""
        } else {
            "//! Saved from the REPL. Say here what a user can rely on."
        };
        let mut case = format!("{heading}\n{imports}\n{body}\n");

        let folder = files::parent(path);
        fs::create_dir_all(folder).map_err(FileError::on("write", path))?;
        let folder = files::real_path(folder)?;
        let mut copied = Ok(());
        case = map_imports(&case, |module| {
            let module = files::real_path(files::parent(module)).ok()?.join(module.file_name()?);
            if !files::is_compiled_in(&module) {
                return pathdiff::diff_paths(module, &folder);
            }
            // The compiled-in modules vanish with this session, so the case gets copies.
            copied = copy_modules(files::parent(&module), &folder.join("lib"));
            Some(Path::new("lib").join(module.file_name()?))
        });
        copied?;
        if edited.is_some() { output::append(path, &case) } else { output::write(path, &case) }?;
        let text = edited.is_none().then(|| secrets::redact(&case).into_owned());
        self.last_save = Some(SavedFile { path: path.to_owned(), first, text });
        self.saved_entries = self.entries.len();
        Ok(count)
    }

    /// Returns the entries from `first` on, preceded by any earlier ones that define names they
    /// use.
    fn since(&self, first: usize) -> Vec<&str> {
        let mut kept: Vec<&str> = Vec::new();
        for (index, entry) in self.entries.iter().enumerate().rev() {
            let is_needed =
                BINDING.captures_iter(entry).any(|bound| is_used_before_binding(&bound[1], &kept));
            // A file may not define a function twice, so a new definition replaces the old.
            let is_replaced = signature(entry).is_some()
                && kept.iter().any(|later| signature(later) == signature(entry));
            if (index >= first || is_needed) && !is_replaced {
                kept.insert(0, entry);
            }
        }
        kept
    }
}

/// Whether `entries` use `name` before any of them binds it.
fn is_used_before_binding(name: &str, entries: &[&str]) -> bool {
    let pattern = format!(r#""(?:\\.|[^"\\])*"|\.\w+|\b(let|const|fn|as)\s+{name}\b|\b({name})\b"#);
    let uses = Regex::new(&pattern).expect("a name is a word");
    for entry in entries {
        let found = Vec::from_iter(uses.captures_iter(entry));
        let binds = found.iter().position(|found| found.get(1).is_some());
        match found.iter().position(|found| found.get(2).is_some()) {
            // In `let n = n + 1;` the use is evaluated before the binding, although it is written
            // after.
            Some(used) => {
                return binds.is_none_or(|binds| {
                    used < binds || !entry[..found[used].get_match().start()].contains(';')
                });
            }
            None if binds.is_some() => return false,
            None => {}
        }
    }
    false
}

/// The name and the number of parameters, if the entry is a function's definition.
fn signature(entry: &str) -> Option<(String, usize)> {
    let found =
        DEFINITION.captures(entry).filter(|_| entry.trim_end_matches(';').ends_with('}'))?;
    let parameters = found[2].split(',').filter(|parameter| !parameter.trim().is_empty());
    Some((found[1].to_owned(), parameters.count()))
}

fn copy_modules(from: &Path, to: &Path) -> Result<(), FileError> {
    for module in files::list(from, "rhai")? {
        let name = module
            .file_name()
            .ok_or_else(|| FileError::on("read", &module)(io::ErrorKind::InvalidFilename))?;
        files::write_new(&to.join(name), files::read_bytes(&module)?)?;
    }
    Ok(())
}

/// Rewrites the path of each import for which `moved` has a new one.
fn map_imports(code: &str, mut moved: impl FnMut(&Path) -> Option<PathBuf>) -> String {
    let rewrite = |found: &Captures| match moved(Path::new(&found[3])) {
        Some(path) => format!("{}{}{}", &found[1], &found[2], literal(&path)),
        None => found[0].to_owned(),
    };
    IMPORT.replace_all(code, rewrite).into_owned()
}

fn literal(path: &Path) -> Value {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/").into()
}
