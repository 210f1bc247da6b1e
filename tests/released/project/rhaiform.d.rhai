module static;

/// Runs the closure when the script ends, however it ends. The last one deferred runs first,
/// each gets 5 s, and each sees its variables as they were at the `defer`.
fn defer(clean_up: FnPtr) -> ();

/// Calls the closure until it neither fails nor returns `false`, for up to 10 s, and returns
/// its value. It gives up at once on a mistake in the script, and on a request that may have
/// been carried out.
fn eventually(attempt: FnPtr) -> ?;

/// The same, with a time limit of its own.
fn eventually(attempt: FnPtr, seconds: ?) -> ?;

/// Requires the closure to fail, and returns the error: a map with `message`, `code` and
/// `details`.
fn expect_error(action: FnPtr) -> ?;

/// The same, and the error must have this code.
fn expect_error(code: String, action: FnPtr) -> ?;

/// Adds the map's entries to the case's fields in the report. Any JSON value will do, under
/// any key but `status`, `duration_ms`, `error` and `reason`.
fn record(fields: Map) -> ();

/// Ends the case as skipped. `defer` blocks still run.
fn skip(reason: String) -> ();

/// Pauses. To wait for something, use `eventually`, which is both quicker and surer.
fn sleep(seconds: float) -> ();

/// Starts a check on a value; a matcher finishes it. Matchers refuse unlike types, so
/// `expect("10").to_be_above(5)` fails, with `.not` too.
fn expect(value: ?) -> Expectation;

/// The same, with words for the value in a failure: `expect(n, "the pane count")`.
fn expect(value: ?, what: String) -> Expectation;

/// Turns the matcher that follows around: `expect(text).not.to_contain("error")`.
fn get not(expectation: Expectation) -> Expectation;

/// A number greater than the bound.
fn to_be_above(expectation: Expectation, bound: ?) -> ();

/// A number greater than or equal to the bound.
fn to_be_at_least(expectation: Expectation, bound: ?) -> ();

/// A number less than or equal to the bound.
fn to_be_at_most(expectation: Expectation, bound: ?) -> ();

/// A number less than the bound.
fn to_be_below(expectation: Expectation, bound: ?) -> ();

/// A number no further from the target than the tolerance.
fn to_be_close_to(expectation: Expectation, target: ?, tolerance: ?) -> ();

/// A string, array or map with nothing in it.
fn to_be_empty(expectation: Expectation) -> ();

/// Exactly `false`.
fn to_be_false(expectation: Expectation) -> ();

/// Equal to one of the array's items.
fn to_be_one_of(expectation: Expectation, choices: Array) -> ();

/// Exactly `true`.
fn to_be_true(expectation: Expectation) -> ();

/// A string with this text in it, an array with this item, or a map with this key.
fn to_contain(expectation: Expectation, part: ?) -> ();

/// Equal, to any depth. A failure lists the paths that differ. `1` equals `1.0`.
fn to_equal(expectation: Expectation, expected: ?) -> ();

/// A string of this many characters, or an array or map of this many items.
fn to_have_length(expectation: Expectation, length: int) -> ();

/// A map that has at least these entries, to any depth; other keys are ignored.
fn to_include(expectation: Expectation, entries: Map) -> ();

/// A string in which the regular expression is found.
fn to_match(expectation: Expectation, pattern: String) -> ();

/// The runtime under test. It is launched on first use, and the whole suite shares it.
fn app() -> App;

/// Any running instance, by the config folder that holds its `runtime.port`.
fn connect(config_dir: String) -> App;

/// Any running instance, by its loopback port and token.
fn connect(port: int, token: String) -> App;

/// Skips the case unless `app()` advertises this method or feature.
fn requires(method: String) -> ();

/// The folder with the app's settings, `runtime.port` and `session.json`.
fn get config_dir(app: App) -> String;

/// The result of `runtime.describe`.
fn describe(app: App) -> ?;

/// Fails unless this run launched the app. A case that will restart it starts with this, so
/// that under `--attach` it stops before it has changed anything.
fn expect_launched(app: App) -> ();

/// Kills the app and all that it started, giving it no chance to save.
fn kill(app: App) -> ();

/// Opens a window and returns it.
fn new_window(app: App) -> Window;

/// The focused pane of `app.window()`.
fn pane(app: App) -> Pane;

/// The pane with this id.
fn pane(app: App, id: int) -> Pane;

/// Every pane of every window.
fn panes(app: App) -> Array;

