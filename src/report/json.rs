//! Writes each suite's JSON report as soon as that suite is concluded.

use super::ownership::OutputKind;
use super::reporter::Reporter;
use crate::FileError;
use crate::data::Event;

pub(super) struct JsonReport;

impl Reporter for JsonReport {
    fn report(&mut self, event: &Event) -> Result<(), FileError> {
        let Event::SuiteConcluded(conclusion) = event else { return Ok(()) };
        let Some(path) = &conclusion.paths.report else { return Ok(()) };
        let mut report = serde_json::json!(conclusion.report);
        // The report records the overall verdict, for readers who cannot see the exit code.
        report["build"]["conforms"] = conclusion.conforms().into();
        let warnings = conclusion.warnings().map(|(case, warning)| match case {
            Some(case) => format!("{case}: {warning:#}"),
            None => format!("{warning:#}"),
        });
        let failures = conclusion.own_failures().map(ToString::to_string);
        for (key, list) in
            [("warnings", Vec::from_iter(warnings)), ("failures", failures.collect())]
        {
            if !list.is_empty() {
                report["build"][key] = list.into();
            }
        }
        OutputKind::Report.write(path, &format!("{report:#}\n"))
    }
}
