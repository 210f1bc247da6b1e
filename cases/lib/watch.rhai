//! For showing that something does not happen, which no condition can wait for.

/// Repeats a check until it has passed this many seconds from now, and fails as soon as it does.
fn throughout(seconds, check) {
    let started = timestamp();
    while started.elapsed < seconds {
        check.call();
        sleep(min(0.02, max(seconds - started.elapsed, 0.0)));
    }
    check.call();
}
