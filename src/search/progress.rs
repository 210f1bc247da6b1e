//! [`Progress`] of long work, and [`on_all_cores`], which does such work.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{LazyLock, mpsc};

use rayon::{ThreadPool, ThreadPoolBuilder};

/// These threads mostly wait for adapters, so they are kept apart from rayon's global pool.
static WORKERS: LazyLock<ThreadPool> =
    LazyLock::new(|| ThreadPoolBuilder::new().build().expect("the system provides threads"));

/// How far work has come.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Progress {
    /// Such as "comparing".
    pub(crate) task: &'static str,
    pub(crate) done: usize,
    /// Absent if it is not known.
    pub(crate) total: Option<usize>,
}

/// Called only on the thread that asked for the work.
pub(crate) type OnProgress<'a> = &'a dyn Fn(Progress);

/// How many pieces of work are done at once.
pub(crate) fn cores() -> usize {
    WORKERS.current_num_threads()
}

/// Does `work` for each of `items`, starting them in order, until one fails.
pub(crate) fn on_all_cores<I: Send, T: Send, E: Send>(
    task: &'static str,
    items: impl IntoIterator<Item = I, IntoIter: ExactSizeIterator>,
    on_progress: OnProgress<'_>,
    work: impl Fn(I) -> Result<T, E> + Sync,
) -> Result<Vec<T>, E> {
    let items = items.into_iter();
    let (total, has_failed, work) = (Some(items.len()), &AtomicBool::new(false), &work);
    let (sender, finished) = mpsc::channel();
    let mut results = Vec::new();
    WORKERS.in_place_scope_fifo(|scope| {
        for (index, item) in items.enumerate() {
            let sender = sender.clone();
            scope.spawn_fifo(move |_| {
                if !has_failed.load(Ordering::Relaxed) {
                    let result = work(item);
                    has_failed.fetch_or(result.is_err(), Ordering::Relaxed);
                    let _ = sender.send((index, result));
                }
            });
        }
        drop(sender);
        for result in finished {
            results.push(result);
            on_progress(Progress { task, done: results.len(), total });
        }
    });
    results.sort_by_key(|(index, _)| *index);
    results.into_iter().map(|(_, result)| result).collect()
}
