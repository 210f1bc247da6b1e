//! Finds a child's descendants in the system's [`ProcessTable`].
//!
//! Parent ids and process groups are not enough: a pane's shell leads its own session, and its
//! children may outlive it. So every child also gets an [`EnvMarker`], which its descendants
//! inherit. A process that clears its environment is still found by its parent, its group or its
//! session.
//!
//! On Windows, a process's environment is read from its memory. Under Wine that can hang if the
//! process is exiting, so only the environments that a question needs are read.

use std::collections::HashMap;
use std::path::Path;
use std::process::Command;

#[cfg(unix)]
use nix::{errno::Errno, sys::signal::kill, unistd};
use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessesToUpdate, System, UpdateKind};

#[cfg(unix)]
use super::recent::PidCheckpoint;
use crate::support::files;

/// An environment variable whose name identifies the run, and whose value identifies one child.
pub(super) struct EnvMarker {
    variable: String,
    value: String,
}

impl EnvMarker {
    pub(super) fn child(run_id: &str, number: u64) -> Self {
        Self { value: format!("{number}."), ..Self::any_child(run_id) }
    }

    pub(super) fn any_child(run_id: &str) -> Self {
        Self { variable: format!("RHAIFORM_RUN_{}", run_id.to_uppercase()), value: String::new() }
    }

    pub(super) fn apply(&self, command: &mut Command) {
        command.env(&self.variable, &self.value);
    }

    fn is_on(&self, process: &Process) -> bool {
        let entry = format!("{}={}", self.variable, self.value);
        process.environ().iter().any(|found| found.as_encoded_bytes().starts_with(entry.as_bytes()))
    }
}

/// The system's processes at one moment.
pub(super) struct ProcessTable(Option<System>);

impl ProcessTable {
    #[cfg(unix)]
    pub(super) fn read() -> Self {
        let mut table = Self(None);
        table.add(ProcessesToUpdate::All, environment());
        table
    }

    /// Reads one process, without its environment.
    fn read_status_of(pid: u32) -> Self {
        Self::read_one(pid, ProcessRefreshKind::nothing())
    }

    fn read_one(pid: u32, details: ProcessRefreshKind) -> Self {
        let mut table = Self(None);
        table.add(ProcessesToUpdate::Some(&[Pid::from_u32(pid)]), details);
        table
    }

    /// Reads `pid` and the processes that it descends from, which is enough to tell whose it is.
    pub(super) fn read_with_ancestors(pid: u32) -> Self {
        let (mut table, mut pending) = (Self(None), vec![pid]);
        while let Some(next) = pending.pop() {
            if !table.has(next) {
                table.add(ProcessesToUpdate::Some(&[Pid::from_u32(next)]), environment());
                pending.extend(table.process(next).into_iter().flat_map(origins));
            }
        }
        table
    }

    /// Reads the processes started after `checkpoint`, or all of them if those cannot be
    /// determined.
    #[cfg(unix)]
    pub(super) fn read_since(checkpoint: Option<PidCheckpoint>) -> Self {
        let (mut table, mut last_read) = (Self(None), 0);
        while let Some(recent) =
            checkpoint.and_then(|checkpoint| checkpoint.ids_until(PidCheckpoint::now()?))
        {
            // A process may start another while we read, so repeat until no new id has appeared.
            let newest = *recent.end();
            if newest == last_read {
                return table;
            }
            let is_new =
                |id: &u32| *id > last_read && kill(unix_pid(*id), None) != Err(Errno::ESRCH);
            let new: Vec<_> = recent.filter(is_new).map(Pid::from_u32).collect();
            if !new.is_empty() {
                table.add(ProcessesToUpdate::Some(&new), environment());
            }
            last_read = newest;
        }
        Self::read()
    }

    fn add(&mut self, wanted: ProcessesToUpdate, details: ProcessRefreshKind) {
        self.0 = self.0.take().or_else(|| System::new().ok());
        if let Some(system) = &mut self.0 {
            system.refresh_processes_specifics(wanted, true, details.without_tasks());
        }
    }

    fn processes(&self) -> impl Iterator<Item = &Process> {
        self.0.iter().flat_map(|system| system.processes().values())
    }

    #[cfg(unix)]
    pub(super) fn children(&self, parent: u32) -> impl Iterator<Item = u32> {
        self.processes()
            .filter(move |process| process.parent() == Some(Pid::from_u32(parent)))
            .map(|process| process.pid().as_u32())
    }

