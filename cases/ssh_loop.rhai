//! A placeholder for an SSH round trip, which the API cannot open yet.

if app().supports("ssh.open") {
    throw #{
        message: "the runtime now advertises ssh.open, so a real SSH case is owed",
        help: "replace this script with one that opens a loopback session and runs a command in it",
    };
}
skip("runtime_api_has_no_ssh_open_method");
