//! An [`Instance`] of the app has its own folders, and can be launched on them many times in turn.

use std::path::PathBuf;
use std::time::Duration;

use serde_json::json;

use super::app_process::{AppProcess, LaunchError, Ready};
use super::driver_error::DriverError;
use super::launch::{Folders, Launch, Start};
use super::named_puppets::NamedPuppets;
use crate::process::ProcessExit;
use crate::puppet::PuppetError;
use crate::{Deadline, Stopped};

/// How long the process may take to exit after its last window or its port has closed.
pub(crate) const EXIT_TIMEOUT: Duration = Duration::from_secs(5);
/// This is short, so that a hung app does not hold up the run.
const PING_TIMEOUT: Duration = Duration::from_secs(1);

pub(crate) struct Instance {
    pub(crate) launch: Launch,
    /// The details of the latest launch that became ready.
    pub(super) ready: Option<Ready>,
    /// How many launches there have been. Ids begin again with each.
    pub(crate) launches: u32,
    /// Its last window has closed, so it is about to exit.
    pub(super) is_exiting: bool,
    /// The running launch, or one whose exit has not been handled yet. It is declared before
    /// `folders`, so that it is dropped first.
    process: Option<AppProcess>,
    /// The exit status of the latest launch and a description of it, once it has ended.
    end: Option<(ProcessExit, String)>,
    /// The launch number and description of an unexpected exit that has not been reported yet.
    crash: Option<(u32, String)>,
    logs: Vec<String>,
    logs_taken: usize,
    pub(super) puppets: NamedPuppets,
    folders: Folders,
}

impl Instance {
    /// Makes the folders. Nothing runs until [`Self::start`].
    pub(super) fn prepare(mut launch: Launch) -> Result<Self, DriverError> {
        let folders = launch.prepare_folders()?;
        let puppets = NamedPuppets::install(&launch.puppets)?;
        if !launch.puppets.is_empty() {
            launch.put_first_on_path(puppets.folders(), &folders).map_err(PuppetError::Install)?;
        }
        Ok(Self {
            folders,
            puppets,
            launch,
            ready: None,
            launches: 0,
            is_exiting: false,
            process: None,
            end: None,
            crash: None,
            logs: Vec::new(),
            logs_taken: 0,
        })
    }

    pub(super) fn start(&mut self, start: Start, deadline: &Deadline) -> Result<(), LaunchError> {
        self.kill();
        (self.launches, self.is_exiting, self.end) = (self.launches + 1, false, None);
        self.puppets.forget_waiting();
        let mut process = AppProcess::spawn(&self.launch, &self.folders, start)?;
        let ready = process.wait_until_ready(self.launch.startup_timeout, deadline);
        self.process = Some(process);
        self.ready = Some(ready.inspect_err(|_| self.clean_up())?);
        Ok(())
    }

    /// Ends the app and all that it started, giving it no chance to save.
    pub(crate) fn kill(&mut self) {
        self.check_for_exit();
        self.clean_up();
    }

    /// Waits for the process to exit. The exit is expected, so it never counts as a crash.
    pub(crate) fn wait_for_exit(
        &mut self,
        timeout: Duration,
        deadline: &Deadline,
    ) -> Result<Option<ProcessExit>, Stopped> {
        if let Some(process) = &mut self.process
            && deadline.block_on_for(timeout, process.child.wait())?.is_some()
        {
            self.clean_up();
        }
        self.crash.take_if(|(launch, _)| *launch == self.launches);
        Ok(self.end.as_ref().map(|(exit, _)| *exit))
    }

    pub(crate) fn is_running(&mut self) -> bool {
        self.check_for_exit();
        self.process.is_some()
    }

    /// How the app ended, if it has.
    pub(super) fn how_it_ended(&mut self) -> Option<String> {
        self.check_for_exit();
        self.end.as_ref().map(|(_, description)| description.clone())
    }

    /// Describes the crash, if the app has exited by a signal or with an error since the last call.
    pub(crate) fn take_crash(&mut self) -> Option<String> {
        self.check_for_exit();
        self.crash.take().map(|(_, description)| description)
    }

    /// Cleans up after the process if it has exited by itself, or is about to.
    fn check_for_exit(&mut self) {
        let Some(process) = &mut self.process else { return };
        // A dying process stops answering a moment before its exit status is available.
        let is_silent = |ready: &Ready| {
            let ping =
                ready.client.send("runtime.describe", &json!({}), &Deadline::after(PING_TIMEOUT));
            ping.is_err()
        };
        if process.child.exit().is_none() {
            let timeout = match std::mem::take(&mut self.is_exiting) {
                true => EXIT_TIMEOUT,
                false if self.ready.as_ref().is_some_and(is_silent) => PING_TIMEOUT,
                false => return,
            };
            let _ = Deadline::after(timeout).block_on(process.child.wait());
        }
        if let Some(exit) = process.child.exit() {
            self.clean_up();
            if let Some(description) = self.how_it_ended().filter(|_| exit.code() != 0) {
                self.crash.get_or_insert((self.launches, description));
            }
        }
    }

    /// Stops whatever is left of the launch, and keeps its log.
    fn clean_up(&mut self) {
        let Some(mut process) = self.process.take() else { return };
        self.logs.push(process.final_output());
        self.end = process.child.exit().map(|exit| match process.overflow() {
            Some(overflow) => (exit, format!("the app {overflow}")),
            None => (exit, format!("the app has ended with {exit}{}", process.output_excerpt())),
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
