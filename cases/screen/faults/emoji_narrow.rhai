//! An emoji is one column wide.
import "lib/terminal" as terminal;
caught_by("combining", "an emoji to");

terminal::in_rows(|| if this[3][0][1] == 2 {
    this[3][0][1] = 1;
    this[3].insert(1, this[3][-1]);
});
