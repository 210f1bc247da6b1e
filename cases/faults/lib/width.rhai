//! A helper for resize faults, in which the sibling's PTY has the wrong width.
import "../../lib/shell" as shell;

/// After a resize, the focused pane reports a false width. `false_width` gets the width from before
/// the resize, and returns the one to report.
fn after_resize(false_width) {
    let fake = ();
    intercept("pane.resize", |params| {
        let sibling = app().pane();
        let width = false_width.call(shell::columns(sibling));
        fake = #{ pane_id: sibling.id, size_command: shell::dialect(sibling).size, width: width };
        forward(params)
    });
    intercept("pane.prompt", |params| {
        if params.pane_id == fake?.pane_id { params.text.replace(fake.size_command, `echo 30x${fake.width}`); }
        forward(params)
    });
}
