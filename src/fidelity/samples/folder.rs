//! A [`SampleFolder`], and the [`SampleSet`] that is found in it.

use std::collections::{BTreeMap, HashMap};
use std::io;
use std::path::{Path, PathBuf};

use super::extensions::Extensions;
use super::sample::Sample;
use crate::FileError;
use crate::data::tokens::UnusableFile;
use crate::fidelity::error::FidelityError;
use crate::fidelity::inputs::Catalogue;
use crate::provenance::with_slashes;
use crate::support::files;
use crate::support::files::MIB;

/// A larger file in a source tree is probably generated, and would only slow the oracle down.
const MAX_TREE_FILE_BYTES: u64 = MIB as u64;

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct SampleFolder {
    pub(crate) path: PathBuf,
    /// Whether it may be any source tree. A project's own samples must all be there and usable.
    pub(crate) may_be_tree: bool,
}

#[derive(Debug, Default)]
pub(crate) struct SampleSet {
    /// In order of grammar and path.
    pub(crate) samples: Vec<Sample>,
    pub(crate) unusable: Vec<UnusableFile>,
    /// The grammars that have no sample.
    pub(crate) lacking: Vec<String>,
    /// Whether every sample is a top-level `.sample` or `.txt` file. A missing one is then a
    /// mistake.
    is_flat: bool,
}

impl SampleFolder {
    /// Like [`Self::search`], but a grammar may go without a sample only in a source tree.
    pub(crate) fn samples(
        &self,
        grammars: &[String],
        catalogue: &Catalogue,
    ) -> Result<SampleSet, FidelityError> {
        let (set, folder) = (self.search(grammars, catalogue)?, self.path.clone());
        match set.lacking.first() {
            Some(grammar) if !self.may_be_tree || (set.is_flat && set.unusable.is_empty()) => {
                Err(FidelityError::MissingSample { grammar: grammar.clone(), folder })
            }
            Some(_) if set.samples.is_empty() => Err(self.nothing_usable(&set.unusable)),
            _ => Ok(set),
        }
    }

    pub(crate) fn nothing_usable(&self, unusable: &[UnusableFile]) -> FidelityError {
        let unusable = unusable.iter().take(10).map(|file| format!("\n{file}")).collect();
        FidelityError::NoSamples { folder: self.path.clone(), unusable }
    }

    /// Each grammar's `{grammar}.sample`, else `{grammar}.txt`, else the files under `{grammar}/`.
    /// In a source tree, also every file that has one of its extensions.
    pub(crate) fn search(
        &self,
        grammars: &[String],
        catalogue: &Catalogue,
    ) -> Result<SampleSet, FileError> {
        let mut set = SampleSet::default();
        let paths = self.walk(&mut set.unusable)?;
        let mut found = self.claims(&paths, grammars, catalogue)?;
        set.is_flat = found.values().flatten().all(|(claim, _)| *claim < Claim::InFolder);
        for grammar in grammars {
            let mut claims = found.remove(grammar).unwrap_or_default();
            let strongest = claims.iter().map(|(claim, _)| *claim).min();
            claims.retain(|(claim, _)| Some(*claim) == strongest || *claim == Claim::InTree);
            let before = set.samples.len();
            for sample in self.with_unique_names(grammar, &claims) {
                match self.may_be_tree.then(|| why_unusable(&sample)).flatten() {
                    Some(reason) => set.unusable.push(UnusableFile::new(&sample.path, reason)),
                    None => set.samples.push(sample),
                }
            }
            set.lacking.extend((set.samples.len() == before).then(|| grammar.clone()));
        }
        Ok(set)
    }

