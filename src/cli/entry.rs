//! The process around a command: its thread, its signals, and the custody of its children.

use std::process::ExitCode;
use std::sync::Mutex;
use std::time::{Duration, Instant};
use std::{env, io, thread};

use clap::CommandFactory;

use super::args::Command;
use super::exit::{Error, Exit, Result};
use super::*;
use crate::process::{self, Custody};
use crate::script::STACK_BYTES;
use crate::support::deadline::BACKGROUND;
use crate::support::interrupt::Interrupt;
use crate::support::output::{self, BAD};
use crate::support::text;

/// Signals closer together than this are one request, as `timeout` sends two.
const INSISTENCE: Duration = Duration::from_secs(1);

/// Runs the `rhaiform` command with this process's arguments.
pub fn main() -> ExitCode {
    let arguments: Vec<_> = env::args_os().collect();
    if let [_, role, run_id] = arguments.as_slice()
        && role == process::JANITOR
    {
        process::janitor(&run_id.to_string_lossy());
        return ExitCode::SUCCESS;
    }
    let command = Command::from_arguments(arguments);
    let worker = thread::Builder::new()
        .name("scripts".into())
        .stack_size(STACK_BYTES)
        .spawn(|| execute(command));
    let result = worker.map_err(Error::from).and_then(|worker| {
        worker
            .join()
            .unwrap_or_else(|_| Err(Error::cannot_run("the engine failed; please report it")))
    });
    result
        .and_then(|exit| Ok(output::finish().map(|()| exit)?))
        .unwrap_or_else(|error| {
            output::warn(format!("{BAD}error{BAD:#}: {}", text::visible(&error.message)));
            error.exit
        })
        .into()
}

fn execute(command: Command) -> Result {
    match command {
        Command::Run(args) => supervised(|interrupt| run::execute(&args, interrupt)),
        Command::Compare(args) => supervised(|interrupt| compare::execute(&args, interrupt)),
        Command::Repl(args) => supervised(|interrupt| repl::execute(&args, interrupt)),
        Command::List(args) => supervised(|interrupt| list::execute(&args, interrupt)),
        Command::Check(args) => supervised(|interrupt| check::execute(args, interrupt)),
        Command::New(args) => supervised(|interrupt| new::execute(&args, interrupt)),
        Command::Prove(args) => supervised(|interrupt| prove::execute(&args, interrupt)),
        Command::Explore(args) => supervised(|interrupt| explore::execute(&args, interrupt)),
        Command::Generate(args) => supervised(|interrupt| generate::execute(&args, interrupt)),
        Command::Minimize(args) => supervised(|interrupt| minimize::execute(&args, interrupt)),
        Command::Coverage(args) => supervised(|interrupt| coverage::execute(&args, interrupt)),
        Command::Hunt(args) => supervised(|interrupt| hunt::execute(&args, interrupt)),
        Command::Lock(args) => supervised(|interrupt| lock::lock(&args, interrupt)),
        Command::Verify(args) => supervised(|interrupt| lock::verify(&args, interrupt)),
        Command::Merge(args) => supervised(|interrupt| merge::execute(&args, interrupt)),
        Command::Diff(args) => {
            interruptible(|interrupt| diff::execute(&args, &interrupt.deadline(Duration::MAX)))
        }
        Command::Prune(args) => prune::execute(&args),
        Command::Init(args) => init::execute(&args),
        Command::Docs(args) => docs::execute(&args),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Command::command(), "rhaiform", &mut script);
            output::emit(String::from_utf8_lossy(&script));
            Ok(Exit::Conforms)
        }
        Command::Builtin(target) => builtin::execute(target),
    }
}

/// Runs a command that may start processes, none of which will outlive it.
fn supervised(command: impl FnOnce(&Interrupt) -> Result) -> Result {
    interruptible(|interrupt| {
        let _custody = Custody::take();
        command(interrupt)
    })
}

fn interruptible(command: impl FnOnce(&Interrupt) -> Result) -> Result {
    let interrupt = listen_for_interrupts()?;
    match command(&interrupt) {
        Ok(_) if interrupt.is_raised() => Ok(Exit::Interrupted),
        Err(error) if interrupt.is_raised() => Err(Error { exit: Exit::Interrupted, ..error }),
        result => result,
    }
}

/// A first request to stop lets clean-up run. A second one does not wait for it.
fn listen_for_interrupts() -> io::Result<Interrupt> {
    let interrupt = Interrupt::default();
    let (raised, first_request) = (interrupt.clone(), Mutex::new(Instant::now()));
    let _runtime = BACKGROUND.enter();
    BACKGROUND.spawn(process::stop_requested(move |is_ctrl_c| {
        if let Ok(mut first_request) = first_request.lock() {
            if !raised.is_raised() {
                *first_request = Instant::now();
            } else if first_request.elapsed() > INSISTENCE {
                std::process::exit(Exit::Interrupted as i32);
            }
        }
        raised.raise(!is_ctrl_c);
    })?);
    Ok(interrupt)
}
