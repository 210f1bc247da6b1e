//! A default tab opens beside the restored ones.
caught_by("relaunch", "the number of restored tabs");

on_restart(|| tamper(app().config_dir + "/session.json", |saved| {
    saved.tabs.push(#{ cwd: "" });
    saved
}));
