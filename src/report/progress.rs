//! A [`ProgressLine`]: a spinner or a bar on a terminal, and nothing in a log.

use std::collections::HashSet;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::support::output;
use crate::support::output::{FAINT, say};
use crate::support::text::one_line;

/// It disappears when dropped.
pub(crate) struct ProgressLine {
    bar: ProgressBar,
    /// The tasks of unknown length that have already been printed.
    announced: HashSet<String>,
    print: fn(String),
}

impl ProgressLine {
    pub(crate) fn start(name: &str) -> Self {
        let bar =
            ProgressBar::new_spinner().with_prefix(one_line(name)).with_style(style("{wide_msg}"));
        if !bar.is_hidden() {
            bar.enable_steady_tick(Duration::from_millis(100));
        }
        Self { bar, announced: HashSet::new(), print: say }
    }

    /// For a command whose standard output is its result.
    pub(crate) fn on_stderr(name: &str) -> Self {
        let mut line = Self::start(name);
        line.print = output::warn;
        line
    }

    pub(crate) fn show(&mut self, task: &str, done: usize, total: Option<usize>) {
        match total {
            Some(total) => {
                self.bar.set_style(style("{msg} {bar:24} {pos}/{len}"));
                self.bar.set_message(task.to_owned());
                self.bar.set_length(total as u64);
                self.bar.set_position(done as u64);
            }
            None if self.announced.insert(task.to_owned()) => {
                self.print(format!("  {FAINT}{}{FAINT:#}", one_line(task)))
            }
            None => {}
        }
    }

    /// Prints a line that stays, above the moving one.
    pub(crate) fn print(&self, line: String) {
        self.bar.suspend(|| (self.print)(line));
    }
}

impl Drop for ProgressLine {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}

fn style(rest: &str) -> ProgressStyle {
    ProgressStyle::with_template(&format!("  {{spinner}}     {{prefix}}  {{elapsed}}  {rest}"))
        .expect("the template is valid")
}
