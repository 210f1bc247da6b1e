//! An [`AppProcess`] is one launch of the app. It waits for the app to be [`Ready`], and captures
//! its output.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use miette::Diagnostic;
use serde_json::{Value, json};

use super::client::Client;
use super::endpoint::Endpoint;
use super::launch::{Folders, Launch, Start};
use super::snapshot::RuntimeSnapshot;
use crate::process::{Capture, Child, Overflow, ProcessExit};
use crate::support::blame::{Blame, Blamed};
use crate::support::deadline::Backoff;
use crate::support::files::MIB;
use crate::support::text;
use crate::{Deadline, Stopped};

const NO_DISPLAY: &str = "\nNebula needs a display, and seems to have none. To give it one, run:\n\
                          xvfb-run -a -s \"-screen 0 1600x1000x24\" rhaiform run --app …";

const KEPT_LOG_BYTES: usize = 2 * MIB;
const MAX_LOG_BYTES: usize = 256 * MIB;

#[derive(Debug, thiserror::Error, Diagnostic)]
pub(crate) enum LaunchError {
    #[error("cannot start the app: {0}")]
    #[diagnostic(
        code(rhaiform::launch::start),
        help("check that --app names a program for this system")
    )]
    Start(String),
    #[error("the app ended with {exit} before it was ready{output}")]
    #[diagnostic(
        code(rhaiform::launch::exited),
        help(
            "check that --app names the terminal itself, and read launch-N.log in the artifacts folder"
        )
    )]
    Exited { exit: ProcessExit, output: String },
    #[error("the app {0}")]
    #[diagnostic(
        code(rhaiform::launch::flooded),
        help("read launch-N.log in the artifacts folder")
    )]
    Flooded(Overflow),
    #[error("the app was not ready within {} s: {reason}{output}", waited.as_secs_f64())]
    #[diagnostic(
        code(rhaiform::launch::not_ready),
        help(
            "read launch-N.log in the artifacts folder; a slow machine may need a longer --startup-timeout"
        )
    )]
    NotReady { waited: Duration, reason: String, output: String },
    #[error(transparent)]
    #[diagnostic(transparent)]
    Stopped(#[from] Stopped),
}

impl Blamed for LaunchError {
    fn blame(&self) -> Blame {
        match self {
            Self::Start(_) | Self::Exited { .. } | Self::Flooded(_) | Self::NotReady { .. } => {
                Blame::Breakdown
            }
            Self::Stopped(stopped) => stopped.blame(),
        }
    }
}

/// What is known about a launch once it answers requests.
pub(super) struct Ready {
    pub(super) client: Client,
    pub(super) took: Duration,
    pub(super) version: Option<String>,
    pub(super) first_pane: i64,
    pub(super) snapshot: Value,
}

pub(super) struct AppProcess {
    pub(super) child: Child,
    streams: [Capture; 2],
    started: Instant,
    config_dir: PathBuf,
    needs_display: bool,
}

impl AppProcess {
    pub(super) fn spawn(
        launch: &Launch,
        folders: &Folders,
        start: Start,
    ) -> Result<Self, LaunchError> {
        let started = Instant::now();
        let command = launch.command(folders, start).map_err(|cause| cause.to_string());
        let child = command.and_then(|it| Child::spawn(it).map_err(|cause| cause.to_string()));
        let mut child = child.map_err(LaunchError::Start)?;
        let streams = [
            Capture::start(child.pipes.stdout.take(), KEPT_LOG_BYTES, MAX_LOG_BYTES),
            Capture::start(child.pipes.stderr.take(), KEPT_LOG_BYTES, MAX_LOG_BYTES),
        ];
        let needs_display = cfg!(target_os = "linux") && !launch.executable.is_builtin;
        Ok(Self { child, streams, started, config_dir: folders.config(), needs_display })
    }

