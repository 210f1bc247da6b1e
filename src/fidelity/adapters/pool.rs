//! The [`AdapterPool`] keeps adapters running between requests, since starting one is slow.

use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::SystemTime;

use super::adapter::Adapter;
use super::process::AdapterProcess;

/// Room for an oracle, a subject and two more on each core.
const IDLE_PER_CORE: usize = 4;

/// A script host keeps one for its life. Dropping it stops the adapters.
#[derive(Default)]
pub(crate) struct AdapterPool {
    /// The longest idle first.
    idle: Mutex<Vec<IdleAdapter>>,
}

/// Processes with equal keys give equal answers.
#[derive(PartialEq)]
pub(super) struct AdapterKey {
    adapter: Adapter,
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
    pub(super) fn new(adapter: &Adapter, inputs: &str) -> Self {
        Self { adapter: adapter.clone(), build_stamp: adapter.build_stamp(), inputs: inputs.into() }
    }
}

impl AdapterPool {
    /// An idle process, if possible one that has `grammar` compiled already.
    pub(super) fn take(&self, key: &AdapterKey, grammar: &str) -> Option<AdapterProcess> {
        let mut idle = self.idle();
        let fitting = idle.iter().enumerate().filter(|(_, idle)| idle.key == *key);
        let (index, _) = fitting.min_by_key(|(_, idle)| idle.last_grammar != grammar)?;
        let mut process = idle.remove(index).process;
        process.is_running().then_some(process)
    }

    pub(super) fn put_back(&self, key: AdapterKey, grammar: &str, process: AdapterProcess) {
        static CORES: LazyLock<usize> =
            LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));
        let mut idle = self.idle();
        if idle.len() >= IDLE_PER_CORE * *CORES {
            idle.remove(0);
        }
        idle.push(IdleAdapter { key, last_grammar: grammar.into(), process });
    }

    fn idle(&self) -> MutexGuard<'_, Vec<IdleAdapter>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
