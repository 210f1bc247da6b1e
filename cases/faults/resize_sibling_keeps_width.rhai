//! The source grows, and its sibling goes on answering with the width that it had.
import "../lib/shell" as shell;
caught_by("resize", "the sibling's width");

let stale = #{};
intercept("pane.resize", |params| {
    let sibling = app().pane();
    stale = #{ pane: sibling.id, width: shell::columns(sibling) };
    forward(params)
});
intercept("pane.prompt", |params| {
    if params.pane_id == stale.get("pane") {
        let dialect = shell::dialect(app().pane());
        params.text.replace(dialect.size, `echo 30x${stale.width}`);
    }
    forward(params)
});
