//! A [`Window`] and its [`Tab`]s. Neither is ever empty while it is in the workspace.

use std::collections::BTreeMap;
use std::path::Path;

use super::layout::{Direction, Layout, WINDOW_SIZE};
use super::pane::{Pane, Spawner};
use crate::builtin::runtime::error::{ApiError, Result};
use crate::builtin::runtime::quirks::{Quirk, Quirks};
use crate::builtin::runtime::shell::Shell;

/// Each split nests the layout deeper, and JSON parsers, including our own, limit the depth.
const MAX_PANES_IN_TAB: usize = 64;
const DIVIDER_COLUMNS: u16 = 2;

pub(crate) struct Tab {
    pub(crate) name: Option<String>,
    pub(crate) layout: Layout,
    pub(crate) panes: BTreeMap<u64, Pane>,
    pub(crate) focused: u64,
    /// Whether the focused pane fills the tab.
    pub(crate) zoomed: bool,
    pub(super) bell: bool,
    /// `None` means the default shell.
    pub(super) shell: Option<Shell>,
}

impl Tab {
    pub(super) fn new(layout: Layout, panes: BTreeMap<u64, Pane>, shell: Option<Shell>) -> Self {
        let focused = layout.leaves()[0].0;
        Self { name: None, layout, panes, focused, zoomed: false, bell: false, shell }
    }

    pub(super) fn focused_pane(&self) -> &Pane {
        &self.panes[&self.focused]
    }

    /// Gives every terminal the size that the layout asks for.
    pub(super) fn arrange(&mut self, quirks: Quirks, is_drawn_now: bool) {
        for (index, (id, mut size)) in self.layout.leaves().into_iter().enumerate() {
            if self.zoomed && id == self.focused {
                size = WINDOW_SIZE;
            } else if quirks.has(Quirk::Dividers) && index > 0 && size.columns < WINDOW_SIZE.columns
            {
                size.columns = size.columns.saturating_sub(DIVIDER_COLUMNS).max(2);
            }
            self.panes.entry(id).and_modify(|pane| pane.terminal.resize(size, is_drawn_now));
        }
    }
}

pub(crate) struct Window {
    pub(crate) tabs: Vec<Tab>,
    pub(crate) active: usize,
    last_pane_id: u64,
}

impl Window {
    pub(super) fn new(id: u64) -> Self {
        Self { tabs: Vec::new(), active: 0, last_pane_id: (id - 1) << 32 }
    }

    pub(super) fn next_pane_id(&mut self) -> u64 {
        self.last_pane_id += 1;
        self.last_pane_id
    }

    pub(crate) fn tab_mut(&mut self, index: usize) -> Result<&mut Tab> {
        self.tabs.get_mut(index).ok_or_else(|| ApiError::not_found(format!("tab {index}")))
    }

    /// Appends a tab and makes it active. Returns the id of its pane.
    pub(super) fn open_tab(
        &mut self,
        spawner: &Spawner,
        cwd: Option<&Path>,
        shell: Option<Shell>,
    ) -> Result<u64> {
        let pane_id = self.next_pane_id();
        let pane = spawner.spawn(pane_id, WINDOW_SIZE, cwd, shell.as_ref())?;
        self.active = self.tabs.len();
        self.tabs.push(Tab::new(Layout::Pane { pane_id }, [(pane_id, pane)].into(), shell));
        Ok(pane_id)
    }

    /// Splits `source` in tab `index`, and returns the id of the new pane.
    pub(super) fn split(
        &mut self,
        spawner: &Spawner,
        index: usize,
        source: u64,
        direction: Direction,
    ) -> Result<u64> {
        let id = self.next_pane_id();
        let tab = &mut self.tabs[index];
        if tab.panes.len() >= MAX_PANES_IN_TAB {
            let message = format!("a tab holds at most {MAX_PANES_IN_TAB} panes");
            return Err(ApiError::new("action_failed", message));
        }
        let mut layout = tab.layout.clone();
        layout.split(source, direction, id);
        let size = BTreeMap::from_iter(layout.leaves())[&id];
        let pane =
            spawner.spawn(id, size, Some(tab.panes[&source].reported_cwd()), tab.shell.as_ref())?;
        tab.panes.insert(id, pane);
        tab.layout = layout;
        self.focus(index, id, false);
        Ok(id)
    }

    /// Activates tab `index` and focuses `pane` in it.
    pub(crate) fn focus(&mut self, index: usize, pane: u64, zoomed: bool) {
        self.active = index;
        self.tabs[index].focused = pane;
        self.tabs[index].zoomed = zoomed;
    }

    /// The active tab stays active, wherever it ends up.
    pub(crate) fn move_tab(&mut self, from: usize, to: usize) -> Result<()> {
        self.tab_mut(from.max(to))?;
        let tab = self.tabs.remove(from);
        self.tabs.insert(to, tab);
        let without_it = self.active - usize::from(from < self.active);
        self.active =
            if from == self.active { to } else { without_it + usize::from(to <= without_it) };
        Ok(())
    }

    /// Removes the pane `id` from tab `index`, and removes the tab too if it is then empty.
    pub(super) fn remove_pane(&mut self, index: usize, id: u64) -> Option<Pane> {
        let tab = &mut self.tabs[index];
        let pane = tab.panes.remove(&id)?;
        tab.zoomed = false;
        match tab.layout.remove(id) {
            Some(sibling) if tab.focused == id => tab.focused = sibling,
            Some(_) => {}
            None => {
                self.tabs.remove(index);
                if index < self.active || self.active == self.tabs.len() {
                    self.active = self.active.saturating_sub(1);
                }
            }
        }
        Some(pane)
    }
}
