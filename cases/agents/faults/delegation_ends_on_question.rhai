//! The origin is called back when the worker asks for permission.
import "lib/broken" as broken;
caught_by("delegation", "the origin's input during the task");

on_puppet_send(|hook| {
    if "PermissionRequest" in hook { broken::type_to("origin", "[nebula"); }
    hook
});
