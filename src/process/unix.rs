//! Linux and macOS: a child's [`Tree`] is found in the process table and killed by signal.

use std::os::unix::process::CommandExt;
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, io, thread};

use nix::sys::signal::{Signal, kill, killpg};
use nix::sys::wait::{WaitPidFlag, waitpid};
use nix::unistd::Pid;
use tokio::signal::unix::{SignalKind, signal};

use super::child::{JANITOR, Pipes, RUN_ID, scratch_prefix};
use super::table::{Mark, Table};

/// SIGKILL fails only on a process of another user, or one stuck in the kernel.
const KILL_PATIENCE: Duration = Duration::from_secs(3);

pub(super) struct Tree(tokio::process::Child);

impl Tree {
    pub(super) fn spawn(mut command: Command) -> io::Result<(Self, u32, Pipes)> {
        command.process_group(0);
        let mut child = tokio::process::Command::from(command).spawn()?;
        let pipes = Pipes {
            stdin: child.stdin.take(),
            stdout: child.stdout.take(),
            stderr: child.stderr.take(),
        };
        let pid = child.id().unwrap_or_default();
        Ok((Self(child), pid, pipes))
    }

    pub(super) fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        self.0.try_wait()
    }

    pub(super) async fn wait(&mut self) -> io::Result<ExitStatus> {
        self.0.wait().await
    }

    pub(super) fn kill(&mut self, mark: &Mark) {
        // Known only until the process is reaped, after which its id may be somebody else's.
        let root = self.0.id();
        let killed = kill_all(|table| table.family(root, mark));
        if let Some(root) = root {
            let _ = killpg(pid(root), Signal::SIGKILL);
        }
        let started = Instant::now();
        while matches!(self.0.try_wait(), Ok(None)) && started.elapsed() < KILL_PATIENCE {
            thread::sleep(Duration::from_micros(200));
        }
        reap(killed.into_iter().filter(|&member| Some(member) != root));
    }
}

fn pid(id: u32) -> Pid {
    Pid::from_raw(id.cast_signed())
}

/// Kills what `select` finds until it finds nothing alive, and returns every id that it found.
///
/// Parents die first: a terminal that saw its shells go would save a session without them.
fn kill_all(select: impl Fn(&Table) -> Vec<u32>) -> Vec<u32> {
    let started = Instant::now();
    let mut found = Vec::new();
    loop {
        let table = Table::read();
        let new: Vec<u32> =
            select(&table).into_iter().filter(|member| !found.contains(member)).collect();
        for &member in &new {
            let _ = kill(pid(member), Signal::SIGKILL);
        }
        found.extend(new);
        if !found.iter().any(|&member| table.is_running(member))
            || started.elapsed() > KILL_PATIENCE
        {
            return found;
        }
        thread::sleep(Duration::from_micros(500));
    }
}

/// Collects those of `dead` that the engine adopted. For the others the call just fails.
fn reap(dead: impl IntoIterator<Item = u32>) {
    for member in dead {
        let _ = waitpid(pid(member), Some(WaitPidFlag::WNOHANG));
    }
}

/// The last line of defence, held by the binary while it may start processes.
///
/// On Linux the engine adopts orphans, so that even one with an emptied environment is found when
/// this is dropped. Should the engine be killed instead, its [`janitor`] process cleans up.
pub(crate) struct Custody {
    /// Children from before the engine began, as after `job & exec rhaiform`.
    inherited: Vec<u32>,
    _janitor: Option<std::process::Child>,
}

impl Custody {
    pub(crate) fn take() -> Self {
        #[cfg(target_os = "linux")]
        let _ = nix::sys::prctl::set_child_subreaper(true);
        let inherited = Table::read().children(std::process::id()).collect();
        let janitor = env::current_exe().and_then(|engine| {
            let mut command = Command::new(engine);
            command.args([JANITOR, &RUN_ID]).process_group(0);
            command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()
        });
        Self { inherited, _janitor: janitor.ok() }
    }
}

impl Drop for Custody {
    fn drop(&mut self) {
        let mark = Mark::any_child(&RUN_ID);
        reap(kill_all(|table| {
            let children = table.children(std::process::id());
            table.family(children.filter(|child| !self.inherited.contains(child)), &mark)
        }));
    }
}

/// Waits for the engine's end of standard input to close, then removes what its run left.
pub(crate) fn janitor(run_id: &str) {
    let _ = io::copy(&mut io::stdin(), &mut io::sink());
    let mark = Mark::any_child(run_id);
    kill_all(|table| table.family(None, &mark));
    for entry in fs::read_dir(env::temp_dir()).into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().starts_with(&scratch_prefix(run_id)) {
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}

/// Starts listening, and calls `on_stop` at each request to stop, with `true` for Ctrl-C.
pub(crate) fn stop_requested(on_stop: impl Fn(bool)) -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    let mut hangup = signal(SignalKind::hangup())?;
    Ok(async move {
        loop {
            on_stop(tokio::select! {
                _ = interrupt.recv() => true,
                _ = terminate.recv() => false,
                _ = hangup.recv() => false,
            });
        }
    })
}

/// Only Windows builds of Nebula treat an administrator differently.
pub(crate) fn is_elevated() -> bool {
    false
}
