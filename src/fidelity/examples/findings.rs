//! What a [`GrammarHunt`] found: a [`GrammarFinding`] for each feature that the subject gets wrong.

use std::fmt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde_json::{Value, json};

use super::example::Example;
use crate::FileError;
use crate::data::Breakdown;
use crate::data::tokens::{Diff, DiffKind, SLOW};
use crate::provenance::sha256;
use crate::search::NoAnswer;
use crate::support::blame::Blame;
use crate::support::{files, text};

/// Saved beside the findings, so that `rhaiform run` on their folder tries them again.
const RUNNER: (&str, &str) = (
    "findings.rhai",
    "//! What `rhaiform hunt grammars` found. Each JSON file in this folder is one test.\n\
     each(\"finding\", tokenizer_tests(\".\"), |test| subject().run_test(test));\n",
);

pub(crate) struct GrammarHunt {
    pub(crate) subject: String,
    pub(super) seed: u64,
    /// Those that are not held come first.
    pub(crate) findings: Vec<GrammarFinding>,
    /// How many sources both sides were asked about, apart from those tried in shrinking.
    pub(super) compared: usize,
    /// What was not checked, and whether the subject was slow.
    pub(crate) caveats: Vec<String>,
}

#[derive(Clone)]
pub(crate) struct GrammarFinding {
    pub(super) example: Example,
    pub(super) failure: ExampleFailure,
    /// All that the example uses. Once the finding is blamed, the likeliest cause is first.
    pub(super) features: Vec<&'static str>,
    /// The features that it is blamed on.
    pub(super) cause: Vec<&'static str>,
    pub(crate) held: Option<String>,
}

#[derive(Clone)]
pub(super) enum ExampleFailure {
    Mismatch(Box<Diff>),
    Breakdown(NoAnswer),
    /// The hunt stopped waiting for an answer before the limit for a request.
    Slow {
        waited: Duration,
        oracle: Duration,
    },
}

impl ExampleFailure {
    /// A wrong colour and a wrong scope are shrunk apart, so that one does not hide the other.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        let symptom = |failure: &Self| match failure {
            Self::Mismatch(diff) => Ok(diff.kind == DiffKind::StyleMismatch),
            Self::Breakdown(no_answer) => Err(no_answer.breakdown),
            Self::Slow { .. } => Err(Breakdown::Hang),
        };
        symptom(self) == symptom(other)
    }

    fn kind(&self) -> String {
        match self {
            Self::Mismatch(diff) => diff.kind.to_string(),
            Self::Breakdown(no_answer) => format!("{:?}", no_answer.breakdown),
            Self::Slow { .. } => SLOW.into(),
        }
    }
}

impl GrammarFinding {
    pub(super) fn new(example: Example, failure: ExampleFailure) -> Self {
        let features = Vec::from_iter(example.features());
        Self { example, failure, cause: features.clone(), features, held: None }
    }

    pub(crate) fn title(&self) -> String {
        let cause =
            if self.cause.is_empty() { "any grammar".into() } else { self.cause.join(" + ") };
        format!("{} with {cause}", self.failure.kind())
    }

    /// As `hunt grammars --json` prints it.
    pub(crate) fn to_json(&self) -> Value {
        let mut json = json!(self.example);
        json["features"] = json!(self.features);
        json["held"] = json!(self.held);
        json["kind"] = self.failure.kind().into();
        json["message"] = self.to_string().into();
        json
    }

    /// Writes it as a file that `tokenizer_tests` reads, and returns the file's path.
    pub(crate) fn save(&self, folder: &Path) -> Result<PathBuf, FileError> {
        let mut test = json!(self.example);
        let name = format!("{}-{}", self.failure.kind(), &sha256(test.to_string())[..12]);
        test["desc"] = self.title().into();
        files::write_to_free_name(&folder.join(RUNNER.0), RUNNER.1)?;
        files::write_to_free_name(
            &folder.join(format!("{name}.json")),
            &format!("{:#}\n", json!([test])),
        )
    }
}

impl fmt::Display for GrammarFinding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Example { grammar, included, theme, source } = &self.example;
        write!(
            f,
            "{}\n  features {}\n  grammar  {grammar}",
            self.title(),
            self.features.join(", ")
        )?;
        included.iter().try_for_each(|other| write!(f, "\n  included {other}"))?;
        writeln!(f, "\n  theme    {theme}\n  source   {source:?}")?;
        match &self.failure {
            ExampleFailure::Mismatch(diff) => write!(f, "{diff}"),
            ExampleFailure::Breakdown(no_answer) => write!(f, "{no_answer}"),
            ExampleFailure::Slow { waited, oracle } => write!(
                f,
                "the subject had not answered after {}, when the hunt's time ran out; the oracle took {}",
                text::duration(*waited),
                text::duration(*oracle)
            ),
        }
    }
}

impl GrammarHunt {
    /// The findings that are not held.
    pub(crate) fn new_findings(&self) -> impl Iterator<Item = &GrammarFinding> {
        self.findings.iter().filter(|finding| finding.held.is_none())
    }

    pub(crate) fn blame(&self) -> Blame {
        match self
            .new_findings()
            .all(|finding| matches!(finding.failure, ExampleFailure::Mismatch(_)))
        {
            true => Blame::WrongAnswer,
            false => Blame::Breakdown,
        }
    }

    /// Such as "2 findings, 1 of them held; 5000 sources on made-up grammars; seed 7".
    pub(crate) fn headline(&self) -> String {
        let held = match self.findings.len() - self.new_findings().count() {
            0 => String::new(),
            held => format!(", {held} of them held"),
        };
        format!(
            "{}{held}; {} on made-up grammars; seed {}",
            text::count(self.findings.len(), "finding"),
            text::count(self.compared, "source"),
            self.seed
        )
    }
}
