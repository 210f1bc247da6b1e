fn platform() { "a module's own" }
fn lines(text) { text.split("|") }
fn both() { [platform(), lines("a|b")] }
