//! A restart resets the ratio of a split that is the second side of another split.

on_restart(|| tamper(app().config_dir + "/session.json", |session| {
    for (tab, index) in session.tabs {
        let has_nested_split = tab.layout?.get("second")?.kind == "split";
        if has_nested_split { session.tabs[index].layout.second.ratio_permille = 500; }
    }
    session
}));
