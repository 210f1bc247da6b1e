//! How each shell spells what the cases ask of it. To add a shell, add it to `of`.
//!
//! `joined` is the line that prints two words joined. What was typed shows in a pane too, so only
//! the joined word is proof that a command ran. `then` goes between two commands, `margin` prints
//! five blank lines, `size` the rows and then the columns, and `count` `{word}-1` to `{word}-{n}`.
//! `folder` prints the working folder. `brackets_pastes` says whether a refused paste is worth
//! trying again for long.

/// The dialect of a shell, or `()` if the program is not a known shell.
fn of(name) {
    switch name {
        "bash" | "zsh" => posix(true),
        "sh" | "dash" => posix(false),
        "fish" => posix(true) + #{
            count: "for i in (seq {n}); echo {word}-$i; end",
        },
        "nu" => #{
            joined: "print ('{a}' + '{b}')",
            then: "; ",
            margin: `print "\n\n\n\n"`,
            size: "print (term size).rows (term size).columns",
            count: "for i in 1..{n} { print $'{word}-($i)' }",
            folder: "print $env.PWD",
            brackets_pastes: true,
        },
        "pwsh" | "powershell" => #{
            joined: "echo ('{a}' + '{b}')",
            then: "; ",
            margin: "@('') * 5",
            size: "[Console]::WindowHeight; [Console]::WindowWidth",
            count: "1..{n} | % { '{word}-' + $_ }",
            folder: "$PWD.Path",
            brackets_pastes: false,
        },
        "cmd" => #{
            joined: "echo {a}^{b}",
            then: "& ",
            margin: "(for /l %i in (1,1,5) do @echo.)",
            size: "mode con",
            count: "(for /l %i in (1,1,{n}) do @echo {word}-%i)",
            folder: "cd",
            brackets_pastes: false,
        },
        _ => (),
    }
}

/// Matches a pane that shows a greeting but no prompt yet. PowerShell would lose an Enter then,
/// and on macOS it is `login` that greets, before there is a shell at all.
fn unfinished_greeting() {
    `(Last login: .*|You have (new )?mail\.|PowerShell \d\S*|All rights reserved\.|aka\.ms/\S+|profiles took \d+ms\.)\s*$`
}

private fn posix(brackets_pastes) {
    #{
        joined: "echo {a}''{b}",
        then: "; ",
        margin: `printf '\n\n\n\n\n'`,
        // `tput cols` would believe an inherited COLUMNS; this asks the PTY.
        size: "stty size",
        count: "i=1; while [ $i -le {n} ]; do echo {word}-$i; i=$((i+1)); done",
        folder: "pwd",
        brackets_pastes: brackets_pastes,
    }
}
