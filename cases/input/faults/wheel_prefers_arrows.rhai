//! On the alternate screen the wheel presses arrow keys, even with mouse reports on.
caught_by("mouse_wheel", "a step on the alternate screen");

let is_on_alternate_screen = false;
on_puppet_write(|output| {
    if "1049h" in output { is_on_alternate_screen = true; }
    if is_on_alternate_screen { output.replace("\x1b[?1000h", ""); }
    output
});