    fn claims<'a>(
        &self,
        paths: &'a [PathBuf],
        grammars: &'a [String],
        catalogue: &Catalogue,
    ) -> Result<Claims<'a>, FileError> {
        let by_lowercase: HashMap<_, _> =
            grammars.iter().map(|name| (name.to_lowercase(), name)).collect();
        let named = |name: &str| by_lowercase.get(&name.to_lowercase()).copied();
        let mut extensions = None;
        let mut found = Claims::new();
        for path in paths {
            let parts = Vec::from_iter(path.iter().map(|part| part.to_string_lossy()));
            let in_folder = named(&parts[0]).filter(|_| parts.len() > 1);
            let single = [("sample", Claim::DotSample), ("txt", Claim::DotTxt)]
                .into_iter()
                .find(|(end, _)| parts.len() == 1 && files::has_extension(path, end));
            let claim = match (single, in_folder) {
                (Some((_, claim)), _) => named(&files::stem(path)).map(|grammar| (grammar, claim)),
                (_, Some(grammar)) if parts.len() == 2 || !self.may_be_tree => {
                    Some((grammar, Claim::InFolder))
                }
                _ if self.may_be_tree => {
                    if extensions.is_none() {
                        extensions = Some(Extensions::of(grammars, catalogue)?);
                    }
                    let by_extension =
                        extensions.as_ref().and_then(|known| named(known.grammar_of(path)?));
                    by_extension.or(in_folder).map(|grammar| (grammar, Claim::InTree))
                }
                _ => None,
            };
            if let Some((grammar, claim)) = claim {
                found.entry(grammar).or_default().push((claim, path));
            }
        }
        Ok(found)
    }

    /// Every file but the hidden ones, by its path from the folder.
    fn walk(&self, unusable: &mut Vec<UnusableFile>) -> Result<Vec<PathBuf>, FileError> {
        let mut paths = Vec::new();
        for entry in files::walk(&self.path) {
            match entry {
                Ok(entry) => {
                    paths.extend(entry.path().strip_prefix(&self.path).map(Path::to_owned))
                }
                Err(error) if self.may_be_tree && error.depth() > 0 => {
                    let reason = error
                        .io_error()
                        .map_or("it links to a folder above it".into(), io::Error::to_string);
                    unusable.push(UnusableFile::new(error.path().unwrap_or(&self.path), reason));
                }
                Err(error) => return Err(FileError::on("list", &self.path)(error)),
            }
        }
        Ok(paths)
    }

    fn with_unique_names(&self, grammar: &str, claims: &[(Claim, &PathBuf)]) -> Vec<Sample> {
        // Letter case does not tell two fixtures apart on Windows or macOS.
        let key = |path: &Path| files::stem(path).to_lowercase();
        let mut uses = HashMap::<_, usize>::new();
        let is_plain =
            |claim: Claim, path: &Path| claim != Claim::InTree && path.iter().count() <= 2;
        for (_, path) in claims.iter().filter(|(claim, path)| is_plain(*claim, path)) {
            *uses.entry(key(path)).or_default() += 1;
        }
        let sample = |&(claim, path): &(Claim, &PathBuf)| Sample {
            grammar: grammar.into(),
            path: self.path.join(path),
            stem: match is_plain(claim, path) && uses[&key(path)] == 1 {
                true => files::stem(path),
                false => with_slashes(path),
            },
            is_from_tree: claim == Claim::InTree,
        };
        claims.iter().map(sample).collect()
    }
}

/// The files that each grammar has a claim to.
type Claims<'a> = BTreeMap<&'a String, Vec<(Claim, &'a PathBuf)>>;

/// Why a file counts as a sample of a grammar. Of the first three, only the earliest kind that is
/// present is used.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    DotSample,
    DotTxt,
    InFolder,
    InTree,
}

/// Why a file cannot be a sample, if it cannot.
fn why_unusable(sample: &Sample) -> Option<String> {
    if sample.is_from_tree
        && sample.path.metadata().is_ok_and(|file| file.len() > MAX_TREE_FILE_BYTES)
    {
        return Some("it is over the limit of 1 MiB for a file of a source tree".into());
    }
    match files::read_bytes(&sample.path).map(|bytes| files::decode(&bytes)) {
        Ok(Ok(text)) if sample.is_from_tree && text.contains('\0') => Some("it is not text".into()),
        Ok(Ok(_)) => None,
        Ok(Err(_)) => Some("it is not UTF-8 text".into()),
        Err(error) => Some(error.to_string()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fidelity::testing::TestProject;

    /// The grammar and stem of each sample among `paths`.
    fn found(paths: &str, grammars: &str, may_be_tree: bool) -> Result<Vec<String>, String> {
        let project = TestProject::new();
        paths.split(' ').for_each(|path| drop(project.write(&format!("in/{path}"), "text")));
        let folder = SampleFolder { path: project.path("in"), may_be_tree };
        let grammars = Vec::from_iter(grammars.split(' ').map(String::from));
        let set = folder
            .samples(&grammars, &project.highlighters().inputs.grammars)
            .map_err(|e| e.to_string())?;
        let names =
            std::collections::BTreeSet::from_iter(set.samples.iter().map(Sample::fixture_name));
        assert_eq!(names.len(), set.samples.len());
        Ok(set.samples.iter().map(|sample| format!("{} {}", sample.grammar, sample.stem)).collect())
    }

    #[test]
    fn a_sample_is_a_file_before_it_is_a_folder() {
        let paths = "c.sample c.txt go.TXT go/x.go lua/y.c lua/x.1 lua/X.2 lua/.hidden lua/deep/y.c other.c";
        let expected = ["c c", "go go", "lua lua/X.2", "lua lua/deep/y.c", "lua lua/x.1", "lua y"];
        assert_eq!(found(paths, "c go lua", false).unwrap(), expected);
        assert!(found(paths, "c ini", false).unwrap_err().contains("no sample for `ini`"));
    }

    #[test]
    fn a_source_tree_is_read_by_extension() {
        let paths = "Dockerfile a/x.C a/x.h b/x.c b/y.unknown .git/z.c c/deep/w.py c/deep/w";
        let expected = [
            "c a/x.C",
            "c a/x.h",
            "c b/x.c",
            "c c/deep/w",
            "docker Dockerfile",
            "python c/deep/w.py",
        ];
        assert_eq!(found(paths, "c docker go python", true).unwrap(), expected);
        assert!(found("a/x.c", "go", true).unwrap_err().contains("no sample for `go`"));
    }
}
