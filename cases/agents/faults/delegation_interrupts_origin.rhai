//! The callback is typed while the origin is at work.
import "lib/broken" as broken;
caught_by("delegation", "the input of a busy origin");

on_puppet_send(|hook| {
    if "There are 12." in hook { broken::type_to("origin", "[nebula"); }
    hook
});
