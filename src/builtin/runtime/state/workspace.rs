//! [`Workspace`]: all the windows, how a request's target is found, and how panes come and go.

use std::collections::{BTreeMap, VecDeque};
use std::path::Path;

use serde::Serialize;

use super::layout::Direction;
use super::pane::{OnNotifications, Pane, Spawner};
use super::window::{Tab, Window};
use crate::builtin::runtime::agents::{ClosedReason, Delegations, Registry};
use crate::builtin::runtime::error::{ApiError, Result};
use crate::builtin::runtime::quirks::Quirk;
use crate::builtin::runtime::settings::Settings;
use crate::builtin::runtime::shell::{Launcher, Shell};
use crate::builtin::runtime::terminal::Notification;
use crate::support::output;

const LIFECYCLES_KEPT: usize = 256;

/// Where a pane is. It is valid only until the workspace next changes.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub(crate) window_id: u64,
    pub(crate) tab_index: usize,
    pub(crate) pane_id: u64,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum EndReason {
    Closed,
    Exited,
}

#[derive(Serialize)]
pub(crate) struct Lifecycle {
    sequence: u64,
    pub(crate) window_id: u64,
    pub(crate) pane_id: u64,
    pub(crate) event: EndReason,
}

pub(crate) struct Workspace {
    pub(crate) spawner: Spawner,
    pub(crate) lifecycles: VecDeque<Lifecycle>,
    pub(crate) use_new_window: bool,
    pub(crate) registry: Registry,
    pub(crate) delegations: Delegations,
    pub(super) windows: BTreeMap<u64, Window>,
    /// Window ids, the most recently focused first.
    pub(super) focus_order: Vec<u64>,
    /// Set when `window.close` closes the last window, whose tabs then stay in the saved session.
    pub(super) keeps_session: bool,
    last_window_id: u64,
    last_run_id: u64,
}

impl Workspace {
    pub(crate) fn new(
        settings: Settings,
        launcher: Launcher,
        on_notifications: OnNotifications,
    ) -> Self {
        Self {
            spawner: Spawner {
                launcher,
                scrollback: settings.scrollback_lines,
                quirks: settings.quirks,
                resumes_agents: settings.resume_ai,
                on_notifications,
            },
            lifecycles: VecDeque::new(),
            use_new_window: settings.use_new_window,
            registry: Registry::default(),
            delegations: Delegations::default(),
            windows: BTreeMap::new(),
            focus_order: Vec::new(),
            keeps_session: false,
            last_window_id: 0,
            last_run_id: 0,
        }
    }

    /// Returns `wanted` if that window exists. Without an id, returns the most recently focused
    /// window.
    pub(crate) fn window_id(&self, wanted: Option<u64>) -> Result<u64> {
        match wanted {
            Some(id) if self.windows.contains_key(&id) => Ok(id),
            Some(id) => Err(ApiError::not_found(format!("window {id}"))),
            None => self.focus_order.first().copied().ok_or_else(shutting_down),
        }
    }

    /// Finds a pane, within one window if that is given.
    pub(crate) fn place(&self, window_id: Option<u64>, pane_id: u64) -> Result<Place> {
        let window_id = window_id.map(|id| self.window_id(Some(id))).transpose()?;
        self.places()
            .find(|at| at.pane_id == pane_id && window_id.is_none_or(|id| id == at.window_id))
            .ok_or_else(|| ApiError::not_found(format!("pane {pane_id}")))
    }

    pub(crate) fn focused_place(&self, window_id: Option<u64>) -> Result<Place> {
        let window_id = self.window_id(window_id)?;
        let Window { tabs, active, .. } = &self.windows[&window_id];
        Ok(Place { window_id, tab_index: *active, pane_id: tabs[*active].focused })
    }

    pub(crate) fn places(&self) -> impl Iterator<Item = Place> {
        self.windows.iter().flat_map(|(&window_id, window)| {
            window.tabs.iter().enumerate().flat_map(move |(tab_index, tab)| {
                tab.panes.keys().map(move |&pane_id| Place { window_id, tab_index, pane_id })
            })
        })
    }

    pub(crate) fn panes(&self) -> impl Iterator<Item = &Pane> {
        self.places().map(|at| self.pane(at))
    }

    pub(crate) fn pane(&self, at: Place) -> &Pane {
        &self.windows[&at.window_id].tabs[at.tab_index].panes[&at.pane_id]
    }

    pub(crate) fn pane_mut(&mut self, at: Place) -> &mut Pane {
        self.tab_mut(at).panes.get_mut(&at.pane_id).expect("a place names a pane")
    }

    pub(crate) fn tab_mut(&mut self, at: Place) -> &mut Tab {
        &mut self.window_mut(at.window_id).tabs[at.tab_index]
    }

    /// Panics if there is no such window, so take `id` from [`Self::window_id`] or a [`Place`].
    pub(crate) fn window_mut(&mut self, id: u64) -> &mut Window {
        self.windows.get_mut(&id).expect("the id has been checked")
    }

