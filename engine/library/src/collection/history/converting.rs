//! An osu!mania play as one of ours.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use downbeat_charts::{OSR_BYTES_MAX, OsuReplay, has_extension};
use downbeat_sim::{Action, Input, Judge, LaneRules, LaneSetup, Mods, OverallDifficulty, Play};
use downbeat_sim::{PlayerInfo, PlayerKind, Replay, ReplayInfo, Sim};
use downbeat_text::shown;

use super::maps::PlayedMap;
use crate::storage::Folders;
use crate::{Library, Progress};

pub fn is_osr(path: &Path) -> bool {
    has_extension(path, "osr")
}

/// The play in `file`, with its last state. With no `chart` the library is searched for its map.
pub fn read_osr(
    file: &Path,
    chart: Option<&Path>,
    folders: &Folders,
    progress: &Progress,
) -> Result<(Replay, Sim)> {
    let import = || {
        let play = read(file)?;
        let hash = play.header.map;
        let map = match chart {
            Some(chart) => PlayedMap::read(chart, hash)?,
            None => {
                let maps = Library::open(folders).osu_maps(progress)?;
                maps.get(&hash).with_context(|| {
                    format!(
                        "its chart is missing: no map in your library has the MD5 {hash}; add its \
                         folder with `downbeat songs add`, or name it with --chart"
                    )
                })?.read(hash)?
            }
        };
        converted(&play, &map)
    };
    import().with_context(|| shown(file))
}

/// At most so many bytes of a regular file. Opening a pipe would wait for ever.
pub(super) fn start_of(file: &Path, bytes_max: usize) -> Result<Vec<u8>> {
    let facts = file.metadata()?;
    ensure!(facts.is_file(), "this is not a regular file");
    let mut bytes = Vec::with_capacity(facts.len().min(bytes_max as u64) as usize);
    File::open(file)?.take(bytes_max as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub(super) fn read(file: &Path) -> Result<OsuReplay> {
    Ok(OsuReplay::parse(&start_of(file, OSR_BYTES_MAX + 1)?)?)
}

/// Judged to the chart's end, since it is osu!'s health that decided how long the play lasted.
pub(super) fn converted(play: &OsuReplay, map: &PlayedMap) -> Result<(Replay, Sim)> {
    let (theirs, rate) = (play.mods, play.mods.rate);
    let mods = Mods {
        mirror: theirs.mirror,
        hidden: theirs.hidden,
        sudden: theirs.fade_in,
        ..Mods::default()
    };
    let chart = mods.applied_to(&map.named.chart.at_rate(rate)?, 0);
    let adjusted = theirs.overall_difficulty.map(OverallDifficulty::from_thousandths);
    let usual = map.named.judging.applied_to(LaneRules::default());
    let rules = LaneRules {
        judge: if play.header.is_from_lazer() { Judge::OsuLazer } else { Judge::Osu },
        rate,
        overall_difficulty: adjusted.unwrap_or(usual.overall_difficulty),
        hard_rock: theirs.hard_rock,
        easy: theirs.easy,
        score_v2: theirs.score_v2,
        no_fail: theirs.no_fail,
        judged_to_end: true,
        ..usual
    };
    let has_lane = |it: &&Input| matches!(it.action, Action::Lane(lane) if lane < chart.lanes());
    let in_real_time = |it: &Input| Input { time: rate.real_time(it.time + map.shift), ..*it };
    let inputs = play.presses.iter().filter(has_lane).map(in_real_time).collect();
    let kind = if theirs.auto { PlayerKind::Auto } else { PlayerKind::Human };
    let about = ReplayInfo {
        song: map.song.clone(),
        title: map.title.clone(),
        artist: map.artist.clone(),
        chart: map.named.name.clone(),
        mods,
        players: [PlayerInfo { kind, name: play.header.player.clone() }, PlayerInfo::default()],
        rate,
        ..ReplayInfo::default()
    };
    let played = Play::new(LaneSetup { chart, rules }.into()).with_script(inputs).run_out();
    Ok((played.replay(about), played.sim().clone()))
}
