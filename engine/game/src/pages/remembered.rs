//! The options that the menus keep from one run to the next. The command line never reads them.

use downbeat_content::fighters::{Costume, Fighter, Stage};
use downbeat_sim::{Judge, Mods, PlayerKind, Rate};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::LastChoices;
use crate::context::Context;
use crate::request::{DuelOptions, LaneOptions};
use downbeat_library::{Song, built_in};
use downbeat_view::LaneStyle;

const LANES: &str = "lane options";
const DUEL: &str = "duel options";

/// Autoplay and practice are for the moment, and would only puzzle a player who came back to them.
#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct KeptLanes {
    rate_percent: u16,
    judge: Option<String>,
    /// By their names in replays.
    mods: Vec<String>,
    no_fail: bool,
    no_ghost: bool,
    highway: Option<bool>,
}

#[derive(PartialEq, Serialize, Deserialize)]
struct KeptDuel {
    song: String,
    players: [String; 2],
    fighters: [String; 2],
    costumes: [String; 2],
    stage: Option<String>,
    relaxed: Option<bool>,
}

/// Writes only what has changed. A failure costs too little to trouble the player with.
pub(super) fn remember<T>(context: &Context, name: &str, choice: &T)
where
    T: PartialEq + Serialize + DeserializeOwned,
{
    let database = &context.library.database;
    let has_changed = database.choice::<T>(name).as_ref() != Some(choice);
    if let Some(Err(error)) = has_changed.then(|| database.keep_choice(name, choice)) {
        tracing::warn!("the {name} will not be remembered: {error:#}");
    }
}

pub(super) fn remember_lanes(context: &Context, options: &LaneOptions) {
    let kept = KeptLanes {
        rate_percent: options.rate.percent(),
        mods: Mods { practice: false, ..options.mods() }.names().map(String::from).collect(),
        judge: options.judge.map(|judge| judge.name().into()),
        no_fail: options.no_fail,
        no_ghost: !options.ghost,
        highway: options.style.map(|style| style == LaneStyle::Highway),
    };
    remember(context, LANES, &kept);
}

pub(super) fn remember_duel(context: &Context, song: &Song, options: &DuelOptions) {
    let kept = KeptDuel {
        song: song.id.clone(),
        players: options.players.map(|player| player.name().into()),
        fighters: options.fighters.map(|fighter| fighter.id().into()),
        costumes: options.costumes.map(|costume| costume.id().into()),
        stage: options.stage.map(|stage| stage.id().into()),
        relaxed: options.relaxed,
    };
    remember(context, DUEL, &kept);
}

impl LastChoices {
    /// As the menus were left in the last run.
    pub(super) fn remembered(context: &Context) -> Self {
        let database = &context.library.database;
        let lanes = database.choice(LANES).map(KeptLanes::options).unwrap_or_default();
        let duel = database.choice(DUEL).and_then(KeptDuel::options);
        Self { lanes, duel: duel.map(|(song, options)| (song.into(), options)) }
    }
}

impl KeptLanes {
    fn options(self) -> LaneOptions {
        let mods =
            self.mods.iter().fold(Mods::default(), |mods, name| mods.with(name).unwrap_or(mods));
        let Mods { mirror, shuffle, no_holds, hidden, sudden, constant_speed, practice: _ } = mods;
        LaneOptions {
            rate: Rate::from_percent(self.rate_percent).unwrap_or(Rate::NORMAL),
            judge: self.judge.as_deref().and_then(Judge::named),
            no_fail: self.no_fail,
            ghost: !self.no_ghost,
            style: self.highway.map(|it| if it { LaneStyle::Highway } else { LaneStyle::Scene }),
            mirror,
            shuffle,
            no_holds,
            hidden,
            sudden,
            constant_speed,
            ..LaneOptions::default()
        }
    }
}

impl KeptDuel {
    /// Only a built-in song is ready at once, so the usual one stands in for any other.
    fn options(self) -> Option<(Song, DuelOptions)> {
        let player = |name: &String| PlayerKind::DUELLISTS.into_iter().find(|it| it.name() == name);
        let ([one, two], [left, right]) = (&self.players, &self.fighters);
        let options = DuelOptions {
            players: [player(one)?, player(two)?],
            fighters: [Fighter::with_id(left)?, Fighter::with_id(right)?],
            costumes: self.costumes.each_ref().map(|it| Costume::with_id(it).unwrap_or_default()),
            stage: self.stage.as_deref().and_then(Stage::with_id),
            relaxed: self.relaxed,
            ..DuelOptions::default()
        };
        let usual = || built_in(downbeat_content::songs::DUEL_DEFAULT);
        Some((built_in(&self.song).or_else(usual)?, options))
    }
}
