//! How a lane level or a duel is to be played, and by whom.

use anyhow::{Result, ensure};
use downbeat_content::fighters::{Costume, Fighter, Stage};
use downbeat_content::songs::DUEL_DEFAULT;
use downbeat_sim::bots::{Bot, Tutor};
use downbeat_sim::bots::{BotLevel, Course, Habit, Personality};
use downbeat_sim::{DuelRules, DuelSetup, Play, PlayerInfo};
use downbeat_sim::{Judge, Mods, Move, Party, PlayerKind, Rate, Side, Staging, Time};

use crate::settings::JudgeSettings;
use downbeat_library::{Conditions, LaneConditions, Song};
use downbeat_text::time_of_seconds;
use downbeat_view::LaneStyle;

#[derive(Clone, Copy, Debug)]
pub struct LaneOptions {
    /// An index into the song's charts.
    pub chart: usize,
    /// By default, the scene for a written song and the highway for an imported one.
    pub style: Option<LaneStyle>,
    pub rate: Rate,
    /// By default, that of the chart's own game.
    pub judge: Option<Judge>,
    pub no_fail: bool,
    pub auto: bool,
    /// Flips the lanes from left to right.
    pub mirror: bool,
    /// Deals the lanes in another order.
    pub shuffle: bool,
    /// By default, a new one each time that the song is chosen.
    pub shuffle_seed: Option<u64>,
    pub no_holds: bool,
    pub hidden: bool,
    pub sudden: bool,
    pub constant_speed: bool,
    /// Races the best replay of these notes under these conditions, if there is one.
    pub ghost: bool,
    /// Explains each kind of note as it first comes.
    pub tips: bool,
    /// Loops a section. It never fails, and is never ranked.
    pub practice: bool,
    /// What to practise, in the song's own time. It grows to whole bars. By default, the player is asked.
    pub stretch: Option<[Time; 2]>,
    /// Who fights, if the song is a section of the story.
    pub party: Party,
}

#[derive(Clone, Copy, Debug)]
pub struct DuelOptions {
    pub players: [PlayerKind; 2],
    pub fighters: [Fighter; 2],
    pub costumes: [Costume; 2],
    /// By default, the right-hand fighter's own.
    pub stage: Option<Stage>,
    /// By default, only against the easy bot or the trainer.
    pub relaxed: Option<bool>,
    /// By default, a new one for each match.
    pub seed: Option<u64>,
    pub bout: Bout,
}

/// What a duel is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Bout {
    #[default]
    Match,
    /// With a tutor on the right.
    Tuition(Course),
    /// A fight of the arcade or of survival, with its rival on the right.
    Ladder { rival: Personality, name: &'static str, rounds_to_win: i64, head_start: i64 },
}

impl Default for LaneOptions {
    fn default() -> Self {
        Self {
            chart: 0,
            style: None,
            rate: Rate::NORMAL,
            judge: None,
            no_fail: false,
            auto: false,
            mirror: false,
            shuffle: false,
            shuffle_seed: None,
            no_holds: false,
            hidden: false,
            sudden: false,
            constant_speed: false,
            ghost: true,
            tips: false,
            practice: false,
            stretch: None,
            party: Party::default(),
        }
    }
}

impl Default for DuelOptions {
    fn default() -> Self {
        let players = [PlayerKind::Human, PlayerKind::Bot(BotLevel::Normal)];
        let (fighters, (costumes, stage, relaxed, seed)) =
            (Fighter::default_pair(), <_>::default());
        Self { players, fighters, costumes, stage, relaxed, seed, bout: Bout::Match }
    }
}

impl LaneOptions {
    /// Practice from one second of the song to another, if either is given.
    pub fn between(self, from: Option<f64>, to: Option<f64>) -> Result<Self> {
        if from.or(to).is_none() {
            return Ok(self);
        }
        let time = |seconds| time_of_seconds(seconds).clamp(-Time::LIMIT, Time::LIMIT);
        let (from, to) = (from.map_or(-Time::LIMIT, time), to.map_or(Time::LIMIT, time));
        ensure!(from < to, "the loop must end after it starts");
        Ok(Self { practice: true, stretch: Some([from, to]), ..self })
    }

    /// With its judge named, if that was left to the chart.
    pub(crate) fn settled(self, song: &Song, preferred: JudgeSettings) -> Self {
        let own = song.charts.get(self.chart).map(|it| it.judging.judge(preferred.stepmania));
        Self { judge: self.judge.or(own), ..self }
    }

