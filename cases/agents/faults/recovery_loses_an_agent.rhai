//! Only one of the two agents comes back.
import "lib/broken" as broken;
caught_by("recovery[claude]", "`claude` did not start");

broken::in_saved_split(|| this.second.remove("agent"));
