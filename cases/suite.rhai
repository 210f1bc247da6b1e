strict();
// "*" stands for any case that you add. `close` comes last because it ends the app.
order([
    "boot", "echo", "resize", "split", "scrollback", "session",
    "ssh_loop", "paste", "cjk_roundtrip", "*", "close",
]);
critical("boot");
goldens("../golden");
