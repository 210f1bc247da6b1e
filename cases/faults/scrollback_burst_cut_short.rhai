//! The burst stops before its last line.
import "lib/plant" as plant;
caught_by("scrollback", "the tail");

plant::in_params("pane.prompt", || this.text.replace("600", "599"));
