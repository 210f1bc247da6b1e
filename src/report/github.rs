//! Under GitHub Actions: an annotation for each failure and warning, and a step summary.

use std::env;
use std::path::{Path, PathBuf};

use super::reporter::Reporter;
use super::{markdown, triples};
use crate::FileError;
use crate::data::{CaseResult, Conclusion, Event, Failure, Status};
use crate::support::files::MIB;
use crate::support::{files, output, text};

/// GitHub shows ten annotations of a kind for a step.
const MAX_TRIPLE_ANNOTATIONS: usize = 8;
/// GitHub cuts a longer message, and drops a larger summary altogether.
const MAX_MESSAGE_BYTES: usize = 4096;
const MAX_SUMMARY_BYTES: usize = MIB;

pub(super) struct GitHub;

impl Reporter for GitHub {
    fn report(&mut self, event: &Event) -> Result<(), FileError> {
        let Event::RunConcluded(run) = event else { return Ok(()) };
        run.suites.iter().for_each(annotate_suite);
        let Some(path) = env::var_os("GITHUB_STEP_SUMMARY").map(PathBuf::from) else {
            return Ok(());
        };
        // Earlier commands of the same step share the file.
        let used = path.metadata().map_or(0, |file| file.len() as usize);
        output::append(
            &path,
            &markdown::summary(&run.suites, MAX_SUMMARY_BYTES.saturating_sub(used)),
        )
    }
}

/// `path` as a CI system knows it: from the root of the checkout, whichever folder the run is in.
pub(super) fn from_workspace(path: &Path) -> Option<String> {
    let workspace = ["GITHUB_WORKSPACE", "CI_PROJECT_DIR"].into_iter().find_map(env::var_os);
    let (root, full) = (
        workspace.map(|root| files::real_path_or_same(root.as_ref())),
        files::real_path_or_same(path),
    );
    let inside = root.and_then(|root| {
        Some(
            full.strip_prefix(root).ok()?.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"),
        )
    });
    (!files::is_compiled_in(path)).then(|| inside.unwrap_or_else(|| files::display(path)))
}

fn annotate_suite(conclusion: &Conclusion) {
    for case in &conclusion.run.cases {
        let name = conclusion.name_of(Some(&case.name));
        let (level, title) = match case.status() {
            Status::Flaky => ("warning", format!("{name} is flaky")),
            Status::KnownFailure => {
                ("notice", format!("{name}: {}", case.reason().unwrap_or_default()))
            }
            _ => ("error", name),
        };
        if let Some(failure) = case.any_failure() {
            annotate_failure(level, title, failure, Some(&case.script.path));
        }
        annotate_triples(case);
    }
    for failure in conclusion.own_failures() {
        annotate_failure("error", conclusion.name.clone(), failure, None);
    }
    if let Some(mismatch_text) = conclusion.golden_mismatch_text() {
        annotate(
            "error",
            &[("title", format!("{} does not match its goldens", conclusion.name))],
            &mismatch_text,
        );
    }
    for (case, warning) in conclusion.warnings() {
        annotate_failure("warning", conclusion.name_of(case), warning, None);
    }
}

fn annotate_triples(case: &CaseResult) {
    for compared in &case.comparisons {
        let failed = compared.triples.iter().filter(|triple| {
            !triple.passed && triples::reason_tolerated(case, compared, triple).is_none()
        });
        for triple in failed.take(MAX_TRIPLE_ANNOTATIONS) {
            let file = from_workspace(Path::new(&triple.sample)).unwrap_or_default();
            let place = [
                ("file", file),
                ("line", triples::line(triple).to_string()),
                ("title", triples::name(triple)),
            ];
            annotate("error", &place, &triples::explain(compared, triple));
        }
    }
}

/// Annotates the line in the case itself, even if the failure happened in a module.
fn annotate_failure(level: &str, title: String, failure: &Failure, script: Option<&Path>) {
    let at = failure.trail.last();
    let (line, column) = at.map_or((1, 1), |at| (at.line, at.column));
    let file = at.map(|at| at.source.path.as_path()).or(script).and_then(from_workspace);
    let place =
        file.map(|file| [("file", file), ("line", line.to_string()), ("col", column.to_string())]);
    let properties =
        Vec::from_iter(place.into_iter().flatten().chain([("title", text::excerpt(&title))]));
    let evidence = failure.problem.evidence.as_ref().map(|evidence| format!("\n{evidence}"));
    annotate(level, &properties, &format!("{failure}{}", evidence.unwrap_or_default()));
}

fn annotate(level: &str, properties: &[(&str, String)], message: &str) {
    let escape = |value: &str| text::visible(value).replace('%', "%25").replace('\n', "%0A");
    let property = |(name, value): &(&str, String)| {
        format!("{name}={}", escape(value).replace(':', "%3A").replace(',', "%2C"))
    };
    let properties: Vec<_> = properties.iter().map(property).collect();
    let mut message = escape(message);
    if message.len() > MAX_MESSAGE_BYTES {
        message.truncate(message.floor_char_boundary(MAX_MESSAGE_BYTES - '…'.len_utf8()));
        // The cut must not leave half an escape.
        message.truncate(
            message.rfind('%').filter(|start| start + 3 > message.len()).unwrap_or(message.len()),
        );
        message.push('…');
    }
    output::emit(format!("::{level} {}::{message}\n", properties.join(",")));
}
