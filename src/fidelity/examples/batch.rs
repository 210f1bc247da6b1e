//! An [`ExampleBatch`] writes examples into the protocol's two folders, and starts both adapters on them.

use std::collections::HashMap;
use std::path::Path;
use std::time::{Duration, Instant};
use std::{fs, panic, slice, thread};

use serde_json::Value;
use tempfile::TempDir;

use super::example::{Example, MAIN_SCOPE, OTHER_SCOPE};
use crate::fidelity::adapters::{Adapter, AdapterFolders, HighlightRequest, Highlighters};
use crate::fidelity::error::{Answered, FidelityError};
use crate::fidelity::fixture::Highlighted;
use crate::search::{Connection, NoAnswer, Side};
use crate::{FileError, process};

/// What one side made of an example, and how long that took.
pub(super) struct TimedAnswer {
    pub(super) tokens: Result<Highlighted, NoAnswer>,
    pub(super) time: Duration,
}

pub(super) struct ExampleBatch<'a> {
    oracle: Connection<'a>,
    subject: Connection<'a>,
    /// Each example's source, and the number in the names of its files and scopes.
    requests: Vec<(&'a str, usize)>,
    _folder: TempDir,
}

impl<'a> ExampleBatch<'a> {
    pub(super) fn new(
        examples: impl Iterator<Item = &'a Example>,
        subject: &Adapter,
        highlighters: &'a Highlighters<'_>,
    ) -> Result<Self, FidelityError> {
        let folder = process::scratch_dir()?;
        let folders = AdapterFolders::create_in(folder.path())?;
        let (mut numbers, mut requests) = (HashMap::new(), Vec::new());
        for example in examples {
            let next = numbers.len();
            let key = (&example.grammar, &example.included, &example.theme);
            // Maps that differ only in their order are equal, but order matters to a grammar.
            let number = *numbers.entry(serde_json::json!(key).to_string()).or_insert(next);
            if number == next {
                write(&folders.themes, &name(number), &example.theme, number)?;
                write(&folders.grammars, &name(number), &example.grammar, number)?;
                for (index, other) in example.included.iter().enumerate() {
                    write(&folders.grammars, &format!("{}-{index}", name(number)), other, number)?;
                }
            }
            requests.push((example.source.as_str(), number));
        }
        Ok(Self {
            oracle: highlighters.connect_to(Side::Oracle, &highlighters.oracle, folders.clone()),
            subject: highlighters.connect_to(Side::Subject, subject, folders),
            requests,
            _folder: folder,
        })
    }

    /// Puts one example to both sides at once. The oracle's answer comes first.
    pub(super) fn ask(
        &mut self,
        index: usize,
        limit: Duration,
    ) -> Result<[TimedAnswer; 2], FidelityError> {
        let (source, number) = self.requests[index];
        let timed = |connection: &mut Connection<'_>| {
            let started = Instant::now();
            connection.limit = limit;
            let tokens = ask(connection, source, number)?;
            Ok::<_, FidelityError>(TimedAnswer { tokens, time: started.elapsed() })
        };
        thread::scope(|scope| {
            let subject = scope.spawn(|| timed(&mut self.subject));
            let oracle = timed(&mut self.oracle);
            Ok([oracle?, subject.join().unwrap_or_else(|cause| panic::resume_unwind(cause))?])
        })
    }
}

/// The folders are about to be removed, so the processes are of no use to anyone else.
impl Drop for ExampleBatch<'_> {
    fn drop(&mut self) {
        self.oracle.stop();
        self.subject.stop();
    }
}

fn name(number: usize) -> String {
    format!("made-up-{number}")
}

/// Examples share a folder, so each gets scopes of its own.
fn write(folder: &Path, name: &str, document: &Value, number: usize) -> Result<(), FileError> {
    let numbered = |text: String, scope: &&str| text.replace(scope, &format!("{scope}{number}"));
    let text = [MAIN_SCOPE, OTHER_SCOPE].iter().fold(document.to_string(), numbered);
    let path = folder.join(format!("{name}.json"));
    fs::write(&path, text).map_err(FileError::on("write", &path))
}

fn ask(connection: &mut Connection<'_>, source: &str, number: usize) -> Answered<Highlighted> {
    let name = name(number);
    let themes = slice::from_ref(&name);
    let request = HighlightRequest { sample: "a source", grammar: &name, themes, source };
    Ok(request.send(connection)?.map(|mut answer| {
        let mut highlighted = answer.themes.remove(&name).expect("an answer has its theme");
        let tokens = highlighted.tokens.iter_mut().flatten();
        for scope in tokens.flat_map(|token| &mut token.scopes) {
            if let Some(plain @ (MAIN_SCOPE | OTHER_SCOPE)) =
                scope.strip_suffix(&number.to_string())
            {
                *scope = plain.to_owned();
            }
        }
        highlighted
    }))
}
