//! Keeps the programs of a run away from the user's running terminal and home folder.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

use super::endpoint::{CONFIG_DIR_VARIABLES, ENDPOINT_VARIABLE};
use crate::support::text;

/// Nebula sets these in its panes, with `PEBREL_` or `NEBULA_` before them.
const PANE_VARIABLES: [&str; 8] = [
    "PROCESS_ID",
    "PANE_ID",
    "CLI",
    "BIN_DIR",
    "CONFIG_FILE",
    "GPUI_CONFIG",
    "NOTIFY_PIPE",
    "HOOK_EXE",
];

/// These variables point to the user's start-up files, history or agents, whatever `HOME` is.
const HOME_VARIABLES: [&str; 10] = [
    "XDG_DATA_HOME",
    "XDG_STATE_HOME",
    "XDG_CACHE_HOME",
    "ZDOTDIR",
    "HISTFILE",
    "BASH_ENV",
    "ENV",
    "INPUTRC",
    "CLAUDE_CONFIG_DIR",
    "CODEX_HOME",
];

/// Without these, zsh and Nushell ask questions when first started, and `login` prints a greeting.
const HOME_FILES: [(&str, &str); 5] = [
    (".zshrc", ""),
    (".zshenv", "skip_global_compinit=1\n"),
    (".hushlogin", ""),
    (".config/nushell/config.nu", ""),
    (".config/nushell/env.nu", ""),
];

/// Removes the variables that would point `command` at the Nebula that rhaiform itself runs in.
pub(crate) fn remove_outer_terminal_variables(command: &mut Command) {
    for name in CONFIG_DIR_VARIABLES.into_iter().chain([ENDPOINT_VARIABLE]) {
        command.env_remove(name);
    }
    for name in PANE_VARIABLES {
        command.env_remove(format!("PEBREL_{name}")).env_remove(format!("NEBULA_{name}"));
    }
}

pub(crate) fn use_config_dir(command: &mut Command, folder: &Path) {
    command.envs(CONFIG_DIR_VARIABLES.map(|name| (name, folder)));
}

pub(super) fn make_home(home: &Path) -> io::Result<()> {
    for (name, text) in HOME_FILES {
        let path = home.join(name);
        fs::create_dir_all(path.parent().unwrap_or(home))?;
        fs::write(path, text)?;
    }
    Ok(())
}

/// A login shell's own start-up files reorder the `PATH` on macOS, and replace it on Debian. These
/// run after them, and put `folders` first again.
pub(super) fn keep_first_on_path(home: &Path, folders: &[PathBuf]) -> io::Result<()> {
    let quote = |folder: &Path| text::quoted(&folder.to_string_lossy());
    let folders = Vec::from_iter(folders.iter().map(|folder| quote(folder)));
    let posix = format!("export PATH={}:\"$PATH\"\n", folders.join(":"));
    fs::write(home.join(".profile"), &posix)?;
    fs::write(home.join(".zprofile"), &posix)?;
    let fish = home.join(".config/fish");
    fs::create_dir_all(&fish)?;
    fs::write(fish.join("config.fish"), format!("set -gx PATH {} $PATH\n", folders.join(" ")))
}

pub(crate) fn use_home(command: &mut Command, home: &Path) {
    command.env("HOME", home).env("XDG_CONFIG_HOME", home.join(".config"));
    if cfg!(windows) {
        command.env("USERPROFILE", home);
        command.env("APPDATA", home.join("AppData").join("Roaming"));
        command.env("LOCALAPPDATA", home.join("AppData").join("Local"));
    }
    for name in HOME_VARIABLES {
        command.env_remove(name);
    }
    // An X client looks for its key in the home folder, unless this variable says where it is.
    let usual_key = env::home_dir().map(|real_home| real_home.join(".Xauthority"));
    if let Some(key) = usual_key.filter(|key| env::var_os("XAUTHORITY").is_none() && key.exists()) {
        command.env("XAUTHORITY", key);
    }
}
