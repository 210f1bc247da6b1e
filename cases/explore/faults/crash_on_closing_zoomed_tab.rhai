//! Closing a zoomed tab in the background ends the app.
import "lib/sequence" as sequence;

sequence::with_state("tab.close", |params, target| {
    if sequence::is_zoomed(target.tab) && !target.tab.active { app().kill(); }
    forward(params)
});
