//! The program.

fn main() -> std::process::ExitCode {
    mab::command_line()
}
