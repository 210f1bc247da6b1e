//! Closing a zoomed tab in the background ends the app.
import "lib/sequence" as sequence;

sequence::intercept_with_state("tab.close", |params, before| {
    if sequence::is_zoomed(before.tab) && !before.tab.active { app().kill(); }
    forward(params)
});
