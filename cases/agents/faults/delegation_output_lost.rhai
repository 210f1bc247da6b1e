//! The worker's last message is not read.
import "lib/broken" as broken;
caught_by("delegation", "the output in the callback");

broken::replace_in_hooks("last_assistant_message", "unread");
