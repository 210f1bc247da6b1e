//! Where entries come from: a line editor on a terminal, and otherwise a pipe.

use std::io;
use std::io::{BufRead, BufReader, IsTerminal, Read};
use std::time::Duration;

use tokio::sync::mpsc;

use super::commands::is_complete;
use super::editor::{Editor, Members, Vocabulary};
use crate::support::files::MIB;
use crate::support::interrupt::Interrupt;

pub(super) enum Input {
    Terminal(Box<Editor>),
    Pipe {
        lines: mpsc::Receiver<io::Result<String>>,
        pending_line: Option<String>,
        interrupt: Interrupt,
    },
}

impl Input {
    pub(super) fn open(vocabulary: Vocabulary, interrupt: &Interrupt) -> Self {
        if io::stdin().is_terminal() && io::stdout().is_terminal() {
            return Self::Terminal(Editor::new(vocabulary, interrupt).into());
        }
        // A thread does the reading, since a blocked read cannot be interrupted.
        let (sender, lines) = mpsc::channel(1);
        std::thread::spawn(move || {
            let mut stdin = BufReader::new(crate::support::files::decoder(io::stdin()));
            while let Some(line) = read_line(&mut stdin).transpose()
                && sender.blocking_send(line).is_ok()
            {}
        });
        Self::Pipe { lines, pending_line: None, interrupt: interrupt.clone() }
    }

    pub(super) fn is_terminal(&self) -> bool {
        matches!(self, Self::Terminal(_))
    }

    /// Adds the names that entries have defined to what Tab completes.
    pub(super) fn set_own_names(&mut self, names: Vec<String>, members: Members) {
        if let Self::Terminal(editor) = self {
            editor.set_own_names(names, members);
        }
    }

    /// Returns a command or a complete statement, or `None` when the REPL should exit.
    pub(super) fn next_entry(&mut self) -> io::Result<Option<String>> {
        let (lines, pending_line, interrupt) = match self {
            Self::Terminal(editor) => return editor.read(),
            Self::Pipe { lines, pending_line, interrupt } => (lines, pending_line, interrupt),
        };
        let mut entry = pending_line.take().unwrap_or_default();
        while entry.trim().is_empty() || !is_complete(&entry) {
            match interrupt.deadline(Duration::MAX).block_on(lines.recv()) {
                Ok(Some(line)) => match line? {
                    // This is a command, such as `:save`, which must not become part of the
                    // unfinished entry. Rhai has a leading colon only inside a backtick string.
                    line if line.starts_with(':')
                        && !entry.trim().is_empty()
                        && entry.matches('`').count() % 2 == 0 =>
                    {
                        *pending_line = Some(line);
                        break;
                    }
                    line => entry += &line,
                },
                Ok(None) => return Ok(Some(entry).filter(|entry| !entry.trim().is_empty())),
                Err(_) => {
                    interrupt.clear();
                    return Ok((!interrupt.is_raised()).then(String::new));
                }
            }
        }
        Ok(Some(entry))
    }
}

fn read_line(stdin: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut line = String::new();
    match stdin.take(MIB as u64).read_line(&mut line)? {
        0 => Ok(None),
        MIB => Err(io::Error::other("a line of input is over the limit of 1 MiB")),
        _ => Ok(Some(line.replace("\r\n", "\n"))),
    }
}
