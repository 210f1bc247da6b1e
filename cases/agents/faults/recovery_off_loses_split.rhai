//! With the setting off, the split is not restored either.
import "lib/broken" as broken;
caught_by("recovery_off", "the restored layout");

broken::in_saved_split(|| this = this.first);
