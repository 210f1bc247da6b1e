//! A name that is too long is cut short.
import "../../faults/lib/plant" as plant;
caught_by("start_refusals", "a name of 65 bytes");

plant::in_params("agent.start", || this.name.truncate(64));
