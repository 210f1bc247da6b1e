//! A restart puts the tabs that have names first.

on_restart(|| tamper(app().config_dir + "/session.json", |session| {
    let named = session.tabs.filter(|tab| tab.custom_name != ());
    let unnamed = session.tabs.filter(|tab| tab.custom_name == ());
    session.tabs = named + unnamed;
    session
}));
