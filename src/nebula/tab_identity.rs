//! A [`TabIdentity`] finds a tab again in later snapshots, in which its index may have changed.

use std::collections::HashMap;

use serde_json::{Value, json};

use super::snapshot::{TabState, WindowState};
use crate::support::json::items;

/// Which panes have shared a tab, going by every snapshot that a reply has carried.
#[derive(Default)]
pub(crate) struct TabHistory(HashMap<(i64, i64), TabKey>);

#[derive(Clone, PartialEq)]
enum TabKey {
    /// Newer builds give each tab a `tab_id`.
    Id(String),
    /// The first pane that was seen in it.
    FirstPane(i64),
}

impl TabHistory {
    pub(super) fn update(&mut self, snapshot: &Value) {
        for window in items(&snapshot["windows"]) {
            let Some(window_id) = window["id"].as_i64() else { continue };
            for tab in items(&window["tabs"]) {
                let panes = items(&tab["panes"]).filter_map(|pane| pane["id"].as_i64());
                let panes = Vec::from_iter(panes);
                let key = id_of(tab)
                    .or_else(|| self.key_of(window_id, &panes))
                    .or_else(|| panes.first().copied().map(TabKey::FirstPane));
                let Some(key) = key else { continue };
                self.0.extend(panes.into_iter().map(|pane| ((window_id, pane), key.clone())));
            }
        }
    }

    fn key_of(&self, window_id: i64, panes: &[i64]) -> Option<TabKey> {
        panes.iter().find_map(|&pane| self.0.get(&(window_id, pane))).cloned()
    }
}

#[derive(Clone)]
pub(crate) struct TabIdentity {
    id: Option<TabKey>,
    /// The panes that it had at first.
    pub(crate) panes: Vec<i64>,
    /// For a tab with neither id nor panes, such as settings in an older build: its index, and the
    /// [`description`] of each tab of its window.
    among: (usize, Vec<Value>),
}

/// More than one tab could be the one that is meant.
pub(crate) struct SeveralTabs;

impl TabIdentity {
    /// The tab at this index of the window.
    pub(crate) fn at(window: &WindowState, index: usize) -> Self {
        let tab = &window.tabs[index];
        let (id, panes) = (id_of(&tab.json), pane_ids(tab));
        let is_known = id.is_some() || !panes.is_empty();
        let among =
            if is_known { Vec::new() } else { window.tabs.iter().map(description).collect() };
        Self { id, panes, among: (index, among) }
    }

    pub(crate) fn with_pane(pane_id: i64) -> Self {
        Self { id: None, panes: vec![pane_id], among: Default::default() }
    }

    /// Where the tab is among those of `window`, or `None` if it has gone.
    pub(crate) fn find(
        &self,
        window: &WindowState,
        history: &TabHistory,
    ) -> Result<Option<usize>, SeveralTabs> {
        let mut tabs = window.tabs.iter();
        match self.id.clone().or_else(|| history.key_of(window.id, &self.panes)) {
            id @ Some(TabKey::Id(_)) => Ok(tabs.position(|tab| id_of(&tab.json) == id)),
            _ if self.panes.is_empty() => self.find_by_description(window),
            key => Ok(tabs
                .position(|tab| key.is_some() && history.key_of(window.id, &pane_ids(tab)) == key)),
        }
    }

    fn find_by_description(&self, window: &WindowState) -> Result<Option<usize>, SeveralTabs> {
        let (index, before) = &self.among;
        let now = Vec::from_iter(window.tabs.iter().map(description));
        let count = |tabs: &[Value]| tabs.iter().filter(|tab| **tab == before[*index]).count();
        match (count(before), count(&now)) {
            _ if now == *before => Ok(Some(*index)),
            (_, 0) => Ok(None),
            (1, 1) => Ok(now.iter().position(|tab| *tab == before[*index])),
            _ => Err(SeveralTabs),
        }
    }
}

fn id_of(tab: &Value) -> Option<TabKey> {
    tab["tab_id"].as_str().map(|id| TabKey::Id(id.to_owned()))
}

fn pane_ids(tab: &TabState) -> Vec<i64> {
    tab.panes.iter().map(|pane| pane.id).collect()
}

/// What sets a tab without panes apart from others. A shell's label is left out, as it changes by itself.
fn description(tab: &TabState) -> Value {
    match tab.panes.is_empty() {
        true => json!([tab.json["kind"], tab.json["file"]["path"], tab.json["label"]]),
        false => json!(pane_ids(tab)),
    }
}
