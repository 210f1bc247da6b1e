//! Makes a correct app treat agents as a broken one would.
import "../../../faults/lib/plant" as plant;

/// Wherever a hook has the text `old`, the app reads `replacement` instead.
fn replace_in_hooks(old, replacement) {
    on_puppet_send(|hook| {
        hook.replace(old, replacement);
        hook
    });
}

/// The app takes the hook event `old` for the event `replacement`.
fn mistake_event(old, replacement) {
    replace_in_hooks(`"hook_event_name":"${old}"`, `"hook_event_name":"${replacement}"`);
}

/// The app takes no notice of this hook event.
fn ignore_event(event) {
    mistake_event(event, "Unknown");
}

/// Changes each pane of every snapshot. Inside the closure, `this` is the pane.
fn in_each_pane(change) {
    plant::in_result("runtime.snapshot", || {
        this.windows.for_each(|| this.tabs.for_each(|| this.panes.for_each(change)));
    });
}

/// Like `in_each_pane`, but only once a hook that has all these pieces of text has been sent.
fn in_each_pane_after_hook(pieces, change) {
    let is_sent = false;
    on_puppet_send(|hook| {
        is_sent = is_sent || pieces.all(|piece| piece in hook);
        hook
    });
    in_each_pane(|| if is_sent { this.call(change); });
}

/// Where the app would refuse a method with the code `old`, it gives the code `replacement`.
fn replace_refusal(method, old, replacement) {
    intercept(method, |params| {
        try {
            return forward(params);
        } catch (error) {
            if error.get("code") == old { refuse(replacement); }
            throw;
        }
    });
}

/// Types text into the pane of the agent that has this name.
fn type_to(name, text) {
    app().pane(app().request("agent.get", #{ agent: name }).agent.pane_id).type_text(text);
}

/// Wherever the app types `old` to an agent, the agent gets `replacement` instead.
fn replace_input(old, replacement) {
    on_puppet_input(|input| {
        input.replace(old, replacement);
        input
    });
}

/// Changes the saved split before the app starts again. Inside the closure, `this` is the split.
fn in_saved_split(change) {
    on_restart(|| tamper(app().config_dir + "/session.json", |saved| {
        saved.tabs[0].layout.call(change);
        saved
    }));
}
