//! For showing that something does not happen, which no condition can wait for.

/// Repeats a check for this many seconds, and fails as soon as it does. It looks at least three
/// times, which spans two ticks of a runtime that answers on a tick, however slow. Returns the last
/// look's value.
fn throughout(seconds, check) {
    let started = timestamp();
    let looks = 0;
    while looks < 2 || started.elapsed < seconds {
        check.call();
        looks += 1;
        sleep(0.004);
    }
    check.call()
}