/// Sends one request, once, and returns its result. A refusal throws a map with the error's
/// `code`, `message` and `details`.
fn request(app: App, method: String, params: Map) -> ?;

/// The same, for a method without params.
fn request(app: App, method: String) -> ?;

/// Kills the app and all that it started, then starts it cold on the same config folder and
/// waits until it is ready. Ids begin again, so ask for windows and panes afresh.
fn restart(app: App) -> ();

/// For testing the transport: sends a valid `runtime.describe` request with these envelope
/// keys changed, or removed by `()`. Returns the whole reply, unchecked.
fn send_envelope(app: App, changes: Map) -> ?;

/// For testing the transport: sends the line as it is. Returns the whole reply, unchecked.
fn send_line(app: App, line: String) -> ?;

/// The result of `runtime.snapshot`: every window, tab and pane.
fn snapshot(app: App) -> ?;

/// How long the latest launch took to get ready; `()` for any other instance.
fn get startup_ms(app: App) -> ?;

/// Whether the runtime advertises this method or feature.
fn supports(app: App, method: String) -> bool;

/// Like `request`, but a refusal is a value: it returns `#{ ok: true, result }` or
/// `#{ ok: false, error }`. A lost or malformed reply still throws.
fn try_request(app: App, method: String, params: Map) -> Map;

/// The same, for a method without params.
fn try_request(app: App, method: String) -> Map;

/// Waits for the app's process to end, and returns its exit code.
fn wait_for_exit(app: App, seconds: ?) -> int;

/// The window that has the focus, or else the first.
fn window(app: App) -> Window;

/// Every window.
fn windows(app: App) -> Array;

/// The empty folder that a launched app starts in; `()` for any other instance.
fn get work_dir(app: App) -> ?;

/// Closes the tab.
fn close(tab: Tab) -> ?;

/// Moves the tab to this index, counted from 0.
fn move_to(tab: Tab, index: int) -> ?;

/// The tab's focused pane.
fn pane(tab: Tab) -> Pane;

/// The tab's panes, in no particular order.
fn panes(tab: Tab) -> Array;

/// Gives the tab a name; an empty one takes it away.
fn rename(tab: Tab, name: String) -> ?;

/// The tab as a fresh snapshot shows it. A tab's handle follows it as it moves.
fn state(tab: Tab) -> ?;

/// Closes the window. The app may exit before it replies, so a lost reply gives `()`.
fn close(window: Window) -> ?;

/// Gives the window the focus.
fn focus(window: Window) -> ?;

/// The window's id.
fn get id(window: Window) -> int;

/// Opens a tab in this window and returns it.
fn new_tab(window: Window) -> Tab;

/// The same, with params such as `cwd`.
fn new_tab(window: Window, params: Map) -> Tab;

/// The window's focused pane.
fn pane(window: Window) -> Pane;

/// The window as a fresh snapshot shows it.
fn state(window: Window) -> ?;

/// The window's tabs, in order.
fn tabs(window: Window) -> Array;

/// Closes the pane. A busy one refuses with `confirmation_required`.
fn close(pane: Pane) -> ?;

/// Runs a program beside the pane with `pane.exec`: no shell, no terminal, the pane's folder.
fn exec(pane: Pane, argv: Array) -> ?;

/// Gives the pane the focus, and makes its tab the active one.
fn focus(pane: Pane) -> ?;

/// The pane's id.
fn get id(pane: Pane) -> int;

/// Whether the pane is still in the snapshot.
fn is_open(pane: Pane) -> bool;

/// Pastes text without submitting it, after waiting for any Enter that is still held back.
/// Refused with `unsafe_input_mode` while the program has bracketed paste off.
fn paste(pane: Pane, text: String) -> ?;

/// Presses a key, such as `"enter"`, `"up"`, `"control+c"` or `"shift+tab"`.
fn press(pane: Pane, keys: String) -> ?;

/// The same, any number of times.
fn press(pane: Pane, keys: String, times: int) -> ?;

/// The result of `pane.procs`: `root_pid` and `processes`.
fn procs(pane: Pane) -> ?;

/// Types one line and submits it, after waiting for any Enter that is still held back.
fn prompt(pane: Pane, line: String) -> ?;

/// The result of `pane.read` for this many rows from the bottom, up to 2000.
fn read(pane: Pane, rows: int) -> ?;

/// Like `app.request`, with `window_id` and `pane_id` filled in.
fn request(pane: Pane, method: String, params: Map) -> ?;

/// Sets the pane's share of its split, from 0.05 to 0.95. The PTY follows a little later.
fn resize(pane: Pane, ratio: float) -> ?;

