//! A run's summary as Markdown, in which users' text stays text.

use std::fmt::Write;

use super::diagnostic::draw_failure;
use super::triples;
use crate::data::{Conclusion, Status};
use crate::support::text;

const MAX_DETAILS: usize = 20;
const MAX_DETAIL_CHARS: usize = 8000;
const MAX_ROWS: usize = 500;

/// As much as fits into `room` bytes, in whole rows and blocks.
pub(super) fn summary(suites: &[Conclusion], room: usize) -> String {
    const CUT: &str = "\nThe rest is left out, for want of room.\n";
    let mut markdown = String::new();
    for suite in suites {
        let end = markdown.len() + (room / suites.len()).saturating_sub(CUT.len());
        for part in parts(suite) {
            if markdown.len() + part.len() > end {
                markdown += if markdown.len() + CUT.len() <= room { CUT } else { "" };
                break;
            }
            markdown += &part;
        }
    }
    markdown
}

fn parts(conclusion: &Conclusion) -> Vec<String> {
    let run = &conclusion.run;
    let mark = if conclusion.conforms() { "✅" } else { "❌" };
    let mut head = format!("### {mark} {}: {}\n\n", inline(&conclusion.name), conclusion.summary());
    for (kind, target) in &run.targets {
        let _ = writeln!(head, "- {kind}: {}", inline(target));
    }
    let mut parts = vec![head + "\n| Script | Result | Time | Notes |\n|---|---|--:|---|\n"];

    let mut cases = Vec::from_iter(&run.cases);
    if cases.len() > MAX_ROWS {
        cases.sort_by_key(|case| case.failure().is_none());
    }
    parts.extend(cases.iter().take(MAX_ROWS).map(|case| {
        let mark = match case.status() {
            Status::Passed => "✅",
            Status::Flaky | Status::KnownFailure => "⚠️",
            Status::Skipped => "➖",
            Status::Failed => "❌",
        };
        let (name, notes) = (inline(&case.name), inline(&triples::remark_with_reason(case)));
        format!(
            "| {name} | {mark} {} | {} | {notes} |\n",
            case.status(),
            text::duration(case.duration)
        )
    }));

    let of_cases = run.cases.iter().filter_map(|case| {
        Some((
            case.name.as_str(),
            draw_failure(case.failure()?, false) + triples::explain_all(case).as_str(),
        ))
    });
    let own = conclusion
        .own_failures()
        .map(|failure| (conclusion.name.as_str(), draw_failure(failure, false)));
    let goldens = conclusion.golden_mismatch_text().map(|mismatch_text| ("goldens", mismatch_text));
    let warnings = conclusion
        .warnings()
        .map(|(case, warning)| (case.unwrap_or(&conclusion.name), draw_failure(warning, false)));
    let details =
        of_cases.take(MAX_DETAILS).chain(own).chain(goldens).chain(warnings.take(MAX_DETAILS));
    parts.extend(details.map(|(name, details)| {
        // Entities inside <pre>, and no blank line to end it, keep Markdown and HTML out of it.
        let details = entities(&text::clip(details.trim_end(), MAX_DETAIL_CHARS));
        format!("\n#### {}\n\n<pre>{details}</pre>\n", inline(name))
    }));
    parts.push("\n".into());
    parts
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
