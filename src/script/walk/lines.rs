//! Runs the code that a model hands to `perform`, `look` and `check`, and adds it to the draft.

use rhai::{Dynamic, FnPtr};

use super::draft::{Purpose, defined_in};
use super::state::{StepHalt, WalkState};
use crate::Stopped;
use crate::data::Source;
use crate::script::call::Call;
use crate::script::errors::thrown::{
    Fallible, USE_EXPECT, halt, no_matcher, nothing_checked, refuse_unused_result,
};
use crate::script::source::CodeKind;

/// Gives the value of `code`, or of the variable that it defines. A failure ends the walk.
pub(in crate::script) fn run(
    call: &Call,
    walk: &WalkState,
    purpose: Purpose,
    code: &str,
    shortcut: Option<FnPtr>,
) -> Fallible<Dynamic> {
    let code = as_statements(code);
    let restart_clock = || call.restart_limits(walk.time_limit);
    restart_clock();
    walk.current.borrow_mut().has_performed |= purpose == Purpose::Perform;
    let checks_before = call.case_record().checks;
    let result = match shortcut {
        Some(shortcut) => take_shortcut(call, walk, &code, &shortcut),
        None => evaluate(call, walk, purpose, &code),
    };
    let has_checked = call.case_record().checks > checks_before;
    let result = result.and_then(|value| match purpose {
        Purpose::Check if !has_checked => Err(nothing_checked().help(USE_EXPECT).into()),
        Purpose::Check => refuse_unused_result("the check", &value).map(|()| value),
        Purpose::Perform | Purpose::Look => Ok(value),
    });
    let result = result.map_err(|error| {
        let mut failure = Box::new(call.judge().explain_in_model(&error));
        failure.trail = Vec::from_iter(call.location());
        if !failure.problem.blame.is_target() {
            failure.problem.add_evidence(&format!("in this code:\n{code}"));
        }
        let is_hang = matches!(call.deadline().check(), Err(Stopped::TimedOut(_)));
        walk.current.borrow_mut().halt = Some(StepHalt::Failed { failure, is_hang });
        halt()
    });
    walk.draft.borrow_mut().add(purpose, code);
    restart_clock();
    result
}

fn take_shortcut(call: &Call, walk: &WalkState, code: &str, shortcut: &FnPtr) -> Fallible<Dynamic> {
    let value: Dynamic = shortcut.call_within_context(call.context, ())?;
    if let Some((name, _)) = defined_in(code) {
        walk.variables.borrow_mut().0.set_value(name, value.clone());
    }
    Ok(value)
}

fn evaluate(call: &Call, walk: &WalkState, purpose: Purpose, code: &str) -> Fallible<Dynamic> {
    let (engine, (mut scope, mut closures)) = (call.context.engine(), walk.variables.take());
    let kind = if purpose == Purpose::Look { CodeKind::Query } else { CodeKind::Script };
    let source = Source { name: "a step".into(), text: code.into(), path: "a step".into() };
    let compiled = call.compile(&scope, source, kind)?;
    let (whole, variables_before) = (closures.merge(&compiled), scope.len());
    let mut value = engine.eval_ast_with_scope::<Dynamic>(&mut scope, &whole)?;
    if !call.case_record().unmatched.is_empty() {
        return Err(no_matcher().into());
    }
    match defined_in(code).filter(|_| purpose != Purpose::Check) {
        Some((name, _)) => value = scope.get_value(name).unwrap_or_default(),
        // The case may leave this code out, so nothing else must rely on its variables.
        None => drop(scope.rewind(variables_before)),
    }
    if value.is_fnptr() {
        closures = whole.clone_functions_only();
    }
    walk.variables.replace((scope, closures));
    Ok(value)
}

/// `code` without the indentation that it has in the model, and with its closing `;`.
fn as_statements(code: &str) -> String {
    let lines = Vec::from_iter(code.lines().filter(|line| !line.trim().is_empty()));
    let indentation = |line: &&str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let margin = lines.iter().map(indentation).min().unwrap_or(0);
    let code = Vec::from_iter(lines.iter().map(|line| line[margin..].trim_end())).join("\n");
    let is_closed = code.ends_with([';', '}']) || code.contains("; //");
    if is_closed { code } else { code + ";" }
}
