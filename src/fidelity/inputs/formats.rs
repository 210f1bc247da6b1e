//! The file formats in which grammars and themes are shipped.

use std::io;
use std::path::Path;

use serde_json::Value;

use crate::FileError;
use crate::support::files;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum FileFormat {
    /// It may have comments and trailing commas.
    Json,
    Yaml,
    Plist,
}

impl FileFormat {
    /// The format that a file's name stands for, if any.
    pub(super) fn of(path: &Path) -> Option<Self> {
        match without(path, "gz").extension()?.to_str()?.to_lowercase().as_str() {
            "json" | "jsonc" | "json-tmlanguage" | "json-tmtheme" => Some(Self::Json),
            "yaml" | "yml" | "yaml-tmlanguage" | "yaml-tmtheme" => Some(Self::Yaml),
            "plist" | "tmlanguage" | "tmtheme" => Some(Self::Plist),
            _ => None,
        }
    }

    fn parse(self, text: &str) -> Result<Value, Box<dyn std::error::Error + Send + Sync>> {
        Ok(match self {
            Self::Json => jsonc_parser::parse_to_serde_value(text, &Default::default())?,
            Self::Plist => {
                serde_json::to_value(plist::Value::from_reader_xml(text.trim_start().as_bytes())?)?
            }
            Self::Yaml => {
                let mut yaml: serde_norway::Value = serde_norway::from_str(text)?;
                yaml.apply_merge()?;
                serde_json::to_value(yaml)?
            }
        })
    }
}

/// Reads a file that may be gzipped. As in VS Code, one with an unknown ending is a plist.
pub(crate) fn read_document(path: &Path) -> Result<Value, FileError> {
    let parsed = FileFormat::of(path).unwrap_or(FileFormat::Plist).parse(&read_text(path)?);
    parsed.map_err(io::Error::other).map_err(FileError::on("parse", path))
}

/// CRLF becomes LF, since a pattern in a plist may have several lines.
pub(super) fn read_text(path: &Path) -> Result<String, FileError> {
    let text = files::decode(&files::read_unpacked(path)?).map_err(FileError::on("read", path))?;
    Ok(text.replace("\r\n", "\n"))
}

/// `go` for `go.json`, `go.json.gz`, `go.tmLanguage` and `go.tmLanguage.yaml`.
pub(super) fn name_of(path: &Path) -> String {
    let stem = files::stem(without(path, "gz"));
    without(Path::new(&stem), "tmLanguage").to_string_lossy().into_owned()
}

/// The error for a file that parses, but cannot serve as a grammar or a theme.
pub(crate) fn unusable(path: &Path, cause: impl Into<String>) -> FileError {
    FileError::on("use", path)(io::Error::other(cause.into()))
}

fn without<'a>(path: &'a Path, extension: &str) -> &'a Path {
    path.file_stem().filter(|_| files::has_extension(path, extension)).map_or(path, Path::new)
}
