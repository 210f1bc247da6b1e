//! [`Timelines`]: the first and last requests of each case that fails.

use std::collections::{BTreeMap, VecDeque};
use std::time::Instant;

use serde::Serialize;

use crate::model::{Activity, CaseEvent, Event, Location};
use crate::nebula::Exchange;
use crate::support::text;

const MAX_STEPS: usize = 200;
const MAX_SHOWN_CHARS: usize = 2000;

#[derive(Default, Serialize)]
pub(super) struct Timeline {
    steps: VecDeque<Step>,
    /// How many steps were left out of the middle. The trace has them.
    omitted: usize,
}

/// A request, or a run of equal ones, as a wait makes.
#[derive(Serialize)]
struct Step {
    from_ms: f64,
    to_ms: f64,
    times: usize,
    place: String,
    method: String,
    params: String,
    /// The last one.
    reply: String,
    failed: bool,
}

#[derive(Default)]
pub(super) struct Timelines {
    round: usize,
    current: Option<(Instant, Timeline)>,
    failed: Vec<(usize, String, Timeline)>,
}

impl Timelines {
    pub(super) fn observe(&mut self, event: &Event) {
        match (event, &mut self.current) {
            (Event::SuiteStarted { round, .. }, _) => self.round = *round,
            (Event::Case(CaseEvent::Started { at, .. }), _) => {
                self.current = Some((*at, Timeline::default()))
            }
            (
                Event::Case(CaseEvent::Activity(Activity::Request(exchange, from))),
                Some((started, timeline)),
            ) => timeline.add(exchange, from.as_ref(), *started),
            (Event::Case(CaseEvent::Finished(case)), Some((_, timeline)))
                if case.any_failure().is_some() =>
            {
                self.failed.push((self.round, case.name.clone(), std::mem::take(timeline)));
            }
            _ => {}
        }
    }

    pub(super) fn of_round(self, wanted: usize) -> BTreeMap<String, Timeline> {
        self.failed
            .into_iter()
            .filter(|(round, ..)| *round == wanted)
            .map(|(_, name, timeline)| (name, timeline))
            .collect()
    }
}

impl Timeline {
    fn add(&mut self, exchange: &Exchange, location: Option<&Location>, started: Instant) {
        let shown = |text: &str| text::visible(&text::clip(text, MAX_SHOWN_CHARS));
        let from = exchange.at.saturating_duration_since(started);
        let step = Step {
            from_ms: text::milliseconds(from),
            to_ms: text::milliseconds(from + exchange.took),
            times: 1,
            place: location.map(|at| format!("{}:{}", at.source.name, at.line)).unwrap_or_default(),
            method: shown(&exchange.method),
            params: shown(&exchange.params.to_string()),
            reply: shown(
                exchange.reply.as_deref().or(exchange.error.as_deref()).unwrap_or_default(),
            ),
            failed: exchange.error.is_some(),
        };
        match self.steps.back_mut() {
            Some(last)
                if (&last.place, &last.method, &last.params, last.failed)
                    == (&step.place, &step.method, &step.params, step.failed) =>
            {
                *last = Step { from_ms: last.from_ms, times: last.times + 1, ..step };
            }
            _ => self.steps.push_back(step),
        }
        if self.steps.len() > MAX_STEPS {
            self.steps.remove(MAX_STEPS / 2);
            self.omitted += 1;
        }
    }
}
