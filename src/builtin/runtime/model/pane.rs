//! [`Pane`]: a terminal and what is known about the shell in it. A [`Spawner`] makes them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::layout::WINDOW_SIZE;
use super::task::Task;
use crate::builtin::runtime::fault::{Fault, Result};
use crate::builtin::runtime::processes::parent_of;
use crate::builtin::runtime::quirks::{Quirk, Quirks};
use crate::builtin::runtime::shell::{Launcher, Shell};
use crate::builtin::runtime::terminal::{Signal, Size, Terminal};

const HELD_SIZE: Size = Size { columns: 80, rows: 24 };

/// Takes a pane's id and what its terminal has to tell.
pub(super) type OnSignals = Arc<dyn Fn(u64, Vec<Signal>) + Send + Sync>;

pub(crate) struct Pane {
    pub(crate) id: u64,
    pub(crate) terminal: Terminal,
    pub(crate) task: Task,
    pub(crate) cwd: PathBuf,
    hides_cwd: bool,
    shell_name: String,
    is_below_login: bool,
    title: Option<String>,
    /// Whether the shell marks its prompts, so that nothing has to be guessed from the screen.
    has_marks: bool,
}

impl Pane {
    pub(super) fn title(&self) -> &str {
        self.title.as_deref().unwrap_or(&self.shell_name)
    }

    /// The folder as snapshots and sessions give it, which is empty while it is not known.
    pub(super) fn reported_cwd(&self) -> &Path {
        if self.hides_cwd { Path::new("") } else { &self.cwd }
    }

    /// Writes `bytes`, followed by Enter if `submit` is set.
    pub(crate) fn send(&mut self, bytes: Vec<u8>, submit: bool) -> Result<()> {
        if !submit {
            return self.terminal.emulator.lock().write(bytes);
        }
        self.terminal.emulator.lock().submit(bytes)?;
        self.task.submitted();
        Ok(())
    }

    pub(super) fn receive(&mut self, signal: Signal) {
        match signal {
            // A mark from a shell nested in this one says nothing about this one.
            Signal::PromptMark => self.has_marks |= self.shell_is_foreground(),
            Signal::CommandStarted => self.task.started(),
            // The end mark before the very first prompt belongs to no command.
            Signal::CommandEnded(code) if self.has_marks => self.task.ended(code),
            Signal::PromptShown if !self.has_marks && self.is_at_prompt() => self.task.ended(None),
            Signal::Folder(cwd) if cwd != self.cwd => (self.cwd, self.hides_cwd) = (cwd, false),
            Signal::Title(title) => self.title = title.filter(|title| !title.is_empty()),
            Signal::CommandEnded(_)
            | Signal::PromptShown
            | Signal::Folder(_)
            | Signal::Bell
            | Signal::Exited => {}
        }
    }

    /// Looks again, as a line may have been submitted since the signal was sent.
    fn is_at_prompt(&self) -> bool {
        self.shell_is_foreground() && self.terminal.emulator.lock().shows_new_prompt()
    }

    /// Whether the shell itself has the keyboard, rather than a job that it started.
    fn shell_is_foreground(&self) -> bool {
        let (root, leader) = (Some(self.terminal.pid), self.terminal.foreground());
        leader == root || (self.is_below_login && leader.and_then(parent_of) == root)
    }
}

pub(crate) struct Spawner {
    pub(crate) launcher: Launcher,
    pub(super) scrollback: usize,
    pub(super) quirks: Quirks,
    pub(super) on_signals: OnSignals,
}

impl Spawner {
    /// Without `shell` or a usable `cwd`, the defaults apply.
    pub(super) fn spawn(
        &self,
        id: u64,
        size: Size,
        cwd: Option<&Path>,
        shell: Option<&Shell>,
    ) -> Result<Pane> {
        let shell = shell.unwrap_or(&self.launcher.default_shell);
        let hides_cwd = self.quirks.has(Quirk::EmptyCwd) && !cwd.is_some_and(Path::is_dir);
        let cwd = self.launcher.folder(cwd);
        let size = self.first_size(size);
        let on_signals = Arc::clone(&self.on_signals);
        let notify = move |signals| on_signals(id, signals);
        let command = self.launcher.command(shell, id, &cwd);
        let terminal = command
            .and_then(|command| {
                Terminal::spawn(command, size, self.scrollback, self.quirks, notify)
            })
            .map_err(|cause| {
                let program = shell.program().display();
                Fault::new("action_failed", format!("cannot start {program}: {cause}"))
            })?;
        Ok(Pane {
            id,
            terminal,
            task: Task::new(),
            cwd,
            hides_cwd,
            shell_name: shell.name(),
            is_below_login: self.launcher.uses_login(),
            title: None,
            has_marks: false,
        })
    }

    fn first_size(&self, in_layout: Size) -> Size {
        if self.quirks.has(Quirk::FirstSize) {
            HELD_SIZE
        } else if self.quirks.has(Quirk::LatePty) {
            WINDOW_SIZE
        } else {
            in_layout
        }
    }
}
