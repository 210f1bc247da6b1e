//! Starts puppets from the shells of panes, by typing the path of a puppet program into each.

use std::path::Path;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::batch::{BatchRequest, request_batch};
use super::driver::{Caller, Driver};
use super::driver_error::DriverError;
use super::pane_puppet::PanePuppet;
use super::shells;
use crate::data::ErrorCode;
use crate::puppet::PuppetError;
use crate::support::deadline::Backoff;

/// How long a new pane's shell may take to show its prompt.
const PROMPT_TIMEOUT: Duration = Duration::from_secs(20);
const START_TIMEOUT: Duration = Duration::from_secs(10);

/// A pane, by the id of its window and its own.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct PaneAddress {
    pub(crate) window_id: i64,
    pub(crate) pane_id: i64,
}

/// Starts a puppet in each pane, and returns them in that order once they all run. The panes share
/// their requests' ticks, so many take little longer than one.
pub(crate) fn start_puppets<C: Caller>(
    caller: &C,
    app: &Driver,
    panes: &[PaneAddress],
) -> Result<Vec<PanePuppet>, C::Error> {
    let at = Instant::now();
    wait_for_prompts(caller, app, panes)?;
    let programs = panes.iter().map(|_| app.puppet_folder()?.install("puppet"));
    let programs = programs.collect::<Result<Vec<_>, _>>().map_err(DriverError::from)?;
    let paths = Vec::from_iter(programs.iter().map(|program| program.path()));
    let lines = command_lines(caller, app, panes, &paths)?;

    let typed = lines.iter().map(|line| json!({ "text": line, "submit": true }));
    submit(caller, app, panes, typed.collect())?;

    let (typed_at, mut puppets) = (Instant::now(), Vec::new());
    for (mut program, pane) in programs.into_iter().zip(panes) {
        let time_left = START_TIMEOUT.saturating_sub(typed_at.elapsed());
        let puppet = program.next_puppet(time_left, &caller.deadline());
        let puppet = puppet.map_err(DriverError::from)?.ok_or_else(|| {
            let help = "its path was typed into the pane, whose shell must be waiting for a \
                        command, and must be able to run programs from the temporary folder";
            not_started(pane, START_TIMEOUT, help)
        })?;
        puppets.push(PanePuppet::new(caller, app, Some(pane.pane_id), at, puppet));
    }
    Ok(puppets)
}

fn wait_for_prompts<C: Caller>(
    caller: &C,
    app: &Driver,
    panes: &[PaneAddress],
) -> Result<(), C::Error> {
    let (backoff, mut waiting) = (Backoff::new(PROMPT_TIMEOUT), panes.to_vec());
    loop {
        let mut reads = ask_each(caller, app, &waiting, "pane.read")?.into_iter();
        let is_ready = |read: Value| read["text"].as_str().is_some_and(shells::may_show_prompt);
        waiting.retain(|_| !reads.next().is_some_and(is_ready));
        let Some(pane) = waiting.first() else { return Ok(()) };
        if !backoff.pause(&caller.deadline()).map_err(DriverError::from)? {
            let help = "the pane's shell never showed a prompt, so nothing was typed";
            return Err(not_started(pane, PROMPT_TIMEOUT, help).into());
        }
    }
}

/// The line that starts each program in its pane. A plain path is the same in every shell, so the
/// panes are asked for their shells only if a path needs quotes.
fn command_lines<C: Caller>(
    caller: &C,
    app: &Driver,
    panes: &[PaneAddress],
    programs: &[&Path],
) -> Result<Vec<String>, C::Error> {
    let programs = Vec::from_iter(programs.iter().map(|path| path.display().to_string()));
    if programs.iter().all(|program| shells::is_plain_path(program)) {
        return Ok(programs);
    }
    let trees = ask_each(caller, app, panes, "pane.procs")?;
    let lines = trees.iter().zip(&programs);
    Ok(lines.map(|(tree, program)| shells::command_to_run(program, tree)).collect())
}

/// Submits a line in each pane. It waits its turn where the Enter of an earlier one is held back.
fn submit<C: Caller>(
    caller: &C,
    app: &Driver,
    panes: &[PaneAddress],
    params: Vec<Value>,
) -> Result<(), C::Error> {
    let requests = panes.iter().zip(params);
    let mut unsent =
        Vec::from_iter(requests.map(|(pane, params)| address(app, pane, "pane.prompt", params)));
    let backoff = Backoff::new(START_TIMEOUT);
    while !unsent.is_empty() {
        let results = request_batch(caller, &unsent)?;
        for (request, result) in std::mem::take(&mut unsent).into_iter().zip(results) {
            match result {
                Err(error) if C::code_of(&error) == Some(ErrorCode::InputInProgress) => {
                    if !backoff.pause(&caller.deadline()).map_err(DriverError::from)? {
                        return Err(error);
                    }
                    unsent.push(request);
                }
                other => drop(other?),
            }
        }
    }
    Ok(())
}

fn ask_each<C: Caller>(
    caller: &C,
    app: &Driver,
    panes: &[PaneAddress],
    method: &str,
) -> Result<Vec<Value>, C::Error> {
    let requests = Vec::from_iter(panes.iter().map(|pane| address(app, pane, method, json!({}))));
    request_batch(caller, &requests)?.into_iter().collect()
}

fn address(app: &Driver, pane: &PaneAddress, method: &str, mut params: Value) -> BatchRequest {
    params["window_id"] = pane.window_id.into();
    params["pane_id"] = pane.pane_id.into();
    BatchRequest { to: app.clone(), method: method.into(), params }
}

fn not_started(pane: &PaneAddress, waited: Duration, help: &'static str) -> DriverError {
    let which = format!("the puppet in pane {}", pane.pane_id);
    PuppetError::NotStarted { which, waited, help }.into()
}
