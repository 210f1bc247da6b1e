//! Installs the pinned npm packages in the cache, once: [`install`].

use std::fs;
use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use serde_json::Value;
use tempfile::TempDir;

use super::contents::check_contents;
use super::pins::{LOCK, MANIFEST, NpmPins};
use crate::search::cache::{COMPLETE, Cache, CacheSection};
use crate::search::error::SearchError;
use crate::search::progress::{OnProgress, Progress};
use crate::support::deadline::Backoff;
use crate::support::{files, text};
use crate::{Deadline, FileError, process};

/// Returns the `node_modules` of `pins`. Only if the cache lacks it does this need npm.
pub(super) fn install(
    pins: &NpmPins,
    cache: &Cache,
    deadline: &Deadline,
    on_progress: OnProgress<'_>,
) -> Result<PathBuf, SearchError> {
    let root = cache.folder(CacheSection::Packages, &pins.key())?;
    if !root.join(COMPLETE).exists() {
        let npm = find_node_tool("npm", "install the pinned npm packages")?;
        on_progress(Progress {
            task: "installing the pinned npm packages, once",
            done: 0,
            total: None,
        });
        let _lock = lock_folder(&root, deadline)?;
        if !root.join(COMPLETE).exists() {
            Installation { npm, pins, root: &root, deadline }.run()?;
            files::write(&root.join(COMPLETE), "")?;
        }
    }
    Ok(root.join("node_modules"))
}

/// Waits for any other engine that is installing. The system releases the lock if its owner is
/// killed.
fn lock_folder(root: &Path, deadline: &Deadline) -> Result<File, SearchError> {
    let path = root.join("install.lock");
    let file = fs::create_dir_all(root).and_then(|()| File::create(&path));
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

struct Installation<'a> {
    npm: PathBuf,
    pins: &'a NpmPins,
    root: &'a Path,
    deadline: &'a Deadline,
}

impl Installation<'_> {
    fn run(&self) -> Result<(), SearchError> {
        self.write_pins()?;
        let config = self.merged_config()?;
        let npm =
            |arguments: &str| self.npm(arguments, config.as_ref().map(|(_, file)| file.as_path()));
        let quietly = "--prefer-offline --no-audit --no-fund --no-update-notifier";
        let stderr = npm(&format!("ci --ignore-scripts --include=dev {quietly}"))?.stderr;
        let tarballs = PathBuf::from(npm("config get cache")?.stdout.trim());
        // On a full disk, npm warns about each file and then ends as if all were well.
        check_contents(self.root, &tarballs).map_err(|error| {
            let cause = format!(
                "`npm ci` ended well, but {error}; is the disk full?\n{}",
                text::tail(&stderr, 5)
            );
            self.failed(cause.trim_end().into())
        })
    }

    /// Writes the pins into the cache, with a copy of each local tarball that they name.
    fn write_pins(&self) -> Result<(), SearchError> {
        let parse = |text, name| {
            serde_json::from_str(text)
                .map_err(FileError::on("parse", &self.pins.folder().join(name)))
        };
        let (mut manifest, mut lock): (Value, Value) =
            (parse(&self.pins.manifest, MANIFEST)?, parse(&self.pins.lock, LOCK)?);
        let mut copies = Vec::new();
        for (key, package) in lock["packages"].as_object_mut().into_iter().flatten() {
            let Some(path) =
                package["resolved"].as_str().and_then(|from| from.strip_prefix("file:"))
            else {
                continue;
            };
            let copy = format!("tarballs/{}.tgz", copies.len());
            files::write(
                &self.root.join(&copy),
                files::read_bytes(&self.pins.folder().join(path))?,
            )?;
            package["resolved"] = format!("file:{copy}").into();
            copies.push((
                key.trim_start_matches("node_modules/").to_owned(),
                package["resolved"].clone(),
            ));
        }
        for dependent in [Some(&mut manifest), lock.pointer_mut("/packages/")].into_iter().flatten()
        {
            for (name, copy) in &copies {
                for list in ["dependencies", "devDependencies"] {
                    if let Some(version) =
                        dependent.get_mut(list).and_then(|list| list.get_mut(name))
                    {
                        version.clone_from(copy);
                    }
                }
            }
        }
        files::write_json(&self.root.join(MANIFEST), &manifest)?;
        Ok(files::write_json(&self.root.join(LOCK), &lock)?)
    }

    /// The user's npm settings followed by those of the project, if it has any. They may hold
    /// credentials, so the file is in a private scratch folder, which is removed even after a kill.
    fn merged_config(&self) -> Result<Option<(TempDir, PathBuf)>, SearchError> {
        let folders =
            self.pins.project.iter().flat_map(|project| [project.clone(), self.pins.folder()]);
        let mut paths = Vec::from_iter(folders.map(|folder| folder.join(".npmrc")));
        if !paths.iter().any(|path| path.exists()) {
            return Ok(None);
        }
        paths.insert(0, self.npm("config get userconfig", None)?.stdout.trim().into());
        let texts = paths.iter().filter(|path| path.is_file()).map(|path| files::read_text(path));
        let folder = process::scratch_dir().map_err(|error| self.failed(error.to_string()))?;
        let file = folder.path().join("npmrc");
        files::write(&file, texts.collect::<Result<Vec<_>, _>>()?.join("\n"))?;
        Ok(Some((folder, file)))
    }

    fn npm(&self, arguments: &str, config: Option<&Path>) -> Result<process::Output, SearchError> {
        let mut command = Command::new(&self.npm);
        command.current_dir(self.root).args(arguments.split(' '));
        if let Some(file) = config {
            command.env_remove("NPM_CONFIG_USERCONFIG").env("npm_config_userconfig", file);
        }
        let output = process::run(command, "", self.deadline)
            .map_err(SearchError::from_process(|cause| self.failed(cause)))?;
        let verb = arguments.split(' ').next().unwrap_or_default();
        match output.code {
            0 => Ok(output),
            code => Err(self.failed(format!(
                "`npm {verb}` ended with exit code {code}\n{}",
                output.stderr.trim()
            ))),
        }
    }

    fn failed(&self, cause: String) -> SearchError {
        SearchError::Install { folder: self.root.into(), cause }
    }
}

/// Finds `node` or `npm`, which on Windows is `npm.cmd`.
pub(super) fn find_node_tool(program: &'static str, purpose: &str) -> Result<PathBuf, SearchError> {
    which::which(program).map_err(|_| SearchError::NoNode { program, purpose: purpose.into() })
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;
    use std::thread;

    use serde_json::json;

    use super::*;
    use crate::support::testing::long_deadline;

    /// The compiled-in pins cut down to one small package.
    fn small_pins() -> NpmPins {
        let lock: Value = serde_json::from_str(&NpmPins::compiled_in().lock).unwrap();
        let (key, packages) = ("node_modules/vscode-textmate", &lock["packages"]);
        let manifest = json!({ "dependencies": { "vscode-textmate": packages[key]["version"] } });
        let lock =
            json!({ "lockfileVersion": 3, "packages": { "": manifest, key: packages[key] } });
        NpmPins::new("adapters", &manifest.to_string(), &lock.to_string())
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
            super::install(&pins, &Cache::at(cache.path().into()), &long_deadline(), &record)
                .unwrap();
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
            (tempfile::tempdir().unwrap(), NpmPins { lock: "{}".into(), ..small_pins() });
        let error =
            install(&pins, &Cache::at(cache.path().into()), &long_deadline(), &|_| {}).unwrap_err();
        assert!(error.to_string().contains("package-lock.json"), "{error}");
    }
}
