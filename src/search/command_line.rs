//! The [`CommandLine`] of an adapter that the user supplies.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fmt};

use crate::support::files;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct CommandLine {
    /// What the project calls it, or else the line as it was typed.
    name: String,
    /// The program and its arguments. There is at least one word.
    words: Vec<String>,
    /// Where it runs, if not in the working directory.
    folder: Option<PathBuf>,
}

impl CommandLine {
    /// Returns `None` if `line` is blank, or has a quote that is not closed.
    pub(crate) fn parse(line: &str) -> Option<Self> {
        let words = split_words(line, cfg!(windows));
        (!words.is_empty()).then(|| Self { name: line.into(), words, folder: None })
    }

    pub(crate) fn named(self, name: String) -> Self {
        Self { name, ..self }
    }

    pub(crate) fn in_folder(self, folder: PathBuf) -> Self {
        Self { folder: Some(folder), ..self }
    }

    /// The error is the name of a program that cannot be found.
    pub(crate) fn command(&self) -> Result<Command, &str> {
        let mut command = Command::new(self.program().ok_or(self.words[0].as_str())?);
        command.args(&self.words[1..]).current_dir(self.folder());
        Ok(command)
    }

    /// The files that it names, including the program.
    pub(crate) fn files(&self) -> Vec<PathBuf> {
        let arguments = self.words[1..].iter().map(|word| self.folder().join(word));
        self.program().into_iter().chain(arguments.filter(|path| path.is_file())).collect()
    }

    /// Whether both run the same program with the same arguments, however the paths are spelt.
    pub(crate) fn is_same_as(&self, other: &Self) -> bool {
        self.resolved_words() == other.resolved_words()
    }

    fn folder(&self) -> &Path {
        self.folder.as_deref().unwrap_or(Path::new("."))
    }

    /// Uses `which`, because Windows does not find scripts such as `npx.cmd` by itself.
    fn program(&self) -> Option<PathBuf> {
        let folder = files::real_path_or_same(self.folder());
        which::which_in(&self.words[0], env::var_os("PATH"), folder).ok()
    }

    /// The words, with each file name replaced by the file's real path.
    fn resolved_words(&self) -> Vec<PathBuf> {
        let real =
            |word: &String| files::real_path(&self.folder().join(word)).unwrap_or(word.into());
        let program =
            self.program().map_or(real(&self.words[0]), |path| files::real_path_or_same(&path));
        [program].into_iter().chain(self.words[1..].iter().map(real)).collect()
    }
}

impl fmt::Display for CommandLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

/// Splits as a POSIX shell does, but on Windows a backslash is part of a path and escapes nothing.
fn split_words(line: &str, windows: bool) -> Vec<String> {
    // No command line can hold a NUL, so it can stand in for a backslash.
    let line = if windows { line.replace('\\', "\0") } else { line.into() };
    shlex::split(&line).into_iter().flatten().map(|word| word.replace('\0', "\\")).collect()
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
        assert_eq!([CommandLine::parse("node 'open"), CommandLine::parse(" ")], [None, None]);
    }
}
