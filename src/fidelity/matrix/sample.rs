//! A [`Sample`]: a source file that exercises one grammar.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use crate::FileError;
use crate::fidelity::error::FidelityError;
use crate::provenance::{labelled, sha256};
use crate::support::files;

#[derive(Debug, Clone)]
pub(crate) struct Sample {
    pub(crate) grammar: String,
    pub(crate) path: PathBuf,
}

/// What a fixture records of its sample.
pub(crate) struct SampleText {
    pub(crate) text: String,
    pub(crate) raw_hash: String,
}

impl Sample {
    /// Each grammar's `{grammar}.sample`, else `{grammar}.txt`, else the files in `{grammar}/`.
    pub(crate) fn find_all(folder: &Path, grammars: &[String]) -> Result<Vec<Self>, FidelityError> {
        let lowercase = |path: &Path| path.file_name().unwrap_or_default().to_ascii_lowercase();
        let entries: HashMap<_, _> =
            entries(folder)?.map(|path| (lowercase(&path), path)).collect();
        let entry = |name: &str| entries.get(&lowercase(Path::new(name)));

        let mut samples = Vec::new();
        for grammar in grammars {
            let single =
                ["sample", "txt"].iter().find_map(|end| entry(&format!("{grammar}.{end}")));
            let paths = match (single, entry(grammar).filter(|path| path.is_dir())) {
                (Some(file), _) => vec![file.clone()],
                (None, Some(folder)) => files_with_distinct_stems(folder)?,
                (None, None) => Vec::new(),
            };
            if paths.is_empty() {
                let (grammar, folder) = (grammar.clone(), folder.to_owned());
                return Err(FidelityError::MissingSample { grammar, folder });
            }
            samples.extend(paths.into_iter().map(|path| Self { grammar: grammar.clone(), path }));
        }
        Ok(samples)
    }

    pub(crate) fn fixture_name(&self) -> String {
        format!("{}__{}.json", self.grammar, files::stem(&self.path))
    }
}

impl SampleText {
    pub(crate) fn read(path: &Path) -> Result<Self, FileError> {
        let bytes = files::read_bytes(path)?;
        let text = files::decode(&bytes).map_err(FileError::on("read", path))?;
        Ok(Self { text: text.replace("\r\n", "\n"), raw_hash: labelled(&sha256(bytes)) })
    }
}

/// What is in `folder`, by name and without dot files.
fn entries(folder: &Path) -> Result<impl Iterator<Item = PathBuf>, FileError> {
    let listed = fs::read_dir(folder).and_then(|entries| entries.collect::<Result<Vec<_>, _>>());
    let mut entries = listed.map_err(FileError::on("list", folder))?;
    entries.retain(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    entries.sort_by_key(|entry| entry.file_name());
    Ok(entries.into_iter().map(|entry| entry.path()))
}

fn files_with_distinct_stems(folder: &Path) -> Result<Vec<PathBuf>, FidelityError> {
    let paths: Vec<_> = entries(folder)?.filter(|path| !path.is_dir()).collect();
    // Letter case does not tell two fixtures apart on Windows or macOS.
    let mut stems = HashMap::new();
    for path in &paths {
        if let Some(earlier) = stems.insert(files::stem(path).to_lowercase(), path) {
            return Err(FidelityError::SampleClash(earlier.clone(), path.clone()));
        }
    }
    Ok(paths)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sample_is_a_file_before_it_is_a_folder() {
        let folder = tempfile::tempdir().unwrap();
        let paths = "a.sample a.txt b.TXT b/x.b c/y.c c/x.c c/.hidden d/x.1 d/X.2 e/.keep";
        paths.split(' ').for_each(|path| files::write(&folder.path().join(path), "").unwrap());
        let find = |grammar: &str| Sample::find_all(folder.path(), &[grammar.into()]);

        assert!(find("a").unwrap()[0].path.ends_with("a.sample"));
        assert!(find("b").unwrap()[0].path.ends_with("b.TXT"));
        let names = Vec::from_iter(find("c").unwrap().iter().map(Sample::fixture_name));
        assert_eq!(names, ["c__x.json", "c__y.json"]);
        assert!(matches!(find("d"), Err(FidelityError::SampleClash(..))));
        assert!(matches!(find("e"), Err(FidelityError::MissingSample { .. })));
    }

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
