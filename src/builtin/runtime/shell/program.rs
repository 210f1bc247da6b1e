//! Finds a [`Shell`], and keeps it away from the user's rc and history files.

use std::path::{Path, PathBuf};
use std::{env, io, path};

use portable_pty::CommandBuilder;

use crate::builtin::runtime::error::{ApiError, Result};
use crate::support::files;

const BASH_HOOKS: &str = include_str!("hooks.bash");
const ZSH_HOOKS: &str = include_str!("hooks.zsh");
const FISH_SETUP: &str = include_str!("setup.fish");
/// The banner would make a pane look ready before it is.
const NU_SETUP: &str = "$env.config.show_banner = false";
/// An Enter typed before the prompt reaches PowerShell as a line feed, so that must submit a line
/// too.
const POWERSHELL_SETUP: &str = "Set-PSReadLineOption -HistorySaveStyle SaveNothing; \
    Set-PSReadLineKeyHandler -Chord Ctrl+j, Ctrl+Enter -Function AcceptLine";

#[derive(Clone)]
pub(crate) struct Shell(PathBuf);

impl Shell {
    /// `id` is a name on the `PATH`, or a path.
    pub(crate) fn find(id: &str) -> Result<Self> {
        let program = which::which(id).ok().and_then(|program| path::absolute(program).ok());
        program.map(Self).ok_or_else(|| {
            ApiError::new("invalid_shell", format!("the shell `{id}` is not an executable program"))
        })
    }

    /// Uses `$SHELL`, or else the account's shell: the passwd entry, `/bin/sh` or `%COMSPEC%`.
    pub(crate) fn of_user() -> Self {
        let of_account = Self(CommandBuilder::new_default_prog().get_shell().into());
        match env::var("SHELL").ok().filter(|id| !id.is_empty()).map(|id| Self::find(&id)) {
            Some(Ok(named)) => named,
            Some(Err(error)) => {
                eprintln!("running {} in place of $SHELL: {error}", of_account.0.display());
                of_account
            }
            None => of_account,
        }
    }

    pub(crate) fn program(&self) -> &Path {
        &self.0
    }

    pub(crate) fn name(&self) -> String {
        files::stem(&self.0).to_lowercase()
    }

    /// Adds the arguments and variables that make the shell skip the user's files and load our
    /// hooks. For zsh, this writes a file in `config_dir`.
    pub(super) fn isolate(
        &self,
        command: &mut CommandBuilder,
        config_dir: &Path,
    ) -> io::Result<()> {
        for inherited in ["ENV", "PROMPT_COMMAND", "PS0", "PS1", "PS2", "PROMPT", "RPROMPT"] {
            command.env_remove(inherited);
        }
        command.env("HISTFILE", "");
        match self.name().as_str() {
            "bash" => {
                command.args(["--norc", "--noprofile"]);
                command.env("INPUTRC", "/dev/null");
                command.env("PROMPT_COMMAND", BASH_HOOKS.replace('\r', ""));
                command.env("BASH_SILENCE_DEPRECATION_WARNING", "1");
            }
            "zsh" => {
                let rc = config_dir.join("zsh").join(".zshrc");
                if !files::read_text(&rc).is_ok_and(|hooks| hooks == ZSH_HOOKS) {
                    files::write(&rc, ZSH_HOOKS).map_err(io::Error::other)?;
                }
                command.arg("--no-globalrcs");
                command.env("ZDOTDIR", config_dir.join("zsh"));
            }
            "fish" => command.args(["--no-config", "--private", "--init-command", FISH_SETUP]),
            "nu" => command.args(["--no-config-file", "--no-history", "--execute", NU_SETUP]),
            "pwsh" | "powershell" => {
                command.args(["-NoLogo", "-NoProfile", "-NoExit", "-Command", POWERSHELL_SETUP]);
                command.env("POWERSHELL_UPDATECHECK", "Off");
                command.env("POWERSHELL_TELEMETRY_OPTOUT", "1");
            }
            "cmd" => command.arg("/D"),
            _ => {}
        }
        Ok(())
    }
}
