//! `neighbours.com`, which runs `neighbours.exe` and waits for it.
//!
//! A Windows shell does not wait for a program that starts with no console. It does wait for this one, which it
//! finds first when `neighbours` is typed.

use std::{
    env, io,
    process::{self, Command},
};

fn run() -> io::Result<i32> {
    // The program shares the console, so it hears Ctrl-C itself.
    ctrlc::set_handler(|| ()).map_err(io::Error::other)?;
    let program = env::current_exe()?.with_extension("exe");
    Ok(Command::new(program).args(env::args_os().skip(1)).status()?.code().unwrap_or(1))
}

fn main() {
    process::exit(run().unwrap_or_else(|error| {
        eprintln!("error: cannot run neighbours.exe, which must be in the same folder: {error}");
        1
    }))
}
