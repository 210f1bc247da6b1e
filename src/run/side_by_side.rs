//! Runs scripts on a pool of threads, and passes their events on as if they had run in order.

use std::cell::Cell;
use std::sync::{Mutex, PoisonError, mpsc};

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::error::RunError;
use super::pass::Sink;
use crate::data::{Activity, CaseEvent, CaseResult, Script};
use crate::script::STACK_BYTES;

/// A script's events are buffered until earlier scripts finish, so a runaway loop needs a limit.
const MAX_ROUTINE_EVENTS: usize = 100_000;

/// Threads that can run scripts.
pub(super) fn pool(jobs: usize) -> Result<ThreadPool, RunError> {
    Ok(ThreadPoolBuilder::new().num_threads(jobs).stack_size(STACK_BYTES).build()?)
}

/// Calls `work` once on each thread of `pool` while this thread calls `meanwhile`, and drops `work`
/// as soon as the last of those calls returns.
///
/// Scripts must not be queued as rayon tasks. A thread that waits for other parallel work runs queued
/// tasks in the meantime, so one script would run inside another and use up its time.
pub(super) fn on_every_thread(
    pool: &ThreadPool,
    work: impl Fn() + Send + Sync,
    meanwhile: impl FnOnce(),
) {
    pool.in_place_scope(|scope| {
        scope.spawn_broadcast(move |_, _| work());
        meanwhile();
    });
}

enum Message<E, T> {
    Event(E),
    Done(T),
}

/// Starts `work` on each of `items` in order, and calls `on_event` and `on_done` in that order too,
/// on this thread. What the first unfinished item sends is passed on as it comes.
pub(super) fn in_order<I: Sync, E: Send + 'static, T: Send + 'static>(
    pool: &ThreadPool,
    items: &[I],
    work: impl Fn(&I, Box<dyn Fn(E)>) -> T + Sync,
    mut on_event: impl FnMut(E),
    mut on_done: impl FnMut(&I, T),
) {
    let (senders, receivers): (Vec<_>, Vec<_>) = items.iter().map(|_| mpsc::channel()).unzip();
    let (work, waiting) = (&work, Mutex::new(items.iter().zip(senders)));
    let next = move || waiting.lock().unwrap_or_else(PoisonError::into_inner).next();
    let work_through = move || {
        while let Some((item, sender)) = next() {
            let events = sender.clone();
            let outcome =
                work(item, Box::new(move |event| drop(events.send(Message::Event(event)))));
            drop(sender.send(Message::Done(outcome)));
        }
    };
    on_every_thread(pool, work_through, || {
        for (item, messages) in items.iter().zip(receivers) {
            for message in messages {
                match message {
                    Message::Event(event) => on_event(event),
                    Message::Done(outcome) => on_done(item, outcome),
                }
            }
        }
    });
}

pub(super) fn run(
    pool: &ThreadPool,
    scripts: &[Script],
    sink: &Sink,
    run_script: impl Fn(&Script, Box<dyn Fn(&CaseEvent)>) -> Vec<CaseResult> + Sync,
) -> Vec<CaseResult> {
    let work = |script: &Script, send: Box<dyn Fn(CaseEvent)>| {
        let routine_events = Cell::new(0);
        let observer = move |event: &CaseEvent| {
            let is_routine =
                matches!(event, CaseEvent::Activity(Activity::Request(..) | Activity::Print(_)));
            routine_events.update(|count| count + usize::from(is_routine));
            if !is_routine || routine_events.get() <= MAX_ROUTINE_EVENTS {
                send(event.clone());
            }
        };
        run_script(script, Box::new(observer))
    };
    let mut results = Vec::new();
    in_order(
        pool,
        scripts,
        work,
        |event| sink.case(&event),
        |_, of_script| results.extend(of_script),
    );
    results
}

#[cfg(test)]
mod tests {
    use std::thread;
    use std::time::Duration;

    use super::*;

    #[test]
    fn an_item_that_waits_for_another_pool_is_not_interrupted_by_the_next() {
        let (other_pool, log) = (pool(1).unwrap(), Mutex::new(Vec::new()));
        let work = |item: &u8, _| {
            log.lock().unwrap().push(format!("start {item}"));
            other_pool.install(|| thread::sleep(Duration::from_millis(20)));
            log.lock().unwrap().push(format!("end {item}"));
        };
        in_order(&pool(1).unwrap(), &[1, 2], work, |()| {}, |_, ()| {});
        assert_eq!(log.into_inner().unwrap(), ["start 1", "end 1", "start 2", "end 2"]);
    }
}
