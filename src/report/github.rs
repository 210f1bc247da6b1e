//! Under GitHub Actions: an annotation for each failure, and a step summary.

use std::fmt::Write as _;
use std::fs::OpenOptions;
use std::io::Write as _;
use std::path::PathBuf;

use super::{Conclusion, triples};
use crate::FileError;
use crate::script::{Failure, Verdict};
use crate::suite::CaseResult;
use crate::support::{files, output, secrets, text};

/// GitHub shows ten annotations of a kind for a step, and takes a summary of up to 1 MiB.
const MAX_TRIPLE_ANNOTATIONS: usize = 8;
const MAX_DETAILED_FAILURES: usize = 20;
const MAX_ROWS: usize = 500;

pub(crate) fn report_to_github(conclusions: &[Conclusion]) -> Result<(), FileError> {
    if !output::is_github_actions() {
        return Ok(());
    }
    conclusions.iter().for_each(annotate_suite);
    let Some(path) = std::env::var_os("GITHUB_STEP_SUMMARY").map(PathBuf::from) else {
        return Ok(());
    };
    let markdown = secrets::redact(conclusions.iter().map(summary).collect::<String>());
    let file = OpenOptions::new().append(true).create(true).open(&path);
    file.and_then(|mut file| file.write_all(markdown.as_bytes()))
        .map_err(FileError::on("write", &path))
}

fn annotate_suite(conclusion: &Conclusion) {
    for case in &conclusion.run.cases {
        let title = format!("{}/{}", conclusion.name(), case.script.name);
        if let Some(failure) = case.failure() {
            annotate_failure("error", &title, case, failure);
        }
        if let Some(failure) = &case.flaky {
            annotate_failure("warning", &format!("{title} is flaky"), case, failure);
        }
        for compared in &case.outcome.comparisons {
            let failed = compared.triples.iter().filter(|triple| {
                !triple.passed && triples::excuse(case, compared, triple).is_none()
            });
            for triple in failed.take(MAX_TRIPLE_ANNOTATIONS) {
                let line = triple
                    .diffs
                    .first()
                    .filter(|diff| diff.html.is_none())
                    .map_or(1, |diff| diff.line);
                let place = [
                    ("file", triple.sample.clone()),
                    ("line", line.to_string()),
                    ("title", triples::name(triple)),
                ];
                annotate("error", &place, &triples::explain(compared, triple));
            }
        }
    }
    if let Some(mismatches) = conclusion.golden_failure() {
        annotate(
            "error",
            &[("title", format!("{} does not match its goldens", conclusion.name()))],
            &mismatches,
        );
    }
}

/// Marks the line of the case itself, even where a module found the fault.
fn annotate_failure(level: &str, title: &str, case: &CaseResult, failure: &Failure) {
    let (line, column) = failure.trail.last().map_or((1, 1), |at| (at.line, at.column));
    let file = failure
        .trail
        .last()
        .map_or_else(|| files::display(&case.script.path), |at| at.source.name.clone());
    let place = [
        ("file", file),
        ("line", line.to_string()),
        ("col", column.to_string()),
        ("title", title.to_owned()),
    ];
    annotate(level, &place, &failure.to_string());
}

fn annotate(level: &str, properties: &[(&str, String)], message: &str) {
    let escape = |value: &str| {
        text::visible(&secrets::redact(value)).replace('%', "%25").replace('\n', "%0A")
    };
    let property = |(name, value): &(&str, String)| {
        format!("{name}={}", escape(value).replace(':', "%3A").replace(',', "%2C"))
    };
    let properties: Vec<_> = properties.iter().map(property).collect();
    output::emit(format!("::{level} {}::{}\n", properties.join(","), escape(message)));
}

fn summary(conclusion: &Conclusion) -> String {
    let Conclusion { run, .. } = conclusion;
    let mark = if conclusion.conforms() { "✅" } else { "❌" };
    let mut markdown = format!("### {mark} {}: {}\n\n", inline(conclusion.name()), run.tally());
    for (role, target) in &run.targets {
        let _ = writeln!(markdown, "- {role}: {}", inline(target));
    }
    markdown += "\n| Script | Result | Time | Notes |\n|---|---|--:|---|\n";
    for case in run.cases.iter().take(MAX_ROWS) {
        let (result, notes) = match (&case.outcome.verdict, &case.flaky) {
            (Verdict::Passed, Some(failure)) => ("⚠️ flaky", failure.title()),
            (Verdict::Passed, None) => ("✅ passed", triples::remark(case)),
            (Verdict::Skipped(reason), _) => ("➖ skipped", reason.clone()),
            (Verdict::Failed(failure), _) => ("❌ failed", failure.title()),
        };
        let _ = writeln!(
            markdown,
            "| {} | {result} | {} | {} |",
            inline(&case.script.name),
            text::duration(case.duration),
            inline(&notes)
        );
    }
    let failures = run.cases.iter().filter_map(|case| {
        Some((
            case.script.name.as_str(),
            case.failure()?.render(false) + triples::explain_all(case).as_str(),
        ))
    });
    for (name, details) in failures
        .take(MAX_DETAILED_FAILURES)
        .chain(conclusion.golden_failure().map(|mismatches| ("goldens", mismatches)))
    {
        // Entities inside <pre>, and no blank line to end it, keep Markdown and HTML out of it.
        let _ = write!(
            markdown,
            "\n#### {}\n\n<pre>{}</pre>\n",
            inline(name),
            entities(&text::clip(details.trim_end(), 8000))
        );
    }
    markdown + "\n"
}

fn inline(text: &str) -> String {
    entities(&text::visible(&text::excerpt(text)).replace('\n', " "))
}

/// Spells every character that Markdown or HTML could act on as an entity.
fn entities(text: &str) -> String {
    let is_active = |c: char| "<>&\"\\`*[]|~#!@$:\n".contains(c);
    let mut escaped = String::with_capacity(text.len());
    let mut previous = ' ';
    for character in text.chars() {
        // An underscore starts emphasis only at the start of a word.
        if is_active(character) || (character == '_' && !previous.is_alphanumeric()) {
            let _ = write!(escaped, "&#{};", u32::from(character));
        } else {
            escaped.push(character);
        }
        previous = character;
    }
    escaped
}
