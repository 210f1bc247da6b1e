//! Asking for a window gives a tab in the first one.
caught_by("second_window", "the windows");

intercept("window.create", |params| app().request("tab.new", #{ window_id: app().window().id }));
