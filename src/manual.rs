//! Shell completions and man pages, made from the definitions of the commands.

use std::io::{Write, stdout};
use std::path::Path;

use anyhow::{Context, Result};
use clap::CommandFactory;
use downbeat_game::words::shown;

use crate::arguments::Arguments;

pub fn completions(shell: clap_complete::Shell) -> Result<()> {
    // Written to memory first, since `generate` panics when the reader has gone.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "downbeat", &mut script);
    Ok(stdout().write_all(&script)?)
}

pub fn man(folder: Option<&Path>) -> Result<()> {
    match folder {
        Some(folder) => std::fs::create_dir_all(folder)
            .and_then(|()| clap_mangen::generate_to(Arguments::command(), folder))
            .with_context(|| format!("cannot write to {}", shown(folder))),
        None => Ok(clap_mangen::Man::new(Arguments::command()).render(&mut stdout())?),
    }
}
