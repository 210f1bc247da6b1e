//! A graceful quit does not mark the session as a clean exit.
caught_by("relaunch", "the saved clean_exit");

intercept("window.close", |params| {
    let reply = forward(params);
    let file = app().config_dir + "/session.json";
    wait_for(|| read_json(file).clean_exit);
    tamper(file, |saved| saved + #{ clean_exit: false });
    reply
});
