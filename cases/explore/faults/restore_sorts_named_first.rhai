//! A restart puts the tabs that have names first.

on_restart(|| tamper(app().config_dir + "/session.json", |session| {
    let has_name = |tab| tab.custom_name != ();
    session + #{ tabs: session.tabs.filter(has_name) + session.tabs.filter(|tab| !has_name.call(tab)) }
}));
