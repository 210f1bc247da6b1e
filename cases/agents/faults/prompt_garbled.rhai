//! Characters outside ASCII do not reach the agent.
import "../../faults/lib/plant" as plant;
caught_by("prompt", "the prompt");

plant::in_params("agent.prompt", || this.text.replace("测试", "??"));
