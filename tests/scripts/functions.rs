//! Each matcher and each Verdicts, Processes, Hashing and Data function, passing and failing.

use serde_json::json;

use crate::common::Project;

/// A matcher, a value that meets it, one that does not, and one of a type that it refuses.
const MATCHERS: &[[&str; 4]] = &[
    ["to_equal(1)", "1.0", "2", "\"1\""],
    ["to_include(#{ a: #{ b: 1 } })", "#{ a: #{ b: 1, c: 2 } }", "#{ a: #{} }", "[]"],
    ["to_be_true()", "true", "false", "1"],
    ["to_be_false()", "false", "true", "()"],
    ["to_be_above(5)", "6", "5", "\"10\""],
    ["to_be_below(5)", "4.5", "5", "()"],
    ["to_be_at_least(5)", "5", "4", "\"5\""],
    ["to_be_at_most(5)", "5", "6", "[]"],
    ["to_be_close_to(0.7, 0.001)", "0.7005", "0.702", "\"0.7\""],
    ["to_contain(\"b\")", "\"abc\"", "[\"abc\"]", "[1]"],
    ["to_be_one_of([1, 2])", "2", "3", "\"1\""],
    ["to_match(\"^a+$\")", "\"aa\"", "\"ab\"", "1"],
    ["to_be_empty()", "#{}", "\" \"", "()"],
    ["to_have_length(2)", "\"é😀\"", "[1]", "2"],
];

#[test]
fn every_matcher_passes_fails_and_refuses_unlike_types() {
    let (mut passing, mut failing) = (String::new(), Vec::new());
    for [matcher, meets, misses, unlike] in MATCHERS {
        passing += &format!("expect({meets}).{matcher}; expect({misses}).not.{matcher};\n");
        failing.extend([
            (format!("expect({misses}).{matcher}"), "actual: "),
            (format!("expect({meets}).not.{matcher}"), "expected: not to"),
            (format!("expect({unlike}).{matcher}"), "unlike types"),
            (format!("expect({unlike}).not.{matcher}"), "unlike types"),
        ]);
    }
    let project = Project::new();
    project.passes(&passing);
    project.all_fail(&[], &Vec::from_iter(failing.iter().map(|(code, text)| (&**code, *text))));
}

