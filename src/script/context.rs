//! The [`ScriptContext`]: one run of one script, as native functions find it.

use std::cell::{RefCell, RefMut};
use std::collections::HashSet;
use std::path::PathBuf;
use std::rc::Rc;

use rhai::Position;

use super::case_state::CaseState;
use super::chance;
use super::limits::CASE_TIMEOUT;
use super::memory;
use super::role::Role;
use super::source::Sources;
use super::suite_state::SuiteState;
use crate::fidelity::PinnedInputs;
use crate::model::{Activity, CaseEvent, CaseResult, Failure, Location, Script};

/// Reading the clock costs more than most operations do.
const OPERATIONS_PER_CLOCK_CHECK: u64 = 16;

pub(super) struct ScriptContext {
    pub(super) script: Script,
    pub(super) role: Role,
    pub(super) suite: Rc<SuiteState>,
    pub(super) sources: Rc<RefCell<Sources>>,
    /// The script's own case, then the variants that are open inside it.
    pub(super) cases: RefCell<Vec<CaseState>>,
    /// The variants that have ended.
    pub(super) variants: RefCell<Vec<CaseResult>>,
    /// What the script, or a module of it, has passed to `pin`.
    pub(super) pinned: RefCell<Option<PinnedInputs>>,
    /// The snapshot files that it has compared a value with.
    pub(super) snapshots: RefCell<HashSet<PathBuf>>,
    pub(super) chance: RefCell<fastrand::Rng>,
}

impl ScriptContext {
    /// Starts the clock.
    pub(super) fn new(script: Script, role: Role, suite: Rc<SuiteState>) -> Self {
        let timeout = suite.settings.timeout;
        let clock = suite.settings.interrupt.deadline(timeout.unwrap_or(CASE_TIMEOUT));
        let cases = vec![CaseState::new(script.name.clone(), clock, timeout.is_some())].into();
        let (sources, variants, pinned, snapshots) = Default::default();
        let chance = chance::seeded(suite.settings.seed, &script.name).into();
        Self { script, role, suite, sources, cases, variants, pinned, snapshots, chance }
    }

    /// The innermost open case. Let go of it before any script code runs.
    pub(super) fn case(&self) -> RefMut<'_, CaseState> {
        RefMut::map(self.cases.borrow_mut(), |cases| cases.last_mut().expect("a case is open"))
    }

    pub(super) fn locate(&self, position: Position) -> Option<Location> {
        self.sources.borrow().locate(position)
    }

    /// The start of the script, for what concerns the whole of it.
    pub(super) fn start(&self) -> Option<Location> {
        self.locate(Position::START).filter(|at| at.source.path.is_file())
    }

    pub(super) fn emit(&self, activity: Activity) {
        let (event, before) = (CaseEvent::Activity(activity), memory::allocated());
        self.suite.emit(&event);
        self.case().memory.excuse_since(before);
    }

    /// Adds a warning, unless the same place already has it.
    pub(super) fn warn(&self, warning: Failure) {
        let warnings = &mut self.case().record.warnings;
        if !warnings.iter().any(|known| known.to_string() == warning.to_string()) {
            warnings.push(warning);
        }
    }

    /// Rhai asks this before each operation.
    pub(super) fn must_stop(&self, operations: u64) -> bool {
        let mut case = self.case();
        case.stop.is_some()
            || case.memory.is_exceeded()
            || (operations.is_multiple_of(OPERATIONS_PER_CLOCK_CHECK)
                && case.clock.check().is_err())
    }
}
