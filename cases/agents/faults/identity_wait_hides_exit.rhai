//! A wait for an agent that has exited does not say so.
import "lib/broken" as broken;
caught_by("identity", "a wait for an ended agent");

broken::replace_refusal("agent.wait", "agent_exited", "timeout");
