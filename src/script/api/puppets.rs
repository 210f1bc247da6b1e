//! What scripts do with a [`Puppet`]: be the program in a pane, and see what that receives.

use std::time::Duration;

use rhai::plugin::*;
use rhai::{Array, Blob, Map};

use super::waits::{duration, retry};
use crate::data::Problem;
use crate::nebula::{PaneAddress, PanePuppet as Puppet, start_puppets};
use crate::script::call::Call;
use crate::script::errors::thrown::Fallible;
use crate::script::handles::{App, Pane};
use crate::script::json;
use crate::script::limits::WAIT_TIMEOUT;

const MAX_RUNNING_PUPPETS: usize = 64;
/// A failure shows this many characters from the end of the input.
const SHOWN_CHARS: usize = 400;

#[export_module]
pub(super) mod functions {
    /// Starts a puppet from the pane's shell, and returns it once it runs. Its terminal is raw, with
    /// no echo. It ends with the case or variant, and leaves the terminal as it found it.
    #[rhai_fn(return_raw)]
    pub fn puppet(context: NativeCallContext, pane: Pane) -> Fallible<Puppet> {
        Ok(start_in(&Call::of(&context), &[pane])?.remove(0))
    }

    /// Starts a puppet in each of these panes of one app, and returns them in that order. This takes
    /// little longer than starting one.
    #[rhai_fn(return_raw)]
    pub fn puppets_in(context: NativeCallContext, panes: Array) -> Fallible<Array> {
        let pane = |item: Dynamic| {
            let not_a_pane = Problem::mistake(format!("{item:?} is not a pane"));
            item.flatten()
                .try_cast()
                .ok_or_else(|| not_a_pane.help("give an array of panes").into())
        };
        let panes = panes.into_iter().map(pane).collect::<Fallible<Vec<Pane>>>()?;
        Ok(start_in(&Call::of(&context), &panes)?.into_iter().map(Dynamic::from).collect())
    }

    /// Waits up to 10 s for the next puppet of this name to start, whoever starts it, after a restart
    /// too. The name must be among the `puppets` of `start_app`.
    #[rhai_fn(return_raw)]
    pub fn wait_for_puppet(context: NativeCallContext, app: App, name: &str) -> Fallible<Puppet> {
        next_puppet(&Call::of(&context), &app, name, WAIT_TIMEOUT)
    }

    /// The same, with a time limit of its own.
    #[rhai_fn(name = "wait_for_puppet", return_raw)]
    pub fn wait_for_puppet_within(
        context: NativeCallContext,
        app: App,
        name: &str,
        seconds: Dynamic,
    ) -> Fallible<Puppet> {
        next_puppet(&Call::of(&context), &app, name, duration(&seconds)?)
    }

    /// Writes the text exactly, and returns once the terminal has taken it in.
    #[rhai_fn(return_raw)]
    pub fn write(context: NativeCallContext, puppet: Puppet, text: &str) -> Fallible {
        puppet.write(&Call::of(&context), text.as_bytes())
    }

    /// The same, for a blob.
    #[rhai_fn(name = "write", return_raw)]
    pub fn write_bytes(context: NativeCallContext, puppet: Puppet, bytes: Blob) -> Fallible {
        puppet.write(&Call::of(&context), &bytes)
    }

    /// All the input that the puppet has had, without the answers to its own status queries.
    #[rhai_fn(return_raw)]
    pub fn received(context: NativeCallContext, puppet: Puppet) -> Fallible<String> {
        received_text(&Call::of(&context), &puppet)
    }

    /// Waits up to 10 s until `puppet.received()` has this text in it, and returns the whole of that.
    /// Input from before the call counts too.
    #[rhai_fn(return_raw)]
    pub fn wait_for_input(
        context: NativeCallContext,
        puppet: Puppet,
        text: &str,
    ) -> Fallible<String> {
        await_input(&Call::of(&context), &puppet, text, WAIT_TIMEOUT)
    }

    /// The same, with a time limit of its own.
    #[rhai_fn(name = "wait_for_input", return_raw)]
    pub fn wait_for_input_within(
        context: NativeCallContext,
        puppet: Puppet,
        text: &str,
        seconds: Dynamic,
    ) -> Fallible<String> {
        await_input(&Call::of(&context), &puppet, text, duration(&seconds)?)
    }

    /// The `columns` and `rows` of the puppet's PTY at this moment.
    #[rhai_fn(return_raw)]
    pub fn size(context: NativeCallContext, puppet: Puppet) -> Fallible<Dynamic> {
        Ok(json::to_dynamic(&puppet.size(&Call::of(&context))?))
    }

    /// Has the puppet write printable input back by itself, or stop that. Nebula holds a submitted
    /// line's Enter back until the screen changes.
    #[rhai_fn(return_raw)]
    pub fn echo(context: NativeCallContext, puppet: Puppet, on: bool) -> Fallible {
        puppet.echo(&Call::of(&context), on)
    }

