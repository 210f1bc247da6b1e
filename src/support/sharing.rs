//! Windows refuses to replace or remove a file that another process has open, and to open one that
//! is being replaced. A poller or a virus scanner soon closes the file, so retrying works.

use std::io;
use std::time::Duration;

use super::deadline::{Backoff, Deadline};

const RETRY_TIMEOUT: Duration = Duration::from_secs(2);

/// Runs a file operation, and repeats it for a while if the file seems to be in use.
pub(crate) fn retry_if_in_use<T>(mut operation: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    let backoff = Backoff::new(RETRY_TIMEOUT);
    loop {
        let result = operation();
        let is_refused = result.as_ref().is_err_and(may_be_in_use);
        if !is_refused || backoff.pause(&Deadline::after(Duration::MAX)) != Ok(true) {
            return result;
        }
    }
}

fn may_be_in_use(error: &io::Error) -> bool {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    cfg!(windows) && matches!(error.raw_os_error(), Some(ACCESS_DENIED | SHARING_VIOLATION))
}
