//! Passes, but records what the goldens do not want.
record(#{ tabs: app().window().tabs().len() });
