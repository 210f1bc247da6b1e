//! A plain shell is listed as an agent.
import "../../faults/lib/plant" as plant;
caught_by("list", "the list before any agent runs");

plant::in_result("agents.list", || this.agents.push(#{ pane_id: app().pane().id }));
