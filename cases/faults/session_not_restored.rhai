//! The cold start ignores the saved session.
caught_by("session", "the number of restored tabs");

on_restart(|| tamper(app().config_dir + "/session.json", |saved| saved + #{ tabs: [] }));
