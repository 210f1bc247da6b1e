//! The split comes back as a single pane.
import "lib/broken" as broken;
caught_by("recovery[claude]", "the restored layout");

broken::in_saved_split(|| this = this.first);
