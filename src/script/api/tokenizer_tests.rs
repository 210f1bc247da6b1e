//! Tests that bring their own grammars, such as those of vscode-textmate's own suite.

use std::path::PathBuf;

use rhai::plugin::*;
use rhai::{Array, Map};
use serde::{Deserialize, Serialize};

use super::tokens::{Highlighter, highlighters, on_progress};
use crate::data::{Problem, SkipReason};
use crate::fidelity::TestFile;
use crate::script::call::Call;
use crate::script::case_state::Stop;
use crate::script::errors::thrown::Fallible;
use crate::script::json;
use crate::support::blame::Blame;
use crate::support::{files, text};

const MAX_DIFFS_SHOWN: usize = 3;

/// A test as a script sees it. It stays in its file, since a Rhai map would sort a grammar's keys.
#[derive(Serialize, Deserialize)]
struct TestReference {
    name: String,
    file: PathBuf,
    number: usize,
}

#[export_module]
pub(super) mod functions {
    /// The tests in a file such as vscode-textmate's `tests.json`, or in every JSON file of a
    /// folder. Each is a map with its `name`, `file` and `number`, for `each` and `run_test`.
    #[rhai_fn(return_raw)]
    pub fn tokenizer_tests(context: NativeCallContext, path: &str) -> Fallible<Array> {
        let call = Call::of(&context);
        let settings = &call.settings().matrices;
        if !settings.grammars.is_empty() || !settings.themes.is_empty() {
            return Err(call.stop(Stop::Skip(SkipReason::NarrowedAway)));
        }
        let path = files::real_path(&call.input(path))?;
        let mut tests = Array::new();
        for file in if path.is_dir() { files::list(&path, "json")? } else { vec![path] } {
            for (name, number) in TestFile::read(&file)?.names().zip(1..) {
                tests.push(json::to_dynamic(&TestReference { name, file: file.clone(), number }));
            }
        }
        Ok(tests)
    }

    /// Starts the highlighter on the grammars of one of `tokenizer_tests`, and fails unless it
    /// gives the test's tokens. For a test that records none, they are the oracle's.
    #[rhai_fn(return_raw)]
    pub fn run_test(context: NativeCallContext, highlighter: Highlighter, test: Map) -> Fallible {
        let call = Call::of(&context);
        let TestReference { name, file, number } = json::options(test, "the test")?;
        let highlighters = highlighters(&call)?;
        highlighters.prepare(&highlighter.adapter, &on_progress(&call))?;
        highlighter.announce(&call);
        call.note_check();
        let adapter = (highlighter.side, &highlighter.adapter);
        let diffs = TestFile::read(&file)?.run(number, adapter, &highlighters)?;
        if diffs.is_empty() {
            return Ok(());
        }
        let shown = diffs.iter().take(MAX_DIFFS_SHOWN).map(|diff| format!("\n{diff}"));
        let count = text::count(diffs.len(), "difference");
        let message = format!("`{name}`: failed with {count}{}", String::from_iter(shown));
        let help = format!("it is test {number} in {}", files::display(&file));
        Err(Problem::blaming(Blame::WrongAnswer, message).help(help).into())
    }
}

/// A script that runs only to show its matrices, as under `generate`, runs no tests.
#[export_module]
pub(super) mod planning {
    pub fn tokenizer_tests(_path: &str) -> Array {
        Array::new()
    }

    pub fn run_test(_highlighter: Highlighter, _test: Map) {}
}
