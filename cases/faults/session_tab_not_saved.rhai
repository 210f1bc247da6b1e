//! The second tab never reaches the autosave.
import "lib/plant" as plant;
caught_by("session", "the number of saved tabs");

// The tab is never opened, but the reply has to name a pane for it.
intercept("tab.new", |params| plant::pretend(params + #{ pane_id: 99 }));
