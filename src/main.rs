//! The command line: parse, call, print.

mod arguments;
mod commands;
mod desktop;
mod fuzz_command;
mod history_commands;
mod json;
mod log;
mod manual;
mod online_commands;
mod profile_command;
mod progress;
mod replay_commands;
mod song_commands;
#[cfg(feature = "window")]
mod video_command;
mod window;

use std::io::{ErrorKind, Write};
use std::process::ExitCode;

use clap::Parser;

const GIVE_A_TEMPO: &str =
    "; `downbeat play FILE` lets you tap its tempo, and `downbeat beats FILE --bpm N` takes one";

fn main() -> ExitCode {
    let is_closed_pipe = |error: &anyhow::Error| {
        error.downcast_ref::<std::io::Error>().is_some_and(|io| io.kind() == ErrorKind::BrokenPipe)
    };
    match commands::run(arguments::Arguments::parse()) {
        Ok(code) => code,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            let fix = if downbeat_library::found_no_beat(&error) { GIVE_A_TEMPO } else { "" };
            complain(format_args!("{error:#}{fix}"));
            ExitCode::FAILURE
        }
    }
}

/// Unlike `println!`, fails without a panic when the reader has gone.
fn say(line: impl std::fmt::Display) -> anyhow::Result<()> {
    Ok(writeln!(std::io::stdout(), "{line}")?)
}

fn complain(line: impl std::fmt::Display) {
    _ = writeln!(std::io::stderr(), "downbeat: {line}");
}
