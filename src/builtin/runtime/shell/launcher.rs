//! [`Launcher`]: the command line, folder and environment that a pane starts with.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs, io, path, process};

use portable_pty::CommandBuilder;

use super::Shell;
use crate::builtin::runtime::ownership::Endpoint;

/// An inherited locale may not be UTF-8, or may not be installed, and shells would then mangle CJK.
const LOCALE: &str = if cfg!(target_os = "macos") { "en_US.UTF-8" } else { "C.UTF-8" };

pub(crate) struct Launcher {
    pub(crate) default_shell: Shell,
    default_folder: PathBuf,
    config_dir: PathBuf,
    variables: Vec<(&'static str, OsString)>,
    /// With the `login` quirk, every shell is started through this program.
    login: Option<PathBuf>,
}

impl Launcher {
    pub(crate) fn new(
        default_shell: Shell,
        default_folder: PathBuf,
        config_dir: PathBuf,
        endpoint: &Endpoint,
    ) -> Self {
        let program = env::current_exe().unwrap_or_default();
        let bin_dir = program.parent().unwrap_or(&program);
        let variables = vec![
            ("LC_ALL", LOCALE.into()),
            ("TERM", "xterm-256color".into()),
            ("COLORTERM", "truecolor".into()),
            ("TERM_PROGRAM", "pebrel".into()),
            ("TERM_PROGRAM_VERSION", env!("CARGO_PKG_VERSION").into()),
            ("PEBREL_PROCESS_ID", process::id().to_string().into()),
            ("PEBREL_RUNTIME_ENDPOINT", format!("{} {}", endpoint.port, endpoint.token).into()),
            ("PEBREL_CLI", program.clone().into()),
            ("NEBULA_CLI", program.clone().into()),
            ("PEBREL_BIN_DIR", bin_dir.into()),
            ("NEBULA_BIN_DIR", bin_dir.into()),
        ];
        Self { default_shell, default_folder, config_dir, variables, login: None }
    }

    /// Tells later panes where to send hooks. Without a pipe the variables are empty, so that no hook
    /// goes to a terminal that this runtime was started from.
    pub(crate) fn announce_hook_pipe(&mut self, address: Option<&Path>) {
        let address = address.map(OsString::from).unwrap_or_default();
        let names = ["PEBREL_NOTIFY_PIPE", "NEBULA_NOTIFY_PIPE"];
        self.variables.extend(names.map(|name| (name, address.clone())));
    }

    /// Writes an imitation of `login` into the config folder, and starts later shells through it.
    pub(crate) fn install_login(&mut self) -> io::Result<()> {
        let login = self.login.insert(self.config_dir.join("login"));
        fs::write(&login, include_str!("login.sh").replace('\r', ""))?;
        #[cfg(unix)]
        fs::set_permissions(login, std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
        Ok(())
    }

    pub(crate) fn uses_login(&self) -> bool {
        self.login.is_some()
    }

    /// Returns `wanted` if it is a folder, and otherwise the default folder.
    pub(crate) fn folder(&self, wanted: Option<&Path>) -> PathBuf {
        let wanted = wanted.filter(|folder| folder.is_dir());
        let wanted = wanted.and_then(|folder| path::absolute(folder).ok());
        wanted.unwrap_or_else(|| self.default_folder.clone())
    }

    /// The variables that a pane's programs get in addition to the runtime's own environment.
    pub(crate) fn variables(&self, pane_id: u64, cwd: &Path) -> Vec<(&'static str, OsString)> {
        let own = [
            ("PEBREL_PANE_ID", pane_id.to_string().into()),
            ("NEBULA_PANE_ID", pane_id.to_string().into()),
            ("PWD", cwd.into()),
        ];
        self.variables.iter().cloned().chain(own).collect()
    }

    pub(crate) fn command(
        &self,
        shell: &Shell,
        pane_id: u64,
        cwd: &Path,
    ) -> io::Result<CommandBuilder> {
        let programs = self.login.as_deref().into_iter().chain([shell.program()]);
        let mut command = CommandBuilder::from_argv(programs.map(OsString::from).collect());
        command.cwd(cwd);
        // On Windows the builder prefers the registry's variables to ours, even for the PATH.
        for (name, value) in env::vars_os() {
            command.env(name, value);
        }
        command.env("SHELL", shell.program());
        // Programs would use these instead of the PTY's real size.
        command.env_remove("COLUMNS");
        command.env_remove("LINES");
        for (name, value) in self.variables(pane_id, cwd) {
            command.env(name, value);
        }
        shell.isolate(&mut command, &self.config_dir)?;
        Ok(command)
    }
}
