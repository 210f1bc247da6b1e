//! [`Pane`]: a terminal and what is known about the shell in it. A [`Spawner`] makes them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::task::Task;
use crate::builtin::runtime::fault::{Fault, Result};
use crate::builtin::runtime::shell::{Launcher, Shell};
use crate::builtin::runtime::terminal::{Signal, Size, Terminal};

/// Takes a pane's id and what its terminal has to tell.
pub(super) type OnSignals = Arc<dyn Fn(u64, Vec<Signal>) + Send + Sync>;

pub(crate) struct Pane {
    pub(crate) id: u64,
    pub(crate) terminal: Terminal,
    pub(crate) task: Task,
    pub(crate) cwd: PathBuf,
    shell_name: String,
    title: Option<String>,
    /// Whether the shell marks its prompts, so that nothing has to be guessed from the screen.
    has_marks: bool,
}

impl Pane {
    pub(super) fn title(&self) -> &str {
        self.title.as_deref().unwrap_or(&self.shell_name)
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
            Signal::PromptMark => self.has_marks |= self.terminal.shell_is_foreground(),
            Signal::CommandStarted => self.task.started(),
            // The end mark before the very first prompt belongs to no command.
            Signal::CommandEnded(code) if self.has_marks => self.task.ended(code),
            Signal::PromptShown if !self.has_marks && self.is_at_prompt() => self.task.ended(None),
            Signal::Folder(cwd) => self.cwd = cwd,
            Signal::Title(title) => self.title = title.filter(|title| !title.is_empty()),
            Signal::CommandEnded(_) | Signal::PromptShown | Signal::Bell | Signal::Exited => {}
        }
    }

    /// Looks again, as a line may have been submitted since the signal was sent.
    fn is_at_prompt(&self) -> bool {
        self.terminal.shell_is_foreground() && self.terminal.emulator.lock().shows_new_prompt()
    }
}

pub(crate) struct Spawner {
    pub(crate) launcher: Launcher,
    pub(super) scrollback: usize,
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
        let cwd = self.launcher.folder(cwd);
        let on_signals = Arc::clone(&self.on_signals);
        let notify = move |signals| on_signals(id, signals);
        let command = self.launcher.command(shell, id, &cwd);
        let terminal = command
            .and_then(|command| Terminal::spawn(command, size, self.scrollback, notify))
            .map_err(|cause| {
                let program = shell.program().display();
                Fault::new("action_failed", format!("cannot start {program}: {cause}"))
            })?;
        let (task, shell_name) = (Task::new(), shell.name());
        Ok(Pane { id, terminal, task, cwd, shell_name, title: None, has_marks: false })
    }
}
