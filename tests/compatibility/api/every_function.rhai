//! Calls every function that the manual gives to cases, in every form. A new function joins it.
import "../cases/lib/shell" as shell;

// Verdicts and waits.
{
    defer(|| print("deferred first, run last"));
    defer(|| print("deferred last, run first"));

    let tries = 0;
    expect(eventually(|| { tries += 1; expect(tries).to_be_above(1); tries })).to_equal(2);
    expect(eventually(|| { tries += 1; tries > 2 }, 5)).to_be_true();
    expect(eventually(|| true, 0.5)).to_be_true();

    expect(expect_error(|| { throw "plain" }).message).to_equal("plain");
    let own = #{ message: "own", code: "mine", expected: "a", actual: "b", help: "c" };
    expect(expect_error("mine", || { throw own })).to_include(#{ message: "own", code: "mine" });
    try { expect(1).to_equal(2); } catch (error) { expect(error.message).to_contain("equal"); }

    sleep(0);
    sleep(0.001);
    record(#{ tries: tries, any: [(), #{ "a b": 1.5 }, "é"] });
}

// Matchers.
{
    expect(2).to_be_above(1.5);
    expect(2, "the count").to_be_at_least(2);
    expect(2.0).to_be_at_most(2);
    expect(2).to_be_below(3);
    expect(0.7005).to_be_close_to(0.7, 0.001);
    expect(10).to_be_close_to(11, 1);
    for nothing in ["", [], #{}] { expect(nothing).to_be_empty(); }
    expect(false).to_be_false();
    expect(true).to_be_true();
    expect("b").to_be_one_of(["a", "b"]);
    for holder in ["abc", ["b"], #{ b: 1 }] { expect(holder).to_contain("b"); }
    expect(#{ a: [1] }).to_equal(#{ a: [1.0] });
    for pair in ["é😀", [1, 2], #{ a: 1, b: 2 }] { expect(pair).to_have_length(2); }
    expect(#{ a: #{ b: 1, c: 2 } }).to_include(#{ a: #{ b: 1 } });
    expect("aa").to_match("^a+$");
    expect("abc").not.to_contain("d");
}

// Files, hashes and data.
{
    let abc = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";
    write_file("made/abc.txt", "abc");
    expect([sha256("abc"), sha256_file("made/abc.txt")]).to_equal([abc, abc]);
    expect(sha256_tree("made", "**/*.txt")).to_equal(#{ "abc.txt": abc });

    write_file("made/value.json", "\ufeff[1, null]\r\n");
    expect([read_json("made/value.json"), read_file("made/value.json")]).to_equal([[1, ()], "[1, null]\n"]);
    expect([to_json([(), "é"]), parse_json("1.5"), #{ a: 1 }.to_json()]).to_equal([`[null,"é"]`, 1.5, `{"a":1}`]);
    expect([path_exists("made"), path_exists("absent")]).to_equal([true, false]);
    expect(real_path("made/../made")).to_equal(real_path("made"));

    expect([captures("a=1", "(.)=(x)?"), captures("", "x")]).to_equal([["a=", "a", ()], []]);
    expect(find_all("1 22", "[0-9]+")).to_equal(["1", "22"]);
    expect([env("SHELL"), env("NO SUCH")]).to_equal(["/bin/bash", ()]);
    expect(unique()).to_match("^[a-zA-Z]{8}$");
    save_artifact("note.txt", "kept");

    let words = ["bb", "c"];
    expect(words.order(|a, b| a.len - b.len)).to_equal(["c", "bb"]);
    words.sort(|a, b| a.len <= b.len);
    expect(words).to_equal(["c", "bb"]);
}

// Events.
{
    let events = app().subscribe();
    expect(events.next()).to_include(#{ event: "runtime.snapshot", revision: events.current_revision });
    events.close();

    let later = app().subscribe(#{ since_revision: app().snapshot().revision });
    app().pane().tab().rename("watched");
    eventually(|| expect(to_json(later.poll(0.1))).to_contain("watched"));
    eventually(|| later.poll(0) == ());
}

// Tokens and matrices.
{
    expect([subject().name, oracle().name, highlighter("shiki").name]).to_equal(["builtin", "vscode-textmate", "shiki"]);
    let want = oracle().highlight("json", "nord", "[1]\n");
    let got = subject().highlight("json", "nord", "[1]\n");
    expect(got).to_contain("html");
    expect(compare_tokens(want.tokens, got.tokens)).to_be_empty();

    got.tokens[0][0].color = "#123456";
    let diff = compare_tokens(want.tokens, got.tokens)[0];
    expect(diff).to_include(#{ line: 1, kind: "StyleMismatch", component: "theme resolver", got: #{ color: "#123456" }, want: #{ text: "[" } });
    expect(diff).to_contain("message");
    expect(compare_html("<a>", "<a>")).to_be_empty();
    expect(compare_html("<a>", "<b>")[0].html).to_equal(#{ offset: 1, want: "<a>", got: "<b>" });

    let score = matrix(["json"], ["nord"])
        .samples("../testdata/samples")
        .known_held("./another", #{ json: "it has no JSON" })
        .compare(subject());
    expect(score).to_include(#{ total: 1, passed: 1, held: [], newly_held: [], html_compared: 0, html_not_compared: 1 });
    record(#{ rate: score.rate, grammars: score.grammars, themes: score.themes });
}

// Processes.
{
    expect(exec(["sh", "-c", "echo out; echo err >&2; exit 3"])).to_equal(#{ code: 3, stdout: "out\n", stderr: "err\n" });
    let options = #{ env: #{ A: "a", SHELL: () }, cwd: "lib", stdin: "in" };
    let telling = ["sh", "-c", "printenv A SHELL; basename \"$PWD\"; cat"];
    expect(exec(telling, options).stdout).to_equal("a\nlib\nin");
    expect(launch(telling, options).wait().stdout).to_equal("a\nlib\nin");

    let server = launch(["sh", "-c", "echo pid $$; echo warm >&2; sleep 300"]);
    expect(server.wait_for_line("^pid")).to_equal(`pid ${server.pid}`);
    eventually(|| expect(server.stderr()).to_equal("warm\n"));
    expect([server.is_running(), server.stdout()]).to_equal([true, `pid ${server.pid}` + "\n"]);
    server.kill();
    expect([server.is_running(), server.wait().code]).to_equal([false, 137]);
}

// The runtime.
{
    requires("pane.split");
    let nebula = app();
    nebula.expect_launched();
    expect(nebula.describe().protocol_version).to_equal(1);
    expect(nebula.startup_ms).to_be_at_least(0);
    expect(path_exists(nebula.work_dir)).to_be_true();
    expect([nebula.supports("pane.read"), nebula.supports("no.such")]).to_equal([true, false]);

    let id = nebula.pane().id;
    expect(nebula.pane(id).id).to_equal(id);
    expect(nebula.panes().map(|pane| pane.id)).to_contain(id);
    expect(nebula.windows().map(|window| window.id)).to_contain(nebula.window().id);
    expect(nebula.snapshot()).to_contain("windows");
    expect(nebula.request("runtime.snapshot")).to_contain("revision");
    expect(nebula.request("pane.read", #{ pane_id: id })).to_contain("text");
    expect(nebula.try_request("runtime.describe")).to_include(#{ ok: true, result: #{ protocol_version: 1 } });
    expect(nebula.try_request("pane.read", #{ pane_id: 999 })).to_include(#{ ok: false, error: #{ code: "target_not_found" } });
    expect(expect_error(|| nebula.request("pane.read", #{ pane_id: 999 })).code).to_equal("target_not_found");
    expect(nebula.send_envelope(#{ method: () }).error.code).to_equal("invalid_request");
    expect(nebula.send_line("{").ok).to_be_false();

    let published = read_file(nebula.config_dir + "/runtime.port").split();
    let port = parse_int(published[0]);
    for other in [connect(nebula.config_dir), connect(port, published[1])] {
        expect([other.pane().id, other.startup_ms, other.work_dir]).to_equal([id, (), ()]);
        expect_error("not_launched", || other.kill());
    }
    expect_error("connection_closed", || connect(port, "0123456789abcdef0123456789abcdef").describe());
}

// Panes.
{
    let pane = shell::own_pane();
    let other = pane.split("left_right");
    let third = other.split("top_bottom");
    expect(pane.resize(0.3)).to_contain("snapshot");
    pane.zoom(true);
    pane.zoom(false);
    expect(pane.state_in(pane.focus().snapshot).id).to_equal(pane.id);
    expect(pane.tab().panes()).to_have_length(3);
    for extra in [other, third] { eventually(|| extra.close()); }
    expect([pane.is_open(), other.is_open()]).to_equal([true, false]);

    expect(pane.exec(["echo", "beside"]).stdout).to_equal("beside\n");
    expect(pane.procs()).to_contain("root_pid");
    expect(pane.request("pane.read", #{ lines: 1 })).to_contain("text");

    pane.wait("settled");
    let idle = pane.state().state_change_seq;
    expect(pane.run("(exit 3)").exit_code).to_equal(3);
    expect(pane.wait("settled", idle)).to_contain("windows");

    pane.prompt("echo pro''mpted");
    eventually(|| expect(pane.text()).to_contain("prompted"));
    eventually(|| pane.type_text("echo ty''pedxx"));
    pane.press("backspace", 2);
    pane.press("enter");
    eventually(|| expect(pane.read(50).text).to_match("typed\\s"));
    if shell::try_paste(pane, shell::dialect(pane), "pasted") {
        eventually(|| expect(pane.text()).to_contain("pasted"));
    }
    pane.press("control+c");
}

// Windows and tabs.
{
    let first = app().window();
    let window = app().new_window();
    expect(window.state().id).to_equal(window.id);
    expect(window.focus()).to_contain("snapshot");
    expect(window.pane().window().id).to_equal(window.id);

    let tab = window.new_tab();
    let elsewhere = window.new_tab(#{ cwd: real_path("lib") });
    expect(window.tabs()).to_have_length(3);
    expect(tab.rename("named")).to_contain("action");
    tab.move_to(0);
    expect([tab.state().label, window.tabs()[0].state().label]).to_equal(["named", "named"]);
    expect(tab.panes().map(|pane| pane.id)).to_equal([tab.pane().id]);

    eventually(|| elsewhere.close());
    shell::close(window);
    first.focus();
    expect(app().windows()).to_have_length(1);
}

// Platforms, limits and files of its own.
{
    only_on("linux", "macos");
    timeout(300);
    expect(platform()).to_be_one_of(["linux", "macos"]);
    let note = temp_dir() + "/note";
    write_file(note, "a\n", #{ executable: true });
    append_file(note, "b".repeat(2));
    expect(wait_for(|| read_file(note).lines()).join(",")).to_equal("a,bb");
    remove_file(note);
    expect(which("sh")).to_match("/sh$");
    expect(#{ list: [1, "é"] }).to_match_snapshot("value");
    expect("one\ntwo").to_match_snapshot("text");
}

// Randomness.
{
    expect(random()).to_be_below(1);
    expect([random(1..2), random(2..=2), pick([3]), pick([0, 4], |n| n)]).to_equal([1, 2, 3, 4]);
    expect(shuffled([5])).to_equal([5]);
}

// Private instances, screens and round trips.
{
    let nebula = start_app(#{ settings: #{ tray: false }, env: #{ A: "a" } });
    let pane = nebula.pane();
    shell::ready(pane);
    pane.paste("echo pas''ted");
    pane.wait_for_text("pas''ted");
    let screen = pane.screen();
    expect([screen.lines.len(), screen.cell(0, 0).width]).to_equal([screen.wrapped.len(), 1]);
    expect([screen.crop(0, 1).columns, screen.cursor.visible]).to_equal([screen.columns, true]);
    expect(together([[pane, "pane.procs"], [nebula, "runtime.snapshot"]])).to_have_length(2);
    let snapshot = nebula.last_snapshot();
    expect([nebula.pane_in(snapshot)]).to_equal(nebula.panes_in(snapshot));
    pane.note("kept", 1);
    expect([pane.note("kept"), type_of(nebula.log()), path_exists(nebula.executable)]).to_equal([1, "string", true]);
    nebula.quit();
    nebula.start();
}

// Puppets.
{
    let nebula = start_app(#{ puppets: ["agent"] });
    let pane = nebula.pane();
    let program = pane.puppet();
    let file = temp_dir() + "/bytes";
    write_file(file, "bytes".to_blob());
    program.write(read_bytes(file));
    program.write("text");
    program.echo(true);
    pane.prompt("line");
    expect(program.wait_for_input("\r")).to_equal(program.received());
    expect([program.size().columns, program.pid]).not.to_contain(0);
    expect_error("puppet_send_failed", || program.send(file, "message"));
    program.quit(0);
    puppets_in([pane])[0].quit(0);

    pane.prompt("agent one");
    let agent = nebula.wait_for_puppet("agent", 30);
    expect([agent.args, path_exists(agent.cwd), "PATH" in agent.env]).to_equal([["one"], true, true]);
    nebula.kill();
    nebula.start(#{ app: "builtin" });
}

// The screen oracle.
{
    expect(app_kind()).to_equal("builtin");
    expect(expected_screen("a\r\nb", 10, 2).lines).to_equal(["a", "b"]);
    let options = #{ families: #{ returns: ["\r"] }, held: #{ builtin: #{ "pending wrap": "known" } }, seconds: 0.1, seed: 1 };
    expect(hunt_screens(options).findings.filter(|found| found.held == ())).to_be_empty();
}

// The app's life.
{
    app().kill();
    expect_error("unreachable", || app().describe());
    app().restart();
    app().restart();
    expect(app().describe()).to_contain("app_version");

    eventually(|| app().window().close());
    expect(app().wait_for_exit(30)).to_equal(0);
}

let own = temp_dir();
let tiny = #{ scopeName: "source.tiny", patterns: [#{ "match": "a", name: "x" }] };
write_file(`${own}/tiny.json`, to_json(tiny));
write_file(`${own}/plain.json`, to_json(#{ tokenColors: [] }));
write_file(`${own}/tests.json`, to_json([#{ desc: "tiny", grammar: tiny, source: "ab" }]));
expect(grammars_in(own) + themes_in(own)).to_equal(["tiny", "plain"]);
subject().run_test(tokenizer_tests(`${own}/tests.json`)[0]);

each("ending", ["skip", "known failure", "hunt"], |ending| switch ending {
    "skip" => skip("not today"),
    "known failure" => { known_failure("on purpose"); expect(1).to_equal(2); }
    _ => expect(matrix(["json"], ["nord"]).hunt(oracle(), #{ seconds: 0.1 }).findings).to_be_empty(),
});
