//! The app goes on pasting after the agent has turned bracketed paste off.
caught_by("paste", "unsafe_input_mode");

on_puppet_write(|output| {
    output.replace("\x1b[?2004l", "");
    output
});
