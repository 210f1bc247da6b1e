//! Linux and macOS: a child's [`Tree`] is found in the process table and killed by signal.

use std::io::Write;
use std::os::unix::process::CommandExt;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{env, fs, io, thread};

use nix::sys::signal::{Signal, kill};
use nix::sys::wait::{WaitPidFlag, waitpid};
use nix::unistd::{Pid, getpgid, getsid};
use tokio::signal::unix::{SignalKind, signal};

use super::child::{JANITOR, Pipes, RUN_ID, scratch_prefix};
use super::table::{Mark, Table};

/// SIGKILL fails only on a process of another user, or one stuck in the kernel.
const KILL_PATIENCE: Duration = Duration::from_secs(3);

static JANITOR_PROCESS: Mutex<Option<std::process::Child>> = Mutex::new(None);

pub(super) struct Tree {
    root: tokio::process::Child,
    /// The root's id, which its process group keeps after the root has ended.
    group: u32,
}

impl Tree {
    pub(super) fn spawn(mut command: Command) -> io::Result<(Self, u32, Pipes)> {
        command.process_group(0);
        let mut child = tokio::process::Command::from(command).spawn()?;
        let pipes = Pipes {
            stdin: child.stdin.take(),
            stdout: child.stdout.take(),
            stderr: child.stderr.take(),
        };
        let group = child.id().ok_or(io::ErrorKind::NotFound)?;
        tell_janitor('+', group);
        Ok((Self { root: child, group }, group, pipes))
    }

    pub(super) fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        let was_known = self.root.id().is_some();
        let status = self.root.try_wait()?;
        if was_known && status.is_some() {
            tell_janitor('-', self.group);
        }
        Ok(status)
    }

    pub(super) async fn wait(&mut self) -> io::Result<ExitStatus> {
        self.root.wait().await.inspect(|_| tell_janitor('-', self.group))
    }

    pub(super) fn kill(&mut self, mark: &Mark) {
        // Once the root is reaped, a process with its id is somebody else's.
        let (group, is_reaped) = (self.group, self.root.id().is_none());
        let root = |table: &Table| (!is_reaped || !table.has(group)).then_some(group);
        let killed = kill_all(mark, |table| Vec::from_iter(root(table)));
        let _ = self.root.start_kill();
        let started = Instant::now();
        while matches!(self.try_wait(), Ok(None)) && started.elapsed() < KILL_PATIENCE {
            thread::sleep(Duration::from_micros(200));
        }
        reap(killed.into_iter().filter(|&member| member != group));
    }
}

/// The processes that began the group and the session of process `id`.
pub(super) fn leaders(id: u32) -> impl Iterator<Item = u32> {
    let leaders = [getpgid(Some(pid(id))), getsid(Some(pid(id)))];
    leaders.into_iter().flatten().map(|leader| leader.as_raw().cast_unsigned())
}

fn pid(id: u32) -> Pid {
    Pid::from_raw(id.cast_signed())
}

/// Kills the family of `roots` and `mark` until none of it is alive, and returns every id found.
///
/// Parents die first: a terminal that saw its shells go would save a session without them.
fn kill_all(mark: &Mark, roots: impl Fn(&Table) -> Vec<u32>) -> Vec<u32> {
    let started = Instant::now();
    let mut found = Vec::new();
    loop {
        let table = Table::read();
        // What a member started just before it died is still in its group or its session.
        let mut new = table.family(roots(&table).into_iter().chain(found.iter().copied()), mark);
        new.retain(|member| !found.contains(member));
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
    adopts_orphans: bool,
}

impl Custody {
    pub(crate) fn take() -> Self {
        // After `job & exec rhaiform`, or as a container's first process, an orphan may be a
        // stranger's.
        let engine = std::process::id();
        let adopts_orphans = engine != 1 && Table::read().children(engine).next().is_none();
        #[cfg(target_os = "linux")]
        let _ = nix::sys::prctl::set_child_subreaper(adopts_orphans);
        let janitor = env::current_exe().and_then(|engine| {
            let mut command = Command::new(engine);
            command.args([JANITOR, &RUN_ID]).process_group(0);
            command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()
        });
        *janitor_process() = janitor.ok();
        Self { adopts_orphans }
    }
}

impl Drop for Custody {
    fn drop(&mut self) {
        let mark = Mark::any_child(&RUN_ID);
        let janitor = janitor_process().take();
        reap(kill_all(&mark, |table| {
            let children = table.children(std::process::id()).filter(|_| self.adopts_orphans);
            children.chain(janitor.as_ref().map(|janitor| janitor.id())).collect()
        }));
    }
}

fn janitor_process() -> MutexGuard<'static, Option<std::process::Child>> {
    JANITOR_PROCESS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Reports that `root` has been started (`+`) or reaped (`-`), since it may drop its mark.
fn tell_janitor(change: char, root: u32) {
    if let Some(pipe) = janitor_process().as_mut().and_then(|janitor| janitor.stdin.as_mut()) {
        let _ = pipe.write_all(format!("{change}{root}\n").as_bytes());
    }
}

/// Waits for the engine's end of standard input to close, then removes what its run left.
pub(crate) fn janitor(run_id: &str) {
    let mut roots = Vec::new();
    for line in io::stdin().lines().map_while(Result::ok) {
        match line.parse::<i32>() {
            Ok(started @ 1..) => roots.push(started.unsigned_abs()),
            Ok(reaped) => roots.retain(|&root| root != reaped.unsigned_abs()),
            Err(_) => {}
        }
    }
    kill_all(&Mark::any_child(run_id), |_| roots.clone());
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
