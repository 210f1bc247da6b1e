//! What runs in a pane, read from the system's process table by [`Processes`].

use serde::Serialize;
use sysinfo::{Pid, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, System};

/// Programs that may be closed without asking.
const NEVER_BUSY: &[&str] = &[
    "sh",
    "bash",
    "dash",
    "zsh",
    "fish",
    "nu",
    "cmd",
    "powershell",
    "pwsh",
    "wsl",
    "git",
    "conhost",
    "openconsole",
];

#[derive(Serialize)]
pub(super) struct Process {
    pid: u32,
    parent_pid: Option<u32>,
    executable: String,
    display_name: String,
    depth: usize,
}

/// The system's processes at one moment.
pub(super) struct Processes(Option<System>);

impl Processes {
    pub(super) fn read() -> Self {
        Self(System::new().ok().map(|mut system| {
            let names = ProcessRefreshKind::nothing().without_tasks();
            system.refresh_processes_specifics(ProcessesToUpdate::All, true, names);
            system
        }))
    }

    /// Lists `root` and its live descendants breadth first, with siblings sorted by id. The list is
    /// empty if `root` has exited.
    pub(super) fn tree(&self, root: u32) -> Vec<Process> {
        let Some(system) = &self.0 else { return Vec::new() };
        let root_process = system.process(Pid::from_u32(root));
        let mut tree = Vec::from_iter(root_process.map(|found| Process::new(found, None, 0)));
        let mut next = 0;
        while let Some(&Process { pid, depth, .. }) = tree.get(next) {
            let children = system.processes().values().filter(|child| {
                // Windows reuses the ids of dead parents, so the root can look like its own
                // descendant.
                child.parent() == Some(Pid::from_u32(pid))
                    && child.pid().as_u32() != root
                    && child.status() != ProcessStatus::Zombie
            });
            let first_child = tree.len();
            tree.extend(children.map(|child| Process::new(child, Some(pid), depth + 1)));
            tree[first_child..].sort_by_key(|child| child.pid);
            next += 1;
        }
        tree
    }

    /// The name of a program below `root` that closing its pane would interrupt.
    pub(super) fn busy_with(&self, root: u32) -> Option<String> {
        let mut names = self.tree(root).into_iter().skip(1).map(|process| process.display_name);
        names.find(|name| !NEVER_BUSY.contains(&name.to_lowercase().as_str()))
    }
}

pub(super) fn parent_of(pid: u32) -> Option<u32> {
    let (mut system, pid) = (System::new().ok()?, Pid::from_u32(pid));
    let nothing = ProcessRefreshKind::nothing().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), true, nothing);
    Some(system.process(pid)?.parent()?.as_u32())
}

/// Whether `pid` is neither `root` nor below it. A process that cannot be found is not known to be.
pub(super) fn is_known_outside(root: u32, pid: u32) -> bool {
    let processes = Processes::read();
    processes.0.as_ref().is_some_and(|system| {
        let is_inside = processes.tree(root).iter().any(|process| process.pid == pid);
        let found = system.process(Pid::from_u32(pid));
        !is_inside && found.is_some_and(|process| process.status() != ProcessStatus::Zombie)
    })
}

impl Process {
    fn new(process: &sysinfo::Process, parent_pid: Option<u32>, depth: usize) -> Self {
        let executable = process.name().to_string_lossy().into_owned();
        let display_name = executable.trim_end_matches(".exe").to_owned();
        Self { pid: process.pid().as_u32(), parent_pid, executable, display_name, depth }
    }
}
