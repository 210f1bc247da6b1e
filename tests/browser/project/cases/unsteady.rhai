//! Fails only in the first attempt.
let tried = env("ATTEMPTED");
let is_first = read_file(tried) == "no";
write_file(tried, "yes");
app().pane().read(if is_first { 11 } else { 22 });
expect(is_first, "the first attempt").to_be_false();