    /// Returns `roots`, the processes that have `marker`, and all their descendants, parents first.
    ///
    /// The members of a root's session are included even if the root itself has exited.
    pub(super) fn process_tree(
        &self,
        roots: impl IntoIterator<Item = u32>,
        marker: &EnvMarker,
    ) -> Vec<u32> {
        let mut pending: Vec<u32> = roots.into_iter().collect();
        let mut descendants: HashMap<u32, Vec<u32>> = HashMap::new();
        for process in self.processes() {
            let pid = process.pid().as_u32();
            pending.extend(marker.is_on(process).then_some(pid));
            for origin in origins(process) {
                descendants.entry(origin).or_default().push(pid);
            }
        }
        let mut process_tree = Vec::new();
        while let Some(member) = pending.pop() {
            process_tree.extend(self.has(member).then_some(member));
            pending.extend(descendants.remove(&member).unwrap_or_default());
        }
        process_tree.sort_by_cached_key(|&pid| (self.depth(pid), pid));
        process_tree.dedup();
        process_tree
    }

    pub(super) fn has(&self, pid: u32) -> bool {
        self.process(pid).is_some()
    }

    fn process(&self, pid: u32) -> Option<&Process> {
        self.0.as_ref()?.process(Pid::from_u32(pid))
    }

    fn depth(&self, pid: u32) -> usize {
        let ancestors = std::iter::successors(self.process(pid), |process| {
            self.process(process.parent()?.as_u32())
        });
        // Windows reuses the ids of dead parents, so the chain of parents can have a cycle.
        ancestors.take(1024).count()
    }

    /// Whether `pid` still runs; a zombie does not.
    pub(super) fn is_running(&self, pid: u32) -> bool {
        self.process(pid).is_some_and(|process| process.status() != sysinfo::ProcessStatus::Zombie)
    }
}

pub(crate) fn is_running(pid: u32) -> bool {
    ProcessTable::read_status_of(pid).is_running(pid)
}

/// Kills process `pid`, but only if it runs `program`, so that a reused id harms nobody. Returns
/// whether it was running `program`, even if the kill fails.
pub(crate) fn kill_if_running(pid: u32, program: &Path) -> bool {
    let table =
        ProcessTable::read_one(pid, ProcessRefreshKind::nothing().with_exe(UpdateKind::Always));
    let real_path = files::real_path_or_same;
    let process = table.process(pid).filter(|process| {
        process.exe().is_some_and(|running| real_path(running) == real_path(program))
    });
    if let Some(process) = process {
        process.kill();
    }
    process.is_some()
}

/// The details to read where an [`EnvMarker`] will be looked for.
fn environment() -> ProcessRefreshKind {
    ProcessRefreshKind::nothing().with_environ(UpdateKind::Always)
}

#[cfg(unix)]
pub(super) fn unix_pid(id: u32) -> unistd::Pid {
    unistd::Pid::from_raw(id.cast_signed())
}

/// Returns the processes that `process` directly descends from: its parent and its leaders.
fn origins(process: &Process) -> impl Iterator<Item = u32> {
    process.parent().map(Pid::as_u32).into_iter().chain(leaders(process.pid().as_u32()))
}

/// Returns the leaders of the process group and the session that `id` is in.
#[cfg(unix)]
fn leaders(id: u32) -> impl Iterator<Item = u32> {
    let leaders = [unistd::getpgid(Some(unix_pid(id))), unistd::getsid(Some(unix_pid(id)))];
    leaders.into_iter().flatten().map(|leader| leader.as_raw().cast_unsigned())
}

/// Windows has neither process groups nor sessions in the Unix sense.
#[cfg(windows)]
fn leaders(_id: u32) -> impl Iterator<Item = u32> {
    std::iter::empty()
}

#[cfg(all(test, unix))]
mod tests {
    use std::process::Stdio;

    use super::*;

    #[test]
    fn asking_whether_a_process_runs_does_not_read_its_environment() {
        let me = std::process::id();
        let table = ProcessTable::read_status_of(me);
        assert!(table.is_running(me));
        assert!(table.process(me).unwrap().environ().is_empty());
    }

    #[test]
    fn asking_whose_a_process_is_reads_its_ancestors_and_not_its_siblings() {
        let start = || Command::new("cat").stdin(Stdio::piped()).spawn().unwrap();
        let mut children = [start(), start()];
        let table = ProcessTable::read_with_ancestors(children[0].id());
        for child in &mut children {
            child.wait().unwrap();
        }
        assert!(table.has(children[0].id()));
        assert!(!table.has(children[1].id()));
        assert!(!table.process(std::process::id()).unwrap().environ().is_empty());
    }
}