/// Runs a command in the pane's shell with `pane.run`, and returns the outcome: `state`,
/// `exit_code` and so on. It needs shell integration.
fn run(pane: Pane, command: String) -> ?;

/// Splits the pane `"left_right"` or `"top_bottom"`, and returns the new pane.
fn split(pane: Pane, direction: String) -> Pane;

/// The pane as a fresh snapshot shows it: `cwd`, `task_state` and so on.
fn state(pane: Pane) -> ?;

/// The pane as this snapshot shows it, such as the one in a reply or from `wait`.
fn state_in(pane: Pane, snapshot: Map) -> ?;

/// The tab that the pane is in.
fn tab(pane: Pane) -> Tab;

/// The text of the bottom 120 rows. What was typed is in it too.
fn text(pane: Pane) -> String;

/// Types text without submitting it.
fn type_text(pane: Pane, text: String) -> ?;

/// Waits up to 10 s for a `task_state`, or `"settled"`, and returns the snapshot that had it.
fn wait(pane: Pane, state: String) -> ?;

/// The same, counting only a change that comes after this `state_change_seq`.
fn wait(pane: Pane, state: String, after_seq: int) -> ?;

/// The window that the pane is in.
fn window(pane: Pane) -> Window;

/// Lets the pane fill its tab, or puts it back.
fn zoom(pane: Pane, zoomed: bool) -> ?;

/// Subscribes to changes. The first event is the current snapshot.
fn subscribe(app: App) -> Events;

/// The same, with params such as `since_revision`.
fn subscribe(app: App, params: Map) -> Events;

/// Ends the subscription, as the end of the script also does.
fn close(events: Events) -> ();

/// The runtime's revision when the subscription began.
fn get current_revision(events: Events) -> ?;

/// The next event, with `event`, `revision` and the snapshot as `data`. Fails after 10 s.
fn next(events: Events) -> ?;

/// The next event, or `()` if none comes in this many seconds.
fn poll(events: Events, seconds: ?) -> ?;

/// Runs a program to its end, with no shell, in the script's folder, and returns
/// `#{ code, stdout, stderr }`. Whatever it leaves running is stopped.
fn exec(argv: Array) -> ?;

/// The same, with any of `env` (a map, where `()` removes a variable), `cwd` and `stdin`.
fn exec(argv: Array, options: Map) -> ?;

/// Starts a program and returns at once. It ends with the script, as does all that it starts.
fn launch(argv: Array) -> Process;

/// The same, with the options of `exec`.
fn launch(argv: Array, options: Map) -> Process;

/// Whether the program has yet to end.
fn is_running(process: Process) -> bool;

/// Kills the program and all that it started.
fn kill(process: Process) -> ();

/// The process id.
fn get pid(process: Process) -> int;

/// What it has written to standard error so far.
fn stderr(process: Process) -> String;

/// What it has written to standard output so far.
fn stdout(process: Process) -> String;

/// Waits for the program to end, and returns `#{ code, stdout, stderr }`.
fn wait(process: Process) -> ?;

/// Waits up to 10 s for a whole line, on either stream, in which the regular expression is
/// found, and returns that line.
fn wait_for_line(process: Process, pattern: String) -> String;

/// Compares two renderings. Returns an array of no diffs, or of one whose `html` has the first
/// differing byte as `offset`, and `want` and `got` around it.
fn compare_html(want: String, got: String) -> Array;

/// Compares two arrays of lines of tokens, as in a fixture's `tokens`. Returns an array of
/// diffs, each with `line` (from 1), `kind`, `component`, `want`, `got` and a `message`.
fn compare_tokens(want: Array, got: Array) -> Array;

/// Any highlighter, named as for `--subject`.
fn highlighter(name: String) -> Highlighter;

/// The highlighter that gives the expected tokens: `--oracle`, or else vscode-textmate.
fn oracle() -> Highlighter;

/// The highlighter under test: `--subject`, or else the built-in tokenizer.
fn subject() -> Highlighter;

/// Highlights one source, and returns `#{ tokens, html }`.
fn highlight(highlighter: Highlighter, grammar: String, theme: String, source: String) -> ?;

/// Its name or command line.
fn get name(highlighter: Highlighter) -> String;

/// Every pairing of these grammars and themes, on the samples in `../testdata/samples`. Its
/// fixtures are made on demand and cached. It raises the script's time limit to 10 minutes.
fn matrix(grammars: Array, themes: Array) -> Matrix;

/// In `lib/provenance.rhai`: says what is pinned and where. See the provenance page.
fn pin(description: Map) -> ();

