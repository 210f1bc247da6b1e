//! The [`ScreenOracle`]: xterm.js and Ghostty's core, which must agree.

use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use miette::Diagnostic;

use super::error::ScreenHuntError;
use super::protocol::{OracleNotes, ScreenRequest};
use crate::Deadline;
use crate::data::screens::{Grid, GridSize};
use crate::search::{
    AdapterKey, AdapterPool, Cache, Connection, NoAnswer, NpmPackages, NpmPins, OnProgress,
    SearchError, Side,
};
use crate::support::files;

/// How long an adapter may take over one screen, including its start.
pub(super) const REQUEST_TIMEOUT: Duration = Duration::from_secs(20);

/// The name, the script and the package of each reference.
const REFERENCES: [(&str, &str, &str); 2] = [
    ("xterm.js", "screens/xterm-js.mjs", "@xterm/headless"),
    ("Ghostty", "screens/ghostty.mjs", "ghostty-web"),
];

/// Several threads can share it. Each reference answers one of them at a time.
pub(crate) struct ScreenOracle<'a> {
    references: [Mutex<Connection<'a>>; 2],
}

/// The screen, or the reason why the input decides nothing.
pub(super) type ExpectedScreen = Result<(Grid, OracleNotes), String>;

impl<'a> ScreenOracle<'a> {
    /// Installs the project's pinned packages if need be, and makes sure that both references work.
    pub(crate) fn start(
        project: &Path,
        pool: &'a AdapterPool,
        deadline: &'a Deadline,
        on_progress: OnProgress<'_>,
    ) -> Result<Self, ScreenHuntError> {
        Self::connect(project, pool, deadline, on_progress).map_err(|error| match error {
            SearchError::Stopped(stopped) => stopped.into(),
            error => {
                let help = error.help().map(|help| help.to_string());
                ScreenHuntError::nothing_compared(error, help.unwrap_or_default())
            }
        })
    }

    fn connect(
        project: &Path,
        pool: &'a AdapterPool,
        deadline: &'a Deadline,
        on_progress: OnProgress<'_>,
    ) -> Result<Self, SearchError> {
        let pins = NpmPins::for_screens().or_those_of(project)?;
        let npm = Arc::new(NpmPackages::new(pins, Cache::at(files::cache_dir())));
        npm.node_modules(deadline, on_progress)?;
        let references = REFERENCES.map(|(name, script, package)| {
            let (key, npm) =
                (AdapterKey::new(Side::Oracle, name.into(), npm.pins.key(), &[]), npm.clone());
            let command = move || npm.node_command(script, package, deadline);
            Mutex::new(Connection::new(pool, key, REQUEST_TIMEOUT, deadline, command))
        });
        let trial = ScreenRequest { size: GridSize { columns: 2, rows: 1 }, input: String::new() };
        for reference in &references {
            ask(reference, &trial)??;
        }
        Ok(Self { references })
    }

    /// The screen that `input` should give on a fresh terminal.
    pub(crate) fn screen(&self, input: &str, size: GridSize) -> Result<Grid, ScreenHuntError> {
        let expectation = self.expect(&ScreenRequest { size, input: input.into() })?;
        Ok(expectation.map_err(ScreenHuntError::Undecided)?.0)
    }

    pub(super) fn expect(&self, request: &ScreenRequest) -> Result<ExpectedScreen, SearchError> {
        let [xterm_js, ghostty] = &self.references;
        let (grid, notes) = match ask(xterm_js, request)? {
            Ok((_, OracleNotes { unsettled: Some(reason), .. })) => {
                return Ok(Err(format!("nothing settles {reason}")));
            }
            Ok(answer) => answer,
            Err(no_answer) => return Ok(Err(no_answer.headline())),
        };
        Ok(match ask(ghostty, request)? {
            Ok((other, _)) if other.looks_like(&grid) => Ok((grid, notes)),
            Ok(_) => Err("xterm.js and Ghostty differ".into()),
            Err(no_answer) => Err(no_answer.headline()),
        })
    }
}

fn ask(
    reference: &Mutex<Connection<'_>>,
    request: &ScreenRequest,
) -> Result<Result<(Grid, OracleNotes), NoAnswer>, SearchError> {
    reference.lock().unwrap_or_else(PoisonError::into_inner).ask(request)
}
