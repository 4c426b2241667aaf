//! The program as a process: its arguments, its signals and its exit status.

use std::process::ExitCode;

use super::commands;
use crate::{
    cli::{BadUsage, Program, is_closed_pipe, note, watch::give_back_terminal},
    platform::{
        console,
        shutdown::{Shutdown, signal_status},
    },
};

pub(super) fn run(program: Program) -> ExitCode {
    console::join_parent();
    let matches = commands::command(&program).get_matches();
    let shutdown = Shutdown::install(give_back_terminal);
    let outcome = commands::obey(&matches, &program);
    drop(shutdown);

    let status = match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            let message = format!("error: {error:#}");
            note(&message);
            console::show_if_unseen(&message);
            ExitCode::from(if error.is::<BadUsage>() { 2 } else { 1 })
        }
    };
    signal_status().map_or(status, ExitCode::from)
}
