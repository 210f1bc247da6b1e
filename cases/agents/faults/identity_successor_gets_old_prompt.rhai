//! A prompt for the old generation goes to the new one.
import "../../faults/lib/plant" as plant;
caught_by("identity", "a prompt for the old generation");

plant::in_params("agent.prompt", || if this.text == "For the old one" { this.remove("generation"); });
