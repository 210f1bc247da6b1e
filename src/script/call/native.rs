//! A [`Call`], with what it tells about the script that makes it.

use std::cell::RefMut;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use fastrand::Rng;
use rhai::{AST, NativeCallContext, Position, Scope};

use crate::Deadline;
use crate::data::{Activity, Location, Problem, Source, TargetKind};
use crate::fidelity::PinnedInputs;
use crate::script::case_state::CaseState;
use crate::script::context::ScriptContext;
use crate::script::errors::thrown::{Fallible, Thrown};
use crate::script::settings::Settings;
use crate::script::source::CodeKind;
use crate::script::suite_state::SuiteState;

pub(in crate::script) struct Call<'a> {
    pub(in crate::script) context: &'a NativeCallContext<'a>,
    pub(super) script: Rc<ScriptContext>,
}

impl<'a> Call<'a> {
    pub(in crate::script) fn of(context: &'a NativeCallContext<'a>) -> Self {
        let script = context.tag().and_then(|tag| tag.clone().try_cast());
        Self { context, script: script.expect("an interpreter tags its engine with the script") }
    }

    pub(super) fn case(&self) -> RefMut<'_, CaseState> {
        self.script.case()
    }

    pub(in crate::script) fn settings(&self) -> &Settings {
        &self.script.suite.settings
    }

    pub(in crate::script) fn deadline(&self) -> Deadline {
        self.case().clock.clone()
    }

    pub(in crate::script) fn emit(&self, activity: Activity) {
        self.script.emit(activity);
    }

    pub(in crate::script) fn location(&self) -> Option<Location> {
        self.script.locate(self.context.call_position())
    }

    /// Throws `problem` at this key of a map argument, or at the call if the key is not found.
    pub(in crate::script) fn throw_at_key(&self, key: &str, problem: Problem) -> Thrown {
        let position = || {
            let call = self.location()?;
            let found =
                call.find(&format!("{key}:")).or_else(|| call.find(&format!("\"{key}\"")))?;
            let line = self.context.call_position().line()? + found.line - call.line;
            Some(Position::new(line.try_into().ok()?, found.column.try_into().ok()?))
        };
        let mut error = Thrown::from(problem);
        error.set_position(position().unwrap_or(Position::NONE));
        error
    }

    /// `path` from the folder of the script that makes the call.
    pub(in crate::script) fn path(&self, path: &str) -> PathBuf {
        self.location().map_or_else(|| path.into(), |at| at.source.folder().join(path))
    }

    /// A [`Self::path`] that the script reads.
    pub(in crate::script) fn input(&self, path: &str) -> PathBuf {
        self.depends_on(self.path(path))
    }

    /// Has `--watch` rerun the script when `path` changes.
    pub(in crate::script) fn depends_on(&self, path: PathBuf) -> PathBuf {
        self.script.sources.borrow_mut().inputs.insert(path.clone());
        path
    }

    /// What the scripts of this suite share, such as the runtime behind `app()`.
    pub(in crate::script) fn suite(&self) -> &SuiteState {
        &self.script.suite
    }

    /// The state of the script's role. Only the functions that are registered for a role ask for it.
    pub(in crate::script) fn role_state<T: 'static>(&self) -> &T {
        self.script.role.state.downcast_ref().expect("the function belongs to the script's role")
    }

    /// The file of the running script, whichever of its modules makes the call.
    pub(in crate::script) fn script_path(&self) -> &Path {
        &self.script.script.path
    }

    pub(in crate::script) fn project(&self) -> &Path {
        self.script.project()
    }

    pub(in crate::script) fn is_last_statement(&self) -> bool {
        self.context.call_position() == self.script.last_statement.get()
    }

    /// Whether the script or one of its modules has a function of this name that always throws.
    pub(in crate::script) fn always_throws(&self, function: &str) -> bool {
        self.script.sources.borrow().throwing_functions.contains(function)
    }

    pub(in crate::script) fn compile(
        &self,
        scope: &Scope,
        source: Source,
        kind: CodeKind,
    ) -> Fallible<AST> {
        self.script.sources.borrow_mut().compile(self.context.engine(), scope, source, kind)
    }

    /// What the script has passed to `pin`.
    pub(in crate::script) fn pinned(&self) -> RefMut<'_, Option<PinnedInputs>> {
        self.script.pinned.borrow_mut()
    }

    /// The seed of the script's random choices. From its first use on, the outputs name it.
    pub(in crate::script) fn seed(&self) -> u64 {
        self.suite().announce(TargetKind::Seed, self.script.seed.to_string());
        self.script.seed
    }

    pub(in crate::script) fn random(&self) -> RefMut<'_, Rng> {
        self.seed();
        self.script.random.borrow_mut()
    }
}
