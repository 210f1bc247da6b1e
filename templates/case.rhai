//! Say here, in one line, what a user can rely on.
import "lib/shell" as shell;

let pane = app().pane();

let printed = shell::output(pane, "echo hello");
expect(printed).to_equal("hello");

record(#{ command_ran: true });
