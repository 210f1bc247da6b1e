//! A [`TestFile`]: an array of tokenizer tests, in the format of vscode-textmate's own suite.
//!
//! A test may also hold its grammar, theme and source itself. The oracle then gives its answer.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::Value;

use super::example::{Example, plain_theme};
use crate::data::tokens::{Diff, Token};
use crate::fidelity::adapters::{Adapter, AdapterFolders, HighlightRequest, Highlighters};
use crate::fidelity::comparator::compare_tokens;
use crate::fidelity::error::FidelityError;
use crate::fidelity::inputs::{Grammar, GrammarSet, read_document, unusable};
use crate::search::Side;
use crate::support::files;
use crate::{FileError, process};

/// What adapters are told that the grammar under test, and the theme, are called.
const NAME: &str = "test";

pub(crate) struct TestFile {
    path: PathBuf,
    tests: Vec<Value>,
}

/// One of vscode-textmate's tests. Its paths start from its file's folder.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct RecordedTest {
    grammars: Vec<PathBuf>,
    grammar_path: Option<PathBuf>,
    grammar_scope_name: Option<String>,
    /// The scopes of the grammars to inject into the one under test.
    #[serde(default)]
    grammar_injections: Vec<String>,
    lines: Vec<RecordedLine>,
}

#[derive(Deserialize)]
struct RecordedLine {
    line: String,
    tokens: Vec<RecordedToken>,
}

#[derive(Deserialize)]
struct RecordedToken {
    value: String,
    scopes: Vec<String>,
}

/// A test of either kind, with its grammars read.
struct Test {
    /// The one under test is the last.
    grammars: Vec<Grammar>,
    theme: Value,
    source: String,
    /// The tokens of each line, without styles.
    recorded: Option<Vec<Vec<Token>>>,
}

impl TestFile {
    pub(crate) fn read(path: &Path) -> Result<Self, FileError> {
        match read_document(path)? {
            Value::Array(tests) if !tests.is_empty() => Ok(Self { path: path.into(), tests }),
            _ => Err(unusable(path, "it must be an array of one test or more")),
        }
    }

    /// Each test's `desc`, or else its number.
    pub(crate) fn names(&self) -> impl Iterator<Item = String> {
        let name = |(test, number): (&Value, usize)| {
            test["desc"].as_str().map_or_else(|| number.to_string(), Into::into)
        };
        self.tests.iter().zip(1..).map(name)
    }

    /// Starts `adapter` on the grammars of the test with this number, and returns what it got wrong.
    pub(crate) fn run(
        &self,
        number: usize,
        (side, adapter): (Side, &Adapter),
        highlighters: &Highlighters<'_>,
    ) -> Result<Vec<Diff>, FidelityError> {
        let Test { grammars, theme, source, recorded } = self.test(number)?;
        let scratch = process::scratch_dir()?;
        let folders = AdapterFolders::create_in(scratch.path())?;
        write_grammars(grammars, &folders.grammars)?;
        files::write_json(&folders.themes.join(format!("{NAME}.json")), &theme)?;
        let tokens = |side, adapter| {
            let mut connection = highlighters.connect_to(side, adapter, folders.clone());
            let (themes, source) = (&[NAME.to_owned()], &source);
            let request = HighlightRequest { sample: "the source", grammar: NAME, themes, source };
            let answer = request.send(&mut connection);
            connection.stop();
            let highlighted = answer??.themes.remove(NAME).expect("an answer has its theme");
            Ok::<_, FidelityError>(highlighted.tokens)
        };
        let Some(want) = recorded else {
            let want = tokens(Side::Oracle, &highlighters.oracle)?;
            return Ok(compare_tokens(&want, &tokens(side, adapter)?));
        };
        let mut got = tokens(side, adapter)?;
        for token in got.iter_mut().flatten() {
            (token.color, token.font_style) = Default::default();
        }
        Ok(compare_tokens(&want, &got))
    }

    fn test(&self, number: usize) -> Result<Test, FileError> {
        let mistake = |cause: &dyn ToString| {
            unusable(&self.path, format!("in test {number}: {}", cause.to_string()))
        };
        let test = self.tests.get(number.wrapping_sub(1));
        let test = test.ok_or_else(|| mistake(&"the file has no such test"))?;
        let test = match test["grammar"].is_object() {
            true => self.inline(Example::deserialize(test).map_err(|cause| mistake(&cause))?)?,
            false => self
                .recorded(RecordedTest::deserialize(test).map_err(|cause| mistake(&cause))?)?
                .ok_or_else(|| {
                    mistake(&"`grammarPath` or `grammarScopeName` must name one of `grammars`")
                })?,
        };
        match test.source.is_empty() {
            true => Err(mistake(&"it has no lines, so it checks nothing")),
            false => Ok(test),
        }
    }

    fn inline(
        &self,
        Example { grammar, included, theme, source }: Example,
    ) -> Result<Test, FileError> {
        let grammars = included.into_iter().chain([grammar]);
        let grammars = grammars.map(|it| Grammar::new(it, &self.path, Vec::new()));
        Ok(Test { grammars: grammars.collect::<Result<_, _>>()?, theme, source, recorded: None })
    }

    /// Returns `None` if the test does not say which of its grammars it is about.
    fn recorded(&self, test: RecordedTest) -> Result<Option<Test>, FileError> {
        let read = |file: &PathBuf| {
            let path = files::parent(&self.path).join(file);
            Grammar::new(read_document(&path)?, &path, Vec::new())
        };
        let mut grammars = test.grammars.iter().map(read).collect::<Result<Vec<_>, _>>()?;
        let by_scope =
            grammars.iter().rposition(|it| Some(&it.scope) == test.grammar_scope_name.as_ref());
        let by_path = test.grammars.iter().position(|it| Some(it) == test.grammar_path.as_ref());
        let Some(index) = by_scope.or(by_path) else { return Ok(None) };
        let main = grammars.remove(index);
        for grammar in grammars.iter_mut().filter(|it| test.grammar_injections.contains(&it.scope))
        {
            grammar.inject_to.push(main.scope.clone());
        }
        grammars.push(main);
        let source = test.lines.iter().map(|it| format!("{}\n", it.line)).collect();
        let recorded = Some(test.lines.into_iter().map(RecordedLine::into_tokens).collect());
        Ok(Some(Test { grammars, theme: plain_theme(), source, recorded }))
    }
}

impl RecordedLine {
    /// The protocol has no tokens without text, so those are left out.
    fn into_tokens(self) -> Vec<Token> {
        let mut end = 0;
        let token = |RecordedToken { value, scopes }| {
            let start = end;
            end += value.len();
            Token { start, end, text: value, scopes, color: String::new(), font_style: 0 }
        };
        self.tokens.into_iter().filter(|it| !it.value.is_empty()).map(token).collect()
    }
}

fn write_grammars(grammars: Vec<Grammar>, folder: &Path) -> Result<(), FileError> {
    let (mut set, count) = (GrammarSet::default(), grammars.len());
    for (grammar, number) in grammars.into_iter().zip(1..) {
        set.add(if number == count { NAME.into() } else { format!("included-{number}") }, grammar);
    }
    set.into_documents().iter().try_for_each(|(name, document)| {
        files::write(&folder.join(format!("{name}.json")), document.to_string())
    })
}
