//! With the setting off, the saved agents are listed though they do not run.
import "../../faults/lib/plant" as plant;
caught_by("recovery_off", "the agents after the restart");

plant::in_result("agents.list", || this.agents.push(#{ agent: #{ kind: "claude" } }));
