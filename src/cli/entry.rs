//! Sets up the process for a command: its thread, signal handling, and the clean-up of child
//! processes.

use std::process::ExitCode;
use std::sync::Mutex;
use std::time::{Duration, Instant};
use std::{env, io, thread};

use clap::CommandFactory;

use super::args::Command;
use super::exit::{INTERRUPTED, Result, cannot_run, exit_code, system_error};
use super::*;
use crate::data::{CommandError, Outcome};
use crate::process::CleanupGuard;
use crate::report::draw_failure;
use crate::script::STACK_BYTES;
use crate::support::deadline::BACKGROUND;
use crate::support::interrupt::Interrupt;
use crate::support::output;
use crate::support::output::BAD;
use crate::support::shipped::{self, ShippedFolders};
use crate::{nebula, process, puppet};

/// Signals closer together than this count as one, because the `timeout` program sends two.
const SIGNAL_DEBOUNCE: Duration = Duration::from_secs(1);

/// Runs the `rhaiform` command with this process's arguments.
pub fn main(shipped_folders: ShippedFolders) -> ExitCode {
    if let Some(exit_code) = puppet::run_if_puppet() {
        return exit_code;
    }
    shipped::provide(shipped_folders);
    let arguments: Vec<_> = env::args_os().collect();
    if let [_, role, run_id] = arguments.as_slice()
        && role == process::WATCHDOG_ARGUMENT
    {
        process::run_watchdog(&run_id.to_string_lossy());
        return ExitCode::SUCCESS;
    }
    let command = Command::from_arguments(arguments);
    nebula::hide_inherited_token();
    let interrupt = Interrupt::default();
    let result = thread::scope(|scope| {
        let worker = thread::Builder::new().name("scripts".into()).stack_size(STACK_BYTES);
        let worker = worker.spawn_scoped(scope, || execute(command, &interrupt));
        let panicked = |_| Err(cannot_run("the engine failed", "please report it"));
        worker.map_err(system_error)?.join().unwrap_or_else(panicked)
    });

    let result = result.and_then(|outcome| Ok(output::finish().map(|()| outcome)?));
    let outcome = result.unwrap_or_else(|CommandError(failures)| {
        for failure in &failures {
            output::warn(format!(
                "{BAD}error{BAD:#}:{}",
                &draw_failure(failure, output::has_colour()).trim_end()[1..]
            ));
        }
        Outcome::of_failures(&failures)
    });
    if interrupt.is_raised() { INTERRUPTED } else { exit_code(outcome) }.into()
}

fn execute(command: Command, interrupt: &Interrupt) -> Result {
    // These start no process, and Ctrl-C may end them at any moment.
    let is_quick = matches!(
        command,
        Command::Prune(_)
            | Command::Init(_)
            | Command::Docs(_)
            | Command::Completions { .. }
            | Command::Builtin(_)
    );
    if !is_quick {
        listen_for_interrupts(interrupt).map_err(system_error)?;
    }
    let _cleanup = (!is_quick && !matches!(command, Command::Diff(_))).then(CleanupGuard::start);
    match command {
        Command::Run(args) => run::execute(&args, interrupt),
        Command::Compare(args) => compare::execute(&args, interrupt),
        Command::Repl(args) => repl::execute(&args, interrupt),
        Command::List(args) => list::execute(&args, interrupt),
        Command::Check(args) => check::execute(args, interrupt),
        Command::New(args) => new::execute(&args, interrupt),
        Command::Prove(args) => prove::execute(&args, interrupt),
        Command::Explore(args) => explore::execute(&args, interrupt),
        Command::Generate(args) => generate::execute(&args, interrupt),
        Command::Minimize(args) => minimize::execute(&args, interrupt),
        Command::Coverage(args) => coverage::execute(&args, interrupt),
        Command::Hunt(args) => hunt::execute(&args, interrupt),
        Command::Lock(args) => lock::lock(&args, interrupt),
        Command::Verify(args) => lock::verify(&args, interrupt),
        Command::Merge(args) => merge::execute(&args, interrupt),
        Command::Diff(args) => diff::execute(&args, &interrupt.deadline(Duration::MAX)),
        Command::Prune(args) => prune::execute(&args),
        Command::Init(args) => init::execute(&args),
        Command::Docs(args) => docs::execute(&args),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Command::command(), "rhaiform", &mut script);
            output::emit(String::from_utf8_lossy(&script));
            Ok(Outcome::Conforms)
        }
        Command::Builtin(target) => builtin::execute(target),
    }
}

/// A first request to stop lets clean-up run. A second one does not wait for it.
fn listen_for_interrupts(interrupt: &Interrupt) -> io::Result<()> {
    let (raised, first_request) = (interrupt.clone(), Mutex::new(Instant::now()));
    let _runtime = BACKGROUND.enter();
    BACKGROUND.spawn(process::listen_for_stop_signals(move |is_ctrl_c| {
        if let Ok(mut first_request) = first_request.lock() {
            if !raised.is_raised() {
                *first_request = Instant::now();
            } else if first_request.elapsed() > SIGNAL_DEBOUNCE {
                std::process::exit(INTERRUPTED.into());
            }
        }
        raised.raise(!is_ctrl_c);
    })?);
    Ok(())
}
