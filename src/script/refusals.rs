//! Words the runtime's error codes for a script's author.

use super::Problem;
use super::explain::or_else;
use crate::nebula::{METHODS, Refusal, is_read_only};
use crate::support::suggest::nearest;

// The codes of errors that are the client's own finding, not the runtime's answer.
pub(super) const UNREACHABLE: &str = "unreachable";
pub(super) const CONNECTION_CLOSED: &str = "connection_closed";
pub(super) const REPLY_LOST: &str = "reply_lost";
pub(super) const MALFORMED_REPLY: &str = "malformed_reply";

/// Whether `code` came from the runtime in a well-formed reply.
pub(super) fn is_refusal(code: &str) -> bool {
    ![UNREACHABLE, CONNECTION_CLOSED, REPLY_LOST, MALFORMED_REPLY, "not_launched"].contains(&code)
}

pub(super) fn explain(method: &str, refusal: Refusal) -> Problem {
    let help = match refusal.code.as_str() {
        "method_not_found" => or_else(
            nearest(method, METHODS).filter(|&&known| known != method),
            &format!("to skip the case on such a runtime, start it with `requires(\"{method}\");`"),
        ),
        "target_not_found" => {
            "the window, tab or pane has been closed; after a restart, ask for it again".into()
        }
        "confirmation_required" => {
            "a program is still running there; end it first, or close inside `eventually`".into()
        }
        "input_in_progress" => "an earlier Enter is held back until the screen changes".into(),
        "unsafe_input_mode" => "the program in the pane has not turned bracketed paste on".into(),
        "runtime_timeout" => {
            "the request may still be carried out, so it was not sent again".into()
        }
        _ => "if this answer is the point of the case, use `expect_error` or `try_request`".into(),
    };
    // After these the request may have taken effect, so `eventually` must not send it again.
    let may_have_acted = matches!(
        refusal.code.as_str(),
        "runtime_timeout"
            | "timeout"
            | "run_start_timeout"
            | "run_not_started"
            | "run_aborted"
            | "exit_code_unavailable"
            | "shell_integration_unavailable"
    );
    let is_mistake = matches!(refusal.code.as_str(), "method_not_found" | "invalid_params");
    let problem =
        Problem::new(format!("{method} was refused with {refusal}")).code(&refusal.code).help(help);
    Problem {
        details: refusal.details,
        lasting: is_mistake || (may_have_acted && !is_read_only(method)),
        ..problem
    }
}
