//! Input for a background tab of a second window is acknowledged and lost.
import "lib/sequence" as sequence;

sequence::with_state("pane.prompt", |params, target| {
    let is_lost = target.window.id > 1 && !target.tab.active;
    if is_lost { #{ action: params, snapshot: app().snapshot() } } else { forward(params) }
});
