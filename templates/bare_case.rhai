//! Say here, in one line, what a user can rely on.

let windows = app().windows();
expect(windows).not.to_be_empty();

record(#{ window_count: windows.len() });
