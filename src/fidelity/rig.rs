//! A [`Rig`]: what any work with adapters needs, and the pool that spreads it over the cores.

use std::num::NonZero;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;
use std::{panic, thread};

use super::{Adapter, FidelityError, Packages};
use crate::Deadline;
use crate::support::files;

pub(crate) const REQUEST_LIMIT: Duration = Duration::from_secs(30);

/// How far work has come.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Progress {
    /// npm is installing the pinned packages, for this engine or another.
    Installing,
    /// `done` of `total` samples are finished.
    Sample { done: usize, total: usize },
}

/// Called from any thread.
pub(crate) type OnProgress<'a> = &'a (dyn Fn(Progress) + Sync);

#[derive(Clone)]
pub(crate) struct Rig<'a> {
    pub(crate) packages: &'a Packages,
    pub(crate) oracle: Adapter,
    /// How long an adapter may take over one request, its start included.
    pub(crate) request_limit: Duration,
    pub(crate) workers: NonZero<usize>,
    pub(crate) fixture_cache: PathBuf,
    pub(crate) progress: OnProgress<'a>,
    pub(crate) deadline: &'a Deadline,
}

impl<'a> Rig<'a> {
    /// The default oracle, 30 s a request, a worker for each core, and no progress.
    pub(crate) fn new(packages: &'a Packages, deadline: &'a Deadline) -> Self {
        Self {
            packages,
            oracle: Adapter::VscodeTextmate,
            request_limit: REQUEST_LIMIT,
            workers: thread::available_parallelism().unwrap_or(NonZero::<usize>::MIN),
            fixture_cache: files::cache_dir().join("fixtures"),
            progress: &|_| {},
            deadline,
        }
    }

    /// Hands out `jobs` in order to workers that each have their own state, until one fails.
    pub(super) fn spread<J: Sync, S, T: Send>(
        &self,
        jobs: &[J],
        new_state: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, &J) -> Result<T, FidelityError> + Sync,
    ) -> Result<Vec<T>, FidelityError> {
        let next = AtomicUsize::new(0);
        let worker = || {
            let (mut state, mut results) = (new_state(), Vec::new());
            loop {
                let index = next.fetch_add(1, Ordering::Relaxed);
                let Some(job) = jobs.get(index) else { return results };
                let result =
                    self.deadline.check().map_err(Into::into).and_then(|()| work(&mut state, job));
                if result.is_err() {
                    next.store(jobs.len(), Ordering::Relaxed);
                }
                results.push((index, result));
            }
        };
        let mut results: Vec<_> = thread::scope(|scope| {
            let count = self.workers.get().min(jobs.len());
            let workers: Vec<_> = (0..count).map(|_| scope.spawn(worker)).collect();
            let joined = workers.into_iter().map(|worker| worker.join());
            joined.flat_map(|results| results.unwrap_or_else(|p| panic::resume_unwind(p))).collect()
        });
        results.sort_by_key(|(index, _)| *index);
        results.into_iter().map(|(_, result)| result).collect()
    }
}
