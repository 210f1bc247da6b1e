//! The [`AdapterPool`] keeps adapters running between requests, since starting one is slow.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use super::adapter::Adapter;
use super::process::AdapterProcess;
use crate::Deadline;
use crate::fidelity::error::{FidelityError, Side};
use crate::fidelity::pins::{Cache, ProjectInputs};
use crate::fidelity::progress::{OnProgress, cores};
use crate::support::files::{self, MIB};

/// Room for an oracle, a subject and two more on each core.
const IDLE_PER_CORE: usize = 4;
const MAX_LOG_BYTES: usize = 64 * MIB;

/// A script host keeps one for its life. Dropping it stops the adapters.
#[derive(Default)]
pub(crate) struct AdapterPool {
    /// The longest idle first.
    idle: Mutex<Vec<IdleAdapter>>,
    /// What the adapters have written to standard error, until it is taken.
    logs: Mutex<BTreeMap<Side, Vec<u8>>>,
    /// By project. They are dropped after the processes, which may be reading them.
    inputs: Mutex<HashMap<PathBuf, Arc<ProjectInputs>>>,
}

/// Processes with equal keys give equal answers.
#[derive(Clone, PartialEq)]
pub(super) struct AdapterKey {
    pub(super) side: Side,
    pub(super) adapter: Adapter,
    build_stamp: Vec<SystemTime>,
    /// Stands for the grammars, themes and libraries that it was started with.
    inputs: String,
}

struct IdleAdapter {
    key: AdapterKey,
    last_grammar: String,
    process: AdapterProcess,
}

impl AdapterKey {
    pub(super) fn new(side: Side, adapter: &Adapter, inputs: &str) -> Self {
        Self {
            side,
            adapter: adapter.clone(),
            build_stamp: adapter.build_stamp(),
            inputs: inputs.into(),
        }
    }
}

impl AdapterPool {
    /// All that the oracles, and all that the subjects, have written to standard error since the
    /// last call, each with a name for its file.
    pub(crate) fn take_logs(&self) -> Vec<(String, String)> {
        if !locked(&self.idle).is_empty() {
            AdapterProcess::await_stderr();
        }
        for IdleAdapter { key, process, .. } in locked(&self.idle).iter_mut() {
            self.log(key.side, &process.take_stderr());
        }
        let logs = std::mem::take(&mut *locked(&self.logs)).into_iter();
        logs.map(|(side, log)| (format!("{side}.stderr.log"), String::from_utf8_lossy(&log).into()))
            .collect()
    }

    pub(super) fn log(&self, side: Side, stderr: &[u8]) {
        if !stderr.is_empty() {
            let mut logs = locked(&self.logs);
            let log = logs.entry(side).or_default();
            log.extend(&stderr[..stderr.len().min(MAX_LOG_BYTES - log.len())]);
        }
    }

    /// Reads a project's inputs, the first time that they are asked for.
    pub(in crate::fidelity) fn inputs(
        &self,
        project: &Path,
        deadline: &Deadline,
        on_progress: OnProgress<'_>,
    ) -> Result<Arc<ProjectInputs>, FidelityError> {
        let mut known = locked(&self.inputs);
        if !known.contains_key(project) {
            let inputs =
                ProjectInputs::open(project, Cache::at(files::cache_dir()), deadline, on_progress)?;
            known.insert(project.into(), inputs.into());
        }
        Ok(Arc::clone(&known[project]))
    }

    /// An idle process, if possible one that has `grammar` compiled already.
    pub(super) fn take(&self, key: &AdapterKey, grammar: &str) -> Option<AdapterProcess> {
        let mut idle = locked(&self.idle);
        let fitting = idle.iter().enumerate().filter(|(_, idle)| idle.key == *key);
        let (index, _) = fitting.min_by_key(|(_, idle)| idle.last_grammar != grammar)?;
        let mut process = idle.remove(index).process;
        if process.is_running() {
            return Some(process);
        }
        self.log(key.side, &process.stop());
        None
    }

    pub(super) fn put_back(&self, key: AdapterKey, grammar: &str, process: AdapterProcess) {
        let mut idle = locked(&self.idle);
        if idle.len() >= IDLE_PER_CORE * cores() {
            let IdleAdapter { key, process, .. } = idle.remove(0);
            self.log(key.side, &process.stop());
        }
        idle.push(IdleAdapter { key, last_grammar: grammar.into(), process });
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
