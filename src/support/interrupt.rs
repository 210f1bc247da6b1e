//! An [`Interrupt`]: Ctrl-C as the rest of the engine sees it.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio_util::sync::CancellationToken;

use crate::Deadline;

/// Clones share one state.
#[derive(Clone, Default)]
pub(crate) struct Interrupt(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    token: CancellationToken,
    final_token: CancellationToken,
}

impl Interrupt {
    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Ends every wait. A final interrupt, such as SIGTERM, cannot be [`clear`](Self::clear)ed.
    pub(crate) fn raise(&self, is_final: bool) {
        let state = self.state();
        if is_final {
            state.final_token.cancel();
        }
        state.token.cancel();
    }

    /// Returns an interrupt that is raised whenever this one is, and can also be raised by itself.
    pub(crate) fn child(&self) -> Self {
        let token = self.state().token.child_token();
        Self(Arc::new(State { token, ..State::default() }.into()))
    }

    /// Returns a token that only a final interrupt cancels.
    pub(crate) fn final_token(&self) -> CancellationToken {
        self.state().final_token.clone()
    }

    pub(crate) fn is_raised(&self) -> bool {
        self.state().token.is_cancelled()
    }

    /// Resets the interrupt, unless it is final, so that the REPL can carry on after Ctrl-C.
    pub(crate) fn clear(&self) {
        let mut state = self.state();
        if !state.final_token.is_cancelled() && state.token.is_cancelled() {
            state.token = CancellationToken::new();
        }
    }

    pub(crate) fn deadline(&self, limit: Duration) -> Deadline {
        Deadline::new(limit, self.state().token.clone())
    }
}
