//! [`NpmPackages`]: pinned packages that are installed only when something first needs them.

use std::path::PathBuf;
use std::process::Command;
use std::sync::{Mutex, PoisonError};

use super::install::{find_node_tool, install};
use super::pins::NpmPins;
use crate::Deadline;
use crate::search::cache::Cache;
use crate::search::error::SearchError;
use crate::search::progress::OnProgress;
use crate::search::scripts::unpack_script;
use crate::support::files;

pub(crate) struct NpmPackages {
    pub(crate) pins: NpmPins,
    pub(crate) cache: Cache,
    node_modules: Mutex<Option<PathBuf>>,
}

impl NpmPackages {
    pub(crate) fn new(pins: NpmPins, cache: Cache) -> Self {
        Self { pins, cache, node_modules: Mutex::default() }
    }

    /// Installs the packages, unless the cache has them.
    pub(crate) fn node_modules(
        &self,
        deadline: &Deadline,
        on_progress: OnProgress<'_>,
    ) -> Result<PathBuf, SearchError> {
        let mut known = self.node_modules.lock().unwrap_or_else(PoisonError::into_inner);
        match &*known {
            Some(folder) => Ok(folder.clone()),
            None => {
                Ok(known.insert(install(&self.pins, &self.cache, deadline, on_progress)?).clone())
            }
        }
    }

    /// A file or folder `inside` one of the packages, which the pins must provide.
    pub(crate) fn path(
        &self,
        inside: &str,
        deadline: &Deadline,
        on_progress: OnProgress<'_>,
    ) -> Result<PathBuf, SearchError> {
        let path = self.node_modules(deadline, on_progress)?.join(inside);
        match path.exists() {
            true => Ok(path),
            false => Err(self.pins.mistake(format!("it must pin the package that has {inside}"))),
        }
    }

    /// Like [`Self::path`], but takes the compiled-in pins if the project's do not provide it.
    pub(crate) fn path_or_compiled_in(
        &self,
        inside: &str,
        deadline: &Deadline,
        on_progress: OnProgress<'_>,
    ) -> Result<PathBuf, SearchError> {
        match self.node_modules(deadline, on_progress)?.join(inside) {
            own if own.exists() => Ok(own),
            _ => {
                Ok(install(&NpmPins::compiled_in(), &self.cache, deadline, on_progress)?
                    .join(inside))
            }
        }
    }

    /// The command that runs one of the scripts in `adapters/`, which imports `package`.
    pub(crate) fn node_command(
        &self,
        script: &str,
        package: &str,
        deadline: &Deadline,
    ) -> Result<Command, SearchError> {
        let mut command = Command::new(find_node_tool("node", &format!("run {package}"))?);
        self.path(package, deadline, &|_| {})?;
        command.arg(unpack_script(script, &self.cache)?);
        command.env("RHAIFORM_PACKAGES", files::parent(&self.node_modules(deadline, &|_| {})?));
        Ok(command)
    }
}