    pub(super) fn wait_until_ready(
        &mut self,
        timeout: Duration,
        deadline: &Deadline,
    ) -> Result<Ready, LaunchError> {
        let backoff = Backoff::new(timeout);
        let mut reason = String::from("its port does not answer");
        loop {
            let left = timeout.saturating_sub(self.started.elapsed());
            match deadline.block_on_for(left, self.probe())? {
                Some(Ok(ready)) => return Ok(ready),
                Some(Err(found)) => reason = found,
                None => {}
            }
            if let Some(overflow) = self.overflow() {
                return Err(LaunchError::Flooded(overflow));
            }
            if let Some(exit) = self.child.exit() {
                return Err(LaunchError::Exited { exit, output: self.startup_failure_details() });
            }
            if !backoff.pause(deadline)? {
                let output = self.startup_failure_details();
                return Err(LaunchError::NotReady { waited: timeout, reason, output });
            }
        }
    }

    /// Checks once whether the app is ready. The error says why it is not.
    async fn probe(&mut self) -> Result<Ready, String> {
        const ELEVATED: &str = ". An elevated Nebula never publishes a port, so if this process is \
    elevated, run the cases as a standard user";
        let endpoint = Endpoint::read(&self.config_dir)
            .map_err(|error| format!("{error}{}", if cfg!(windows) { ELEVATED } else { "" }))?;
        let client = Client::new(endpoint.clone());
        let ask = async |method| {
            let reply = client.call(method, &json!({})).await;
            let result = reply.and_then(|(reply, _)| reply.result::<Value>());
            result.map_err(|error| format!("{method} failed: {error}"))
        };
        let answers = async {
            Ok::<_, String>((ask("runtime.describe").await?, ask("runtime.snapshot").await?))
        };
        // A stale `runtime.port` may point to a listener that never answers, so stop waiting when
        // the file changes or the app exits.
        let superseded = async {
            while Endpoint::read(&self.config_dir).is_ok_and(|now| now == endpoint)
                && self.child.exit().is_none()
            {
                tokio::time::sleep(Duration::from_millis(20)).await;
            }
        };
        let (description, snapshot) = tokio::select! {
            answers = answers => answers?,
            () = superseded => return Err("its port does not answer".into()),
        };

        let pid = &snapshot["process_id"];
        if !pid.as_u64().and_then(|pid| pid.try_into().ok()).is_some_and(|pid| self.child.owns(pid))
        {
            return Err(format!(
                "runtime.port leads to process {pid}, which this run did not start"
            ));
        }
        let snapshot = RuntimeSnapshot::read(snapshot).map_err(|error| error.to_string())?;
        let tabs = snapshot.windows.iter().flat_map(|window| &window.tabs);
        let pane = tabs.filter(|tab| tab.is_shell).find_map(|tab| tab.panes.first());
        Ok(Ready {
            first_pane: pane.ok_or("its snapshot has no shell tab with a pane")?.id,
            version: description["app_version"].as_str().map(str::to_owned),
            snapshot: snapshot.json,
            took: self.started.elapsed(),
            client,
        })
    }

    pub(super) fn overflow(&self) -> Option<Overflow> {
        self.streams.iter().find_map(Capture::overflow)
    }

    pub(super) fn output_so_far(&self) -> String {
        self.streams.each_ref().map(Capture::text).concat()
    }

    /// Stops the process, and returns its captured output.
    pub(super) fn final_output(&mut self) -> String {
        self.child.stop();
        // Reading `runtime.port` registers its token for redaction, in case start-up failed before
        // that.
        let _ = Endpoint::read(&self.config_dir);
        self.streams.each_ref().map(Capture::final_text).concat()
    }

    pub(super) fn output_excerpt(&mut self) -> String {
        match self.final_output().trim() {
            "" => String::new(),
            output => format!("\nits last output:\n{}", text::both_ends(output)),
        }
    }

    /// Returns the app's last output, with advice if a missing display may be the cause.
    fn startup_failure_details(&mut self) -> String {
        let output = self.output_excerpt();
        let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
        let has_display = (is_set("DISPLAY") || is_set("WAYLAND_DISPLAY"))
            && !output.to_lowercase().contains("display");
        if self.needs_display && !has_display { output + NO_DISPLAY } else { output }
    }
}