    pub(crate) fn focus_window(&mut self, id: u64) {
        self.focus_order.sort_by_key(|&other| other != id);
    }

    pub(crate) fn next_run_id(&mut self) -> u64 {
        self.last_run_id += 1;
        self.last_run_id
    }

    /// Returns the ids of the new window and its pane.
    pub(crate) fn open_window(
        &mut self,
        cwd: Option<&Path>,
        shell: Option<Shell>,
    ) -> Result<(u64, u64)> {
        if self.windows.is_empty() {
            return Err(shutting_down());
        }
        self.add_window(|window, spawner| window.open_tab(spawner, cwd, shell))
    }

    pub(super) fn add_window<T>(
        &mut self,
        fill: impl FnOnce(&mut Window, &Spawner) -> Result<T>,
    ) -> Result<(u64, T)> {
        self.last_window_id += 1;
        let id = self.last_window_id;
        let mut window = Window::new(id);
        let filled = fill(&mut window, &self.spawner)?;
        self.windows.insert(id, window);
        self.focus_order.push(id);
        Ok((id, filled))
    }

    /// Returns the id of the new tab's pane.
    pub(crate) fn open_tab(
        &mut self,
        window_id: u64,
        cwd: Option<&Path>,
        shell: Option<Shell>,
    ) -> Result<u64> {
        let window = self.windows.get_mut(&window_id).expect("the id has been checked");
        window.open_tab(&self.spawner, cwd, shell)
    }

    /// Returns the id of the new pane.
    pub(crate) fn split(&mut self, at: Place, direction: Direction) -> Result<u64> {
        let window = self.windows.get_mut(&at.window_id).expect("a place names a window");
        window.split(&self.spawner, at.tab_index, at.pane_id, direction)
    }

    /// Stops the panes' shells and removes the panes, along with any tab or window that becomes
    /// empty.
    pub(crate) fn close(&mut self, panes: &[Place]) {
        for Place { pane_id, .. } in panes {
            // Look the pane up again, because closing the previous one may have shifted the tabs.
            if let Ok(at) = self.place(None, *pane_id) {
                self.pane(at).terminal.hang_up();
                self.remove(at, EndReason::Closed);
            }
        }
    }

    /// If there are no windows left, the saved session stays as it was before they closed.
    pub(crate) fn keep_session_if_empty(&mut self) {
        self.keeps_session = self.windows.is_empty();
    }

    fn remove(&mut self, Place { window_id, tab_index, pane_id }: Place, event: EndReason) {
        let window = self.window_mut(window_id);
        window.remove_pane(tab_index, pane_id);
        if window.tabs.is_empty() {
            self.windows.remove(&window_id);
            self.focus_order.retain(|&id| id != window_id);
        }
        let reason = match event {
            EndReason::Closed => ClosedReason::PaneClosed,
            EndReason::Exited => ClosedReason::PaneExited,
        };
        self.registry.close(pane_id, reason);
        let sequence = self.lifecycles.back().map_or(1, |last| last.sequence + 1);
        self.lifecycles.push_back(Lifecycle { sequence, window_id, pane_id, event });
        if self.lifecycles.len() > LIFECYCLES_KEPT {
            self.lifecycles.pop_front();
        }
    }

    /// Applies the notifications from a pane's terminal. Fails if the pane has been closed.
    pub(crate) fn receive(&mut self, pane_id: u64, notifications: Vec<Notification>) -> Result<()> {
        let at = self.place(None, pane_id)?;
        for notification in notifications {
            match notification {
                Notification::Exited(failure) => {
                    // Without this line in the log, nothing would say why a pane is missing.
                    if let Some(failure) = failure {
                        output::warn(format!("the shell of pane {pane_id} has ended: {failure}"));
                    }
                    self.remove(at, EndReason::Exited);
                    break;
                }
                Notification::Bell => self.tab_mut(at).bell = true,
                notification => self.pane_mut(at).receive(notification),
            }
        }
        Ok(())
    }

    /// Does what drawing a frame would do: resizes the terminals and clears the active tabs' bells.
    pub(crate) fn arrange(&mut self) {
        let quirks = self.spawner.quirks;
        for window in self.windows.values_mut() {
            window.tabs[window.active].bell = false;
            for (index, tab) in window.tabs.iter_mut().enumerate() {
                if index == window.active || !quirks.has(Quirk::LatePty) {
                    tab.arrange(quirks, false);
                }
            }
        }
    }

    /// Gives the PTYs of the window's active tab their sizes at once, whatever `late-pty` says.
    /// Nebula draws a frame before it answers a split, a zoom or a resize.
    pub(crate) fn draw_frame(&mut self, window_id: u64) {
        let (quirks, window) = (self.spawner.quirks, self.window_mut(window_id));
        window.tabs[window.active].arrange(quirks, true);
    }
}

fn shutting_down() -> ApiError {
    ApiError::new("runtime_unavailable", "the runtime is shutting down")
}
