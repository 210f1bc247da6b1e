//! The shell never prints anything.
import "lib/plant" as plant;
caught_by("boot", "the shell's first output");

plant::in_result("pane.read", || this.text = "\n\n\n");
