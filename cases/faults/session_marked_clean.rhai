//! An autosave claims a clean exit.
caught_by("session", "clean_exit");

intercept("tab.new", |params| {
    let reply = forward(params);
    let file = app().config_dir + "/session.json";
    wait_for(|| read_json(file).tabs.len() == 2);
    tamper(file, |saved| saved + #{ clean_exit: true });
    reply
});
