//! A closed window's first shell lives on. The app's own process stands in for it.
import "lib/sequence" as sequence;

sequence::with_state("pane.procs", |params, target| {
    let result = forward(params);
    let is_last_of_many = target.window.id > 1 && target.window.tabs.len() > 1;
    if is_last_of_many { result.root_pid = app().last_snapshot().process_id; }
    result
});
