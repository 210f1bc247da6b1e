//! [`Panes`]: many tabs of one app, each with a puppet that writes inputs to it.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};

use super::error::ScreenHuntError;
use crate::Deadline;
use crate::data::screens::{Grid, GridSize, as_script_text};
use crate::nebula::{
    self, BatchRequest, Caller, Client, Driver, DriverError, PaneAddress, Screen, request_batch,
    start_puppets,
};
use crate::puppet::Puppet;
use crate::support::text;

/// Some builds pick up requests only every 120 ms, but then take all that wait. Nebula allows 64 connections.
const PANE_COUNT: usize = 32;
const SCREEN_FEATURE: &str = "pane.read.screen.v1";
/// A new pane of Nebula's has a placeholder size for 400 ms.
const SIZE_DELAY: Duration = Duration::from_millis(500);
/// ConPTY may answer the puppet's status query before the app has drawn what came before it.
const DRAW_DELAY: Duration = Duration::from_millis(if cfg!(windows) { 50 } else { 0 });

/// Makes a used terminal like a fresh one. It is more than a full reset (RIS), so that a terminal
/// which gets that wrong does not carry one input's state into the next.
pub(super) const RESET: &str = "\x1b[?1049h\x1b[2J\x1b[?1049l\x1bc\x1b[r\x1b[?6l\x1b[?7h\x1b[?25h\
                                \x1b[4l\x1b[20l\x1b[m\x1b(B\x1b)B\x0f\x1b[2J\x1b[H\x1b7";

pub(crate) struct Panes {
    client: Client,
    deadline: Deadline,
    has_cells: bool,
    idle: Mutex<Vec<PuppetPane>>,
    /// It is known after [`Self::get_ready`].
    pub(super) size: GridSize,
}

struct PuppetPane {
    address: PaneAddress,
    puppet: Puppet,
}

#[derive(Deserialize)]
struct PaneRead {
    text: String,
    screen: Value,
}

impl Panes {
    /// Opens the tabs in an app that is used for nothing else. They last as long as the app does.
    pub(crate) fn open<C: Caller>(caller: &C, app: &Driver) -> Result<Self, C::Error> {
        let described = app.request(caller, "runtime.describe", &json!({}))?;
        let features = described["features"].as_array();
        let has_cells = features.is_some_and(|features| features.contains(&SCREEN_FEATURE.into()));
        let snapshot = app.snapshot(caller)?;
        let window = snapshot.windows.first().ok_or(DriverError::Gone("a window".into()))?;
        let window_id = window.id;
        let new_tab = |_| BatchRequest {
            to: app.clone(),
            method: "tab.new".into(),
            params: json!({ "window_id": window_id }),
        };
        let requests = Vec::from_iter((0..if has_cells { PANE_COUNT } else { 0 }).map(new_tab));
        let mut addresses = Vec::new();
        for reply in request_batch(caller, &requests)? {
            let pane_id = nebula::id(&reply?["action"]["pane_id"]).map_err(DriverError::from)?;
            addresses.push(PaneAddress { window_id, pane_id });
        }
        let puppets = start_puppets(caller, app, &addresses)?.into_iter().zip(addresses);
        let idle = puppets.filter_map(|(puppet, address)| {
            Some(PuppetPane { address, puppet: puppet.into_untraced()? })
        });
        Ok(Self {
            client: app.client()?,
            deadline: caller.deadline(),
            has_cells,
            idle: Mutex::new(idle.collect()),
            size: GridSize::MAX,
        })
    }

    /// Finds the panes' size, and refuses a terminal whose grid would say nothing about the app.
    pub(super) fn get_ready(&mut self) -> Result<(), ScreenHuntError> {
        if !self.has_cells {
            let cause = format!("this build lacks the feature {SCREEN_FEATURE}");
            return Err(ScreenHuntError::nothing_compared(cause, "only newer builds report cells"));
        }
        self.deadline.sleep(SIZE_DELAY)?;
        let mut pane = self.take();
        let (grid, text) = self.draw(&mut pane, "a\tb")?;
        self.idle().push(pane);
        self.size = grid.size;
        // The API keeps tabs in a pane's text. If this one has moved the cursor and is not there,
        // then something between the puppet and the app has acted on it.
        if grid.cell(0, 8).text == "b" && !text.contains("a\t") {
            return Err(ScreenHuntError::nothing_compared(
                "the pane's output is repainted on its way, so the app never gets the bytes",
                "Windows' own ConPTY does that; use a packaged build, which ships one that passes them on",
            ));
        }
        Ok(())
    }

    pub(super) fn count(&self) -> usize {
        self.idle().len()
    }

    /// At most [`Self::count`] threads may call this at once.
    pub(super) fn screen(&self, input: &str) -> Result<Grid, ScreenHuntError> {
        let mut pane = self.take();
        let drawn = self.draw(&mut pane, input);
        self.idle().push(pane);
        match drawn?.0 {
            grid if grid.size == self.size => Ok(grid),
            grid => Err(ScreenHuntError::Resized { from: self.size, to: grid.size }),
        }
    }

    /// The pane's grid and its text, after `input`.
    fn draw(&self, pane: &mut PuppetPane, input: &str) -> Result<(Grid, String), ScreenHuntError> {
        let broken = |cause: &dyn ToString| match self.deadline.check() {
            Err(stopped) => stopped.into(),
            Ok(()) => ScreenHuntError::Breakdown {
                input: as_script_text(&text::clip(input, 1000)),
                cause: cause.to_string(),
            },
        };
        let bytes = [RESET, input].concat();
        pane.puppet.write(bytes.as_bytes(), &self.deadline).map_err(|error| broken(&error))?;
        self.deadline.sleep(DRAW_DELAY)?;
        let PaneAddress { window_id, pane_id } = pane.address;
        let params = json!({
            "window_id": window_id,
            "pane_id": pane_id,
            "lines": self.size.rows,
            "screen": true,
        });
        let reply = self.client.send("pane.read", &params, &self.deadline);
        let read: PaneRead =
            reply.and_then(|reply| reply.result()).map_err(|error| broken(&error))?;
        let screen = Screen::read(&read.screen).map_err(|error| broken(&error))?;
        Ok((screen.into(), read.text))
    }

    fn take(&self) -> PuppetPane {
        self.idle().pop().expect("no more screens are asked for at once than there are panes")
    }

    fn idle(&self) -> MutexGuard<'_, Vec<PuppetPane>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
