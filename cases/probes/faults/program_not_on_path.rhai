//! Panes do not get the app's PATH.
import "../../faults/lib/plant" as plant;
caught_by("fake_program", "`fake-agent` did not start");

plant::in_params("pane.prompt", || this.text = "env PATH=/usr/bin " + this.text);
