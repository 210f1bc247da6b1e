//! A [`Session`] is the workspace as it is saved in `session.json` and restored from there.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::layout::{Direction, Layout};
use super::pane::Spawner;
use super::window::{Tab, Window};
use super::workspace::Workspace;
use crate::builtin::runtime::agents::SavedAgent;
use crate::builtin::runtime::error::Result;
use crate::builtin::runtime::shell::Shell;

const VERSION: u64 = 4;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Session {
    version: u64,
    #[serde(default)]
    pub(crate) boot_attempts: u64,
    active_tab: usize,
    tabs: Vec<SavedTab>,
    window: Option<Value>,
    #[serde(default)]
    pub(crate) clean_exit: bool,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct SavedTab {
    cwd: String,
    custom_name: Option<String>,
    color: Option<Value>,
    launch: Option<Launch>,
    layout: Option<Node>,
    /// An index into the layout's panes, counted depth first.
    #[serde(default)]
    active_pane: usize,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum Launch {
    Shell {
        name: String,
        program: String,
        #[serde(default)]
        args: Vec<String>,
    },
    /// Other kinds, such as profiles and SSH tabs, are also restored with the default shell.
    #[serde(other)]
    Default,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum Node {
    Pane(SavedPane),
    Split { axis: Direction, ratio_permille: u64, first: Box<Node>, second: Box<Node> },
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct SavedPane {
    cwd: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    agent: Option<SavedAgent>,
}

impl Session {
    /// Lists the tabs of all windows together. Returns `None` if the saved session must not change.
    pub(crate) fn of(workspace: &Workspace) -> Option<Self> {
        let (mut tabs, mut active_tab) = (Vec::new(), 0);
        for (id, window) in &workspace.windows {
            if workspace.focus_order.first() == Some(id) {
                active_tab = tabs.len() + window.active;
            }
            tabs.extend(window.tabs.iter().map(SavedTab::of));
        }
        (!workspace.keeps_session).then_some(Self {
            version: VERSION,
            boot_attempts: 0,
            active_tab,
            tabs,
            window: None,
            clean_exit: false,
        })
    }

    pub(crate) fn is_restorable(&self) -> bool {
        (1..=VERSION).contains(&self.version) && !self.tabs.is_empty()
    }

    /// Opens every tab in `window`, with new shells.
    fn restore(self, window: &mut Window, spawner: &Spawner) -> Result<()> {
        window.active = self.active_tab.min(self.tabs.len() - 1);
        for saved in self.tabs {
            let tab = saved.restore(window, spawner)?;
            window.tabs.push(tab);
        }
        Ok(())
    }
}

impl Workspace {
    pub(crate) fn open_first_window(
        &mut self,
        session: Option<Session>,
        cwd: Option<&Path>,
    ) -> Result<()> {
        let opened = self.add_window(|window, spawner| match session {
            Some(session) => session.restore(window, spawner),
            None => window.open_tab(spawner, cwd, None).map(drop),
        });
        opened.map(drop)
    }
}

impl SavedTab {
    fn of(tab: &Tab) -> Self {
        let launch = tab.shell.as_ref().map_or(Launch::Default, |shell| Launch::Shell {
            name: shell.name(),
            program: text(shell.program()),
            args: Vec::new(),
        });
        let mut leaves = tab.layout.leaves().into_iter();
        Self {
            cwd: text(tab.focused_pane().reported_cwd()),
            custom_name: tab.name.clone(),
            color: None,
            launch: Some(launch),
            layout: Some(Node::of(&tab.layout, tab)),
            active_pane: leaves.position(|(id, _)| id == tab.focused).unwrap_or_default(),
        }
    }

    fn restore(self, window: &mut Window, spawner: &Spawner) -> Result<Tab> {
        let shell = match &self.launch {
            Some(Launch::Shell { program, .. }) => Shell::find(program).ok(),
            Some(Launch::Default) | None => None,
        };
        let mut saved_panes = Vec::new();
        let root = self.layout.unwrap_or(Node::Pane(SavedPane { cwd: self.cwd, agent: None }));
        let layout = root.into_layout(window, &mut saved_panes);
        let leaves = layout.leaves();
        let mut panes = BTreeMap::new();
        for (&(id, size), SavedPane { cwd, agent }) in leaves.iter().zip(saved_panes) {
            let mut pane = spawner.spawn(id, size, Some(Path::new(&cwd)), shell.as_ref())?;
            pane.agent_to_resume = agent.filter(|_| spawner.resumes_agents);
            panes.insert(id, pane);
        }
        let (focused, _) = *leaves.get(self.active_pane).unwrap_or(&leaves[0]);
        Ok(Tab { name: self.custom_name, focused, ..Tab::new(layout, panes, shell) })
    }
}

impl Node {
    fn of(layout: &Layout, tab: &Tab) -> Self {
        match layout {
            Layout::Pane { pane_id } => {
                let pane = &tab.panes[pane_id];
                Self::Pane(SavedPane { cwd: text(pane.reported_cwd()), agent: pane.saved_agent() })
            }
            Layout::Split { direction, ratio, first, second } => Self::Split {
                axis: *direction,
                ratio_permille: (ratio * 1000.0).round() as u64,
                first: Box::new(Self::of(first, tab)),
                second: Box::new(Self::of(second, tab)),
            },
        }
    }

    /// Gives each pane a new id from `window`, and appends it to `panes`, depth first.
    fn into_layout(self, window: &mut Window, panes: &mut Vec<SavedPane>) -> Layout {
        match self {
            Self::Pane(pane) => {
                panes.push(pane);
                Layout::Pane { pane_id: window.next_pane_id() }
            }
            Self::Split { axis, ratio_permille, first, second } => Layout::Split {
                direction: axis,
                ratio: ratio_permille.clamp(50, 950) as f32 / 1000.0,
                first: Box::new(first.into_layout(window, panes)),
                second: Box::new(second.into_layout(window, panes)),
            },
        }
    }
}

fn text(path: &Path) -> String {
    path.to_string_lossy().into_owned()
}