#[test]
fn verdict_functions_record_wait_skip_and_clean_up_in_order() {
    let (ran, mut case) = Project::new().case(
        r#"
        for n in [1, 2] { defer(|| print(`closing ${n}`)); }
        let tries = 0;
        record(#{ tries: eventually(|| { tries += 1; expect(tries).to_be_above(2); tries }) });
        record(#{ error_code: expect_error("x", || { throw #{ message: "m", code: "x" } }).code });
        record(#{ any: [(), #{ "a b": 1.5 }], message: expect_error(|| { throw "m" }).message });
        sleep(0); sleep(0.001);
        try { skip("not today"); } catch {}
        throw "unreachable";"#,
    );
    // The only case skips, so the run has checked nothing.
    ran.exits(2).says("closing 2\n        closing 1\n");
    assert!(case.as_object_mut().unwrap().remove("duration_ms").unwrap().is_u64());
    assert_eq!(
        case,
        json!({ "status": "skipped", "reason": "not today", "tries": 3, "error_code": "x", "any": [null, { "a b": 1.5 }], "message": "m" })
    );
}

#[test]
fn program_functions_work() {
    let project = Project::new();
    project.script("bin/tool", r#"echo "$A${HOME-gone} ${PWD##*/} $1"; cat >&2; exit 3"#);
    project.passes(r#"
        let options = #{ env: #{ A: "a", HOME: () }, cwd: "bin", stdin: "in" };
        expect(exec(["bin/tool", "$x *"], options)).to_equal(#{ code: 3, stdout: "agone bin $x *\n", stderr: "in" });
        let server = launch(["sh", "-c", "echo pid $$; echo warm >&2; sleep 300"]);
        expect(server.wait_for_line("^pid")).to_equal(`pid ${server.pid}`);
        eventually(|| expect(server.stderr()).to_equal("warm\n"));
        expect(server.stdout()).to_contain("pid");
        expect(server.is_running()).to_be_true();
        server.kill();
        expect([server.is_running(), server.wait().code]).to_equal([false, 137]);"#);
}

#[test]
fn hashing_and_data_functions_work() {
    let project = Project::with(&[("d/abc.txt", "abc"), ("d/v.json", "\u{feff}[1]\r\n")]);
    project.passes(
        r#"
        let abc = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";
        expect([sha256("abc"), sha256_file("d/abc.txt")]).to_equal([abc, abc]);
        expect(sha256_tree("d", "*.txt")).to_equal(#{ "abc.txt": abc });
        let awkward = #{ t: "\x1b[200~\u200b" };
        expect(parse_json(to_json(awkward))).to_equal(awkward);
        write_file("new/awkward.json", awkward.to_json());
        expect([read_json("d/v.json"), read_file("d/v.json")]).to_equal([[1], "[1]\n"]);
        expect([path_exists("d"), path_exists("e")]).to_equal([true, false]);
        expect(real_path("d/../d")).to_equal(real_path("d"));
        expect([captures("a=1", "(.)=(x)?"), captures("", "x")]).to_equal([["a=", "a", ()], []]);
        expect(find_all("1 22", "[0-9]+")).to_equal(["1", "22"]);
        expect([env("SHELL"), env("NO SUCH")]).to_equal(["/bin/bash", ()]);
        expect(unique()).not.to_equal(unique());
        save_artifact("note.txt", "kept");"#,
    );
    assert_eq!(project.json("new/awkward.json"), json!({ "t": "\x1b[200~\u{200b}" }));
}

#[test]
fn replaced_functions_behave_like_rhais_own() {
    Project::new().passes(r#"
        let a = ["bb", "c", "aa", "d"];
        expect(a.order(|x, y| y.len - x.len)).to_equal(["bb", "aa", "c", "d"]);
        a.sort(|x, y| x.len <= y.len);
        expect(a).to_equal(["c", "d", "bb", "aa"]);
        a.dedup(|x, y| x.len == y.len);
        expect(a).to_equal(["c", "bb"]);
        let s = "é"; s.pad(4, "ab"); s.pad(-1, "x"); s.replace("a", "-"); s.replace('b', "");
        expect([s, s.split("-"), "".split(","), s.to_chars()]).to_equal(["é--", ["é", "", ""], [""], ['é', '-', '-']]);"#);
}

#[test]
fn each_function_explains_its_failure() {
    Project::new().all_fail(
        &[],
        &[
            ("expect(1);", "no matcher"),
            ("expect(#{ a: [1, 2] }).to_equal(#{ a: [1, 3] })", "at .a[1]: expected 3, found 2"),
            (r#"expect("a\nb").to_equal("a\nc")"#, r#"changed at line 2: expected "c", found "b""#),
            (r#"expect(2, "the pane count").to_equal(1)"#, "expected the pane count to equal 1"),
            (r#"record(#{ status: "passed" })"#, "`status` cannot be recorded"),
            ("record(#{ x: 0.0 / 0.0 })", "not a JSON value"),
            (r#"defer(|| { throw "late" }); skip("s");"#, "in a `defer` block: late"),
            ("eventually(|| false, 0.01)", "never became true"),
            ("eventually(|| expect(1).to_equal(2), 0.01)", "waited: "),
            ("expect_error(|| 1)", "there was none"),
            (r#"expect_error("a", || { throw "b" })"#, "expected the error `a`"),
            ("expect_error(|| mispelt())", "no function mispelt"),
            ("sleep(-1)", "not a number of seconds"),
            ("[2, 1].sort(|a, b| { expect(a).to_equal(b); 0 })", "to equal"),
            ("[2, 1].order(|a, b| ())", "compares two items returned ()"),
            (r#"[2, 1].dedup(|a, b| { throw "in dedup" })"#, "× in dedup"),
            ("exec([])", "array of strings"),
            (r#"exec("ls -l")"#, "exec(argv)"),
            (r#"launch(["no-such-program"])"#, "cannot start `no-such-program`"),
            (r#"exec(["ls"], #{ cdw: "." })"#, "unknown field `cdw`"),
            (r#"exec(["ls"], #{ cwd: "nowhere" })"#, "is not a folder"),
            (r#"launch(["echo", "other"]).wait_for_line("ready")"#, "it ended with exit code 0"),
            (r#"sha256_file("nothing")"#, "cannot read"),
            (r#"sha256_tree(".", "[")"#, "unclosed"),
            (r#"parse_json("{a: 1}")"#, "line 1 column 2"),
            ("to_json(|| 1)", "not a JSON value"),
            (r#"read_json("00.rhai")"#, "cannot parse"),
            (r#"write_file("00.rhai/x", "")"#, "cannot write"),
            (r#"real_path("nothing")"#, "cannot find"),
            (r#"captures("", "(")"#, "regular expression is not valid"),
        ],
    );
}
