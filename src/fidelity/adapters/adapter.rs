//! An [`Adapter`]: a highlighter by name or by command line, and how to start it.

use std::process::Command;
use std::str::FromStr;
use std::time::SystemTime;
use std::{env, fmt, fs, iter};

use crate::fidelity::error::FidelityError;
use crate::fidelity::pins::{Packages, find_node_tool};
use crate::provenance::sha256;
use crate::support::{files, suggest};

const PROTOCOL: &str = include_str!("../../../adapters/protocol.mjs");
const VSCODE_TEXTMATE: &str = include_str!("../../../adapters/vscode-textmate.mjs");
const SHIKI: &str = include_str!("../../../adapters/shiki.mjs");

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Adapter {
    Builtin,
    VscodeTextmate,
    Shiki,
    Command { line: String, program: String, arguments: Vec<String> },
}

const NAMED: [Adapter; 3] = [Adapter::Builtin, Adapter::VscodeTextmate, Adapter::Shiki];

#[derive(Debug, thiserror::Error)]
#[error("`{0}` is not builtin, vscode-textmate, shiki or a command line with balanced quotes")]
pub(crate) struct BadAdapter(String);

impl FromStr for Adapter {
    type Err = BadAdapter;

    fn from_str(line: &str) -> Result<Self, BadAdapter> {
        if let Some(named) = NAMED.into_iter().find(|named| named.to_string() == line) {
            return Ok(named);
        }
        let mut words = split_words(line, cfg!(windows)).into_iter();
        let program = words.next().ok_or_else(|| BadAdapter(line.into()))?;
        Ok(Self::Command { line: line.into(), program, arguments: words.collect() })
    }
}

/// Splits as a POSIX shell does, but on Windows a backslash is part of a path and escapes nothing.
fn split_words(line: &str, windows: bool) -> Vec<String> {
    // No command line can hold a NUL, so it can stand in for a backslash.
    let line = if windows { line.replace('\\', "\0") } else { line.into() };
    shlex::split(&line).into_iter().flatten().map(|word| word.replace('\0', "\\")).collect()
}

impl fmt::Display for Adapter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Builtin => "builtin",
            Self::VscodeTextmate => "vscode-textmate",
            Self::Shiki => "shiki",
            Self::Command { line, .. } => line,
        })
    }
}

impl Adapter {
    /// A hash of the adapter's source, if that and the pins are all that its results depend on.
    pub(crate) fn fingerprint(&self) -> Option<String> {
        match self {
            Self::VscodeTextmate => Some(script_hash(VSCODE_TEXTMATE)),
            Self::Shiki => Some(script_hash(SHIKI)),
            Self::Builtin | Self::Command { .. } => None,
        }
    }

    /// When each file on the command line was last changed. A rebuilt adapter must start anew.
    pub(super) fn build_stamp(&self) -> Vec<SystemTime> {
        let Self::Command { program, arguments, .. } = self else { return Vec::new() };
        let files = iter::once(program).chain(arguments).filter_map(|word| fs::metadata(word).ok());
        files.filter(fs::Metadata::is_file).filter_map(|file| file.modified().ok()).collect()
    }

    pub(super) fn command(&self, packages: &Packages) -> Result<Command, FidelityError> {
        let mut command = match self {
            Self::VscodeTextmate => self.node_command(VSCODE_TEXTMATE, packages)?,
            Self::Shiki => self.node_command(SHIKI, packages)?,
            Self::Builtin if cfg!(feature = "builtin-tokenizer") => {
                let engine = env::current_exe().map_err(|cause| self.cannot_start(cause))?;
                let mut command = Command::new(engine);
                command.args(["builtin", "tokenizer"]);
                command
            }
            Self::Builtin => return Err(self.cannot_start("this build of rhaiform leaves it out")),
            Self::Command { program, arguments, .. } => {
                // Unlike the system, `which` finds the likes of `npx.cmd`.
                let mut command = Command::new(which::which(program).map_err(|_| {
                    let hint = suggest::did_you_mean(program, NAMED.map(|named| named.to_string()));
                    self.cannot_start(format!("there is no executable `{program}`{hint}"))
                })?);
                command.args(arguments);
                command
            }
        };
        command.env("RHAIFORM_GRAMMARS", packages.grammars().folder);
        command.env("RHAIFORM_THEMES", packages.themes().folder);
        Ok(command)
    }

    /// Puts the script beside `node_modules`, where its imports resolve.
    fn node_command(&self, script: &str, packages: &Packages) -> Result<Command, FidelityError> {
        if !packages.node_modules().join(self.to_string()).exists() {
            return Err(self.cannot_start("the project's adapters/package.json does not pin it"));
        }
        let mut command = Command::new(find_node_tool("node", &format!("run {self}"))?);
        let folder = packages.root.join(format!("{self}-{}", &script_hash(script)[..16]));
        for (name, text) in [("protocol.mjs", PROTOCOL), ("adapter.mjs", script)] {
            let path = folder.join(name);
            let is_there = || files::read_bytes(&path).is_ok_and(|bytes| bytes == text.as_bytes());
            if !is_there() {
                // On Windows the write fails if another worker's Node has the file open by now.
                files::write(&path, text).or_else(|e| if is_there() { Ok(()) } else { Err(e) })?;
            }
        }
        command.arg(folder.join("adapter.mjs"));
        Ok(command)
    }

    pub(crate) fn cannot_start(&self, cause: impl ToString) -> FidelityError {
        FidelityError::CannotStart { adapter: self.to_string(), cause: cause.to_string() }
    }
}

fn script_hash(script: &str) -> String {
    sha256([PROTOCOL, script].concat())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn command_lines_split_as_each_system_expects() {
        assert_eq!(split_words(r#"./my\ tool "a b" 'c'"#, false), ["./my tool", "a b", "c"]);
        assert_eq!(
            split_words(r#""C:\Program Files\x\" .\a.exe '\\host\b'"#, true),
            [r"C:\Program Files\x\", r".\a.exe", r"\\host\b"]
        );
        assert_eq!("shiki".parse::<Adapter>().unwrap(), Adapter::Shiki);
        assert!("node 'open".parse::<Adapter>().is_err() && " ".parse::<Adapter>().is_err());
    }
}
