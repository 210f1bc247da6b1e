//! The REPL's `:commands`, and the test for whether an entry is complete.

use crate::script::is_incomplete;

pub(super) const COMMANDS: &[(&str, &str)] = &[
    (":help", "[NAME]     this list, or what a function does"),
    (":screen", "[PANE]   what a pane shows: the focused one, or one by id or variable"),
    (":events", "[SECS]   follow changes to windows, tabs and panes, until Ctrl-C"),
    (":save", "FILE       write the entries that succeeded since the last :save as a case"),
    (":load", "FILE       run a script, and keep its variables and functions"),
    (":undo", "           forget the last entry; what it did to the app stays"),
    (":reset", "          start again with a fresh app, and no variables or entries"),
    (":quit", "           leave, as Ctrl-D does"),
];

pub(super) fn is_complete(entry: &str) -> bool {
    entry.trim_start().starts_with(':') || !is_incomplete(entry)
}
