//! Installs the pinned npm packages in the cache, once: [`install`].

use std::collections::BTreeMap;
use std::env;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use serde_json::Value;

use super::cache::{COMPLETE, Cache, CacheSection};
use super::contents::check_contents;
use super::npm::{LOCK, MANIFEST, NpmPins};
use crate::fidelity::error::FidelityError;
use crate::fidelity::progress::{OnProgress, Progress};
use crate::support::deadline::Backoff;
use crate::support::{files, text};
use crate::{Deadline, FileError, process};

/// What release 0.1.0 left once npm had ended, without looking at what it had installed.
const UNCHECKED: &str = "node_modules/.rhaiform-installed";

/// Returns the `node_modules` of `pins`. Only if the cache lacks it does this need npm.
pub(super) fn install(
    pins: &NpmPins,
    cache: &Cache,
    deadline: &Deadline,
    on_progress: OnProgress<'_>,
) -> Result<PathBuf, FidelityError> {
    let earlier = cache.section(CacheSection::Packages).join(&pins.key()[..16]);
    let is_unchecked = earlier.join(UNCHECKED).exists() && !earlier.join(COMPLETE).exists();
    if is_unchecked && check_contents(&earlier, None).is_ok() {
        let _ = files::write(&earlier.join(COMPLETE), "");
        return Ok(earlier.join("node_modules"));
    }
    let root = cache.folder(CacheSection::Packages, &pins.key())?;
    if !root.join(COMPLETE).exists() {
        let npm = find_node_tool("npm", "install the pinned grammars, themes and oracles")?;
        on_progress(Progress {
            task: "installing the pinned npm packages, once",
            done: 0,
            total: None,
        });
        let _turn = take_turn(&root, deadline)?;
        if !root.join(COMPLETE).exists() {
            Installation { npm, pins, root: &root, deadline }.run()?;
            files::write(&root.join(COMPLETE), "")?;
        }
    }
    Ok(root.join("node_modules"))
}

/// Waits for any other engine that is installing. The system frees the lock of a killed one.
fn take_turn(root: &Path, deadline: &Deadline) -> Result<File, FidelityError> {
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
    fn run(&self) -> Result<(), FidelityError> {
        self.write_pins()?;
        // npm would read an `.npmrc` that is in the cache, and nothing belongs there.
        let _ = fs::remove_file(self.root.join(".npmrc"));
        let quietly = "--prefer-offline --no-audit --no-fund --no-update-notifier";
        let said = self.npm(&format!("ci --ignore-scripts --include=dev {quietly}"))?.stderr;
        let tarballs = PathBuf::from(self.npm("config get cache")?.stdout.trim());
        // On a full disk, npm warns about each file and then ends as if all were well.
        check_contents(self.root, Some(&tarballs)).map_err(|flaw| {
            let cause = format!(
                "`npm ci` ended well, but {flaw}; is the disk full?\n{}",
                text::tail(&said, 5)
            );
            self.failed(cause.trim_end().into())
        })
    }

    /// Writes the pins into the cache, with a copy of each local tarball that they name.
    fn write_pins(&self) -> Result<(), FidelityError> {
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
        for asker in [Some(&mut manifest), lock.pointer_mut("/packages/")].into_iter().flatten() {
            for (name, copy) in &copies {
                for list in ["dependencies", "devDependencies"] {
                    if let Some(version) = asker.get_mut(list).and_then(|list| list.get_mut(name)) {
                        version.clone_from(copy);
                    }
                }
            }
        }
        files::write_json(&self.root.join(MANIFEST), &manifest)?;
        Ok(files::write_json(&self.root.join(LOCK), &lock)?)
    }

    /// The settings in the project's `.npmrc` files, as npm's own environment variables. The files
    /// may hold credentials, so they are never copied.
    fn settings(&self) -> Result<BTreeMap<String, String>, FileError> {
        let folders =
            self.pins.project.iter().flat_map(|project| [project.clone(), self.pins.folder()]);
        let mut settings = BTreeMap::new();
        for path in folders.map(|folder| folder.join(".npmrc")).filter(|path| path.exists()) {
            add_settings(&mut settings, &files::read_text(&path)?);
        }
        // npm ranks the real environment above a project's file.
        let is_set = |name: &str| env::vars_os().any(|(set, _)| set.eq_ignore_ascii_case(name));
        settings.retain(|name, _| !is_set(name) && !is_set(&name.replace('-', "_")));
        Ok(settings)
    }

    fn npm(&self, arguments: &str) -> Result<process::Output, FidelityError> {
        let mut command = Command::new(&self.npm);
        command.current_dir(self.root).args(arguments.split(' ')).envs(self.settings()?);
        let output = process::run(command, "", self.deadline)
            .map_err(FidelityError::from_process(|cause| self.failed(cause)))?;
        let verb = arguments.split(' ').next().unwrap_or_default();
        match output.code {
            0 => Ok(output),
            code => Err(self.failed(format!(
                "`npm {verb}` ended with exit code {code}\n{}",
                output.stderr.trim()
            ))),
        }
    }

    fn failed(&self, cause: String) -> FidelityError {
        FidelityError::Install { folder: self.root.into(), cause }
    }
}

fn add_settings(settings: &mut BTreeMap<String, String>, npmrc: &str) {
    for line in npmrc
        .lines()
        .map(str::trim)
        .filter(|line| !line.is_empty() && !line.starts_with(['#', ';']))
    {
        let (key, value) = line.split_once('=').unwrap_or((line, "true"));
        let value = match value.trim() {
            quoted if quoted.starts_with(['"', '\'']) => serde_json::from_str(quoted)
                .unwrap_or_else(|_| quoted.trim_matches(['"', '\'']).into()),
            plain => plain.split(['#', ';']).next().unwrap_or(plain).trim().to_owned(),
        };
        let list = key.trim().strip_suffix("[]");
        let setting =
            settings.entry(format!("npm_config_{}", list.unwrap_or(key.trim()))).or_default();
        // In a variable, a blank line separates the items of a list.
        *setting = if list.is_some() && !setting.is_empty() {
            format!("{setting}\n\n{value}")
        } else {
            value
        };
    }
}

/// Finds `node` or `npm`, which on Windows is `npm.cmd`.
pub(crate) fn find_node_tool(
    program: &'static str,
    purpose: &str,
) -> Result<PathBuf, FidelityError> {
    which::which(program).map_err(|_| FidelityError::NoNode { program, purpose: purpose.into() })
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;
    use std::thread;

    use serde_json::json;

    use super::*;
    use crate::fidelity::testing::patient;

    /// The compiled-in pins cut down to one small package.
    fn small_pins() -> NpmPins {
        let lock: Value = serde_json::from_str(&NpmPins::compiled_in().lock).unwrap();
        let (key, packages) = ("node_modules/vscode-textmate", &lock["packages"]);
        let manifest = json!({ "dependencies": { "vscode-textmate": packages[key]["version"] } });
        let lock =
            json!({ "lockfileVersion": 3, "packages": { "": manifest, key: packages[key] } });
        NpmPins { manifest: manifest.to_string(), lock: lock.to_string(), project: None }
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
            super::install(&pins, &Cache::at(cache.path().into()), &patient(), &record).unwrap();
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
            install(&pins, &Cache::at(cache.path().into()), &patient(), &|_| {}).unwrap_err();
        assert!(error.to_string().contains("package-lock.json"), "{error}");
    }
}
