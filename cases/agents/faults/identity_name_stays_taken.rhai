//! A name still means the agent that has ended.
import "lib/broken" as broken;
caught_by("identity", "a prompt for a name that is free");

broken::replace_refusal("agent.prompt", "agent_not_found", "agent_exited");
