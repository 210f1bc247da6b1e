//! A [`Sample`]: a source file that exercises one grammar.

use std::path::{Path, PathBuf};

use crate::FileError;
use crate::provenance::{labelled, sha256};
use crate::support::files;

#[derive(Debug, Clone)]
pub(crate) struct Sample {
    pub(crate) grammar: String,
    pub(crate) path: PathBuf,
    /// Distinguishes it from the grammar's other samples. This is the file stem if that is unique,
    /// and otherwise the path.
    pub(crate) stem: String,
    /// Whether it was found by its extension, and not put there as a sample.
    pub(crate) is_from_tree: bool,
}

/// What a fixture records of its sample.
pub(crate) struct SampleText {
    pub(crate) text: String,
    pub(crate) raw_hash: String,
}

impl Sample {
    pub(crate) fn fixture_name(&self) -> String {
        match self.stem.rsplit_once('/') {
            None => format!("{}__{}.json", self.grammar, self.stem),
            // A whole path could be too long for a file's name.
            Some((folder, file)) => {
                format!("{}__{file}-{}.json", self.grammar, &sha256(folder)[..8])
            }
        }
    }
}

impl SampleText {
    pub(crate) fn read(path: &Path) -> Result<Self, FileError> {
        let bytes = files::read_bytes(path)?;
        let text = files::decode(&bytes).map_err(FileError::on("read", path))?;
        Ok(Self { text: text.replace("\r\n", "\n"), raw_hash: labelled(&sha256(bytes)) })
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_source_is_the_same_however_it_was_saved() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let marked = "\u{feff}é\r\nb\rc\n";
        let utf16 = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [marked.as_bytes().to_vec(), utf16] {
            fs::write(&file, &bytes).unwrap();
            let source = SampleText::read(file.path()).unwrap();
            assert_eq!(source.text, "é\nb\rc\n");
            assert_eq!(source.raw_hash, format!("sha256:{}", sha256(bytes)));
        }
        fs::write(&file, b"caf\xe9").unwrap();
        assert!(
            SampleText::read(file.path()).is_err_and(|error| error.to_string().contains("UTF-8"))
        );
    }
}
