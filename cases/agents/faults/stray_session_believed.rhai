//! A hook from another session is believed.
caught_by("stray_hooks", "the pane after another session's turn");

on_puppet_send(|hook| {
    if "From another session." in hook { hook.replace("session_id", "unread"); }
    hook
});
