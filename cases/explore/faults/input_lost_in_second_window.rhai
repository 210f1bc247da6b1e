//! Input for a background tab of a second window is acknowledged and lost.
import "lib/sequence" as sequence;

sequence::intercept_with_state("pane.prompt", |params, before| {
    let is_lost = before.window.id > 1 && !before.tab.active;
    if is_lost { #{ action: params, snapshot: app().snapshot() } } else { forward(params) }
});
