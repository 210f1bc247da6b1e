//! An [`Adapter`]: a highlighter by name or by command line, and how to start it.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::str::FromStr;
use std::time::SystemTime;
use std::{env, fmt};

use miette::Diagnostic;

use super::scripts::{SCRIPTS_HASH, unpack_scripts};
use crate::Deadline;
use crate::fidelity::error::{FidelityError, Side};
use crate::fidelity::pins::{NamedCommand, ProjectFile, ProjectInputs, find_node_tool};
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

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct CommandLine {
    /// What the project calls it, or else the line as it was typed.
    name: String,
    /// The program and its arguments.
    words: Vec<String>,
    /// Where it runs, if not in the working directory.
    folder: Option<PathBuf>,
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
        match split_words(line, cfg!(windows)) {
            words if words.is_empty() => Err(BadAdapter(line.into())),
            words => Ok(Self::Command(CommandLine { name: line.into(), words, folder: None })),
        }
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
            Self::VscodeTextmate | Self::Tracer => "vscode-textmate",
            Self::Shiki => "shiki",
            Self::Command(line) => &line.name,
        })
    }
}

impl Adapter {
    /// The subject that `asked` means in `project`. If that is nothing, or the name or the command
    /// of the project's own subject, it is that subject, under its name.
    pub(crate) fn subject(project: &Path, asked: Option<&Self>) -> Result<Self, FidelityError> {
        let Some(NamedCommand { name, command }) = ProjectFile::read(project)?.subject else {
            return Ok(asked.cloned().unwrap_or(Self::Builtin));
        };
        let parse = |text: &str| text.parse().map_err(|bad| ProjectFile::mistake(project, bad));
        let own = match (parse(&name)?, parse(&command)?) {
            (Self::Command(_), Self::Command(line)) => {
                let folder = Some(files::real_path_or_same(&project.join(".")));
                Self::Command(CommandLine { name, folder, ..line })
            }
            _ => {
                let cause = "the subject must be a command line, under a name of its own";
                return Err(ProjectFile::mistake(project, cause));
            }
        };
        Ok(match asked {
            Some(asked) if !own.goes_by(&asked.to_string(), Path::new(".")) => asked.clone(),
            _ => own,
        })
    }

    /// Whether `label` is its name, or some spelling of its command line as run from `folder`.
    pub(crate) fn goes_by(&self, label: &str, folder: &Path) -> bool {
        self.to_string() == label
            || match (self, label.parse()) {
                (Self::Command(own), Ok(Self::Command(other))) => {
                    own.meaning() == CommandLine { folder: Some(folder.into()), ..other }.meaning()
                }
                _ => false,
            }
    }

    /// A hash of the adapter's source, if that and the pins are all that its results depend on.
    pub(crate) fn fingerprint(&self) -> Option<String> {
        self.script().map(|script| format!("{script} {}", *SCRIPTS_HASH))
    }

    pub(super) fn script(&self) -> Option<&'static str> {
        match self {
            Self::VscodeTextmate => Some("vscode-textmate.mjs"),
            Self::Tracer => Some("tracer/main.mjs"),
            Self::Shiki => Some("shiki.mjs"),
            Self::Builtin | Self::Command(_) => None,
        }
    }

    /// The files that its command line names.
    pub(crate) fn files(&self) -> Vec<PathBuf> {
        let Self::Command(line) = self else { return Vec::new() };
        let arguments = line.words[1..].iter().map(|word| line.folder().join(word));
        line.program().into_iter().chain(arguments.filter(|path| path.is_file())).collect()
    }

    /// When each of its files was last changed. A rebuilt adapter must start anew.
    pub(super) fn build_stamp(&self) -> Vec<SystemTime> {
        self.files().iter().flat_map(|path| path.metadata()?.modified()).collect()
    }

    pub(super) fn command(
        &self,
        side: Side,
        inputs: &ProjectInputs,
        deadline: &Deadline,
    ) -> Result<Command, FidelityError> {
        let mut command = match (self, self.script()) {
            (_, Some(script)) => self.node_command(script, side, inputs, deadline)?,
            (Self::Command(line), _) => {
                let mut command = Command::new(line.program().ok_or_else(|| {
                    let program = &line.words[0];
                    let hint = suggest::did_you_mean(program, NAMED.map(|named| named.to_string()));
                    self.cannot_start(side, format!("there is no executable `{program}`{hint}"))
                })?);
                command.args(&line.words[1..]).current_dir(line.folder());
                command
            }
            _ if cfg!(feature = "builtin-tokenizer") => {
                let engine = env::current_exe().map_err(|cause| self.cannot_start(side, cause))?;
                let mut command = Command::new(engine);
                command.args(["builtin", "tokenizer"]);
                command
            }
            _ => return Err(self.cannot_start(side, "this build of rhaiform leaves it out")),
        };
        command.env("RHAIFORM_GRAMMARS", &inputs.grammars.folder);
        command.env("RHAIFORM_THEMES", &inputs.themes.folder);
        Ok(command)
    }

    fn node_command(
        &self,
        script: &str,
        side: Side,
        inputs: &ProjectInputs,
        deadline: &Deadline,
    ) -> Result<Command, FidelityError> {
        let mut command = Command::new(find_node_tool("node", &format!("run {self}"))?);
        let node_modules = inputs.npm.node_modules(deadline, &|_| {})?;
        if !node_modules.join(self.to_string()).exists() {
            return Err(
                self.cannot_start(side, "the project's adapters/package.json does not pin it")
            );
        }
        command.arg(unpack_scripts(&inputs.npm.cache)?.join(script));
        command.env("RHAIFORM_PACKAGES", files::parent(&node_modules));
        Ok(command)
    }

    pub(super) fn cannot_start(&self, side: Side, cause: impl ToString) -> FidelityError {
        FidelityError::CannotStart { side, adapter: self.to_string(), cause: cause.to_string() }
    }
}

impl CommandLine {
    fn folder(&self) -> &Path {
        self.folder.as_deref().unwrap_or(Path::new("."))
    }

    /// Unlike the system, `which` finds the likes of `npx.cmd`.
    fn program(&self) -> Option<PathBuf> {
        let folder = files::real_path_or_same(self.folder());
        which::which_in(&self.words[0], env::var_os("PATH"), folder).ok()
    }

    /// Its words, with each that names a file as that file's real path.
    fn meaning(&self) -> Vec<PathBuf> {
        let real =
            |word: &String| files::real_path(&self.folder().join(word)).unwrap_or(word.into());
        let program =
            self.program().map_or(real(&self.words[0]), |path| files::real_path_or_same(&path));
        [program].into_iter().chain(self.words[1..].iter().map(real)).collect()
    }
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
