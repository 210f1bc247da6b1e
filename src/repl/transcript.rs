//! The [`Transcript`] of the entries that succeeded, and its saving as a case.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::{fs, io};

use regex::{Captures, Regex};
use serde_json::Value;

use crate::FileError;
use crate::support::files;

static IMPORT: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"(?m)(^|;)(\s*import\s+)"([^"\\]+)""#).expect("valid"));
static DEFINITION: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^fn\s+(\w+)\s*\(([^)]*)\)").expect("valid"));

#[derive(Debug, thiserror::Error)]
pub(super) enum SaveError {
    #[error("there is nothing to save: no entry has succeeded yet")]
    Empty,
    #[error("{} already exists, and was left as it is; choose another name", .0.display())]
    Exists(PathBuf),
    #[error(transparent)]
    File(#[from] FileError),
}

pub(super) struct Transcript {
    suite: PathBuf,
    /// The name and import statement of each module that entries get for free.
    preloaded: Vec<(String, String)>,
    entries: Vec<String>,
    /// Files that this session has written, and so may write again.
    saved: Vec<PathBuf>,
}

impl Transcript {
    pub(super) fn new(suite: &Path) -> Self {
        Self {
            suite: std::path::absolute(suite).unwrap_or_default(),
            preloaded: Vec::new(),
            entries: Vec::new(),
            saved: Vec::new(),
        }
    }

    /// The statement that imports `module` under its file's name.
    pub(super) fn preload(&mut self, module: &Path) -> String {
        let name = files::stem(module).replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        let statement = format!(
            "import {} as {name};",
            literal(&self.suite.join("lib").join(files::stem(module)))
        );
        self.preloaded.push((name, statement.clone()));
        statement
    }

    /// Lets an import that is pasted from a case find the suite's module.
    pub(super) fn with_imports_resolved(&self, entry: &str) -> String {
        let exists = |path: &Path| path.is_file() || path.with_added_extension("rhai").is_file();
        map_imports(entry, |name| {
            Some(self.suite.join(name)).filter(|in_suite| !exists(name) && exists(in_suite))
        })
    }

    pub(super) fn push(&mut self, entry: &str) {
        // A file may not define a function twice, so a new definition replaces the old.
        let signature = |entry: &str| {
            let found = DEFINITION
                .captures(entry)
                .filter(|_| entry.trim_end_matches(';').ends_with('}'))?;
            Some((
                found[1].to_owned(),
                found[2].split(',').filter(|parameter| !parameter.trim().is_empty()).count(),
            ))
        };
        let defined = signature(entry);
        self.entries.retain(|earlier| defined.is_none() || signature(earlier) != defined);
        let last_line = entry.lines().last().unwrap_or_default().trim_start();
        let terminator = match last_line {
            _ if defined.is_some()
                || entry.lines().all(|line| line.trim_start().starts_with("//")) =>
            {
                ""
            }
            // On the same line it might land in a comment.
            _ if last_line.contains("//") => "\n;",
            _ if last_line.ends_with(';') => "",
            _ => ";",
        };
        self.entries.push(format!("{entry}{terminator}"));
    }

    /// Returns how many entries were written.
    pub(super) fn save(&mut self, path: &Path) -> Result<usize, SaveError> {
        if self.entries.is_empty() {
            return Err(SaveError::Empty);
        }
        if path.exists() && !self.saved.iter().any(|saved| saved == path) {
            return Err(SaveError::Exists(path.to_owned()));
        }
        let body = self.entries.join("\n");
        let used = self.preloaded.iter().filter(|(name, _)| body.contains(&format!("{name}::")));
        let imports: String = used.map(|(_, statement)| format!("{statement}\n")).collect();
        let mut case = format!(
            "//! Saved from the REPL. Say here what a user can rely on.\n{imports}\n{body}\n"
        );

        let folder = files::parent(path);
        let folder = fs::create_dir_all(folder)
            .and_then(|()| folder.canonicalize())
            .map_err(FileError::on("write", path))?;
        let mut copied = Ok(());
        case = map_imports(&case, |module| {
            let module = files::parent(module).canonicalize().ok()?.join(module.file_name()?);
            if !files::is_compiled_in(&module) {
                return pathdiff::diff_paths(module, &folder);
            }
            // The compiled-in modules vanish with this session, so the case gets copies.
            copied = copy_modules(files::parent(&module), &folder.join("lib"));
            Some(Path::new("lib").join(module.file_name()?))
        });
        copied?;
        files::write(path, crate::support::secrets::redact(case))?;
        self.saved.push(path.to_owned());
        Ok(self.entries.len())
    }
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
