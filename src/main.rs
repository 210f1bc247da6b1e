//! The `rhaiform` command.

fn main() -> std::process::ExitCode {
    rhaiform::main()
}
