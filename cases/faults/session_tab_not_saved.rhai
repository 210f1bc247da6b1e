//! The second tab never reaches the autosave.
import "lib/plant" as plant;
caught_by("session", "the number of saved tabs");

intercept("tab.new", |params| plant::pretend(params + #{ pane_id: 99 }));
