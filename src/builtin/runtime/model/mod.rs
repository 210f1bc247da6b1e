//! Windows, tabs and panes, and the two ways they are written down: snapshots and sessions.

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
pub(super) use snapshot::Snapshot;
pub(super) use task::{Outcome, Phase, Task, TaskState};
pub(super) use workspace::{Ending, Place, Workspace};
