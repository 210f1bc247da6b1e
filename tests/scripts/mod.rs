//! The language of cases: functions, mistakes, variants and limits.

mod check;
mod check_order;
mod diagnostics;
mod files;
mod functions;
mod known_failures;
mod limits;
mod processes;
mod random;
mod values;
mod variants;
mod verdicts;
