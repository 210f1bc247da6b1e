//! The [`Recorder`] follows the cases as they run, and keeps a [`Recording`] of each that fails.

use std::collections::HashMap;

use serde::Serialize;

use super::timeline::Timeline;
use crate::data::{Activity, CaseEvent, CaseResult, SuiteRun};
use crate::support::text;

const MAX_PRINTED_BYTES: usize = 20_000;

#[derive(Serialize)]
pub(super) struct Recording {
    timeline: Timeline,
    printed: String,
}

/// The key is the name of the case.
pub(super) type Recordings = HashMap<String, Recording>;

#[derive(Default)]
pub(super) struct Recorder {
    round: usize,
    current: String,
    /// The recordings of the current case and, if it is a variant, of the cases around it.
    running: Recordings,
    /// The key is the round and the name of the case.
    failed: HashMap<(usize, String), Recording>,
}

impl Recorder {
    pub(super) fn start_round(&mut self, round: usize) {
        self.round = round;
    }

    pub(super) fn observe(&mut self, event: &CaseEvent) {
        match event {
            CaseEvent::Started { name, at } => {
                self.running.retain(|outer, _| name.starts_with(outer));
                let recording = Recording { timeline: Timeline::new(*at), printed: String::new() };
                self.running.insert(name.clone(), recording);
                self.current.clone_from(name);
            }
            CaseEvent::Resumed(name) => self.current.clone_from(name),
            CaseEvent::Activity(activity) => {
                if let Some(recording) = self.running.get_mut(&self.current) {
                    recording.add(activity);
                }
            }
            CaseEvent::Finished(case) => {
                let recording = self.running.remove(&case.name);
                if let Some((mut recording, failure)) = recording.zip(case.any_failure()) {
                    recording.timeline.close(failure);
                    self.failed.insert((self.round, case.name.clone()), recording);
                }
            }
        }
    }

    /// Gives each case of `run` the recording of the failure that is reported for it.
    pub(super) fn finish(mut self, run: &SuiteRun) -> Recordings {
        let recording = |case: &CaseResult| {
            // A flaky case reports the last attempt that it failed.
            let first = if case.flaky.is_some() { 1 } else { run.round };
            let mut keys = (first..=run.round).rev().map(|round| (round, case.name.clone()));
            Some((case.name.clone(), keys.find_map(|key| self.failed.remove(&key))?))
        };
        run.cases.iter().filter_map(recording).collect()
    }
}

impl Recording {
    fn add(&mut self, activity: &Activity) {
        match activity {
            Activity::Request(exchange, from) => self.timeline.add(exchange, from.as_ref()),
            // Evidence is gathered after a failure, so every later request is part of the clean-up.
            Activity::Evidence { .. } => self.timeline.begin_clean_up(),
            Activity::Print(line) if self.printed.len() < MAX_PRINTED_BYTES => {
                self.printed += &text::visible(&text::clip(line, MAX_PRINTED_BYTES));
                let is_full = self.printed.len() + 1 >= MAX_PRINTED_BYTES;
                self.printed += if is_full { "\n… the trace has the rest" } else { "\n" };
            }
            _ => {}
        }
    }
}
