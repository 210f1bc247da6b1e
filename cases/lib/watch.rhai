//! For showing that something does not happen, which no condition can wait for.

/// Repeats a check for this many seconds, and fails as soon as the check does.
fn throughout(seconds, check) {
    let started = timestamp();
    while started.elapsed < seconds {
        sleep(0.02);
        check.call();
    }
}
