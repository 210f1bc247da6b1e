//! A [`Trial`]: a case that runs with a fault planted between it and the runtime.

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;

use rhai::{Dynamic, FuncArgs, Scope};
use serde_json::Value;

use super::callback::Callback;
use super::errors::thrown::{Fallible, Thrown, code_of, halt, problem_in};
use super::fault::{Fault, Intercepted};
use super::host::Host;
use super::interpreter::Interpreter;
use super::json;
use super::role::Role;
use crate::Deadline;
use crate::data::{CaseResult, Failure, Problem, Script, Verdict};
use crate::nebula::{Driver, FrameKind, Interceptor};

pub(crate) struct Trial {
    pub(crate) results: Vec<CaseResult>,
    /// Whether the fault made any difference to what the case saw.
    pub(crate) fired: bool,
    /// Words that the fault expects in the failure.
    pub(crate) symptom: Option<String>,
}

impl Host {
    /// The name of the case that `fault` says must notice it.
    pub(crate) fn fault_target(&self, fault: &Path) -> Result<String, Box<Failure>> {
        let planted = self.plant(fault)?;
        let case = planted.fault.borrow_mut().case.take();
        case.ok_or_else(|| {
            let problem =
                Problem::mistake("the fault names no case").help("add `caught_by(\"name\");`");
            Failure::new(problem, planted.interpreter.context.start()).into()
        })
    }

    /// An error is a mistake in the fault.
    pub(crate) fn try_case(&self, case: &Script, fault: &Path) -> Result<Trial, Box<Failure>> {
        let planted = Rc::new(self.plant(fault)?);
        let results = self.run_as(case, Role::case(Some(planted.clone())));
        planted.interpreter.judge().close(Verdict::Passed);
        let Fault { fired, symptom, .. } = planted.fault.take();
        planted.mistake.take().map_or(Ok(Trial { results, fired, symptom }), Err)
    }

    pub(super) fn plant(&self, path: &Path) -> Result<PlantedFault, Box<Failure>> {
        let fault = Rc::new(RefCell::new(Fault::default()));
        let interpreter =
            Interpreter::new(Script::at(path.to_owned()), Role::fault(fault.clone()), &self.suite);
        let planted = PlantedFault { interpreter, fault, mistake: None.into() };
        match planted.interpreter.evaluate() {
            Verdict::Failed(failure) => Err(failure),
            _ => Ok(planted),
        }
    }
}

/// A fault's closures run in the fault's own script, whose requests go straight through.
pub(super) struct PlantedFault {
    interpreter: Interpreter,
    fault: Rc<RefCell<Fault>>,
    /// An error in the fault itself, which must not count as a catch.
    pub(super) mistake: RefCell<Option<Box<Failure>>>,
}

impl PlantedFault {
    /// Runs one of the closures on the case's clock. An error without a code is a mistake.
    fn act<T>(
        &self,
        on: &Driver,
        deadline: Deadline,
        closure: &Callback,
        arguments: impl FuncArgs,
        read: impl FnOnce(&Dynamic) -> Fallible<T>,
    ) -> Fallible<T> {
        let context = &self.interpreter.context;
        context.case().clock = deadline.clone();
        context.intercepted_app.replace(Some(on.clone()));
        context.changes.set(0);
        let result =
            closure.call(&self.interpreter.engine, arguments).and_then(|value| read(&value));
        context.intercepted_app.take();
        self.fault.borrow_mut().fired |= context.changes.get() > 0;
        // The error is thrown again without its position, which refers to the fault's script.
        result.map_err(|error| match problem_in(&error).filter(|problem| problem.code.is_some()) {
            Some(problem) => problem.into(),
            None if deadline.check().is_err() => halt(),
            None => {
                self.mistake
                    .replace(Some(self.interpreter.judge().explain(&error, &Scope::new()).into()));
                Problem::mistake("the fault's script failed").into()
            }
        })
    }
}

impl Drop for PlantedFault {
    fn drop(&mut self) {
        // Its closures refer back to the script's context, which would keep that alive for good.
        self.fault.take();
    }
}

impl Interceptor<Thrown> for PlantedFault {
    fn answer(
        &self,
        to: &Driver,
        method: &str,
        params: &Value,
        deadline: Deadline,
    ) -> Option<Fallible<Value>> {
        let hook = self.fault.borrow().hooks.iter().find(|(hooked, _)| hooked == method)?.1.clone();
        self.fault.borrow_mut().request =
            Some(Intercepted { method: method.to_owned(), forwarded: Vec::new() });
        let result = self.act(to, deadline, &hook, (json::to_dynamic(params),), json::to_value);
        let mut fault = self.fault.borrow_mut();
        let forwarded = fault.request.take().map(|request| request.forwarded).unwrap_or_default();
        let answer = result.as_ref().cloned().map_err(|error| code_of(error));
        fault.fired |= forwarded != [(params.clone(), answer)];
        Some(result)
    }

    fn filter(
        &self,
        from: &Driver,
        kind: FrameKind,
        frame: Value,
        deadline: Deadline,
    ) -> Fallible<Value> {
        let change =
            self.fault.borrow().filters.iter().find(|(filtered, _)| *filtered == kind).cloned();
        let Some((_, change)) = change else { return Ok(frame) };
        let is_text = !matches!(kind, FrameKind::Event | FrameKind::RawReply);
        let read = |changed: &Dynamic| match is_text && !changed.is_string() {
            true => Err(Problem::mistake("the closure must return the text")
                .help("`replace` changes its string in place, so end the closure with that string")
                .into()),
            false => json::to_value(changed),
        };
        let changed = self.act(from, deadline, &change, (json::to_dynamic(&frame),), read)?;
        self.fault.borrow_mut().fired |= changed != frame;
        Ok(changed)
    }

    fn between_launches(&self, of: &Driver, deadline: Deadline) -> Fallible {
        let actions = self.fault.borrow().on_restart.clone();
        for action in &actions {
            self.act(of, deadline.clone(), action, (), |_| Ok(()))?;
            self.fault.borrow_mut().fired = true;
        }
        Ok(())
    }
}
