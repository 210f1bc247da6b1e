//! A kind that cannot be started is refused as an unknown one.
import "lib/broken" as broken;
caught_by("start_refusals", "a kind that cannot be started");

broken::replace_refusal("agent.start", "agent_launch_unsupported", "invalid_params");
