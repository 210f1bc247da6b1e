//! Passes, but records a value that differs from the goldens.
record(#{ tabs: app().window().tabs().len() });
