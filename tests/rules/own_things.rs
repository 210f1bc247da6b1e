//! Rule 5: a run stays away from the user's terminal, home folder and secrets.

use crate::common::{Project, Ran, each};

const OUTER_TOKEN: &str = "5d0c9e7a41b8f3260a97c4e1d83b6f52";

/// Runs `code` as a case, from inside the user's own Nebula and with a home folder of theirs.
fn as_user(project: &Project, code: &str, flags: &[&str]) -> Ran {
    project.write("t.rhai", code);
    let mut command = project.command(&[&["run", "t.rhai"], flags].concat());
    command.env("PEBREL_RUNTIME_ENDPOINT", format!("9 {OUTER_TOKEN}"));
    for name in [
        "PEBREL_CONFIG_DIR",
        "NEBULA_CONFIG_DIR",
        "PEBREL_NOTIFY_PIPE",
        "NEBULA_HOOK_EXE",
        "HOME",
        "XDG_CONFIG_HOME",
        "ZDOTDIR",
        "HISTFILE",
    ] {
        command.env(name, project.path("own"));
    }
    Ran::of(command.env_remove("XAUTHORITY"))
}

#[test]
fn a_program_is_not_led_to_the_users_terminal() {
    let project = Project::with(&[("own/runtime.port", &format!("9 {OUTER_TOKEN} 1"))]);
    let finds =
        |program: &str| format!(r#"expect({program}.stdout).not.to_match("(PEBREL|NEBULA)_");"#);
    each(&[r#"exec(["env"])"#, r#"launch(["env"]).wait()"#], |program| {
        as_user(&project, &finds(program), &[]).exits(0);
        as_user(&project, &finds(program), &["--attach"]).exits(1).lacks(OUTER_TOKEN);
        as_user(&project, &finds(program), &["--attach", "own"]).exits(1);
    });
    as_user(&project, &finds(r#"exec(["env"], #{ env: #{ PEBREL_CONFIG_DIR: "x" } })"#), &[])
        .exits(1);

    // With no variable, Nebula's client would look in the home folder.
    project.app("app", r#"[ "$1" = ctl ] && exec env; exec RUNTIME"#);
    let control = r#"expect(exec([app().executable, "ctl"]).stdout).not.to_contain("项目/own");"#;
    as_user(&project, control, &["--app", "./app"]).exits(0);
}

#[test]
fn the_token_of_the_users_terminal_is_in_no_output() {
    let ran = as_user(&Project::new(), r#"throw env("PEBREL_RUNTIME_ENDPOINT");"#, &[]);
    ran.exits(1).says("9 [token]").lacks(OUTER_TOKEN);
}

#[test]
fn each_instance_has_a_home_folder_of_its_own() {
    let project = Project::with(&[("own/.Xauthority", "key")]);
    let seen = project.path("seen").display().to_string();
    project.app("app", &format!(r#"{{ env; ls -A "$HOME"; }} >'{seen}'; exec RUNTIME"#));
    let own = project.path("own").display().to_string();

    as_user(&project, "start_app();", &["--app", "./app"]).exits(0);
    let seen = project.read("seen");
    assert!(seen.contains(".zshrc"), "{seen}");
    let of_user = Vec::from_iter(seen.lines().filter(|line| line.contains(&own)));
    assert_eq!(of_user, [format!("XAUTHORITY={own}/.Xauthority")]);

    as_user(&project, r#"start_app(#{ env: #{ HOME: env("HOME") } });"#, &["--app", "./app"])
        .exits(0);
    assert!(project.read("seen").lines().any(|line| line == format!("HOME={own}")));
}
