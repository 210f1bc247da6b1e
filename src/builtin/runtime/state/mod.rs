//! Windows, tabs and panes, and their two JSON forms: the snapshot for clients and the saved
//! session.

mod agents;
mod layout;
mod pane;
mod session;
mod snapshot;
mod task;
mod window;
mod workspace;

pub(super) use layout::Direction;
pub(super) use pane::Pane;
pub(super) use session::Session;
pub(super) use snapshot::RuntimeSnapshot;
pub(super) use task::{Outcome, Phase, Task, TaskState};
pub(super) use workspace::{EndReason, Place, Workspace};
