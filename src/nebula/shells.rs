//! Tells which shell a pane runs, so that a run can say whether it is the one asked for.

use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;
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

/// The names of the programs in a result of `pane.procs` that run below the pane's shell.
pub(crate) fn programs_in(procs: &Value) -> Vec<String> {
    let below = items(&procs["processes"]).skip(1);
    let names = below.filter_map(|process| process["display_name"].as_str());
    names.filter(|name| !KNOWN.contains(&name_of(name).as_str())).map(str::to_owned).collect()
}

/// Whether a pane with this text may be typed into. It is too early after a greeting: PowerShell
/// would lose the Enter, and on macOS the greeting comes from `login`, before the shell has started.
/// `cases/lib/dialects.rhai` has the same greetings, in a form that users can add to.
pub(super) fn may_show_prompt(text: &str) -> bool {
    static GREETING: LazyLock<Regex> = LazyLock::new(|| {
        let login = r"Last login: .*|You have (new )?mail\.";
        let powershell =
            r"PowerShell \d\S*|All rights reserved\.|aka\.ms/\S+|profiles took \d+ms\.";
        Regex::new(&format!("({login}|{powershell})$")).expect("valid")
    });
    !text.trim().is_empty() && !GREETING.is_match(text.trim_end())
}

/// Whether every shell takes this path as it is. No path on Windows is plain, for its backslashes.
pub(super) fn is_plain_path(path: &str) -> bool {
    path.chars().all(|character| character.is_ascii_alphanumeric() || "/._-".contains(character))
}

/// The line that runs the program at `path`, in the shell that a result of `pane.procs` shows.
pub(super) fn command_to_run(path: &str, procs: &Value) -> String {
    let usual = if cfg!(windows) { "cmd" } else { "sh" };
    match find_in(procs).as_deref().unwrap_or(usual) {
        "cmd" => format!("\"{path}\""),
        "pwsh" | "powershell" => format!("& '{}'", path.replace('\'', "''")),
        "nu" => format!("^{}", Value::from(path)),
        _ => format!("'{}'", path.replace('\'', r"'\''")),
    }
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
