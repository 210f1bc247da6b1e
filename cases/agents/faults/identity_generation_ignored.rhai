//! The generation in a request is not checked.
import "../../faults/lib/plant" as plant;
caught_by("identity", "a wrong generation");

plant::in_params("agent.get", || this.remove("generation"));
