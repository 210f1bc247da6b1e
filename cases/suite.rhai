strict();
order([
    "boot", "echo", "resize", "split", "scrollback", "session",
    "ssh_loop", "paste", "cjk_roundtrip", "*", "close",
]);
critical("boot");
goldens("../golden");
