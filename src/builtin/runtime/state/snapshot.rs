//! A [`RuntimeSnapshot`] is the workspace as clients see it. It is serialised once per revision.

use std::collections::{BTreeMap, VecDeque};
use std::process;
use std::sync::Arc;

use serde::Serialize;

use super::layout::Layout;
use super::task::Task;
use super::window::{Tab, Window};
use super::workspace::{Lifecycle, Workspace};
use crate::builtin::runtime::agents::Agent;
use crate::builtin::runtime::wire::{APP_VERSION, VERSION};

#[derive(Clone, Default)]
pub(crate) struct RuntimeSnapshot {
    pub(crate) revision: u64,
    pub(crate) json: Arc<str>,
    /// Each pane's task at this revision.
    pub(crate) tasks: Arc<BTreeMap<u64, Task>>,
    /// No window is left, so the runtime is about to exit.
    pub(crate) is_last: bool,
}

impl RuntimeSnapshot {
    /// Moves to the next revision if `workspace` has changed, and returns whether it did.
    pub(crate) fn refresh(&mut self, workspace: &Workspace) -> bool {
        let mut view = WorkspaceView::new(workspace, self.revision);
        if view.to_json() == *self.json {
            return false;
        }
        view.revision += 1;
        let is_last = view.windows.is_empty();
        let tasks = Arc::new(workspace.panes().map(|pane| (pane.id, pane.task)).collect());
        *self = Self { revision: view.revision, json: view.to_json().into(), tasks, is_last };
        true
    }
}

#[derive(Serialize)]
struct WorkspaceView<'a> {
    revision: u64,
    process_id: u32,
    app_version: &'static str,
    protocol_version: u16,
    detached_windows: usize,
    windows: Vec<WindowView<'a>>,
    #[serde(skip_serializing_if = "VecDeque::is_empty")]
    pane_lifecycles: &'a VecDeque<Lifecycle>,
}

impl<'a> WorkspaceView<'a> {
    fn new(workspace: &'a Workspace, revision: u64) -> Self {
        let window = |(id, window): (&u64, &'a Window)| WindowView {
            id: *id,
            focused: workspace.focus_order.first() == Some(id),
            session_exempt: false,
            active_tab: window.active,
            focused_pane_id: window.tabs[window.active].focused,
            tabs: (window.tabs.iter().enumerate())
                .map(|(index, tab)| TabView::new(tab, index, index == window.active))
                .collect(),
        };
        Self {
            revision,
            process_id: process::id(),
            app_version: APP_VERSION,
            protocol_version: VERSION,
            detached_windows: 0,
            windows: workspace.windows.iter().map(window).collect(),
            pane_lifecycles: &workspace.lifecycles,
        }
    }

    fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a view holds only text and numbers")
    }
}

#[derive(Serialize)]
struct WindowView<'a> {
    id: u64,
    focused: bool,
    session_exempt: bool,
    active_tab: usize,
    focused_pane_id: u64,
    tabs: Vec<TabView<'a>>,
}

#[derive(Serialize)]
struct TabView<'a> {
    index: usize,
    active: bool,
    label: &'a str,
    kind: &'static str,
    bell: bool,
    focused_pane_id: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    zoomed_pane_id: Option<u64>,
    layout: &'a Layout,
    panes: Vec<PaneView<'a>>,
}

impl<'a> TabView<'a> {
    fn new(tab: &'a Tab, index: usize, active: bool) -> Self {
        let panes = tab.panes.values().map(|pane| PaneView {
            id: pane.id,
            active: pane.id == tab.focused,
            title: pane.title(),
            cwd: pane.reported_cwd().to_string_lossy().into_owned(),
            branch: "",
            ssh_destination: None,
            running_program: None,
            task: &pane.task,
            agent: pane.agent.as_ref(),
        });
        Self {
            index,
            active,
            label: tab.name.as_deref().unwrap_or(tab.focused_pane().title()),
            kind: "shell",
            bell: tab.bell,
            focused_pane_id: tab.focused,
            zoomed_pane_id: tab.zoomed.then_some(tab.focused),
            layout: &tab.layout,
            panes: panes.collect(),
        }
    }
}

#[derive(Serialize)]
struct PaneView<'a> {
    id: u64,
    active: bool,
    title: &'a str,
    cwd: String,
    branch: &'a str,
    ssh_destination: Option<&'a str>,
    running_program: Option<&'a str>,
    #[serde(flatten)]
    task: &'a Task,
    #[serde(skip_serializing_if = "Option::is_none")]
    agent: Option<&'a Agent>,
}
