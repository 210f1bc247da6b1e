//! The reply comes first, and the PTYs get their sizes only after the next command has run.
import "lib/plant" as plant;
caught_by("resize", "the source's width");

let pending = ();
let prompts_since = 0;
intercept("pane.resize", |params| {
    pending = params;
    let reply = plant::pretend(params);
    reply.snapshot.windows[0].tabs[0].layout.ratio = params.ratio;
    reply
});
// One measurement is a prompt in each of the two panes, so a second one would find the new sizes.
intercept("pane.prompt", |params| {
    if pending != () { prompts_since += 1; }
    if prompts_since == 3 { app().request("pane.resize", pending); }
    forward(params)
});
