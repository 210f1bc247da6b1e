//! A wrap is still pending after a line feed.
import "lib/terminal" as terminal;
caught_by("line_feed_at_margin", "the last cell of the next row");

terminal::replace_bytes("a\nb", "a\n\r\nb");
