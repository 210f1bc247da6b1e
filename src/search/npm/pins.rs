//! [`NpmPins`]: which npm packages the oracles, grammars and themes come from.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use crate::FileError;
use crate::provenance::sha256;
use crate::search::error::SearchError;
use crate::support::files;

const ADAPTERS: &str = "adapters";
/// The screen oracle has pins of its own, so that moving them leaves the cached fixtures valid.
const SCREEN_ADAPTERS: &str = "adapters/screens";
pub(super) const MANIFEST: &str = "package.json";
pub(super) const LOCK: &str = "package-lock.json";

/// The texts of a `package.json` and of its lock, which agree.
#[derive(Debug, Clone)]
pub(crate) struct NpmPins {
    pub(crate) manifest: String,
    pub(crate) lock: String,
    /// The project that these pins are for.
    pub(super) project: Option<PathBuf>,
    /// The folder of a project that has them.
    pub(crate) place: &'static str,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Manifest {
    dependencies: BTreeMap<String, String>,
    dev_dependencies: BTreeMap<String, String>,
}

#[derive(Deserialize)]
struct PackageLock {
    packages: BTreeMap<String, Manifest>,
}

impl Manifest {
    fn all(self) -> BTreeMap<String, String> {
        // npm writes `./a.tgz` and `file:./a.tgz` into the lock as `file:a.tgz`.
        let plain =
            |version: &str| version.trim_start_matches("file:").trim_start_matches("./").into();
        let all = self.dependencies.into_iter().chain(self.dev_dependencies);
        all.map(|(name, version)| (name, plain(&version))).collect()
    }
}

impl NpmPins {
    /// The compiled-in pins of the highlighters, grammars and themes.
    pub(crate) fn compiled_in() -> Self {
        let manifest = include_str!("../../../adapters/package.json");
        Self::new(ADAPTERS, manifest, include_str!("../../../adapters/package-lock.json"))
    }

    /// The compiled-in pins of the screen oracle.
    pub(crate) fn for_screens() -> Self {
        let manifest = include_str!("../../../adapters/screens/package.json");
        let lock = include_str!("../../../adapters/screens/package-lock.json");
        Self::new(SCREEN_ADAPTERS, manifest, lock)
    }

    pub(super) fn new(place: &'static str, manifest: &str, lock: &str) -> Self {
        // A Windows checkout may have given these CRLF ends.
        let [manifest, lock] = [manifest, lock].map(|text| text.replace("\r\n", "\n"));
        Self { manifest, lock, project: None, place }
    }

    /// The pins in a project's `adapters` folder, or the compiled-in ones if it has none.
    pub(crate) fn of_project(project: &Path) -> Result<Self, SearchError> {
        Self::compiled_in().or_those_of(project)
    }

    /// The pins that the project has in place of these, or else these.
    pub(crate) fn or_those_of(self, project: &Path) -> Result<Self, SearchError> {
        let (folder, project) = (project.join(self.place), Some(project.to_owned()));
        let (manifest, lock) = (folder.join(MANIFEST), folder.join(LOCK));
        let bad = |cause: String| SearchError::BadPins { manifest: manifest.clone(), cause };
        let relock = format!("run `npm install --package-lock-only` in {}", folder.display());
        match (manifest.exists(), lock.exists()) {
            (false, false) => return Ok(Self { project, ..self }),
            (true, false) => return Err(bad(format!("it has no {LOCK} beside it; {relock}"))),
            _ => {}
        }
        let pins = Self {
            manifest: files::read_text(&manifest)?,
            lock: files::read_text(&lock)?,
            project,
            place: self.place,
        };
        let asked: Manifest =
            serde_json::from_str(&pins.manifest).map_err(FileError::on("parse", &manifest))?;
        let PackageLock { mut packages } =
            serde_json::from_str(&pins.lock).map_err(FileError::on("parse", &lock))?;
        let (asked, locked) = (asked.all(), packages.remove("").unwrap_or_default().all());

        let mut names = asked.keys().chain(locked.keys());
        if let Some(name) = names.find(|name| asked.get(*name) != locked.get(*name)) {
            let [asked, locked] =
                [&asked, &locked].map(|side| side.get(name).map_or("none", |v| v));
            return Err(bad(format!(
                "it asks for {name} {asked}, but its lock has {locked}; {relock}"
            )));
        }
        Ok(pins)
    }

    /// The folder that their relative paths start from.
    pub(super) fn folder(&self) -> PathBuf {
        self.project.clone().unwrap_or_default().join(self.place)
    }

    pub(crate) fn mistake(&self, cause: String) -> SearchError {
        SearchError::BadPins { manifest: self.folder().join(MANIFEST), cause }
    }

    /// Changes whenever what would be installed does.
    pub(crate) fn key(&self) -> String {
        sha256([self.manifest.as_str(), &self.lock].join("\0"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_project_overrides_the_pins_only_with_a_matching_lock() {
        let folder = tempfile::tempdir().unwrap();
        let read =
            || NpmPins::of_project(folder.path()).map(|pins| pins.key()).map_err(|e| e.to_string());
        let write = |name, text: &str| {
            files::write(&folder.path().join(ADAPTERS).join(name), text).unwrap()
        };
        let ours = NpmPins::compiled_in();
        assert_eq!(read(), Ok(ours.key()));

        write(MANIFEST, &format!("\u{feff}{}", ours.manifest.replace('\n', "\r\n")));
        assert!(read().unwrap_err().contains("no package-lock.json"));
        write(LOCK, &ours.lock);
        assert_eq!(read(), Ok(ours.key()));

        write(MANIFEST, &ours.manifest.replace("9.4.0", "9.3.2"));
        let error = read().unwrap_err();
        assert!(error.contains("vscode-textmate 9.3.2, but its lock has 9.4.0"), "{error}");
        write(LOCK, &ours.lock.replace("9.4.0", "9.3.2"));
        assert_ne!(read().unwrap(), ours.key());
    }
}
