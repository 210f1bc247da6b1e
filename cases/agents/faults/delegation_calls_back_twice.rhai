//! The callback comes again after the next turn of the origin.
import "lib/broken" as broken;
caught_by("delegation", "the number of callbacks");

on_puppet_send(|hook| {
    if "Thanks." in hook { broken::type_to("origin", `worker_output="again"`); }
    hook
});
