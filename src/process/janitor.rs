//! The janitor: a second copy of this program, which cleans up if the engine is killed.
//!
//! The engine holds its standard input, and the system closes that however the engine ends.

use std::io::{self, Write};
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::scratch::RUN_ID;

/// The first argument with which the engine starts itself as a janitor.
pub(crate) const JANITOR: &str = "--janitor";

static PROCESS: Mutex<Option<Child>> = Mutex::new(None);

fn process() -> MutexGuard<'static, Option<Child>> {
    PROCESS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// `detach` puts it out of reach of the Ctrl-C that stops the engine.
pub(super) fn start(detach: impl FnOnce(&mut Command) -> &mut Command) {
    let started = std::env::current_exe().and_then(|engine| {
        let mut command = Command::new(engine);
        detach(command.args([JANITOR, &RUN_ID]));
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()
    });
    *process() = started.ok();
}

pub(super) fn dismiss() {
    if let Some(mut janitor) = process().take() {
        let _ = janitor.kill().and_then(|()| janitor.wait());
    }
}

/// Reports that `root` has been started (`+`) or reaped (`-`), since it may drop its mark.
#[cfg_attr(windows, expect(dead_code, reason = "the system itself ends a job's processes"))]
pub(super) fn tell(change: char, root: u32) {
    if let Some(pipe) = process().as_mut().and_then(|janitor| janitor.stdin.as_mut()) {
        let _ = pipe.write_all(format!("{change}{root}\n").as_bytes());
    }
}

/// In the janitor: waits for the engine to end, and gives the roots that it had not reaped.
pub(super) fn outlive_engine() -> Vec<u32> {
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
