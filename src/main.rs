//! The `neighbours` program.

fn main() -> std::process::ExitCode {
    neighbours::cli::run()
}
