//! Words what the driver and the runtime say for a script's author.

use crate::model::{Blame, Problem};
use crate::nebula::{
    ClientError, DriverError, ErrorCode, LaunchError, METHODS, Refusal, is_read_only,
};
use crate::support::suggest::{near_miss, nearest, or_else};

pub(in crate::script) fn of_driver(error: DriverError) -> Problem {
    let problem = Problem::new(&error);
    match error {
        DriverError::Request { ref method, ref cause } if let ClientError::Refused(refusal) = &**cause => {
            of_refusal(method, refusal.clone())
        }
        DriverError::Request { method, cause } => {
            let (code, help) = of_transport(&cause);
            let lasting = code == ErrorCode::MalformedReply || !is_read_only(&method);
            Problem { lasting, ..problem.code(code).help(help) }
        }
        DriverError::Ended { cause, .. } => problem
            .code(of_transport(&cause).0)
            .help("if this case was not meant to end the app, read launch-N.log in the artifacts folder")
            .lasting(),
        DriverError::Launch(error) => {
            let help = match error {
                LaunchError::NotReady { .. } => {
                    "read launch-N.log in the artifacts folder; a slow machine may need a longer --startup-timeout"
                }
                _ => "check that --app names the terminal itself, and read launch-N.log in the artifacts folder",
            };
            problem.code(ErrorCode::LaunchFailed).help(help).lasting()
        }
        DriverError::NotOurs(_) => problem
            .code(ErrorCode::NotLaunched)
            .help("leave this case out with --exclude, or run it with --app on an instance of its own")
            .lasting(),
        DriverError::ShutDown => Problem::mistake(error).help("start another with `start_app`"),
        DriverError::Gone(_) => problem.code(ErrorCode::TargetNotFound).help("it has been closed"),
        DriverError::Stale(_) => Problem::mistake(error)
            .code(ErrorCode::TargetNotFound)
            .help("ids begin again with each launch, so ask for the window, tab or pane afresh"),
        DriverError::NotAnId(_) => problem
            .code(ErrorCode::MalformedReply)
            .help("the trace in the artifacts folder has the whole reply")
            .lasting(),
        DriverError::Stopped(_) => problem.lasting(),
    }
}

fn of_transport(error: &ClientError) -> (ErrorCode, &'static str) {
    match error {
        ClientError::Unreachable { .. } => {
            (ErrorCode::Unreachable, "the runtime has stopped, or its runtime.port is stale")
        }
        ClientError::Closed => {
            (ErrorCode::ConnectionClosed, "if the runtime was restarted, its token has changed")
        }
        ClientError::Lost(_) => (
            ErrorCode::ReplyLost,
            "the request may still have been carried out, so it was not sent again",
        ),
        _ => (
            ErrorCode::MalformedReply,
            "the runtime broke the protocol; the trace has the whole reply",
        ),
    }
}

pub(in crate::script) fn of_refusal(method: &str, refusal: Refusal) -> Problem {
    use ErrorCode::*;
    let code = ErrorCode::from(refusal.code.as_str());
    let help = match code {
        MethodNotFound => &or_else(
            nearest(method, METHODS).filter(|&&known| known != method),
            &format!("to skip the case on such a runtime, start it with `requires(\"{method}\");`"),
        ),
        TargetNotFound => "the window, tab or pane has been closed",
        ConfirmationRequired => {
            "a program is still running there; end it first, or close inside `eventually`"
        }
        InputInProgress => "an earlier Enter is held back until the screen changes",
        UnsafeInputMode => "the program in the pane has not turned bracketed paste on",
        RuntimeTimeout => "the request may still be carried out, so it was not sent again",
        _ => "if this answer is the point of the case, use `expect_error` or `try_request`",
    };
    let is_misspelt = code == MethodNotFound && near_miss(method, METHODS).is_some();
    let may_not_resend = code.may_have_acted() && !is_read_only(method);
    Problem {
        lasting: matches!(code, MethodNotFound | InvalidParams) || may_not_resend,
        blame: if is_misspelt { Blame::Script } else { Blame::Target },
        details: refusal.details.clone(),
        ..Problem::new(format!("{method} was refused with {refusal}")).code(code).help(help)
    }
}
