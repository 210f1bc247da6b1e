//! What a [`ScreenHunt`] found: a [`ScreenFinding`] for each cause.

use std::fmt;
use std::time::Duration;

use serde::Serialize;
use serde_json::{Value, json};

use super::drawing::{GridExcerpt, as_script_text};
use super::grid::{Grid, GridSize};
use crate::support::blame::Blame;
use crate::support::text;

const MAX_SHOWN_INPUT_CHARS: usize = 400;

#[derive(Debug, Clone, Default)]
pub(crate) struct ScreenHunt {
    pub(crate) subject: String,
    pub(crate) seed: u64,
    /// Those that are not held come first.
    pub(crate) findings: Vec<ScreenFinding>,
    pub(crate) counts: ScreenCounts,
}

#[derive(Debug, Clone, Copy, Default, Serialize)]
pub(crate) struct ScreenCounts {
    /// How many inputs were compared, apart from those tried in shrinking.
    pub(crate) inputs: usize,
    /// How many of them the terminal got wrong.
    pub(crate) wrong: usize,
    /// How many more decided nothing, because the oracle had no answer to them.
    pub(crate) undecided: usize,
    /// How many screens the terminal was asked for, in shrinking too.
    pub(crate) screens: usize,
    /// How many wrong screens were right at a second look.
    pub(crate) unrepeatable: usize,
    /// How many parts of the corpus there was no time for.
    pub(crate) unread: usize,
}

/// The shortest input that was found for one cause.
#[derive(Debug, Clone)]
pub(crate) struct ScreenFinding {
    /// Such as `DECSTBM + CUU`.
    pub(crate) name: String,
    /// The mnemonic of each sequence in the input, once.
    pub(crate) sequences: Vec<String>,
    pub(crate) input: String,
    pub(crate) expected: Grid,
    /// The terminal's screen, or what its adapter did instead of giving one.
    pub(crate) actual: Result<Grid, String>,
    /// Whether the terminal was never seen to act on the sequence in the name.
    pub(crate) is_ignored: bool,
    /// The names of the other findings that were taken to have this cause.
    pub(crate) also: Vec<String>,
    /// The reason, if the held list has it.
    pub(crate) held: Option<String>,
    /// How long the hunt had run when it first met this cause.
    pub(crate) found_after: Duration,
    /// The text of a case that checks it.
    pub(crate) case: String,
}

impl ScreenHunt {
    pub(crate) const ORACLE: &str = "xterm.js and Ghostty";

    /// The findings that are not held.
    pub(crate) fn new_findings(&self) -> impl Iterator<Item = &ScreenFinding> {
        self.findings.iter().filter(|finding| finding.held.is_none())
    }

    /// Whose fault its new findings are.
    pub(crate) fn blame(&self) -> Blame {
        match self.new_findings().any(|finding| finding.actual.is_err()) {
            true => Blame::Breakdown,
            false => Blame::WrongAnswer,
        }
    }

    /// Such as "1 finding; 30 of 5000 inputs wrong, 700 more undecided; 5100 screens read; seed 7".
    pub(crate) fn headline(&self) -> String {
        let ScreenCounts { inputs, wrong, undecided, screens, .. } = self.counts;
        let held = match self.findings.len() - self.new_findings().count() {
            0 => String::new(),
            held => format!(", {held} of them held"),
        };
        format!(
            "{}{held}; {wrong} of {} wrong, {undecided} more undecided; {} read; seed {}",
            text::count(self.findings.len(), "finding"),
            text::count(inputs, "input"),
            text::count(screens, "screen"),
            self.seed,
        )
    }

    /// For a report, and as a script sees it.
    pub(crate) fn summary(&self) -> Value {
        let mut summary = json!(self.counts);
        summary["findings"] = self.findings.iter().map(ScreenFinding::to_json).collect();
        summary["seed"] = self.seed.into();
        summary
    }

    /// What was not checked, a line for each kind.
    pub(crate) fn caveats(&self) -> Vec<String> {
        let caveats = [
            (self.counts.unread, "part", "of the corpus went unread; give it more seconds"),
            (self.counts.unrepeatable, "wrong screen", "did not come again from the same input"),
        ];
        let some = caveats.into_iter().filter(|(count, ..)| *count > 0);
        some.map(|(count, noun, rest)| format!("{} {rest}", text::count(count, noun))).collect()
    }
}

impl ScreenFinding {
    /// Such as `decstbm_cuu.rhai`.
    pub(crate) fn file_name(&self) -> String {
        let words = self.name.split(|character: char| !character.is_ascii_alphanumeric());
        let words = Vec::from_iter(words.filter(|word| !word.is_empty()).take(8));
        format!("{}.rhai", words.join("_").to_lowercase())
    }

    /// The input as a script would write it, and the size of the grid.
    pub(crate) fn shown_input(&self) -> String {
        let input = as_script_text(&text::clip(&self.input, MAX_SHOWN_INPUT_CHARS));
        format!("\"{input}\" on {}", self.expected.size)
    }

    /// What else is known about the cause.
    pub(crate) fn remarks(&self) -> Vec<String> {
        let ignored =
            self.is_ignored.then(|| format!("{} was never seen to have an effect", self.name));
        let also =
            (!self.also.is_empty()).then(|| format!("also seen as {}", self.also.join(", ")));
        ignored.into_iter().chain(also).collect()
    }

    /// As `--json` prints it, and as a script sees it.
    pub(crate) fn to_json(&self) -> Value {
        let GridSize { columns, rows } = self.expected.size;
        json!({
            "name": self.name,
            "input": self.input,
            "columns": columns,
            "rows": rows,
            "sequences": self.sequences,
            "held": self.held,
            "also": self.also,
            "seconds": self.found_after.as_millis() as f64 / 1000.0,
            "message": self.to_string(),
        })
    }
}

impl fmt::Display for ScreenFinding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let body = match &self.actual {
            Ok(actual) => GridExcerpt::of(&self.expected, actual).to_string(),
            Err(no_answer) => no_answer.clone(),
        };
        let lines = [vec![body], self.remarks()].concat().join("\n");
        write!(f, "{}: {}\n{}", self.name, self.shown_input(), text::indent(&lines, "  "))
    }
}
