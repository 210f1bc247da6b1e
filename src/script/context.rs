//! The [`ScriptContext`]: one run of one script, as native functions find it.

use std::cell::{Cell, OnceCell, RefCell, RefMut};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use rhai::Position;

use super::case_state::CaseState;
use super::limits::CASE_TIMEOUT;
use super::role::Role;
use super::source::Sources;
use super::suite_state::SuiteState;
use super::variant_names::VariantNames;
use crate::data::{Activity, CaseEvent, CaseResult, Location, Script};
use crate::fidelity::PinnedInputs;
use crate::nebula::Driver;
use crate::support::allocator::allocated;
use crate::support::{files, project};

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
    pub(super) variant_names: RefCell<VariantNames>,
    /// How many bytes of JSON the script and its variants have recorded.
    pub(super) recorded_bytes: Cell<usize>,
    /// Where the last statement of the script's own file is.
    pub(super) last_statement: Cell<Position>,
    /// How many of its requests have changed a runtime.
    pub(super) changes: Cell<usize>,
    /// While a closure of a fault runs, the instance whose request it is handling.
    pub(super) intercepted_app: RefCell<Option<Driver>>,
    /// Whether it has been given made-up results, so that it must not write or start anything.
    pub(super) is_dry_run: Cell<bool>,
    pub(super) seed: u64,
    pub(super) random: RefCell<fastrand::Rng>,
    /// It is kept because finding it reads folders, which takes as long as a highlighter's answer.
    project: OnceCell<PathBuf>,
}

impl ScriptContext {
    /// Starts the clock.
    pub(super) fn new(script: Script, role: Role, suite: Rc<SuiteState>) -> Self {
        let timeout = suite.settings.timeout;
        let clock = suite.settings.interrupt.deadline(timeout.unwrap_or(CASE_TIMEOUT));
        let cases = vec![CaseState::new(script.name.clone(), clock, timeout.is_some())].into();
        let (sources, variants, pinned, variant_names, recorded_bytes) = Default::default();
        let seed = script.seed.unwrap_or(suite.settings.seed);
        let random = crate::support::seed::generator(seed, &script.name).into();
        let last_statement = Position::NONE.into();
        Self {
            script,
            role,
            suite,
            sources,
            cases,
            variants,
            pinned,
            variant_names,
            recorded_bytes,
            last_statement,
            changes: Cell::default(),
            intercepted_app: RefCell::default(),
            is_dry_run: Cell::default(),
            seed,
            random,
            project: OnceCell::new(),
        }
    }

    /// The project of the script. In the REPL it is that of the working directory.
    pub(super) fn project(&self) -> &Path {
        self.project.get_or_init(|| match &self.script.path {
            file if file.is_file() => project::of_suite(files::parent(file)),
            _ => files::real_path_or_same(&project::path(".")),
        })
    }

    /// The innermost open case. Drop the borrow before running any script code.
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
        let (event, before) = (CaseEvent::Activity(activity), allocated());
        self.suite.emit(&event);
        self.case().memory.exclude_since(before);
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
