//! Finds a child's processes in the system's process [`Table`].
//!
//! Neither parentage nor groups are enough: a pane's shell leads a session of its own, and its
//! children may outlive it. So every child also gets a [`Mark`] in its environment to pass on.
//! One that empties its environment is still found by its parent, its group or its session.

use std::collections::HashMap;
use std::process::Command;

#[cfg(unix)]
use nix::{errno::Errno, sys::signal::kill, unistd};
use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessesToUpdate, System, UpdateKind};

#[cfg(unix)]
use super::recent::Moment;

/// An environment variable named for the run, whose value names one child of that run.
pub(super) struct Mark {
    variable: String,
    value: String,
}

impl Mark {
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
pub(super) struct Table(Option<System>);

impl Table {
    pub(super) fn read() -> Self {
        let mut table = Self(None);
        table.add(ProcessesToUpdate::All);
        table
    }

    /// Has at least the processes that were started after `moment`.
    #[cfg(unix)]
    pub(super) fn read_since(moment: Option<Moment>) -> Self {
        let (mut table, mut last_read) = (Self(None), 0);
        while let Some(recent) = moment.and_then(|moment| moment.ids_until(Moment::now()?)) {
            // Until there is no new id, one of them may have started another and ended meanwhile.
            let newest = *recent.end();
            if newest == last_read {
                return table;
            }
            let is_new =
                |id: &u32| *id > last_read && kill(unix_pid(*id), None) != Err(Errno::ESRCH);
            let new: Vec<_> = recent.filter(is_new).map(Pid::from_u32).collect();
            if !new.is_empty() {
                table.add(ProcessesToUpdate::Some(&new));
            }
            last_read = newest;
        }
        Self::read()
    }

    fn add(&mut self, wanted: ProcessesToUpdate) {
        self.0 = self.0.take().or_else(|| System::new().ok());
        if let Some(system) = &mut self.0 {
            let environment =
                ProcessRefreshKind::nothing().without_tasks().with_environ(UpdateKind::Always);
            system.refresh_processes_specifics(wanted, true, environment);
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

    /// `roots`, whatever carries `mark`, and all that stems from them, with parents before children.
    ///
    /// A root that has ended still stands for the session that it led.
    pub(super) fn family(&self, roots: impl IntoIterator<Item = u32>, mark: &Mark) -> Vec<u32> {
        let mut pending: Vec<u32> = roots.into_iter().collect();
        let mut offspring: HashMap<u32, Vec<u32>> = HashMap::new();
        for process in self.processes() {
            let pid = process.pid().as_u32();
            pending.extend(mark.is_on(process).then_some(pid));
            for origin in process.parent().map(Pid::as_u32).into_iter().chain(leaders(pid)) {
                offspring.entry(origin).or_default().push(pid);
            }
        }
        let mut family = Vec::new();
        while let Some(member) = pending.pop() {
            family.extend(self.has(member).then_some(member));
            pending.extend(offspring.remove(&member).unwrap_or_default());
        }
        family.sort_by_cached_key(|&pid| (self.depth(pid), pid));
        family.dedup();
        family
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
        // Windows keeps the ids of dead parents, so ancestry can run in a circle.
        ancestors.take(1024).count()
    }

    /// Whether `pid` still runs; a zombie does not.
    pub(super) fn is_running(&self, pid: u32) -> bool {
        self.process(pid).is_some_and(|process| process.status() != sysinfo::ProcessStatus::Zombie)
    }
}

pub(crate) fn is_running(pid: u32) -> bool {
    let mut table = Table(None);
    table.add(ProcessesToUpdate::Some(&[Pid::from_u32(pid)]));
    table.is_running(pid)
}

#[cfg(unix)]
pub(super) fn unix_pid(id: u32) -> unistd::Pid {
    unistd::Pid::from_raw(id.cast_signed())
}

/// The processes that began the group and the session of process `id`.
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
