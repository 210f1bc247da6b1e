//! The callback names the origin instead of the worker.
import "lib/broken" as broken;
caught_by("delegation", "the start of the callback");

broken::replace_input("worker completed", "origin completed");
