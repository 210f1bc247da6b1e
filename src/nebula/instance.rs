//! An [`Instance`] of the app, launched in folders of its own.

use std::path::PathBuf;
use std::process::Stdio;
use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{fs, io};

use serde_json::{Value, json};
use tempfile::TempDir;

use super::endpoint::{CONFIG_DIR_VARIABLES, ENDPOINT_VARIABLE};
use super::{Client, Endpoint, Executable};
use crate::process::{self, Capture, Child, Exit, Overflow, ProcessError};
use crate::support::deadline::Backoff;
use crate::support::files::{self, MIB};
use crate::support::json::items;
use crate::support::{secrets, text};
use crate::{Deadline, FileError, Stopped};

const SETTINGS: &str = "keep_session=0\ntray=0\nrestore_session=1\nresume_ai=0\nfetch=0\n\
                        auto_check_updates=0\nai_hooks=0\nwindowing_behavior=use_new\n\
                        refresh_environment=0\n";
const SETTINGS_FILES: [&str; 2] = ["pebrel_settings.txt", "nebula_settings.txt"];

/// What would tie the launch to the terminal that the engine runs in.
const OUTER_VARIABLES: [&str; 3] = [ENDPOINT_VARIABLE, "TERM_PROGRAM", "TERM_PROGRAM_VERSION"];
const OUTER_SUFFIXES: [&str; 6] =
    ["PROCESS_ID", "PANE_ID", "CLI", "BIN_DIR", "CONFIG_FILE", "GPUI_CONFIG"];

/// The app's own folder, inside the work folder, while it is told to open its first pane in the
/// work folder itself. New tabs open here, and so does that pane if the app ignores the flag.
const OWN_FOLDER: &str = ".app-folder";

const NO_DISPLAY: &str = "\nNebula needs a display, and seems to have none. To give it one, run:\n\
                          xvfb-run -a -s \"-screen 0 1600x1000x24\" rhaiform run --app …";

const KEPT_LOG_BYTES: usize = 2 * MIB;
const MAX_LOG_BYTES: usize = 256 * MIB;

