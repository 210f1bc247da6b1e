//! An [`Adapter`]: a highlighter by name or by command line, and how to start it.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::str::FromStr;
use std::{env, fmt};

use miette::Diagnostic;

use super::folders::AdapterFolders;
use crate::Deadline;
use crate::fidelity::error::FidelityError;
use crate::fidelity::inputs::{NamedCommand, ProjectFile, ProjectInputs};
use crate::search::{CommandLine, SCRIPTS_HASH, SearchError, Side};
use crate::support::blame::{Blame, Blamed};
use crate::support::{files, suggest};

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Adapter {
    Builtin,
    VscodeTextmate,
    /// vscode-textmate, which also tells which rules it applied. Users cannot name it.
    Tracer,
    Shiki,
    Command(CommandLine),
}

const NAMED: [Adapter; 3] = [Adapter::Builtin, Adapter::VscodeTextmate, Adapter::Shiki];

#[derive(Debug, thiserror::Error, Diagnostic)]
#[error("`{0}` is not builtin, vscode-textmate, shiki or a command line with balanced quotes")]
#[diagnostic(code(rhaiform::adapter::name), help("a command line is split as a POSIX shell does"))]
pub(crate) struct BadAdapter(String);

impl Blamed for BadAdapter {
    fn blame(&self) -> Blame {
        Blame::Script
    }
}

impl FromStr for Adapter {
    type Err = BadAdapter;

    fn from_str(line: &str) -> Result<Self, BadAdapter> {
        if let Some(named) = NAMED.into_iter().find(|named| named.to_string() == line) {
            return Ok(named);
        }
        CommandLine::parse(line).map(Self::Command).ok_or_else(|| BadAdapter(line.into()))
    }
}

impl fmt::Display for Adapter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Builtin => "builtin",
            Self::VscodeTextmate | Self::Tracer => "vscode-textmate",
            Self::Shiki => "shiki",
            Self::Command(line) => return line.fmt(f),
        })
    }
}

impl Adapter {
    /// Resolves the requested subject. The project's own subject is used if `asked` is absent, or
    /// is that subject's name or command line.
    pub(crate) fn subject(project: &Path, asked: Option<&Self>) -> Result<Self, FidelityError> {
        let Some(NamedCommand { name, command }) = ProjectFile::read(project)?.subject else {
            return Ok(asked.cloned().unwrap_or(Self::Builtin));
        };
        let parse = |text: &str| text.parse().map_err(|bad| ProjectFile::mistake(project, bad));
        let own = match (parse(&name)?, parse(&command)?) {
            (Self::Command(_), Self::Command(line)) => Self::Command(
                line.named(name).in_folder(files::real_path_or_same(&project.join("."))),
            ),
            _ => {
                let cause = "the subject must be a command line, under a name of its own";
                return Err(ProjectFile::mistake(project, cause));
            }
        };
        Ok(match asked {
            Some(asked) if !own.matches_label(&asked.to_string(), Path::new(".")) => asked.clone(),
            _ => own,
        })
    }

    /// Whether `label` is its name, or some spelling of its command line as run from `folder`.
    pub(crate) fn matches_label(&self, label: &str, folder: &Path) -> bool {
        self.to_string() == label
            || match (self, label.parse()) {
                (Self::Command(own), Ok(Self::Command(other))) => {
                    own.is_same_as(&other.in_folder(folder.into()))
                }
                _ => false,
            }
    }

    /// A hash of the adapter's source, if that and the pins are all that its results depend on.
    pub(crate) fn fingerprint(&self) -> Option<String> {
        self.script().map(|script| format!("{script} {}", *SCRIPTS_HASH))
    }

    /// The files that its command line names.
    pub(crate) fn files(&self) -> Vec<PathBuf> {
        if let Self::Command(line) = self { line.files() } else { Vec::new() }
    }

    pub(super) fn command(
        &self,
        side: Side,
        inputs: &ProjectInputs,
        folders: &AdapterFolders,
        deadline: &Deadline,
    ) -> Result<Command, SearchError> {
        let cannot_start =
            |cause: String| SearchError::CannotStart { side, adapter: self.to_string(), cause };
        let mut command = match (self, self.script()) {
            (_, Some(script)) => inputs.npm.node_command(script, &self.to_string(), deadline)?,
            (Self::Command(line), _) => line.command().map_err(|program| {
                let hint = suggest::did_you_mean(program, NAMED.map(|named| named.to_string()));
                cannot_start(format!("there is no executable `{program}`{hint}"))
            })?,
            _ if cfg!(feature = "builtin-tokenizer") => {
                let engine = env::current_exe().map_err(|cause| cannot_start(cause.to_string()))?;
                let mut command = Command::new(engine);
                command.args(["builtin", "tokenizer"]);
                command
            }
            _ => return Err(cannot_start("this build of rhaiform leaves it out".into())),
        };
        command.env("RHAIFORM_GRAMMARS", &folders.grammars);
        command.env("RHAIFORM_THEMES", &folders.themes);
        Ok(command)
    }

    pub(super) fn script(&self) -> Option<&'static str> {
        match self {
            Self::VscodeTextmate => Some("vscode-textmate.mjs"),
            Self::Tracer => Some("tracer/main.mjs"),
            Self::Shiki => Some("shiki.mjs"),
            Self::Builtin | Self::Command(_) => None,
        }
    }
}
