//! A restart evens out the splits inside the second half of a tab.

on_restart(|| tamper(app().config_dir + "/session.json", |session| {
    for at in 0..session.tabs.len() {
        if session.tabs[at].layout?.get("second")?.kind == "split" {
            session.tabs[at].layout.second.ratio_permille = 500;
        }
    }
    session
}));
