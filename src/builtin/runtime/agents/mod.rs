//! AI agents: the one in a pane, those that were started under a name, and the tasks that they give
//! each other. This module knows nothing of panes, apart from their ids.

mod agent;
mod delegation;
mod hook;
mod kind;
mod registry;

pub(super) use agent::{Agent, SavedAgent};
pub(super) use delegation::Delegations;
pub(super) use hook::{Hook, HookEvent};
pub(super) use kind::AgentKind;
pub(super) use registry::{ClosedReason, ManagedAgent, Registry};
