//! What is stored when a play ends: its replay and its score.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context as _, Result, ensure};
use downbeat_sim::{Play, Replay, ReplayInfo, Setup, Sim};

use crate::context::Context;
use crate::online::Played;
use crate::present::summary;
use crate::request::Request;
use crate::settings::Settings;
use crate::story::Reward;
use downbeat_handles::ExitReport;
use downbeat_library::Library;
use downbeat_library::{Category, Folders, KeptScore, ranked_conditions, replays, result_of};
use downbeat_text::shown;

#[derive(Clone)]
pub(crate) struct Kept {
    pub replay: Arc<Replay>,
    pub new_best: bool,
    /// What a won section of the story brought.
    pub spoils: Option<Reward>,
}

/// Whatever cannot be stored is told to the player, and stops nothing else from being stored.
pub(crate) fn keep(context: &mut Context, request: &Request, play: &Play) -> Kept {
    let (replay, own) = keep_replay(context, play, request.about());
    if !play.events().is_empty() && request.has_human() && request.section().is_none() {
        // A database that cannot be written is told of with the score.
        _ = context.library.database.mark_played(&request.song.id);
    }
    let name = own.and_then(|path| Some(path.file_name()?.to_str()?.to_owned()));
    let ranked = request.category(context.is_tap_only()).and_then(|(category, side)| {
        let (conditions, _) = ranked_conditions(&replay.about, &replay.setup)?;
        let score = result_of(play.sim(), side, Category { conditions, ..category })?;
        let added = add_score(&context.library, KeptScore { replay: name, ..score }, play.setup());
        context.tell_of_rescue();
        context.tried_saving(added.context("the score was not saved"))
    });
    let settle =
        |section| context.change_campaign(|campaign| campaign.settle(section, play.sim()))?;
    let spoils = request.section().and_then(settle);
    Kept { replay: Arc::new(replay), new_best: ranked == Some(true), spoils }
}

/// Stores the replay alone, and returns it with its file among the player's own.
pub(crate) fn keep_replay(
    context: &mut Context,
    play: &Play,
    about: ReplayInfo,
) -> (Replay, Option<PathBuf>) {
    let replay = play.replay(about);
    // A play left before anything happened would only clutter the list, or replace a real one.
    let is_eventful = !play.events().is_empty();
    let own = is_eventful.then(|| replays::keep(&context.folders, &replay));
    let own = own.and_then(|kept| context.tried_saving(kept));
    let asked = record(context, &replay, is_eventful);
    context.exit_report.lines = lines(&replay, play.sim(), asked.as_deref().or(own.as_deref()));
    (replay, own)
}

/// One's own play of a race earns a score, like any other that cannot be failed.
pub(crate) fn keep_match(context: &mut Context, played: &Played) {
    let (Played { fixture, bout }, seat) = (played, played.seat());
    if fixture.seat.is_some() && !bout.is_duel() {
        keep(context, &fixture.request, bout.play(seat));
    } else {
        keep_replay(context, bout.play(seat), fixture.about(bout, seat));
    }
}

/// Returns whether it beats every earlier score in its category.
fn add_score(library: &Library, score: KeptScore, setup: &Setup) -> Result<bool> {
    library.check_keeping()?;
    let best = match setup {
        Setup::Lanes(setup) => library.best_under(&score.category, &setup.rules).map(|it| it.1),
        Setup::Duel(_) => library.database.best(&score.category)?.map(|it| it.score),
    };
    let is_best = score.score > best.unwrap_or(0);
    library.database.add_scores(&[score]).map(|()| is_best)
}

/// Practice stores nothing, but `--record` has one pass unless a play has been written there.
pub(crate) fn keep_pass(context: &mut Context, request: &Request, play: &Play) {
    let replay = play.replay(request.about());
    let asked = record(context, &replay, false);
    if asked.is_some() || context.exit_report.lines.is_empty() {
        context.exit_report.lines = lines(&replay, play.sim(), asked.as_deref());
    }
}

/// Writes the replay where the command line asked, and returns where that is.
fn record(context: &mut Context, replay: &Replay, replaces: bool) -> Option<PathBuf> {
    let (output, is_written) = context.record.as_mut()?;
    let output = (!std::mem::replace(is_written, true) || replaces).then(|| output.clone())?;
    context.tried_saving(output.write(&replay.encode()).map(|()| output.path().into()))
}

fn lines(replay: &Replay, sim: &Sim, file: Option<&Path>) -> Vec<String> {
    let file = file.map(|path| format!("Replay: {}", shown(path)));
    [summary(&replay.about, sim)].into_iter().chain(file).collect()
}

/// Plays flat out, touching no device, and writes the replay to `record` or among the player's own.
pub fn play_headless(
    request: &Request,
    folders: &Folders,
    record: Option<&Path>,
) -> Result<ExitReport> {
    ensure!(
        !request.has_human(),
        "--headless has no keyboard: add --auto, or make both players bots"
    );
    let record = record.map(|path| replays::output(path, folders, Vec::new())).transpose()?;
    let dice = &mut fastrand::Rng::new();
    let request = request.dealt(dice).settled(Settings::load(&folders.settings()).0.judge);
    let play = request.fresh_play(false, dice)?.run_out();
    let replay = play.replay(request.about());
    let file = match record {
        Some(output) => Some(output.write(&replay.encode()).map(|()| output.path().into())?),
        None if request.is_practice() => None,
        None => Some(replays::keep(folders, &replay)?),
    };
    Ok(ExitReport { lines: lines(&replay, play.sim(), file.as_deref()), ..ExitReport::default() })
}
