//! An agent that exits without a hook still counts as active.
import "../../faults/lib/plant" as plant;
caught_by("endings", "an agent that has crashed");

plant::in_result("agent.get", || if this.agent.name == "crasher" { this.agent.active = true; });
