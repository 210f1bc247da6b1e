//! [`Workspace`]: all the windows, how a request's target is found, and how panes come and go.

use std::collections::{BTreeMap, VecDeque};
use std::path::Path;

use serde::Serialize;

use super::layout::Direction;
use super::pane::{OnSignals, Pane, Spawner};
use super::window::{Tab, Window};
use crate::builtin::runtime::fault::{Fault, Result};
use crate::builtin::runtime::quirks::Quirk;
use crate::builtin::runtime::settings::Settings;
use crate::builtin::runtime::shell::{Launcher, Shell};
use crate::builtin::runtime::terminal::Signal;

const LIFECYCLES_KEPT: usize = 256;

/// Where a pane is. It holds until the workspace next changes.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub(crate) window_id: u64,
    pub(crate) tab_index: usize,
    pub(crate) pane_id: u64,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Ending {
    Closed,
    Exited,
}

#[derive(Serialize)]
pub(crate) struct Lifecycle {
    sequence: u64,
    pub(crate) window_id: u64,
    pub(crate) pane_id: u64,
    pub(crate) event: Ending,
}

pub(crate) struct Workspace {
    pub(crate) spawner: Spawner,
    pub(crate) lifecycles: VecDeque<Lifecycle>,
    pub(crate) use_new_window: bool,
    pub(super) windows: BTreeMap<u64, Window>,
    /// Window ids, the most recently focused first.
    pub(super) recent: Vec<u64>,
    /// Set when the last window is closed whole, which leaves its tabs in the saved session.
    pub(super) keeps_session: bool,
    last_window_id: u64,
    last_run_id: u64,
}

impl Workspace {
    pub(crate) fn new(settings: Settings, launcher: Launcher, on_signals: OnSignals) -> Self {
        Self {
            spawner: Spawner {
                launcher,
                scrollback: settings.scrollback_lines,
                quirks: settings.quirks,
                on_signals,
            },
            lifecycles: VecDeque::new(),
            use_new_window: settings.use_new_window,
            windows: BTreeMap::new(),
            recent: Vec::new(),
            keeps_session: false,
            last_window_id: 0,
            last_run_id: 0,
        }
    }

    /// Checks a window's id; without one, gives that of the most recently used.
    pub(crate) fn window_id(&self, wanted: Option<u64>) -> Result<u64> {
        match wanted {
            Some(id) if self.windows.contains_key(&id) => Ok(id),
            Some(id) => Err(Fault::not_found(format!("window {id}"))),
            None => self.recent.first().copied().ok_or_else(shutting_down),
        }
    }

    /// Finds a pane, within one window if that is given.
    pub(crate) fn place(&self, window_id: Option<u64>, pane_id: u64) -> Result<Place> {
        let window_id = window_id.map(|id| self.window_id(Some(id))).transpose()?;
        self.places()
            .find(|at| at.pane_id == pane_id && window_id.is_none_or(|id| id == at.window_id))
            .ok_or_else(|| Fault::not_found(format!("pane {pane_id}")))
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

    /// `id` is from [`Self::window_id`] or a [`Place`].
    pub(crate) fn window_mut(&mut self, id: u64) -> &mut Window {
        self.windows.get_mut(&id).expect("the id has been checked")
    }

    pub(crate) fn focus_window(&mut self, id: u64) {
        self.recent.sort_by_key(|&other| other != id);
    }

    pub(crate) fn next_run_id(&mut self) -> u64 {
        self.last_run_id += 1;
        self.last_run_id
    }

    /// Gives the ids of the new window and its pane.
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
        self.recent.push(id);
        Ok((id, filled))
    }

    /// Gives the id of the new tab's pane.
    pub(crate) fn open_tab(
        &mut self,
        window_id: u64,
        cwd: Option<&Path>,
        shell: Option<Shell>,
    ) -> Result<u64> {
        let window = self.windows.get_mut(&window_id).expect("the id has been checked");
        window.open_tab(&self.spawner, cwd, shell)
    }

    /// Gives the id of the new pane.
    pub(crate) fn split(&mut self, at: Place, direction: Direction) -> Result<u64> {
        let window = self.windows.get_mut(&at.window_id).expect("a place names a window");
        window.split(&self.spawner, at.tab_index, at.pane_id, direction)
    }

    /// Hangs up on panes, and removes them with the tabs and windows that they leave empty.
    pub(crate) fn close(&mut self, panes: &[Place]) {
        for Place { pane_id, .. } in panes {
            // Found afresh, as closing one pane can move the tab of the next.
            if let Ok(at) = self.place(None, *pane_id) {
                self.pane(at).terminal.hang_up();
                self.remove(at, Ending::Closed);
            }
        }
    }

    /// If there are no windows left, the saved session stays as it was before they closed.
    pub(crate) fn keep_session_if_empty(&mut self) {
        self.keeps_session = self.windows.is_empty();
    }

    fn remove(&mut self, Place { window_id, tab_index, pane_id }: Place, event: Ending) {
        let window = self.window_mut(window_id);
        window.remove_pane(tab_index, pane_id);
        if window.tabs.is_empty() {
            self.windows.remove(&window_id);
            self.recent.retain(|&id| id != window_id);
        }
        let sequence = self.lifecycles.back().map_or(1, |last| last.sequence + 1);
        self.lifecycles.push_back(Lifecycle { sequence, window_id, pane_id, event });
        if self.lifecycles.len() > LIFECYCLES_KEPT {
            self.lifecycles.pop_front();
        }
    }

    /// Applies what a pane's terminal has to tell. Fails if the pane has been closed.
    pub(crate) fn receive(&mut self, pane_id: u64, signals: Vec<Signal>) -> Result<()> {
        let at = self.place(None, pane_id)?;
        for signal in signals {
            match signal {
                Signal::Exited => {
                    self.remove(at, Ending::Exited);
                    break;
                }
                Signal::Bell => self.tab_mut(at).bell = true,
                signal => self.pane_mut(at).receive(signal),
            }
        }
        Ok(())
    }

    /// Does what drawing a frame would: sizes every terminal, and clears the bells in view.
    pub(crate) fn arrange(&mut self) {
        let quirks = self.spawner.quirks;
        for window in self.windows.values_mut() {
            window.tabs[window.active].bell = false;
            for (index, tab) in window.tabs.iter_mut().enumerate() {
                if index == window.active || !quirks.has(Quirk::LatePty) {
                    tab.arrange(quirks);
                }
            }
        }
    }
}

fn shutting_down() -> Fault {
    Fault::new("runtime_unavailable", "the runtime is shutting down")
}
