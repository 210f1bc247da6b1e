//! The tabs come back without their names.
caught_by("session", "the restored labels");

on_restart(|| tamper(app().config_dir + "/session.json", |saved| {
    saved.tabs = saved.tabs.map(|tab| tab + #{ custom_name: () });
    saved
}));
