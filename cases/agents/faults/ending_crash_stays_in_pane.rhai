//! A pane still shows an agent that has crashed.
import "../../faults/lib/plant" as plant;
import "lib/broken" as broken;
caught_by("endings", "agent after the crash");

let crashed_pane_id = ();
plant::in_result("agent.get", || if this.agent.name == "crasher" { crashed_pane_id = this.agent.pane_id; });
broken::in_each_pane(|| if this.id == crashed_pane_id { this.agent = #{ kind: "codex" }; });
