//! For showing that a hook has no effect.
import "../../lib/watch" as watch;

/// Repeats the check for long enough that a hook just sent would show. Nebula applies hooks every 75 ms.
fn expect_no_effect(check) {
    watch::throughout(0.2, check);
}
