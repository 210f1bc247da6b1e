//! Passes, but ends with a needless `exit`, which gets a warning.
expect(1 + 1).to_equal(2);
exit();
