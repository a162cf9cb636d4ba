//! `replay import`, and the offer of it that `songs add` makes.

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use downbeat_game::summary;
use downbeat_library::{Folders, Library, OsuHistory, PlayerReplays, read_osr, replays};
use downbeat_text::{counted, printable, shown};

use crate::arguments::Import;
use crate::{complain, progress, say};

const FINDING: &str = "Finding the maps";

pub fn import(Import { file, chart, output, player }: &Import) -> Result<()> {
    let folders = Folders::find()?;
    let Some(output) = output else {
        return import_as_own(&Library::open(&folders), file, player.as_deref());
    };
    ensure!(!file.is_dir(), "{}: leave out -o to import a folder of replays", shown(file));
    let inputs = [file].into_iter().chain(chart).cloned().collect();
    let written = replays::output(output, &folders, inputs)?;
    let (replay, sim) =
        progress::showing(FINDING, |it| read_osr(file, chart.as_deref(), &folders, it))?;
    written.write(&replay.encode())?;
    say(format_args!("{}\nReplay: {}", summary(&replay.about, &sim), shown(output)))
}

fn import_as_own(library: &Library, place: &Path, name: Option<&str>) -> Result<()> {
    let OsuHistory { players, mut unreadable } =
        progress::showing(FINDING, |progress| library.osu_history(place, progress))?;
    if let Some(why) = unreadable.pop_if(|_| !place.is_dir()) {
        bail!(why);
    }
    unreadable.iter().for_each(complain);
    let is_wanted =
        |it: &&PlayerReplays| name.is_none_or(|name| it.name.eq_ignore_ascii_case(name));
    let own = players.iter().find(is_wanted).with_context(|| {
        let by = name.map(|name| format!(" by {}", printable(name))).unwrap_or_default();
        format!(
            "{}: there is no osu!mania replay{by} in it; folders below it are not searched",
            shown(place)
        )
    })?;
    ensure!(
        own.count() + own.known > 0,
        "{}: the chart is missing from your library; add its folder with `downbeat songs add`",
        shown(place)
    );
    let is_any_here = import_all(library, own)?;
    let others = players.iter().filter(|other| other.name != own.name && name.is_none());
    match others.map(PlayerReplays::count).sum() {
        0 => {}
        count => say(format_args!(
            "{} by other players left alone; --player NAME imports those of one.",
            counted(count, "replay")
        ))?,
    }
    ensure!(is_any_here, "no replay could be imported");
    Ok(())
}

/// Returns whether any is among the player's own now.
fn import_all(library: &Library, own: &PlayerReplays) -> Result<bool> {
    let report = progress::showing("Importing", |progress| library.import_history(own, progress))?;
    report.refused.iter().for_each(|(file, why)| complain(format_args!("{}: {why}", shown(file))));
    say(report.words())?;
    Ok(report.imported + report.known > 0)
}

/// Asks, if someone is there to answer. Otherwise it says how.
pub fn offer(library: &Library, folder: &Path) -> Result<()> {
    let history = progress::showing(FINDING, |progress| library.osu_history(folder, progress))?;
    let Some(own) = history.players.first().filter(|own| own.count() > 0) else { return Ok(()) };
    if !(io::stdin().is_terminal() && io::stdout().is_terminal()) {
        let (found, folder) = (own.words(), shown(folder));
        return say(format_args!("{found} can be imported: downbeat replay import \"{folder}\""));
    }
    write!(io::stdout(), "Import {}, as your scores and ghosts? [Y/n] ", own.words())?;
    io::stdout().flush()?;
    let answer = io::stdin().lines().next().transpose()?;
    if answer.is_some_and(|answer| ["", "y", "yes"].contains(&&*answer.trim().to_lowercase())) {
        import_all(library, own)?;
    }
    Ok(())
}
