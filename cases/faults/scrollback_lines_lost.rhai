//! Eleven lines are lost from the middle of the history.
import "lib/plant" as plant;
caught_by("scrollback", "11 of 600 lines are missing");

plant::in_result("pane.read", || {
    for line in find_all(this.text, `(?m)^\w+-3(?:0\d|10) *\n`) {
        this.text.replace(line, "");
    }
});
