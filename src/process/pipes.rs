//! [`Pipes`]: our ends of a child's standard streams.

use tokio::process::{ChildStderr, ChildStdin, ChildStdout};

/// The ends of the streams that the command asked to have piped.
pub(crate) struct Pipes {
    pub(crate) stdin: Option<ChildStdin>,
    pub(crate) stdout: Option<ChildStdout>,
    pub(crate) stderr: Option<ChildStderr>,
}
