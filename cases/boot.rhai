//! The app starts with one window, in which a known shell is running in the work folder.
import "lib/shell" as shell;

let about = app().describe();
expect(about.protocol, "the protocol's name").to_equal("nebula.runtime");
expect(about.protocol_version, "the protocol's version").to_equal(1);

let needed = [
    "runtime.describe", "runtime.snapshot", "window.focus", "window.close",
    "tab.new", "tab.rename", "tab.close", "pane.split", "pane.close", "pane.resize",
    "pane.prompt", "pane.paste", "pane.read", "pane.procs", "pane.send_key",
];
let missing = needed.filter(|method| method !in about.capabilities);
expect(missing, "the methods not advertised").to_be_empty();

let windows = app().snapshot().windows;
expect(windows.len(), "the number of windows").to_equal(1);
expect(windows[0].tabs.map(|tab| tab.kind), "the kinds of tab").to_contain("shell");

let pane = shell::current_pane();
shell::ready(pane);
let tree = pane.procs();
let shell_category = shell::name_from(pane, tree);
expect(tree.processes.map(|process| process.pid), "the process tree").to_contain(tree.root_pid);

const ABSOLUTE_PATH = `^(/|[A-Za-z]:[\\/])`;
let cwd = shell::folder(pane, app().snapshot());
expect(cwd, "the pane's folder").to_match(ABSOLUTE_PATH);
// Under --attach the app was already running, so it has no work folder to compare with.
if app().work_dir != () {
    expect(real_path(cwd), "the pane's folder").to_equal(real_path(app().work_dir));
}

record(#{
    window_count: windows.len(),
    default_tab_present: true,
    runtime_methods_present: true,
    process_tree_available: true,
    shell_category: shell_category,
    cwd_shape: if cwd.starts_with("/") { "posix_absolute" } else { "drive_absolute" },
    startup_ms: app().startup_ms,
});