    pub(crate) fn mods(&self) -> Mods {
        let Self { mirror, shuffle, no_holds, hidden, sudden, constant_speed, practice, .. } =
            *self;
        Mods { mirror, shuffle, no_holds, hidden, sudden, constant_speed, practice }
    }

    /// Zero unless the lanes are shuffled.
    pub(crate) fn seed(&self) -> u64 {
        self.shuffle_seed.filter(|_| self.shuffle).unwrap_or_default()
    }

    /// What, beside the notes, decides which table a play with these options is ranked in.
    pub(crate) fn conditions(&self, tap_only: bool) -> LaneConditions {
        let mods = Mods { practice: false, ..self.mods() };
        let (rate, no_fail, judge) = (self.rate, self.no_fail, self.judge.unwrap_or_default());
        LaneConditions { rate, tap_only, no_fail, mods, judge, ..<_>::default() }
    }
}

impl DuelOptions {
    /// What keeps scores apart, and whose they are. Only a person against a bot is ranked.
    pub(crate) fn conditions(&self) -> Option<(Conditions, Side)> {
        let (level, side) = match self.players {
            _ if self.bout != Bout::Match => return None,
            [PlayerKind::Human, PlayerKind::Bot(level)] => (level, Side::One),
            [PlayerKind::Bot(level), PlayerKind::Human] => (level, Side::Two),
            _ => return None,
        };
        Some((Conditions::Duel { rival: level, is_relaxed: self.is_relaxed() }, side))
    }

    pub(crate) fn player_info(&self) -> [PlayerInfo; 2] {
        let mut players = self.players.map(PlayerInfo::from);
        if let Bout::Ladder { name, .. } = self.bout {
            players[Side::Two].name = name.into();
        }
        players
    }

    pub(crate) fn rules(&self) -> DuelRules {
        let rules = DuelRules { relaxed: self.is_relaxed(), ..<_>::default() };
        match self.bout {
            Bout::Match => rules,
            Bout::Tuition(_) => rules.tuition(),
            Bout::Ladder { rounds_to_win, head_start, .. } => {
                DuelRules { rounds_to_win, head_start, ..rules }
            }
        }
    }

    /// With whoever the game plays for.
    pub(crate) fn play(&self, setup: DuelSetup) -> Play {
        let seed = self.seed.unwrap_or_default();
        let play = Play::new(setup.clone().into());
        match self.bout {
            Bout::Match => {
                let bot = |side| Some(Bot::new(side, personality(self.players[side])?, seed));
                Side::BOTH.into_iter().filter_map(bot).fold(play, Play::with_bot)
            }
            Bout::Tuition(course) => play.with_tutor(Tutor::new(course, &setup, seed)),
            Bout::Ladder { rival, .. } => play.with_bot(Bot::new(Side::Two, rival, seed)),
        }
    }

    /// The id of the song that suits these fighters.
    pub(crate) fn usual_song(&self) -> &str {
        if self.fighters == Fighter::default_pair() {
            DUEL_DEFAULT
        } else {
            &self.fighters[Side::Two].theme
        }
    }

    pub(crate) fn stage(&self) -> Stage {
        self.stage.unwrap_or(self.fighters[Side::Two].stage)
    }

    pub(crate) fn staging(&self) -> Staging {
        Staging {
            stage: self.stage().id().into(),
            costumes: self.costumes.map(|it| it.id().into()),
        }
    }

    /// A learner gets every bar alike, with no rests, fills or chorus.
    pub(crate) fn is_teaching(&self) -> bool {
        matches!(self.bout, Bout::Tuition(_)) || self.players.contains(&PlayerKind::Trainer)
    }

    pub(crate) fn is_relaxed(&self) -> bool {
        let gentle =
            |player| matches!(player, PlayerKind::Bot(BotLevel::Easy) | PlayerKind::Trainer);
        self.relaxed.unwrap_or_else(|| self.players.into_iter().any(gentle))
    }
}

/// How a duellist of this kind plays, if the game plays for them.
fn personality(kind: PlayerKind) -> Option<Personality> {
    match kind {
        PlayerKind::Nobody | PlayerKind::Human | PlayerKind::Guest | PlayerKind::Auto => None,
        PlayerKind::Bot(level) => Some(level.personality()),
        PlayerKind::Trainer => {
            let habit = Habit::cycle(&Move::ALL);
            Some(Personality { habit, strings: 0, ..BotLevel::Easy.personality() })
        }
    }
}
