//! The [`CaseState`]: all that lasts for one case, or for one variant of it.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;
use std::time::Instant;

use serde_json::{Map, Value};
use tempfile::TempDir;

use super::callback::Callback;
use super::handles::Process;
use super::memory::MemoryWatch;
use crate::Deadline;
use crate::data::screens::ScreenHunt;
use crate::data::tokens::{Comparison, Hunt};
use crate::data::{Exchange, Failure, Location, Problem, SkipReason};
use crate::nebula::{Driver, Executable, PanePuppet};

const REMEMBERED_REPLIES: usize = 8;

pub(super) struct CaseState {
    pub(super) name: String,
    pub(super) started: Instant,
    pub(super) clock: Deadline,
    /// Whether `--timeout` or `timeout()` chose the clock's limit.
    pub(super) has_chosen_limit: bool,
    pub(super) memory: MemoryWatch,
    /// Set by a function that ends the case past any `catch`.
    pub(super) stop: Option<Stop>,
    pub(super) record: Record,
    pub(super) resources: Resources,
    pub(super) clues: Clues,
}

impl CaseState {
    pub(super) fn new(name: String, clock: Deadline, has_chosen_limit: bool) -> Self {
        Self {
            name,
            started: Instant::now(),
            clock,
            has_chosen_limit,
            memory: MemoryWatch::start(),
            stop: None,
            record: Record::default(),
            resources: Resources::default(),
            clues: Clues::default(),
        }
    }

    /// Gives a `defer` block or an entry of the REPL its own time and memory.
    pub(super) fn start_block(&mut self, clock: Deadline) {
        (self.clock, self.memory) = (clock, MemoryWatch::start());
    }
}

pub(super) enum Stop {
    Skip(SkipReason),
    /// Ends the case with its verdict so far.
    Finish,
    Fail(Box<Failure>),
}

/// What goes into the verdict and the report.
#[derive(Default)]
pub(super) struct Record {
    pub(super) fields: Map<String, Value>,
    pub(super) comparisons: Vec<Comparison>,
    pub(super) hunts: Vec<Hunt>,
    pub(super) screen_hunts: Vec<ScreenHunt>,
    pub(super) warnings: Vec<Failure>,
    /// Failures that let the script go on, and fail the case at its end.
    pub(super) failures: Vec<Failure>,
    /// The position of each `expect(…)` that has no matcher yet, by its number.
    pub(super) unmatched: BTreeMap<usize, rhai::Position>,
    /// The reason, and where it was given.
    pub(super) known_failure: Option<(String, Option<Location>)>,
    /// Whether a variant has run since `known_failure`. The variants are then expected to fail,
    /// rather than the case itself.
    pub(super) has_variants: bool,
    /// How many things it has done that could have failed it.
    pub(super) checks: usize,
    /// Counts checks and changes, so that a wait can tell whether its closure did more than read.
    pub(super) actions: usize,
}

/// What is cleaned up when the case ends, in this order.
#[derive(Default)]
pub(super) struct Resources {
    pub(super) deferred: Vec<Callback>,
    /// While the `defer` blocks run: the clock for all of them together.
    pub(super) clean_up_clock: Option<Deadline>,
    pub(super) puppets: Vec<CasePuppet>,
    /// The suite's own build, if the case has started another one in its place.
    pub(super) replaced_build: Option<Arc<Executable>>,
    pub(super) processes: Vec<Process>,
    pub(super) apps: Vec<Driver>,
    pub(super) folders: Vec<TempDir>,
}

/// A puppet ends as if that had been deferred when it started. So a later `defer` block can still use
/// it, and an earlier one can close its pane.
pub(super) struct CasePuppet {
    pub(super) puppet: PanePuppet,
    pub(super) started_at: Option<Location>,
    /// How many `defer` blocks there were when it started.
    pub(super) blocks_before: usize,
}

/// What would help to explain a failure.
#[derive(Default)]
pub(super) struct Clues {
    pub(super) last_app: Option<Driver>,
    /// The latest request that named a pane.
    pub(super) last_at_pane: Option<Exchange>,
    /// Newest first.
    pub(super) replies: VecDeque<String>,
    pub(super) open_waits: usize,
    /// What the open wait last found wrong.
    pub(super) awaited: Option<Problem>,
}

impl Clues {
    pub(super) fn note(&mut self, with: &Driver, exchange: &Exchange) {
        self.last_app = Some(with.clone());
        self.replies.truncate(REMEMBERED_REPLIES - 1);
        self.replies.push_front(exchange.reply.clone().unwrap_or_default());
        if exchange.params["pane_id"].is_i64() {
            self.last_at_pane = Some(exchange.clone());
        }
    }
}
