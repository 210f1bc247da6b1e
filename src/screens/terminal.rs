//! The [`TerminalUnderTest`], which is reached through an adapter or through an app's panes.

use std::sync::{Mutex, PoisonError};

use super::error::ScreenHuntError;
use super::oracle::REQUEST_TIMEOUT;
use super::panes::Panes;
use super::protocol::ScreenRequest;
use crate::Deadline;
use crate::data::screens::{Grid, GridSize};
use crate::search::{AdapterKey, AdapterPool, CommandLine, Connection, Side};

/// On a small grid most inputs meet an edge. These have one, two and three tab stops.
const ADAPTER_SIZES: [GridSize; 3] = [
    GridSize { columns: 10, rows: 5 },
    GridSize { columns: 20, rows: 6 },
    GridSize { columns: 27, rows: 8 },
];
const ADAPTER_HELP: &str = "--subject takes the command line of an adapter, which answers each request with one line of JSON";

pub(crate) struct TerminalUnderTest<'a> {
    /// What messages call it.
    pub(super) name: String,
    access: Access<'a>,
}

enum Access<'a> {
    Adapter(Box<Mutex<Connection<'a>>>),
    Panes(Panes),
}

impl<'a> TerminalUnderTest<'a> {
    /// Starts the adapter, and makes sure that it can answer at all.
    pub(crate) fn behind_adapter(
        line: &CommandLine,
        pool: &'a AdapterPool,
        deadline: &'a Deadline,
    ) -> Result<Self, ScreenHuntError> {
        let unusable = |cause: String| ScreenHuntError::nothing_compared(cause, ADAPTER_HELP);
        line.command().map_err(|program| unusable(format!("there is no program `{program}`")))?;
        let (name, line) = (line.to_string(), line.clone());
        let key = AdapterKey::new(Side::Subject, name.clone(), "screens".into(), &line.files());
        let command = move || Ok(line.command().unwrap_or_else(std::process::Command::new));
        let mut connection = Connection::new(pool, key, REQUEST_TIMEOUT, deadline, command);
        let trial = ScreenRequest { size: ADAPTER_SIZES[0], input: "a".into() };
        connection.ask(&trial)?.map_err(|no_answer| unusable(no_answer.to_string()))?;
        Ok(Self { name, access: Access::Adapter(Box::new(connection.into())) })
    }

    /// Makes sure that bytes reach the panes' grids as they were written.
    pub(crate) fn in_panes(name: String, mut panes: Panes) -> Result<Self, ScreenHuntError> {
        panes.get_ready()?;
        Ok(Self { name, access: Access::Panes(panes) })
    }

    /// The only size that it has, unless it can take any.
    pub(super) fn fixed_size(&self) -> Option<GridSize> {
        if let Access::Panes(panes) = &self.access { Some(panes.size) } else { None }
    }

    pub(super) fn sizes(&self) -> Vec<GridSize> {
        self.fixed_size().map_or(ADAPTER_SIZES.into(), |size| vec![size])
    }

    /// How many screens it can be asked for at once.
    pub(super) fn capacity(&self) -> usize {
        if let Access::Panes(panes) = &self.access { panes.count() } else { 1 }
    }

    /// The inner error says what an adapter did instead of answering.
    pub(super) fn screen(
        &self,
        request: &ScreenRequest,
    ) -> Result<Result<Grid, String>, ScreenHuntError> {
        match &self.access {
            Access::Panes(panes) => panes.screen(&request.input).map(Ok),
            Access::Adapter(connection) => {
                let answer =
                    connection.lock().unwrap_or_else(PoisonError::into_inner).ask(request)?;
                Ok(answer.map(|(grid, _)| grid).map_err(|no_answer| no_answer.to_string()))
            }
        }
    }
}
