//! Puppets that stand in for programs on the `PATH`.

use super::run;
use crate::common::{Project, each, fails};

const START: &str = r#"let nebula = start_app(#{ puppets: ["claude", "codex"], env: #{ MINE: "1" } });
    let pane = nebula.pane();"#;

#[test]
fn each_start_of_a_name_is_the_next_puppet_of_that_name_after_a_restart_too() {
    let code = r#"pane.prompt("claude --resume 'a b'");
        pane.split("left_right").prompt("codex one");
        expect(nebula.wait_for_puppet("codex").args).to_equal(["one"]);
        let claude = nebula.wait_for_puppet("claude");
        expect([claude.args, claude.env.MINE]).to_equal([["--resume", "a b"], "1"]);
        expect(pane.procs().processes[-1].display_name).to_equal("claude");

        // Nobody asks for this one before it ends with its launch.
        let third = pane.split("top_bottom");
        third.prompt("claude forgotten");
        wait_for(|| third.procs().processes.len() == 2);
        nebula.restart();
        nebula.pane().prompt("claude again");
        expect(nebula.wait_for_puppet("claude").args).to_equal(["again"]);
        expect_error("puppet_not_started", || nebula.wait_for_puppet("claude", 0.1));"#;
    run(&Project::new(), &format!("{START} {code}")).exits(0);
}

#[test]
fn it_comes_before_a_real_program_even_in_a_login_shell() {
    let code = r#"let nebula = start_app(#{ puppets: ["ls"] });
        nebula.pane().prompt("bash -l -c 'ls mine'");
        expect(nebula.wait_for_puppet("ls").args).to_equal(["mine"]);"#;
    run(&Project::new(), code).exits(0);
}

#[test]
fn one_that_is_started_outside_a_terminal_writes_to_its_output() {
    let code = r#"pane.prompt("codex --version | tr a-z A-Z");
        let codex = nebula.wait_for_puppet("codex");
        codex.write("codex-cli 1.0\n");
        codex.quit(0);
        pane.wait_for_text("CODEX-CLI 1.0");"#;
    run(&Project::new(), &format!("{START} {code}")).exits(0);
}

#[test]
fn only_a_program_with_the_secret_gets_in_and_a_silent_one_holds_nobody_up() {
    let code = r#"let program = pane.exec(["sh", "-c", "command -v claude"]).stdout;
        program.trim();
        let key = read_json(program + ".rhaiform-puppet");
        expect(exec(["find", program + ".rhaiform-puppet", "-perm", "600"]).stdout).not.to_be_empty();
        print(`the secret is ${key.secret}`);

        let copy = temp_dir() + "/claude";
        exec(["cp", program, copy]);
        write_file(copy + ".rhaiform-puppet", to_json(key + #{ secret: "0".repeat(32) }));
        exec([copy, "stranger"]);
        let silent = launch(["bash", "-c", `exec 3<>/dev/tcp/127.0.0.1/${key.port}; touch '${copy}.up'; sleep 600`]);
        wait_for(|| path_exists(copy + ".up"));

        pane.prompt("claude own");
        expect(nebula.wait_for_puppet("claude").args).to_equal(["own"]);"#;
    run(&Project::new(), &format!("{START} {code}")).exits(0).says("the secret is [token]");
}

#[test]
fn a_name_must_be_plain_and_declared() {
    each(&[r#""claude""#, r#"["../claude"]"#, r#"[""]"#, r#"["a b"]"#, "[1]"], |names| {
        fails(&format!("start_app(#{{ puppets: {names} }});")).says("`puppets` of `start_app`");
    });
    fails(r#"app().wait_for_puppet("claude");"#).says("has no puppet named `claude`");
}
