//! An agent that has ended stays in the saved session.
caught_by("recovery[claude]", "the saved agent of the left pane");

// Once the app has saved the pane without its agent, this puts the agent back.
let has_ended = false;
on_puppet_send(|hook| {
    has_ended = "SessionEnd" in hook;
    hook
});
intercept("runtime.snapshot", |params| {
    if has_ended {
        let file = app().config_dir + "/session.json";
        wait_for(|| read_json(file).tabs[0].layout.first.get("agent") == ());
        tamper(file, |saved| {
            saved.tabs[0].layout.first.agent = #{ source: "claude" };
            saved
        });
        has_ended = false;
    }
    forward(params)
});
