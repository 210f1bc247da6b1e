//! [`Packages`]: the pinned npm packages, installed in the cache on first use.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use super::npm::{LOCK, MANIFEST, NpmPins};
use crate::fidelity::error::FidelityError;
use crate::fidelity::progress::{OnProgress, Progress};
use crate::support::deadline::Backoff;
use crate::support::{files, suggest};
use crate::{Deadline, FileError, process};

/// Written last, so that an installation that was killed half-way is done again.
const FINISHED: &str = "node_modules/.rhaiform-installed";

#[derive(Debug, Clone)]
pub(crate) struct Packages {
    pub(crate) root: PathBuf,
    pub(crate) key: String,
}

impl Packages {
    /// Finds `pins` in the user's cache. Only if they are not there does this need npm.
    pub(crate) fn install(
        pins: &NpmPins,
        progress: OnProgress<'_>,
        deadline: &Deadline,
    ) -> Result<Self, FidelityError> {
        Self::install_in(&files::cache_dir(), pins, progress, deadline)
    }

    fn install_in(
        cache: &Path,
        pins: &NpmPins,
        progress: OnProgress<'_>,
        deadline: &Deadline,
    ) -> Result<Self, FidelityError> {
        let key = pins.key();
        let packages = Self { root: cache.join("npm").join(&key[..16]), key };
        let finished = packages.root.join(FINISHED);
        if !finished.exists() {
            let npm = find_node_tool("npm", "install the pinned grammars and themes")?;
            progress(Progress {
                task: "installing the pinned npm packages, once",
                done: 0,
                total: None,
            });
            let _turn = packages.take_turn(deadline)?;
            if !finished.exists() {
                packages.run_npm(&npm, pins, deadline)?;
                files::write(&finished, "")?;
            }
        }
        Ok(packages)
    }

    /// Waits for any other engine that is installing. The system frees the lock of a killed one.
    fn take_turn(&self, deadline: &Deadline) -> Result<File, FidelityError> {
        let path = self.root.join("install.lock");
        let file = fs::create_dir_all(&self.root).and_then(|()| File::create(&path));
        let file = file.map_err(FileError::on("create", &path))?;
        let backoff = Backoff::new(Duration::MAX);
        loop {
            match file.try_lock() {
                Ok(()) => return Ok(file),
                Err(TryLockError::WouldBlock) => backoff.pause(deadline)?,
                Err(cause) => return Err(FileError::on("lock", &path)(cause).into()),
            };
        }
    }

    fn run_npm(
        &self,
        npm: &Path,
        pins: &NpmPins,
        deadline: &Deadline,
    ) -> Result<(), FidelityError> {
        files::write(&self.root.join(MANIFEST), &pins.manifest)?;
        files::write(&self.package_lock(), &pins.lock)?;
        let mut command = Command::new(npm);
        command.current_dir(&self.root).args(["ci", "--ignore-scripts", "--include=dev"]);
        command.args(["--prefer-offline", "--no-audit", "--no-fund", "--no-update-notifier"]);
        let failed = |cause| FidelityError::Install { folder: self.root.clone(), cause };
        let output =
            process::run(command, "", deadline).map_err(FidelityError::from_process(failed))?;
        match output.code {
            0 => Ok(()),
            code => Err(failed(format!(
                "`npm ci` ended with exit code {code}\n{}",
                output.stderr.trim()
            ))),
        }
    }

    pub(crate) fn node_modules(&self) -> PathBuf {
        self.root.join("node_modules")
    }

    pub(crate) fn package_lock(&self) -> PathBuf {
        self.root.join(LOCK)
    }

    pub(crate) fn grammars(&self) -> Catalogue {
        Catalogue {
            what: "grammar",
            folder: self.node_modules().join("tm-grammars").join("grammars"),
        }
    }

    pub(crate) fn themes(&self) -> Catalogue {
        Catalogue { what: "theme", folder: self.node_modules().join("tm-themes").join("themes") }
    }
}

/// Finds `node` or `npm`, which on Windows is `npm.cmd`.
pub(crate) fn find_node_tool(
    program: &'static str,
    purpose: &str,
) -> Result<PathBuf, FidelityError> {
    which::which(program).map_err(|_| FidelityError::NoNode { program, purpose: purpose.into() })
}

/// A folder of pinned `<name>.json` files.
pub(crate) struct Catalogue {
    what: &'static str,
    pub(crate) folder: PathBuf,
}

impl Catalogue {
    pub(crate) fn names(&self) -> Result<Vec<String>, FileError> {
        Ok(files::list(&self.folder, "json")?.iter().map(|path| files::stem(path)).collect())
    }

    pub(crate) fn file(&self, name: &str) -> PathBuf {
        self.folder.join(format!("{name}.json"))
    }

    /// `names` in order and once each, provided that there are some and that all exist.
    pub(crate) fn select(&self, names: &[String]) -> Result<Vec<String>, FidelityError> {
        let known = self.names()?;
        if let Some(name) = names.iter().find(|name| !known.contains(name)) {
            let hint = suggest::did_you_mean(name, &known);
            return Err(FidelityError::Unknown { what: self.what, name: name.clone(), hint });
        }
        let mut selected: Vec<_> = known.into_iter().filter(|name| names.contains(name)).collect();
        selected.sort();
        if selected.is_empty() { Err(FidelityError::NothingNamed(self.what)) } else { Ok(selected) }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;
    use std::thread;

    use serde_json::{Value, json};

    use super::*;
    use crate::fidelity::testing::patient;

    /// The compiled-in pins cut down to one small package.
    fn small_pins() -> NpmPins {
        let lock: Value = serde_json::from_str(&NpmPins::compiled_in().lock).unwrap();
        let (key, packages) = ("node_modules/vscode-textmate", &lock["packages"]);
        let manifest = json!({ "dependencies": { "vscode-textmate": packages[key]["version"] } });
        let lock =
            json!({ "lockfileVersion": 3, "packages": { "": manifest, key: packages[key] } });
        NpmPins { manifest: manifest.to_string(), lock: lock.to_string() }
    }

    #[test]
    fn two_engines_finish_what_a_killed_one_began() {
        let (cache, pins) = (tempfile::tempdir().unwrap(), small_pins());
        let main = Path::new("node_modules/vscode-textmate/release/main.js");
        let main = cache.path().join("npm").join(&pins.key()[..16]).join(main);
        files::write(&main, "").unwrap();
        let events = Mutex::new(Vec::new());
        let install = || {
            let record = |event: Progress| events.lock().unwrap().push(event.task);
            Packages::install_in(cache.path(), &pins, &record, &patient()).unwrap();
            assert!(!files::read_bytes(&main).unwrap().is_empty());
        };
        thread::scope(|scope| {
            scope.spawn(install);
            install();
        });
        assert!(std::mem::take(&mut *events.lock().unwrap())[0].starts_with("installing"));
        install();
        assert!(events.lock().unwrap().is_empty());
    }

    #[test]
    fn a_failed_installation_carries_what_npm_said() {
        let (cache, pins) =
            (tempfile::tempdir().unwrap(), NpmPins { lock: "{".into(), ..small_pins() });
        let error = Packages::install_in(cache.path(), &pins, &|_| {}, &patient()).unwrap_err();
        assert!(error.to_string().contains("package-lock.json"), "{error}");
    }
}
