//! In a later window that has several tabs, the shells live on after they are closed.
import "lib/sequence" as sequence;

// The app's own process, which does keep running, is reported as the pane's shell.
sequence::intercept_with_state("pane.procs", |params, before| {
    let result = forward(params);
    if before.window.id > 1 && before.window.tabs.len() > 1 { result.root_pid = app().last_snapshot().process_id; }
    result
});
