//! The commands that the cases need, as each shell spells them. To add a shell, add it to `of`.
//!
//! A dialect is a map with these keys:
//!
//!     joined           prints {a} and {b} as one word. A pane also shows what was typed, so the
//!                      command must not contain that word itself.
//!     then             goes between two commands
//!     margin           prints five blank lines, for a redrawn prompt to overwrite
//!     size             prints the PTY's rows, and then its columns
//!     count            prints the lines {word}-1 to {word}-{n}
//!     folder           prints the working folder
//!     brackets_pastes  whether the shell turns bracketed paste on, so that a refused paste is
//!                      worth retrying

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

/// A regular expression for text that ends in a greeting, with no prompt after it yet. It is too
/// early to type then: PowerShell would lose the Enter, and on macOS the greeting comes from `login`,
/// before the shell has started.
fn unfinished_greeting() {
    let from_login = `Last login: .*|You have (new )?mail\.`;
    let from_powershell = `PowerShell \d\S*|All rights reserved\.|aka\.ms/\S+|profiles took \d+ms\.`;
    `(${from_login}|${from_powershell})\s*$`
}

private fn posix(brackets_pastes) {
    #{
        joined: "echo {a}''{b}",
        then: "; ",
        margin: `printf '\n\n\n\n\n'`,
        // This asks the PTY itself, whereas `tput cols` would trust an inherited COLUMNS variable.
        size: "stty size",
        count: "i=1; while [ $i -le {n} ]; do echo {word}-$i; i=$((i+1)); done",
        folder: "pwd",
        brackets_pastes: brackets_pastes,
    }
}
