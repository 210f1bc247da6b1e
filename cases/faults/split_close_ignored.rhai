//! Closed panes stay.
import "lib/plant" as plant;
caught_by("split", "the panes left");

plant::ignore("pane.close");
