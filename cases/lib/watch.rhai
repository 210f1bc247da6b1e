//! For showing that something does not happen, where there is no condition to wait for.

/// Repeats a check for this many seconds, and fails as soon as the check fails. It returns the value
/// of the last check. However short the time, it checks at least three times, so that it spans two
/// ticks of a runtime that answers once a tick.
fn throughout(seconds, check) {
    let started = timestamp();
    let checks_done = 0;
    while checks_done < 2 || started.elapsed < seconds {
        check.call();
        checks_done += 1;
        sleep(0.004);
    }
    check.call()
}
