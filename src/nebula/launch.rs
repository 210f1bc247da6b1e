//! A [`Launch`] says which app to start, and with which settings, files and environment.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::time::Duration;
use std::{fs, io};

use tempfile::TempDir;

use super::executable::Executable;
use super::isolation;
use crate::process;
use crate::process::ScratchError;

const SETTINGS: [(&str, &str); 9] = [
    ("keep_session", "0"),
    ("tray", "0"),
    ("restore_session", "1"),
    ("resume_ai", "0"),
    ("fetch", "0"),
    ("auto_check_updates", "0"),
    ("ai_hooks", "0"),
    ("windowing_behavior", "use_new"),
    ("refresh_environment", "0"),
];
const SETTINGS_FILES: [&str; 2] = ["pebrel_settings.txt", "nebula_settings.txt"];
pub(crate) const SESSION_FILE: &str = "session.json";

/// On a fresh start, the app runs in this subfolder but is told to open its first pane in the work
/// folder. The two differ so that a case can tell whether the app obeyed `--working-directory`.
const APP_FOLDER: &str = ".app-folder";

#[derive(Clone)]
pub(crate) struct Launch {
    pub(crate) executable: Arc<Executable>,
    pub(crate) startup_timeout: Duration,
    /// These override the default [`SETTINGS`]. The keys are in lower case.
    pub(crate) settings: BTreeMap<String, String>,
    /// `None` removes a variable.
    pub(crate) env: BTreeMap<String, Option<String>>,
    pub(crate) arguments: Vec<String>,
    /// Files to create in the config folder, as relative paths and their text.
    pub(crate) files: BTreeMap<PathBuf, String>,
    /// The names of the puppet programs that go first on the `PATH`.
    pub(crate) puppets: BTreeSet<String>,
}

/// Whether a launch brings back the saved session.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Start {
    /// Passes `--working-directory`, which stops the app from restoring the session.
    Fresh,
    Restoring,
}

/// An instance's temporary folders.
pub(super) struct Folders(TempDir);

impl Folders {
    pub(super) fn config(&self) -> PathBuf {
        self.0.path().join("config")
    }

    pub(super) fn work(&self) -> PathBuf {
        self.0.path().join("work")
    }

    fn home(&self) -> PathBuf {
        self.0.path().join("home")
    }
}

impl Launch {
    pub(crate) const STARTUP_TIMEOUT: Duration = Duration::from_secs(20);

    pub(crate) fn of(executable: Executable, startup_timeout: Duration) -> Self {
        Self {
            executable: executable.into(),
            startup_timeout,
            settings: BTreeMap::new(),
            env: BTreeMap::new(),
            arguments: Vec::new(),
            files: BTreeMap::new(),
            puppets: BTreeSet::new(),
        }
    }

    /// The key and the value as [`Self::settings`] holds them, if they make one line of the file.
    pub(crate) fn setting(key: &str, value: &str) -> Option<(String, String)> {
        let fits = !key.trim().is_empty()
            && !key.contains(['=', '\0', '\n', '\r'])
            && !value.contains(['\n', '\r']);
        fits.then(|| (key.trim().to_lowercase(), value.to_owned()))
    }

    /// Puts these folders before the rest of the `PATH` that the app and its panes get.
    pub(super) fn put_first_on_path(
        &mut self,
        first: Vec<PathBuf>,
        folders: &Folders,
    ) -> io::Result<()> {
        if cfg!(unix) {
            isolation::keep_first_on_path(&folders.home(), &first)?;
        }
        let is_path =
            |name: &str| name == "PATH" || cfg!(windows) && name.eq_ignore_ascii_case("PATH");
        let chosen = self.env.extract_if(.., |name, _| is_path(name)).last();
        let rest =
            chosen.map_or_else(|| std::env::var_os("PATH"), |(_, path)| path.map(Into::into));
        let all = first.into_iter().chain(rest.iter().flat_map(std::env::split_paths));
        let path = std::env::join_paths(all).map_err(io::Error::other)?;
        self.env.insert("PATH".into(), Some(path.to_string_lossy().into_owned()));
        Ok(())
    }

    /// The first launch restores the session only if `files` provides one.
    pub(crate) fn first_start(&self) -> Start {
        if self.files.contains_key(Path::new(SESSION_FILE)) {
            Start::Restoring
        } else {
            Start::Fresh
        }
    }

    pub(super) fn prepare_folders(&self) -> Result<Folders, ScratchError> {
        let folders = Folders(process::scratch_dir()?);
        isolation::make_home(&folders.home())?;
        let mut settings = BTreeMap::from(SETTINGS);
        settings.extend(self.settings.iter().map(|(key, value)| (key.as_str(), value.as_str())));
        let settings: String =
            settings.iter().map(|(key, value)| format!("{key}={value}\n")).collect();
        let own = SETTINGS_FILES.map(|name| (Path::new(name), &settings));
        for (name, text) in
            own.into_iter().chain(self.files.iter().map(|(name, text)| (&**name, text)))
        {
            let path = folders.config().join(name);
            fs::create_dir_all(path.parent().unwrap_or(&path))?;
            fs::write(path, text)?;
        }
        Ok(folders)
    }

    pub(super) fn command(&self, folders: &Folders, start: Start) -> io::Result<Command> {
        let mut command = self.executable.command();
        let mut app_folder = folders.work();
        if start == Start::Fresh {
            command.arg("--working-directory").arg(&app_folder);
            app_folder.push(APP_FOLDER);
        }
        fs::create_dir_all(&app_folder)?;
        command.args(&self.arguments).current_dir(&app_folder).env("PWD", &app_folder);
        // Otherwise, on Windows, the app attaches to our console and receives our Ctrl-C.
        command.env("NEBULA_DETACHED_LAUNCH", "1");
        isolation::remove_outer_terminal_variables(&mut command);
        command.env_remove("TERM_PROGRAM").env_remove("TERM_PROGRAM_VERSION");
        if !["HOME", "USERPROFILE"].iter().any(|home| self.env.contains_key(*home)) {
            isolation::use_home(&mut command, &folders.home());
        }
        for (name, value) in &self.env {
            match value {
                Some(value) => command.env(name, value),
                None => command.env_remove(name),
            };
        }
        isolation::use_config_dir(&mut command, &folders.config());
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        Ok(command)
    }
}
