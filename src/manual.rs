//! Shell completions and man pages, made from the definitions of the commands.

use std::io::{Write, stdout};
use std::path::Path;

use anyhow::{Context, Result};
use clap::CommandFactory;
use clap_mangen::Man;
use downbeat_library::{FileKind, Output};
use downbeat_text::shown;

use crate::arguments::Arguments;

const MAN_PAGE: FileKind =
    FileKind { name: "a man page", is_one: |_, start| start.windows(4).any(|it| it == b".TH ") };

pub fn completions(shell: clap_complete::Shell) -> Result<()> {
    // Written to memory first, since `generate` panics when the reader has gone.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "downbeat", &mut script);
    Ok(stdout().write_all(&script)?)
}

pub fn man(folder: Option<&Path>) -> Result<()> {
    let Some(folder) = folder else {
        return Ok(Man::new(Arguments::command()).render(&mut stdout())?);
    };
    std::fs::create_dir_all(folder)
        .with_context(|| format!("cannot write to {}", shown(folder)))?;
    let mut command = Arguments::command().disable_help_subcommand(true);
    command.build();
    write_pages(&command, folder)
}

fn write_pages(command: &clap::Command, folder: &Path) -> Result<()> {
    let page = Man::new(command.clone());
    let output = Output::new(&folder.join(page.get_filename()), MAN_PAGE, Vec::new())?;
    output.fill(|draft| Ok(page.render(draft)?))?;
    command.get_subcommands().try_for_each(|command| write_pages(command, folder))
}
