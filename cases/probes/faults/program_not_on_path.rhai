//! Panes do not get the app's PATH.
import "../../faults/lib/plant" as plant;
caught_by("fake_program", "agent is up");

plant::in_params("pane.prompt", || this.text = "env PATH=/usr/bin " + this.text);
