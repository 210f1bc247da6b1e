//! A hook for another pane is applied to the sender's own.
caught_by("other_pane", "the sender's state after the hook");

let senders_header = ();
on_puppet_send(|hook| {
    senders_header = senders_header ?? lines(hook)[0];
    if "UserPromptSubmit" !in hook { return hook; }
    senders_header + "\n" + to_json(#{ hook_event_name: "UserPromptSubmit" })
});
