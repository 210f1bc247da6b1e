//! A command is typed, and so shows in the pane, but it never runs.
import "lib/plant" as plant;
caught_by("echo", "the shell did not finish");

plant::in_params("pane.prompt", || this.submit = false);
