//! Runs scripts on a pool of threads, and passes their events on as if they had run in order.

use std::cell::Cell;
use std::sync::mpsc;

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
    let work = &work;
    pool.in_place_scope_fifo(|scope| {
        let start = |item| {
            let (sender, messages) = mpsc::channel();
            scope.spawn_fifo(move |_| {
                let events = sender.clone();
                let outcome =
                    work(item, Box::new(move |event| drop(events.send(Message::Event(event)))));
                drop(sender.send(Message::Done(outcome)));
            });
            (item, messages)
        };
        for (item, messages) in Vec::from_iter(items.iter().map(start)) {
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
