//! Shift, Alt and Control change a key's bytes as they do in xterm.
import "lib/program" as programs;

const CSI = programs::CSI;
const MODE = "normal mode";
let program = programs::start();

// A sequence gets a number: 1, plus 1 for Shift, 2 for Alt and 4 for Control.
programs::expect_keys(program, MODE, #{
    "shift+up": CSI + "1;2A",
    "alt+left": CSI + "1;3D",
    "control+right": CSI + "1;5C",
    "shift+alt+control+end": CSI + "1;8F",
    "control+delete": CSI + "3;5~",
    "shift+f1": CSI + "1;2P",
    "alt+f5": CSI + "15;3~",
    "shift+tab": CSI + "Z",
});

// With Control, a letter sends its place in the alphabet. C, S and Z must arrive like any other.
programs::expect_keys(program, MODE, #{
    "control+a": "\x01", "control+c": "\x03", "control+s": "\x13", "control+z": "\x1a",
});

// Alt puts an escape in front of a key that sends a single byte.
programs::expect_keys(program, MODE, #{
    "alt+enter": "\x1b\r", "alt+backspace": "\x1b\x7f", "alt+control+b": "\x1b\x02",
});
