//! An [`Instance`] of the app: folders of its own, and the launches on them, one at a time.

use std::path::PathBuf;
use std::time::Duration;

use serde_json::json;

use super::app_process::{AppProcess, LaunchError, Ready};
use super::launch::{Folders, Launch, Start};
use crate::process::{ProcessExit, ScratchError};
use crate::{Deadline, Stopped};

/// How long the process may outlive its last window, or its port.
pub(crate) const EXIT_PATIENCE: Duration = Duration::from_secs(5);
/// A hung app is not waited for.
const PING_PATIENCE: Duration = Duration::from_secs(1);

pub(crate) struct Instance {
    pub(crate) launch: Launch,
    /// Of the latest launch that got so far.
    pub(super) ready: Option<Ready>,
    /// How many launches there have been. Ids begin again with each.
    pub(crate) launches: u32,
    /// Its last window has closed, so it is about to exit.
    pub(super) is_leaving: bool,
    /// The running launch, or one that has ended and is not yet accounted for.
    /// It is dropped before the folders that it uses.
    process: Option<AppProcess>,
    /// How the latest launch ended, in words, once it has.
    end: Option<(ProcessExit, String)>,
    /// An end that nobody asked for or collected, with its launch, until it is reported.
    crash: Option<(u32, String)>,
    logs: Vec<String>,
    logs_taken: usize,
    folders: Folders,
}

impl Instance {
    /// Makes the folders. Nothing runs until [`Self::start`].
    pub(super) fn prepare(launch: Launch) -> Result<Self, ScratchError> {
        Ok(Self {
            folders: launch.prepare_folders()?,
            launch,
            ready: None,
            launches: 0,
            is_leaving: false,
            process: None,
            end: None,
            crash: None,
            logs: Vec::new(),
            logs_taken: 0,
        })
    }

    pub(super) fn start(&mut self, start: Start, deadline: &Deadline) -> Result<(), LaunchError> {
        self.kill();
        (self.launches, self.is_leaving, self.end) = (self.launches + 1, false, None);
        let mut process = AppProcess::spawn(&self.launch, &self.folders, start)?;
        let ready = process.wait_until_ready(self.launch.startup_timeout, deadline);
        self.process = Some(process);
        self.ready = Some(ready.inspect_err(|_| self.collect())?);
        Ok(())
    }

    /// Ends the app and all that it started, giving it no chance to save.
    pub(crate) fn kill(&mut self) {
        self.notice_end();
        self.collect();
    }

    /// Waits for the process to end. Whatever its code, that is then no crash.
    pub(crate) fn wait_for_exit(
        &mut self,
        patience: Duration,
        deadline: &Deadline,
    ) -> Result<Option<ProcessExit>, Stopped> {
        if let Some(process) = &mut self.process
            && deadline.block_on_for(patience, process.child.wait())?.is_some()
        {
            self.collect();
        }
        self.crash.take_if(|(launch, _)| *launch == self.launches);
        Ok(self.end.as_ref().map(|(exit, _)| *exit))
    }

    pub(crate) fn is_running(&mut self) -> bool {
        self.notice_end();
        self.process.is_some()
    }

    /// How the app ended, if it has.
    pub(super) fn how_it_ended(&mut self) -> Option<String> {
        self.notice_end();
        self.end.as_ref().map(|(_, words)| words.clone())
    }

    /// How the app ended, if it did so by a signal or an error code since the last call.
    pub(crate) fn take_crash(&mut self) -> Option<String> {
        self.notice_end();
        self.crash.take().map(|(_, words)| words)
    }

    /// Collects the process if it has ended by itself, or is about to.
    fn notice_end(&mut self) {
        let Some(process) = &mut self.process else { return };
        // A dying process keeps its status to itself for a moment, but no longer answers.
        let is_silent = |ready: &Ready| {
            let ping =
                ready.client.send("runtime.describe", &json!({}), &Deadline::after(PING_PATIENCE));
            ping.is_err()
        };
        if process.child.exit().is_none() {
            let patience = match std::mem::take(&mut self.is_leaving) {
                true => EXIT_PATIENCE,
                false if self.ready.as_ref().is_some_and(is_silent) => PING_PATIENCE,
                false => return,
            };
            let _ = Deadline::after(patience).block_on(process.child.wait());
        }
        if let Some(exit) = process.child.exit() {
            self.collect();
            if let Some(words) = self.how_it_ended().filter(|_| exit.code() != 0) {
                self.crash.get_or_insert((self.launches, words));
            }
        }
    }

    /// Stops whatever is left of the launch, and keeps its log.
    fn collect(&mut self) {
        let Some(mut process) = self.process.take() else { return };
        self.logs.push(process.final_output());
        self.end = process.child.exit().map(|exit| match process.overflow() {
            Some(overflow) => (exit, format!("the app {overflow}")),
            None => (exit, format!("the app has ended with {exit}{}", process.last_words())),
        });
    }

    /// The output of every launch so far.
    pub(crate) fn log(&self) -> String {
        let running = self.process.as_ref().map(AppProcess::output_so_far);
        self.logs.concat() + running.as_deref().unwrap_or_default()
    }

    /// The output of each launch that has ended since the last call.
    pub(crate) fn take_logs(&mut self) -> Vec<String> {
        let taken = std::mem::replace(&mut self.logs_taken, self.logs.len());
        self.logs[taken..].to_vec()
    }

    /// How long the latest launch took to get ready.
    pub(crate) fn startup(&self) -> Option<Duration> {
        Some(self.ready.as_ref()?.took)
    }

    pub(crate) fn version(&self) -> Option<String> {
        self.ready.as_ref()?.version.clone()
    }

    pub(crate) fn config_dir(&self) -> PathBuf {
        self.folders.config()
    }

    pub(crate) fn work_dir(&self) -> PathBuf {
        self.folders.work()
    }
}
