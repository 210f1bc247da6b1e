//! For resize faults: a sibling whose PTY has the wrong width.
import "../../lib/shell" as shell;

/// After a resize, the focused pane answers with `choose` of the width that it had before.
fn after_resize(choose) {
    let lie = #{};
    intercept("pane.resize", |params| {
        let sibling = app().pane();
        lie = #{ pane: sibling.id, size: shell::dialect(sibling).size, width: choose.call(shell::columns(sibling)) };
        forward(params)
    });
    intercept("pane.prompt", |params| {
        if params.pane_id == lie.get("pane") { params.text.replace(lie.size, `echo 30x${lie.width}`); }
        forward(params)
    });
}
