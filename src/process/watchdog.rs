//! The watchdog is a second copy of this program, which cleans up if the engine is killed.
//!
//! Its standard input is a pipe from the engine. The system closes that pipe however the engine
//! ends.

use std::io;
use std::io::Write;
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::scratch::RUN_ID;

/// The first argument with which the engine starts itself as the watchdog.
pub(crate) const WATCHDOG_ARGUMENT: &str = "--janitor";

static PROCESS: Mutex<Option<Child>> = Mutex::new(None);

fn process() -> MutexGuard<'static, Option<Child>> {
    PROCESS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// `detach` configures the command so that the watchdog does not get the engine's Ctrl-C.
pub(super) fn start(detach: impl FnOnce(&mut Command) -> &mut Command) {
    let started = std::env::current_exe().and_then(|engine| {
        let mut command = Command::new(engine);
        detach(command.args([WATCHDOG_ARGUMENT, &RUN_ID]));
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()
    });
    *process() = started.ok();
}

pub(super) fn stop() {
    if let Some(mut watchdog) = process().take() {
        let _ = watchdog.kill().and_then(|()| watchdog.wait());
    }
}

/// Tells the watchdog that the child `root` has been started (`+`) or reaped (`-`). A child that
/// clears its environment loses its marker, and could not be found otherwise.
#[cfg_attr(windows, expect(dead_code, reason = "the system itself ends a job's processes"))]
pub(super) fn notify(change: char, root: u32) {
    if let Some(pipe) = process().as_mut().and_then(|watchdog| watchdog.stdin.as_mut()) {
        let _ = pipe.write_all(format!("{change}{root}\n").as_bytes());
    }
}

/// Runs in the watchdog. Waits for the engine to exit, and returns the children that it had not
/// reaped.
pub(super) fn wait_for_engine_exit() -> Vec<u32> {
    let mut roots = Vec::new();
    for line in io::stdin().lines().map_while(Result::ok) {
        match line.parse::<i32>() {
            Ok(started @ 1..) => roots.push(started.unsigned_abs()),
            Ok(reaped) => roots.retain(|&root| root != reaped.unsigned_abs()),
            Err(_) => {}
        }
    }
    roots
}