    /// From the puppet's own process, sends one message to a Unix socket or a Windows named pipe,
    /// and returns the reply.
    #[rhai_fn(return_raw)]
    pub fn send(
        context: NativeCallContext,
        puppet: Puppet,
        address: &str,
        text: &str,
    ) -> Fallible<String> {
        let reply = puppet.send(&Call::of(&context), address, text)?;
        Ok(String::from_utf8_lossy(&reply).into_owned())
    }

    /// Ends the puppet with this exit code, from 0 to 255, and returns once its process has gone.
    #[rhai_fn(return_raw)]
    pub fn quit(context: NativeCallContext, puppet: Puppet, code: i64) -> Fallible {
        let out_of_range = |_| {
            Problem::mistake(format!("{code} is not an exit code")).help("give one from 0 to 255")
        };
        puppet.quit(&Call::of(&context), code.try_into().map_err(out_of_range)?)
    }

    /// The arguments that the puppet was started with, without the program's name.
    #[rhai_fn(get = "args", pure)]
    pub fn arguments(puppet: &mut Puppet) -> Array {
        puppet.startup().args.iter().map(Into::into).collect()
    }

    /// The puppet's environment, as a map.
    #[rhai_fn(get = "env", pure)]
    pub fn env(puppet: &mut Puppet) -> Map {
        puppet.startup().env.iter().map(|(name, value)| (name.into(), value.into())).collect()
    }

    /// The folder that the puppet was started in.
    #[rhai_fn(get = "cwd", pure)]
    pub fn cwd(puppet: &mut Puppet) -> String {
        puppet.startup().cwd.clone()
    }

    /// The id of the puppet's process.
    #[rhai_fn(get = "pid", pure)]
    pub fn pid(puppet: &mut Puppet) -> i64 {
        puppet.startup().pid.into()
    }
}

fn start_in(call: &Call, panes: &[Pane]) -> Fallible<Vec<Puppet>> {
    let Some(first) = panes.first() else { return Ok(Vec::new()) };
    let (app, running) = (&first.window.driver, call.puppets_in_use());
    check_room_for(call, panes.len())?;
    let mut addresses: Vec<PaneAddress> = Vec::new();
    for pane in panes {
        if !pane.window.same_launch(call)?.is(app) {
            let problem = Problem::mistake("these panes belong to different apps");
            return Err(problem.help("call `puppets_in` once for each app").into());
        }
        let address = PaneAddress { window_id: pane.window.id, pane_id: pane.id };
        if addresses.contains(&address) || running.iter().any(|it| it.is_in_pane(app, pane.id)) {
            let problem = Problem::mistake(format!("a puppet runs in {pane} already"));
            return Err(problem.help("use that one, or end it first with `quit(0)`").into());
        }
        addresses.push(address);
    }
    let puppets = start_puppets(call, app, &addresses)?;
    puppets.iter().for_each(|puppet| call.keep_puppet(puppet.clone()));
    Ok(puppets)
}

fn check_room_for(call: &Call, more: usize) -> Fallible {
    if call.puppets_in_use().len() + more > MAX_RUNNING_PUPPETS {
        let problem =
            format!("the case is over the limit of {MAX_RUNNING_PUPPETS} running puppets");
        return Err(Problem::mistake(problem).help("end some with `quit(0)`").into());
    }
    Ok(())
}

fn next_puppet(call: &Call, app: &App, name: &str, timeout: Duration) -> Fallible<Puppet> {
    check_room_for(call, 1)?;
    let puppet = Puppet::wait_for(call, &app.0, name, call.wait_limit(timeout))?;
    call.keep_puppet(puppet.clone());
    Ok(puppet)
}

fn received_text(call: &Call, puppet: &Puppet) -> Fallible<String> {
    Ok(String::from_utf8_lossy(&puppet.received(call)?).into_owned())
}

fn await_input(call: &Call, puppet: &Puppet, wanted: &str, timeout: Duration) -> Fallible<String> {
    if wanted.is_empty() {
        let problem = Problem::mistake("all input has the empty text, so this waits for nothing");
        return Err(problem.into());
    }
    retry(call, timeout, || {
        let input = received_text(call, puppet)?;
        if input.contains(wanted) {
            return Ok(input);
        }
        let problem = Problem::wrong_answer(format!("{puppet} never received {}", as_code(wanted)))
            .compared(as_code(wanted), as_code(&input))
            .help("the actual value is all its input so far, written as a script would write it");
        Err(problem.into())
    })
}

/// The end of `text` as a string in a script, such as `"\x1bOA\r"`.
fn as_code(text: &str) -> String {
    let start = text.char_indices().nth_back(SHOWN_CHARS - 1).map_or(0, |(start, _)| start);
    let escaped = String::from_iter(text[start..].chars().map(|character| match character {
        '"' | '\\' | '\n' | '\r' | '\t' => character.escape_default().to_string(),
        _ if character.is_control() => format!("\\x{:02x}", u32::from(character)),
        _ => character.to_string(),
    }));
    format!("{}\"{escaped}\"", if start > 0 { "…" } else { "" })
}
