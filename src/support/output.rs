//! The one way to the terminal. Colour follows NO_COLOR and its kin, and a closed pipe is no error.

use std::fmt::Display;
use std::io::Write;

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};

use super::secrets;

pub(crate) const GOOD: Style = AnsiColor::Green.on_default();
pub(crate) const BAD: Style = AnsiColor::Red.on_default().bold();
pub(crate) const NOTABLE: Style = AnsiColor::Yellow.on_default();
pub(crate) const FAINT: Style = Style::new().dimmed();
pub(crate) const STRONG: Style = Style::new().bold();

pub(crate) fn has_colour() -> bool {
    AutoStream::choice(&std::io::stdout()) != ColorChoice::Never
}

/// Prints a line to standard output.
pub(crate) fn say(text: impl Display) {
    let _ = writeln!(anstream::stdout().lock(), "{}", inert(text));
}

/// Prints a line to standard error.
pub(crate) fn warn(text: impl Display) {
    let _ = writeln!(anstream::stderr().lock(), "{}", inert(text));
}

/// Prints a command's result exactly as it is, for another program to read.
pub(crate) fn emit(text: impl Display) {
    let _ = write!(std::io::stdout().lock(), "{text}");
}

pub(crate) fn is_github_actions() -> bool {
    std::env::var_os("GITHUB_ACTIONS").is_some_and(|value| value == "true")
}

/// GitHub Actions obeys a line that starts with `::`, however indented, and `##[` anywhere.
fn inert(text: impl Display) -> String {
    let text = secrets::redact(text.to_string());
    if !is_github_actions() {
        return text;
    }
    let defuse = |line: &str| match line.trim_start().starts_with("::") {
        true => line.replacen("::", "> ::", 1),
        false => line.to_owned(),
    };
    text.split_inclusive('\n').map(defuse).collect::<String>().replace("##[", "## [")
}
