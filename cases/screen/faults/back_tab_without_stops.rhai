//! A backward tab with no stop to go to does nothing.
import "lib/terminal" as terminal;
caught_by("back_tab_without_stops", "the cursor's column");

terminal::replace_bytes("[Z", "[m");
