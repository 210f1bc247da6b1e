//! A request for permission does not call for attention.
import "lib/broken" as broken;
caught_by("states[claude]", "the state after asking for permission");

broken::ignore_event("PermissionRequest");
