//! A prompt for an agent that has exited does not say so.
import "lib/broken" as broken;
caught_by("identity", "a prompt for an ended agent");

broken::replace_refusal("agent.prompt", "agent_exited", "agent_not_found");