/// Keeps the fixtures as files in this folder, which only `rhaiform generate` changes.
fn committed(matrix: Matrix, folder: String) -> Matrix;

/// Verifies the pins, runs the subject on every sample, and returns the score: `total`,
/// `passed`, `rate`, the same by name under `grammars` and `themes`, the grammars that are
/// `held` and `newly_held`, `html_compared`, `html_not_compared`, and `partial` in a shard.
fn compare(matrix: Matrix, subject: Highlighter) -> ?;

/// Keeps a Markdown table of the score in this file. A stale one fails the script, unless
/// `--update` is there to rewrite it.
fn documented(matrix: Matrix, file: String) -> Matrix;

/// Lists grammars that this subject is known to fail, each with its reason. They are left out
/// of `score.newly_held`, and one that starts passing fails the script until it is taken off.
fn known_held(matrix: Matrix, subject: String, reasons: Map) -> Matrix;

/// Takes the samples from another folder. `--samples` outranks it.
fn samples(matrix: Matrix, folder: String) -> Matrix;

/// The SHA-256 of the text's UTF-8 bytes, in lowercase hex.
fn sha256(text: String) -> String;

/// The SHA-256 of a file's raw bytes, in lowercase hex.
fn sha256_file(path: String) -> String;

/// A map from path to SHA-256 for the files under a folder that match a glob, such as
/// `"**/*.json"`.
fn sha256_tree(folder: String, glob: String) -> ?;

/// The groups of the first match of a regular expression, with the whole match at index 0;
/// an empty array if there is no match.
fn captures(text: String, pattern: String) -> Array;

/// An environment variable, or `()` if it is not set.
fn env(name: String) -> ?;

/// Every match of a regular expression.
fn find_all(text: String, pattern: String) -> Array;

/// Reads any JSON value.
fn parse_json(text: String) -> ?;

/// Whether a file or folder is there.
fn path_exists(path: String) -> bool;

/// The text of a file, without any byte-order mark and with CRLF as LF.
fn read_file(path: String) -> String;

/// The value in a JSON file.
fn read_json(path: String) -> ?;

/// The absolute path with links resolved, so that two spellings of one path are equal.
fn real_path(path: String) -> String;

/// Keeps text as a file of this name in the run's artifacts folder.
fn save_artifact(name: String, text: String) -> ();

/// The value as valid JSON on one line. `()` is `null`.
fn to_json(value: ?) -> String;

/// A word of eight random letters, for markers that no earlier output can match.
fn unique() -> String;

/// Replaces a file in one step, making its folder if need be.
fn write_file(path: String, text: String) -> ();

/// If this script fails, the rest are skipped.
fn critical(name: String) -> ();

/// The folder of the golden rules that the suite's report is checked against.
fn goldens(folder: String) -> ();

/// The order of the scripts, by name. A glob stands for those not named, sorted by name.
fn order(names: Array) -> ();

/// Holds these scripts back until `--tier` asks for them, or a path names them.
fn tier(tier: String, names: Array) -> ();

/// Names the case that must fail. The fault is in force while that case runs.
fn caught_by(case_name: String) -> ();

/// The same, and the failure's message must have these words, such as the description in the
/// `expect` that the fault aims at. A failure anywhere else then does not count.
fn caught_by(case_name: String, words: String) -> ();

/// Inside `intercept`: holds the request or its reply up for this many seconds.
fn delay(seconds: ?) -> ();

/// Inside `intercept`: gives no answer, as if the connection had dropped.
fn drop_reply() -> ();

/// Inside `intercept`: really sends the request, with these params, and returns its result.
fn forward(params: Map) -> ?;

/// Stands in for a method. The closure gets the params and returns the result, which it may
/// get from `forward` and change, or make up.
fn intercept(method: String, handler: FnPtr) -> ();

/// Passes each event of a subscription through the closure, which returns the event to
/// deliver, or `()` to lose it.
fn on_event(change: FnPtr) -> ();

/// Passes each reply to `send_envelope` and `send_line` through the closure, which returns
/// the reply to deliver.
fn on_raw_reply(change: FnPtr) -> ();

/// Runs the closure during `app().restart()`, after the kill and before the new launch.
fn on_restart(action: FnPtr) -> ();

/// Inside `intercept`: answers with this error code.
fn refuse(code: String) -> ();

/// Rewrites a JSON file, such as `session.json`. The closure gets its value and returns the
/// new one.
fn tamper(path: String, change: FnPtr) -> ();
