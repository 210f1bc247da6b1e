//! Tells which shell a pane runs, so that a run can say whether it is the one asked for.

use std::path::Path;

use serde_json::Value;

use crate::support::files;
use crate::support::json::items;

const KNOWN: [&str; 9] = ["bash", "zsh", "fish", "nu", "dash", "pwsh", "powershell", "cmd", "sh"];

/// Returns `bash` for `/bin/bash`, `-bash` and `Bash.exe`.
pub(crate) fn name_of(program: &str) -> String {
    files::stem(Path::new(program)).trim_start_matches('-').to_lowercase()
}

/// Finds the shell in a `pane.procs` result. It may be a child of `login`, or of a wrapper script,
/// so any other shell is preferred to `sh`.
pub(super) fn find_in(procs: &Value) -> Option<String> {
    let names = items(&procs["processes"]).filter_map(|process| process["display_name"].as_str());
    names.map(name_of).filter(|name| KNOWN.contains(&name.as_str())).min_by_key(|name| name == "sh")
}

/// Whether the shell that `ran` is certainly not the program that was `asked` for.
///
/// A wrapper script may start any shell, and `sh` is often a link to another shell.
pub(crate) fn differs(asked: &str, ran: &str) -> bool {
    let Ok(program) = which::which(asked) else { return true };
    let names = [asked, &files::real_path_or_same(&program).to_string_lossy()].map(name_of);
    KNOWN.contains(&names[0].as_str())
        && ran != "sh"
        && names[0] != "sh"
        && !names.contains(&ran.into())
}
