//! A [`Timeline`] has the first and last requests of a case. The polls of a wait count as one step.

use std::time::Instant;

use serde::Serialize;

use crate::data::{Exchange, Failure, Location};
use crate::support::text;

const MAX_STEPS: usize = 200;
/// A wait is recognised as one if each of its tries makes at most this many requests.
const MAX_POLL_LENGTH: usize = 6;
/// This many of the latest steps keep their whole replies, since a failure may be about one of them.
const RECENT_STEPS: usize = 32;
const MAX_WHOLE_CHARS: usize = 2_000_000;
const MAX_SHOWN_CHARS: usize = 2000;
/// A value is searched for in the replies only if it is this long. A shorter one matches by chance.
const MIN_SEARCHED_CHARS: usize = 5;

#[derive(Serialize)]
pub(super) struct Timeline {
    #[serde(skip)]
    started: Instant,
    #[serde(skip)]
    is_cleaning_up: bool,
    steps: Vec<TimelineStep>,
    /// The step whose reply the failure was about.
    failing_step: Option<usize>,
}

/// A step is one request, or all the equal requests of a wait. It keeps the last reply.
#[derive(Serialize)]
struct TimelineStep {
    from_ms: f64,
    to_ms: f64,
    times: usize,
    place: String,
    method: String,
    params: String,
    reply: String,
    /// Whether the reply is only the start of what came.
    is_cut: bool,
    error: Option<String>,
    is_clean_up: bool,
    /// How many requests are left out after it.
    omitted: usize,
}

impl Timeline {
    pub(super) fn new(started: Instant) -> Self {
        Self { started, is_cleaning_up: false, steps: Vec::new(), failing_step: None }
    }

    pub(super) fn begin_clean_up(&mut self) {
        self.is_cleaning_up = true;
    }

    pub(super) fn add(&mut self, exchange: &Exchange, from: Option<&Location>) {
        let start = exchange.at.saturating_duration_since(self.started);
        let mut step = TimelineStep {
            from_ms: text::milliseconds(start),
            to_ms: text::milliseconds(start + exchange.took),
            times: 1,
            place: from.map(place).unwrap_or_default(),
            method: text::one_line(&exchange.method),
            params: shown(&exchange.params.to_string()),
            reply: exchange.reply.clone().unwrap_or_default(),
            is_cut: false,
            error: exchange.error.as_deref().map(shown),
            is_clean_up: self.is_cleaning_up,
            omitted: 0,
        };
        step.cut_reply(MAX_WHOLE_CHARS);
        self.steps.push(step);
        self.merge_last_poll();

        let older = self.steps.iter_mut().rev().nth(RECENT_STEPS);
        if let Some(step) = older.filter(|step| step.is_clean_up == self.is_cleaning_up) {
            step.cut_reply(MAX_SHOWN_CHARS);
        }
        if self.steps.len() > MAX_STEPS {
            let middle = MAX_STEPS / 2;
            self.steps[middle - 1].omitted += self.steps.remove(middle).times;
        }
    }

    /// Finds the reply that `failure` was about, and shortens the others.
    pub(super) fn close(&mut self, failure: &Failure) {
        self.failing_step = self.find_failing_step(failure);
        for (index, step) in self.steps.iter_mut().enumerate() {
            if self.failing_step != Some(index) {
                step.cut_reply(MAX_SHOWN_CHARS);
            }
            step.reply = text::visible(&step.reply);
        }
    }

    /// This is a guess. The first choice is the last request on the failing line. The second is the
    /// last one whose reply has the actual value, and the third is the last request of all.
    fn find_failing_step(&self, failure: &Failure) -> Option<usize> {
        let end = self.steps.partition_point(|step| !step.is_clean_up);
        let recent = || (end.saturating_sub(RECENT_STEPS)..end).rev();
        let line = failure.trail.first().map(place);
        let actual = failure.problem.actual.as_ref().filter(|it| it.len() >= MIN_SEARCHED_CHARS);
        let has_actual =
            |index: &usize| actual.is_some_and(|it| self.steps[*index].reply.contains(it));
        recent()
            .find(|&index| line.as_ref() == Some(&self.steps[index].place))
            .or_else(|| recent().find(has_actual))
            .or_else(|| recent().next())
    }

    /// If the last few steps repeat the steps before them, this merges the two groups.
    fn merge_last_poll(&mut self) {
        let count = self.steps.len();
        let repeats = |&length: &usize| {
            let (earlier, later) = self.steps[count - 2 * length..].split_at(length);
            earlier.iter().zip(later).all(|(earlier, later)| earlier.is_same_request(later))
        };
        let Some(length) = (1..=MAX_POLL_LENGTH.min(count / 2)).find(repeats) else { return };
        let later = self.steps.split_off(count - length);
        for (earlier, later) in self.steps[count - 2 * length..].iter_mut().zip(later) {
            let (from_ms, times) = (earlier.from_ms, earlier.times + later.times);
            *earlier = TimelineStep { from_ms, times, ..later };
        }
    }
}

impl TimelineStep {
    fn is_same_request(&self, other: &Self) -> bool {
        (&self.place, &self.method, &self.params) == (&other.place, &other.method, &other.params)
            && (self.error.is_some(), self.is_clean_up)
                == (other.error.is_some(), other.is_clean_up)
    }

    fn cut_reply(&mut self, chars: usize) {
        if self.reply.len() > chars && self.reply.chars().nth(chars).is_some() {
            (self.reply, self.is_cut) = (text::clip(&self.reply, chars), true);
        }
    }
}

fn place(at: &Location) -> String {
    text::visible(&format!("{}:{}", at.source.name, at.line))
}

fn shown(text: &str) -> String {
    text::visible(&text::clip(text, MAX_SHOWN_CHARS))
}
