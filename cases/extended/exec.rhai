//! `pane.exec` runs a program in the pane's folder, with no terminal, and the pane shows nothing of it.
import "../lib/shell" as shell;
import "lib/programs" as programs;

requires("pane.exec");
// Open the tab in a known folder, because a tab that is given none may never report one.
let folder = shell::folder(app().pane(), app().snapshot());
let pane = shell::own_pane(#{ cwd: folder });
let word = unique();

// There is no space before `&&`, because cmd would print it.
let result = pane.exec(programs::in_system_shell(`echo ${word}&& echo oops>&2&& exit 3`));
expect(result, "the result").to_include(#{ exit_code: 3, success: false, timed_out: false, stdout_is_tty: false });
expect(result.stdout, "its standard output").to_match(`^${word}\s*$`);
expect(result.stderr, "its standard error").to_match(`^oops\s*$`);
expect(pane.text(), "the pane's text").not.to_contain(word);

let printed = pane.exec(programs::print_folder()).stdout;
printed.trim();
expect(real_path(printed), "the program's folder").to_equal(real_path(folder));

expect_error("exec_spawn_failed", || pane.exec(["no-such-program-" + word]));

record(#{ streams_separate: true, exit_code_reported: true, in_pane_folder: true });
