//! A [`RuntimeSnapshot`] is a parsed `runtime.snapshot` result. Each part keeps its JSON for
//! scripts.

use miette::Diagnostic;
use serde_json::Value;

use crate::data::ErrorCode;
use crate::support::blame::{Blame, Blamed};
use crate::support::json::items;

#[derive(Debug, thiserror::Error, Diagnostic)]
#[error("the reply has {0} where an id belongs")]
#[diagnostic(code(rhaiform::runtime::malformed_reply), help("the trace has the whole reply"))]
pub(crate) struct InvalidId(Value);

impl Blamed for InvalidId {
    fn blame(&self) -> Blame {
        Blame::Breakdown
    }

    fn script_code(&self) -> Option<(String, Value)> {
        Some((ErrorCode::MalformedReply.to_string(), Value::Null))
    }
}

pub(crate) fn id(value: &Value) -> Result<i64, InvalidId> {
    value.as_i64().ok_or_else(|| InvalidId(value.clone()))
}

pub(crate) struct RuntimeSnapshot {
    pub(crate) windows: Vec<WindowState>,
    pub(crate) json: Value,
}

pub(crate) struct WindowState {
    pub(crate) id: i64,
    pub(crate) is_focused: bool,
    pub(crate) focused_pane: Option<i64>,
    pub(crate) tabs: Vec<TabState>,
    pub(crate) json: Value,
}

pub(crate) struct TabState {
    pub(crate) index: i64,
    pub(crate) is_shell: bool,
    pub(crate) focused_pane: Option<i64>,
    pub(crate) panes: Vec<PaneState>,
    pub(crate) json: Value,
}

pub(crate) struct PaneState {
    pub(crate) id: i64,
    pub(crate) json: Value,
}

impl RuntimeSnapshot {
    /// Only the ids are validated here. The cases check the rest.
    pub(crate) fn read(json: Value) -> Result<Self, InvalidId> {
        Ok(Self { windows: each(&json["windows"], WindowState::read)?, json })
    }

    /// The window with the focus, or else the first.
    pub(crate) fn current_window(&self) -> Option<&WindowState> {
        self.windows.iter().find(|window| window.is_focused).or(self.windows.first())
    }

    pub(crate) fn panes(&self) -> impl Iterator<Item = (&WindowState, &PaneState)> {
        self.windows.iter().flat_map(|window| window.panes().map(move |pane| (window, pane)))
    }

    /// Whether this request would close the last window, and so end the app.
    pub(crate) fn is_ended_by(&self, method: &str, params: &Value) -> bool {
        let names = |param: &str, id: i64| params[param].is_null() || params[param] == id;
        let [window] = self.windows.as_slice() else { return false };
        names("window_id", window.id)
            && match (method, window.tabs.as_slice()) {
                ("window.close", _) => true,
                ("tab.close", [_]) => names("tab_index", 0),
                ("pane.close", [tab]) => matches!(&*tab.panes, [pane] if names("pane_id", pane.id)),
                _ => false,
            }
    }
}

impl WindowState {
    fn read(json: &Value) -> Result<Self, InvalidId> {
        Ok(Self {
            id: id(&json["id"])?,
            is_focused: json["focused"] == true,
            focused_pane: json["focused_pane_id"].as_i64(),
            tabs: each(&json["tabs"], TabState::read)?,
            json: json.clone(),
        })
    }

    pub(crate) fn panes(&self) -> impl Iterator<Item = &PaneState> {
        self.tabs.iter().flat_map(|tab| &tab.panes)
    }

    /// Returns the focused pane. If the active tab has no panes, as for settings, returns the first
    /// pane.
    pub(crate) fn current_pane(&self) -> Option<i64> {
        self.focused_pane.or_else(|| Some(self.panes().next()?.id))
    }
}

impl TabState {
    fn read(json: &Value) -> Result<Self, InvalidId> {
        let pane = |json: &Value| Ok(PaneState { id: id(&json["id"])?, json: json.clone() });
        Ok(Self {
            index: json["index"].as_i64().unwrap_or_default(),
            is_shell: json["kind"] == "shell",
            focused_pane: json["focused_pane_id"].as_i64(),
            panes: each(&json["panes"], pane)?,
            json: json.clone(),
        })
    }
}

fn each<T>(
    list: &Value,
    read: impl Fn(&Value) -> Result<T, InvalidId>,
) -> Result<Vec<T>, InvalidId> {
    items(list).map(read).collect()
}
