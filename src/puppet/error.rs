//! Why a puppet could not do as it was told: a [`PuppetError`].

use std::io;
use std::time::Duration;

use miette::Diagnostic;
use serde_json::Value;

use crate::Stopped;
use crate::support::blame::{Blame, Blamed};

#[derive(Debug, thiserror::Error, Diagnostic)]
pub(crate) enum PuppetError {
    #[error("cannot set up a puppet: {0}")]
    #[diagnostic(
        code(rhaiform::puppet::install),
        help(
            "a puppet needs a loopback port, and room for a copy of rhaiform in the temporary folder"
        )
    )]
    Install(#[from] io::Error),
    #[error("{which} did not start within {} s", waited.as_secs_f64())]
    #[diagnostic(code(rhaiform::puppet::not_started))]
    NotStarted {
        which: String,
        waited: Duration,
        #[help]
        help: &'static str,
    },
    #[error("the puppet (process {0}) has died")]
    #[diagnostic(
        code(rhaiform::puppet::died),
        help(
            "it was killed, or its pane or its app has gone; if that is meant, collect it with \
             `expect_error(\"puppet_died\", || puppet.size())`"
        )
    )]
    Died(u32),
    #[error("the puppet (process {pid}) did not respond within {} s", waited.as_secs_f64())]
    #[diagnostic(
        code(rhaiform::puppet::hung),
        help("it may have been suspended, or put in the background")
    )]
    Hung { pid: u32, waited: Duration },
    #[error("the terminal did not answer the puppet's status query within {} s", .0.as_secs_f64())]
    #[diagnostic(
        code(rhaiform::puppet::no_status),
        help(
            "each write ends with ESC [5n, and the answer ESC [0n shows that the terminal has taken \
             it in; this terminal has stopped reading, or does not answer that query"
        )
    )]
    NoStatus(Duration),
    #[error("the puppet has had more input than the limit of 16 MiB")]
    #[diagnostic(code(rhaiform::puppet::flooded), help("start a new puppet before it has so much"))]
    Flooded,
    #[error("the puppet could not send to `{address}`: {cause}")]
    #[diagnostic(
        code(rhaiform::puppet::send),
        help("the address is the path of a Unix socket, or on Windows the name of a pipe")
    )]
    Send { address: String, cause: String },
    #[error("the puppet could not use its terminal: {0}")]
    #[diagnostic(
        code(rhaiform::puppet::terminal),
        help("one that was started outside a pane has no terminal, and Windows takes only UTF-8")
    )]
    Terminal(String),
    #[error("{0} bytes are over the limit of 16 MiB for what a puppet is given at once")]
    #[diagnostic(code(rhaiform::puppet::too_large), help("give it the data in several pieces"))]
    TooLarge(usize),
    #[error("this puppet has quit, or has ended with the case or variant that started it")]
    #[diagnostic(code(rhaiform::puppet::ended), help("start another with `pane.puppet()`"))]
    Ended,
    #[error("the app has no puppet named `{0}`")]
    #[diagnostic(
        code(rhaiform::puppet::unknown),
        help("name it when the app starts: `start_app(#{{ puppets: [{0:?}] }})`")
    )]
    Unknown(String),
    #[error(transparent)]
    #[diagnostic(transparent)]
    Stopped(#[from] Stopped),
}

impl Blamed for PuppetError {
    fn blame(&self) -> Blame {
        match self {
            Self::Install(_) => Blame::Setup,
            Self::NotStarted { .. }
            | Self::Died(_)
            | Self::Hung { .. }
            | Self::NoStatus(_)
            | Self::Flooded
            | Self::Send { .. }
            | Self::Terminal(_) => Blame::Breakdown,
            Self::TooLarge(_) | Self::Ended | Self::Unknown(_) => Blame::Script,
            Self::Stopped(stopped) => stopped.blame(),
        }
    }

    fn script_code(&self) -> Option<(String, Value)> {
        let code = match self {
            Self::NotStarted { .. } => "puppet_not_started",
            Self::Died(_) => "puppet_died",
            Self::Hung { .. } => "puppet_hung",
            Self::NoStatus(_) => "puppet_no_status",
            Self::Send { .. } => "puppet_send_failed",
            _ => return None,
        };
        Some((code.into(), Value::Null))
    }
}
