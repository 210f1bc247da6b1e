//! The layout changes, and the PTYs keep their sizes.
import "lib/plant" as plant;
caught_by("resize", "the source's width");

intercept("pane.resize", |params| {
    let reply = plant::pretend(params);
    reply.snapshot.windows[0].tabs[0].layout.ratio = params.ratio;
    reply
});
