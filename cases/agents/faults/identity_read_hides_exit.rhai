//! A read of an agent that has exited does not say so.
import "lib/broken" as broken;
caught_by("identity", "a read of an ended agent");

broken::replace_refusal("agent.read", "agent_exited", "agent_not_found");