#[derive(Debug, thiserror::Error)]
pub(crate) enum LaunchError {
    #[error("cannot prepare the app's folders: {0}")]
    Folders(#[from] io::Error),
    #[error(transparent)]
    Process(#[from] ProcessError),
    #[error("the app ended with {exit} before it was ready{output}")]
    Exited { exit: Exit, output: String },
    #[error("the app {0}")]
    Flooded(Overflow),
    #[error("the app was not ready within {} s: {obstacle}{output}", waited.as_secs_f64())]
    NotReady { waited: Duration, obstacle: String, output: String },
    #[error(transparent)]
    Stopped(#[from] Stopped),
}

/// What to launch, and how.
#[derive(Clone)]
pub(crate) struct Launch {
    pub(crate) executable: Arc<Executable>,
    pub(crate) startup_timeout: Duration,
    /// Where each launch's output is kept.
    pub(crate) logs: Option<PathBuf>,
}

pub(crate) struct Instance {
    pub(crate) client: Client,
    pub(crate) startup: Duration,
    // Dropped before the folders that it uses.
    process: AppProcess,
    folders: TempDir,
    launch: Launch,
}

impl Instance {
    pub(crate) fn start(launch: &Launch, deadline: &Deadline) -> Result<Self, LaunchError> {
        let folders = process::scratch_dir()?;
        fs::create_dir_all(folders.path().join("work").join(OWN_FOLDER))?;
        fs::create_dir(folders.path().join("config"))?;
        for name in SETTINGS_FILES {
            fs::write(folders.path().join("config").join(name), SETTINGS)?;
        }
        let mut process = AppProcess::spawn(launch, &folders, true)?;
        let (client, startup) = process.wait_until_ready(launch.startup_timeout, deadline)?;
        Ok(Self { client, startup, process, folders, launch: launch.clone() })
    }

    /// Starts again on the same folders, where the app restores its session.
    pub(crate) fn start_again(&mut self, deadline: &Deadline) -> Result<(), LaunchError> {
        self.kill();
        let mut process = AppProcess::spawn(&self.launch, &self.folders, false)?;
        (self.client, self.startup) =
            process.wait_until_ready(self.launch.startup_timeout, deadline)?;
        self.process = process;
        Ok(())
    }

    /// Ends the app and all that it started, giving it no chance to save.
    pub(crate) fn kill(&mut self) {
        self.process.child.stop();
    }

    pub(crate) fn exit(&mut self) -> Option<Exit> {
        self.process.child.exit()
    }

    pub(crate) fn wait_for_exit(
        &mut self,
        patience: Duration,
        deadline: &Deadline,
    ) -> Result<Option<Exit>, Stopped> {
        Ok(deadline.block_on_for(patience, self.process.child.wait())?.and_then(Result::ok))
    }

    /// Why the app has stopped answering, if it has ended.
    pub(crate) fn obituary(&mut self) -> Option<String> {
        let exit = self.exit()?;
        Some(match self.process.overflow() {
            Some(overflow) => format!("the app {overflow}"),
            None => format!("the app has ended with {exit}{}", self.process.last_words()),
        })
    }

    pub(crate) fn config_dir(&self) -> PathBuf {
        self.folders.path().join("config")
    }

    pub(crate) fn work_dir(&self) -> PathBuf {
        self.folders.path().join("work")
    }
}

/// One launch. Its output is held in memory until it ends, when the token to hide is known.
struct AppProcess {
    child: Child,
    streams: [Capture; 2],
    started: Instant,
    config_dir: PathBuf,
    needs_display: bool,
    log: Option<PathBuf>,
}

impl AppProcess {
    fn spawn(launch: &Launch, folders: &TempDir, is_first: bool) -> Result<Self, LaunchError> {
        let (config_dir, work_dir) = (folders.path().join("config"), folders.path().join("work"));
        let mut command = launch.executable.command();
        // The flag suppresses restoring a session.
        if is_first {
            command.arg("--working-directory").arg(&work_dir);
        }
        let own_folder = if is_first { work_dir.join(OWN_FOLDER) } else { work_dir };
        command.current_dir(&own_folder).env("PWD", &own_folder);
        // Otherwise, on Windows, the app joins this console and takes its Ctrl-C.
        command.env("NEBULA_DETACHED_LAUNCH", "1");
        for name in OUTER_VARIABLES {
            command.env_remove(name);
        }
        for suffix in OUTER_SUFFIXES {
            command.env_remove(format!("PEBREL_{suffix}")).env_remove(format!("NEBULA_{suffix}"));
        }
        command.envs(CONFIG_DIR_VARIABLES.map(|name| (name, &config_dir)));
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());

        let started = Instant::now();
        let mut child = Child::spawn(command)?;
        let streams = [
            Capture::start(child.pipes.stdout.take(), KEPT_LOG_BYTES, MAX_LOG_BYTES),
            Capture::start(child.pipes.stderr.take(), KEPT_LOG_BYTES, MAX_LOG_BYTES),
        ];
        let log = launch.logs.as_deref().map(reserve_log).transpose().map_err(io::Error::other)?;
        let needs_display = cfg!(target_os = "linux") && !launch.executable.is_builtin;
        Ok(Self { child, streams, started, config_dir, needs_display, log })
    }

    fn wait_until_ready(
        &mut self,
        patience: Duration,
        deadline: &Deadline,
    ) -> Result<(Client, Duration), LaunchError> {
        let backoff = Backoff::new(patience);
        let mut obstacle = String::from("its port does not answer");
        loop {
            match deadline
                .block_on_for(patience.saturating_sub(self.started.elapsed()), self.probe())?
            {
                Some(Ok(client)) => return Ok((client, self.started.elapsed())),
                Some(Err(found)) => obstacle = found,
                None => {}
            }
            if let Some(overflow) = self.overflow() {
                return Err(LaunchError::Flooded(overflow));
            }
            if let Some(exit) = self.child.exit() {
                return Err(LaunchError::Exited { exit, output: self.why_not_started() });
            }
            if !backoff.pause(deadline)? {
                return Err(LaunchError::NotReady {
                    waited: patience,
                    obstacle,
                    output: self.why_not_started(),
                });
            }
        }
    }

    /// A client for this launch, or else what stands in the way.
    async fn probe(&mut self) -> Result<Client, String> {
        let endpoint = Endpoint::read(&self.config_dir).map_err(|error| match process::is_elevated() {
            true => "it wrote no usable runtime.port. This process is elevated, and an elevated Nebula never \
                     publishes a port: run the cases as a standard user"
                .to_owned(),
            false => error.to_string(),
        })?;
        let client = Client::new(endpoint.clone());
        let ask = async |method| {
            let result = client
                .call(method, &json!({}))
                .await
                .and_then(|(reply, _)| reply.result::<Value>());
            result.map_err(|error| format!("{method} failed: {error}"))
        };
        // A stale record may lead to a listener that never answers.
        let superseded = async {
            while Endpoint::read(&self.config_dir).is_ok_and(|now| now == endpoint)
                && self.child.exit().is_none()
            {
                tokio::time::sleep(Duration::from_millis(20)).await;
            }
        };
        let snapshot = tokio::select! {
            snapshot = async { ask("runtime.describe").await?; ask("runtime.snapshot").await } => snapshot?,
            () = superseded => return Err("its port does not answer".into()),
        };

        let pid = &snapshot["process_id"];
        if !pid.as_u64().and_then(|pid| pid.try_into().ok()).is_some_and(|pid| self.child.owns(pid))
        {
            return Err(format!(
                "runtime.port leads to process {pid}, which this run did not start"
            ));
        }
        let mut tabs = items(&snapshot["windows"]).flat_map(|window| items(&window["tabs"]));
        match tabs.any(|tab| tab["kind"] == "shell" && tab["panes"][0].is_object()) {
            true => Ok(client),
            false => Err("its snapshot has no shell tab with a pane".into()),
        }
    }

    fn overflow(&self) -> Option<Overflow> {
        self.streams.iter().find_map(Capture::overflow)
    }

    /// Stops the process, and returns all that is kept of its output.
    fn output(&mut self) -> String {
        self.child.stop();
        // Reading the record registers its token, if readiness never got that far.
        let _ = Endpoint::read(&self.config_dir);
        secrets::redact(self.streams.each_ref().map(Capture::final_text).concat())
    }

    /// The app's last output, and how to give it a display if that may be what it lacked.
    fn why_not_started(&mut self) -> String {
        let output = self.last_words();
        let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
        let has_display = (is_set("DISPLAY") || is_set("WAYLAND_DISPLAY"))
            && !output.to_lowercase().contains("display");
        if self.needs_display && !has_display { output + NO_DISPLAY } else { output }
    }

    fn last_words(&mut self) -> String {
        match self.output().trim() {
            "" => String::new(),
            output => format!("\nits last output:\n{}", text::tail(output, 10)),
        }
    }
}

impl Drop for AppProcess {
    fn drop(&mut self) {
        let output = self.output();
        if let Some(log) = &self.log {
            // The file was writable at launch, and a lost log changes no verdict.
            let _ = fs::write(log, output);
        }
    }
}

fn reserve_log(folder: &std::path::Path) -> Result<PathBuf, FileError> {
    let mut names = (1..).map(|number| folder.join(format!("launch-{number}.log")));
    let log = names.find(|log| !log.exists()).expect("the numbers do not run out");
    files::create(&log).map(|_| log)
}
