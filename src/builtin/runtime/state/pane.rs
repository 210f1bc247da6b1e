//! [`Pane`]: a terminal and what is known about the shell in it. A [`Spawner`] makes them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::layout::WINDOW_SIZE;
use super::task::{Task, TaskState};
use crate::builtin::runtime::agents::{Agent, Hook, HookEvent, SavedAgent};
use crate::builtin::runtime::error::{ApiError, Result};
use crate::builtin::runtime::processes::parent_of;
use crate::builtin::runtime::quirks::{Quirk, Quirks};
use crate::builtin::runtime::shell::{Launcher, Shell};
use crate::builtin::runtime::terminal::{Notification, Size, Terminal};

const PLACEHOLDER_SIZE: Size = Size { columns: 80, rows: 24 };

/// Called with a pane's id and the notifications from its terminal.
pub(super) type OnNotifications = Arc<dyn Fn(u64, Vec<Notification>) + Send + Sync>;

pub(crate) struct Pane {
    pub(crate) id: u64,
    pub(crate) terminal: Terminal,
    pub(crate) task: Task,
    pub(crate) cwd: PathBuf,
    pub(crate) agent: Option<Agent>,
    /// The agent of a restored pane, until the shell's first prompt.
    pub(super) agent_to_resume: Option<SavedAgent>,
    hides_cwd: bool,
    shell_name: String,
    is_under_login: bool,
    title: Option<String>,
    /// Whether the shell sends OSC 133 marks. If it does not, prompts are guessed from the screen.
    has_marks: bool,
}

impl Pane {
    pub(super) fn title(&self) -> &str {
        self.title.as_deref().unwrap_or(&self.shell_name)
    }

    /// The folder to report in snapshots and sessions. The `empty-cwd` quirk can make it empty.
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
        self.agent.iter_mut().for_each(Agent::note_submitted_line);
        Ok(())
    }

    pub(super) fn saved_agent(&self) -> Option<SavedAgent> {
        self.agent.as_ref().map(Agent::saved).or_else(|| self.agent_to_resume.clone())
    }

    /// Returns whether the hook was accepted.
    pub(super) fn receive_hook(&mut self, hook: &Hook) -> bool {
        let is_believed = match &self.agent {
            Some(agent) => agent.owns(hook),
            // A late hook must not bring back an agent that has ended.
            None => {
                hook.event == HookEvent::SessionStarted || self.task.state == TaskState::Running
            }
        };
        if !is_believed {
            return false;
        }
        let state = match hook.event {
            HookEvent::Other => return false,
            HookEvent::ToolUsed if self.task.state == TaskState::Finished => return false,
            HookEvent::SessionCompacted => self.task.state,
            HookEvent::TurnStarted | HookEvent::ToolUsed => TaskState::Running,
            HookEvent::NeedsAttention => TaskState::Attention,
            HookEvent::TurnDone { .. } => TaskState::Finished,
            HookEvent::SessionStarted | HookEvent::TurnAbandoned | HookEvent::SessionEnded => {
                TaskState::Idle
            }
        };
        self.task.enter(state);
        match hook.event {
            HookEvent::SessionEnded => self.agent = None,
            _ => self.agent.get_or_insert_with(|| Agent::new(hook.kind)).note_hook(hook),
        }
        true
    }

    pub(super) fn receive(&mut self, notification: Notification) {
        match notification {
            // Marks from a nested shell do not show that the pane's own shell sends them.
            Notification::PromptMark => self.has_marks |= self.shell_is_foreground(),
            Notification::CommandStarted => self.task.started(),
            // A shell also sends an end mark before its first prompt, when no command has run.
            Notification::CommandEnded(code) if self.has_marks => self.end_command(code),
            Notification::PromptShown if self.watches_for_prompt() && self.is_at_prompt() => {
                self.end_command(None);
                self.resume_agent();
            }
            Notification::Folder(cwd) if cwd != self.cwd => {
                (self.cwd, self.hides_cwd) = (cwd, false)
            }
            Notification::Title(title) => self.title = title.filter(|title| !title.is_empty()),
            Notification::CommandEnded(_)
            | Notification::PromptShown
            | Notification::Folder(_)
            | Notification::Bell
            | Notification::Exited(_) => {}
        }
    }

    /// An agent's command may be typed before the shell's first mark has been seen, so marks alone
    /// would not show its end.
    fn watches_for_prompt(&self) -> bool {
        !self.has_marks || self.agent.is_some() || self.agent_to_resume.is_some()
    }

    fn end_command(&mut self, exit_code: Option<i32>) {
        self.task.ended(exit_code);
        self.agent = None;
    }

    fn resume_agent(&mut self) {
        if let Some((command, agent)) = self.agent_to_resume.take().and_then(SavedAgent::resume)
            && self.send(command.into_bytes(), true).is_ok()
        {
            self.agent = Some(agent);
        }
    }

    /// Checks the screen again, because a line may have been submitted since the notification.
    fn is_at_prompt(&self) -> bool {
        self.shell_is_foreground() && self.terminal.emulator.lock().shows_new_prompt()
    }

    /// Whether the shell itself is in the foreground, rather than a job that it started.
    fn shell_is_foreground(&self) -> bool {
        let (root, leader) = (Some(self.terminal.pid), self.terminal.foreground());
        leader == root || (self.is_under_login && leader.and_then(parent_of) == root)
    }
}

pub(crate) struct Spawner {
    pub(crate) launcher: Launcher,
    pub(super) scrollback: usize,
    pub(super) quirks: Quirks,
    pub(super) resumes_agents: bool,
    pub(super) on_notifications: OnNotifications,
}

impl Spawner {
    /// Uses the default shell if `shell` is `None`, and the default folder if `cwd` is not a
    /// folder.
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
        let on_notifications = Arc::clone(&self.on_notifications);
        let notify = move |notifications| on_notifications(id, notifications);
        let command = self.launcher.command(shell, id, &cwd);
        let terminal = command
            .and_then(|command| {
                Terminal::spawn(command, size, self.scrollback, self.quirks, notify)
            })
            .map_err(|cause| {
                let program = shell.program().display();
                ApiError::new("action_failed", format!("cannot start {program}: {cause}"))
            })?;
        Ok(Pane {
            id,
            terminal,
            task: Task::new(),
            cwd,
            agent: None,
            agent_to_resume: None,
            hides_cwd,
            shell_name: shell.name(),
            is_under_login: self.launcher.uses_login(),
            title: None,
            has_marks: false,
        })
    }

    fn first_size(&self, in_layout: Size) -> Size {
        if self.quirks.has(Quirk::FirstSize) {
            PLACEHOLDER_SIZE
        } else if self.quirks.has(Quirk::LatePty) {
            WINDOW_SIZE
        } else {
            in_layout
        }
    }
}
