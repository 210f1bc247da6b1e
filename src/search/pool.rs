//! The [`AdapterPool`] keeps adapters running between requests, since starting one is slow.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use super::error::Side;
use super::process::AdapterProcess;
use super::progress::cores;
use crate::support::files::MIB;

/// Room for an oracle, a subject and two more on each core.
const IDLE_PER_CORE: usize = 4;
const MAX_LOG_BYTES: usize = 64 * MIB;

/// A script host keeps one for its life. Dropping it stops the adapters.
#[derive(Default)]
pub(crate) struct AdapterPool {
    /// The process that has been idle longest comes first.
    idle: Mutex<Vec<IdleAdapter>>,
    /// What the adapters have written to standard error, until it is taken.
    logs: Mutex<BTreeMap<Side, Vec<u8>>>,
}

/// Processes with equal keys give equal answers.
#[derive(Clone, PartialEq)]
pub(crate) struct AdapterKey {
    pub(super) side: Side,
    /// What messages call the adapter.
    pub(super) name: String,
    /// Stands for everything else that its answers depend on.
    identity: String,
    /// When each of its files was last changed. A rebuilt adapter needs a new process.
    modified: Vec<SystemTime>,
}

struct IdleAdapter {
    key: AdapterKey,
    last_topic: String,
    process: AdapterProcess,
}

impl AdapterKey {
    pub(crate) fn new(side: Side, name: String, identity: String, files: &[PathBuf]) -> Self {
        let modified = files.iter().flat_map(|path| path.metadata()?.modified()).collect();
        Self { side, name, identity, modified }
    }
}

impl AdapterPool {
    /// Takes what the adapters have written to standard error since the last call. Returns a file
    /// name and a text for each side.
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

    /// An idle process, if possible one whose last request had the same topic.
    pub(super) fn take(&self, key: &AdapterKey, topic: &str) -> Option<AdapterProcess> {
        let mut idle = locked(&self.idle);
        let fitting = idle.iter().enumerate().filter(|(_, idle)| idle.key == *key);
        let (index, _) = fitting.min_by_key(|(_, idle)| idle.last_topic != topic)?;
        let mut process = idle.remove(index).process;
        if process.is_running() {
            return Some(process);
        }
        self.log(key.side, &process.stop());
        None
    }

    pub(super) fn put_back(&self, key: AdapterKey, last_topic: String, process: AdapterProcess) {
        let mut idle = locked(&self.idle);
        if idle.len() >= IDLE_PER_CORE * cores() {
            let IdleAdapter { key, process, .. } = idle.remove(0);
            self.log(key.side, &process.stop());
        }
        idle.push(IdleAdapter { key, last_topic, process });
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
