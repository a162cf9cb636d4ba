//! What the player has asked to play, and the play that it makes.

mod bars;
mod options;
mod story;

use std::sync::Arc;

use anyhow::{Context, Result, bail};
use downbeat_content::fighters::Fighter;
pub use downbeat_sim::PlayerKind;
use downbeat_sim::bots;
pub use downbeat_sim::bots::Course;
use downbeat_sim::{Chart, DuelSetup, LaneRules, LaneSetup, ReplayInfo};
use downbeat_sim::{Mods, Play, Rate, Side};
pub use options::{Bout, DuelOptions, LaneOptions};

use crate::settings::{Bindings, Group, JudgeSettings};
pub(crate) use bars::{Loop, NumberedBar, run_up};
use downbeat_library::{Category, Conditions};
use downbeat_library::{Song, Stems, built_in, scored_chart};
use downbeat_text::{clock, seconds};
use downbeat_view::LaneStyle;

#[derive(Clone)]
pub struct Request {
    pub song: Arc<Song>,
    pub mode: Mode,
}

#[derive(Clone, Copy, Debug)]
pub enum Mode {
    Lanes(LaneOptions),
    Duel(DuelOptions),
}

/// Slow and plain, so that there is time to read between exchanges.
const LESSON_SONG: &str = "first-light";

impl Request {
    /// The duel's lesson, or a drill.
    pub fn for_course(course: Course, pupil: Fighter) -> Self {
        let partner = Fighter::default_pair().into_iter().rfind(|it| *it != pupil);
        let options = DuelOptions {
            players: [PlayerKind::Human, PlayerKind::Trainer],
            fighters: [pupil, partner.expect("the pair differ")],
            stage: Some(pupil.stage),
            bout: Bout::Tuition(course),
            ..DuelOptions::default()
        };
        Self {
            song: built_in(LESSON_SONG).expect("it is built in").into(),
            mode: Mode::Duel(options),
        }
    }

    /// A lane level counts as a match.
    pub(crate) fn bout(&self) -> Bout {
        if let Mode::Duel(options) = self.mode { options.bout } else { Bout::Match }
    }

    pub(crate) fn is_between_friends(&self) -> bool {
        matches!(
            self.mode,
            Mode::Duel(DuelOptions { players: [PlayerKind::Human, PlayerKind::Human], .. })
        )
    }

    pub(crate) fn has_human(&self) -> bool {
        match self.mode {
            Mode::Lanes(options) => !options.auto,
            Mode::Duel(options) => options.players.contains(&PlayerKind::Human),
        }
    }

    /// The same song, with a lane level's options changed.
    pub(crate) fn with(&self, change: impl FnOnce(LaneOptions) -> LaneOptions) -> Self {
        let Mode::Lanes(options) = self.mode else { return self.clone() };
        Self { song: self.song.clone(), mode: Mode::Lanes(change(options)) }
    }

    /// With its shuffle settled, so that every pass and retry has the same lanes.
    pub(crate) fn dealt(&self, dice: &mut fastrand::Rng) -> Self {
        // Short enough to pass on.
        let fresh = || dice.u64(..1_000_000);
        self.with(|it| LaneOptions {
            shuffle_seed: it.shuffle_seed.or(it.shuffle.then(fresh)),
            ..it
        })
    }

    /// Such as "beat-7k". A duel has none.
    pub(crate) fn chart_style(&self) -> &str {
        if let Mode::Lanes(options) = self.mode {
            &self.song.charts[options.chart].style
        } else {
            ""
        }
    }

    pub(crate) fn is_practice(&self) -> bool {
        matches!(self.mode, Mode::Lanes(LaneOptions { practice: true, .. }))
    }

    /// The whole chart, if it has notes and is not the story's.
    pub(crate) fn practisable(&self) -> Option<&Chart> {
        let Mode::Lanes(options) = self.mode else { return None };
        let chart = &self.song.charts[options.chart].chart;
        (self.section().is_none() && !chart.notes().is_empty()).then_some(chart)
    }

    pub(crate) fn practising(&self, bars: Option<Loop>) -> Self {
        let stretch = bars.map(Loop::times);
        self.with(|options| LaneOptions { practice: true, stretch, ..options })
    }

    /// The bars to loop, if this is practice.
    pub(crate) fn practised(&self) -> Result<Option<Loop>> {
        let Mode::Lanes(LaneOptions { practice: true, stretch, .. }) = self.mode else {
            return Ok(None);
        };
        let chart = self.practisable().context("this chart has no notes to practise")?;
        let bars = stretch.map_or(Loop::from_note(chart, 0), |times| Loop::covering(chart, times));
        let ended =
            || format!("the chart ends at {}, before the loop starts", clock(seconds(chart.end())));
        bars.with_context(ended).map(Some)
    }

    /// Opens the music, unless the play has to be refused.
    pub(crate) fn prepare(&self, bindings: &Bindings) -> Result<Stems> {
        self.check_keys(bindings)?;
        self.practised()?;
        match self.mode {
            Mode::Lanes(options) => self.song.stems_for(Some(options.chart)),
            Mode::Duel(options) => self.song.duel_stems(options.fighters),
        }
    }

    /// Its index. A duel has none.
    pub(crate) fn chart(&self) -> Option<usize> {
        if let Mode::Lanes(options) = self.mode { Some(options.chart) } else { None }
    }

    /// Fails if a person could not press every lane.
    fn check_keys(&self, bindings: &Bindings) -> Result<()> {
        let Mode::Lanes(LaneOptions { chart, auto: false, .. }) = self.mode else { return Ok(()) };
        let lanes = self.song.charts[chart].chart.lanes();
        let (_, controls) = Group::of_chart(self.chart_style(), lanes, self.section().is_some());
        match controls.into_iter().position(|control| bindings.keys(control).is_empty()) {
            Some(lane) => bail!("lane {} of {lanes} has no key; bind one in Settings", lane + 1),
            None => Ok(()),
        }
    }

    pub(crate) fn style(&self) -> Option<LaneStyle> {
        if let Mode::Lanes(options) = self.mode { options.style } else { None }
    }

    pub fn about(&self) -> ReplayInfo {
        let Song { id, title, artist, charts, .. } = &*self.song;
        let (chart, mods, players, rate) = match self.mode {
            Mode::Lanes(options @ LaneOptions { chart, auto, rate, .. }) => {
                let players =
                    [if auto { PlayerKind::Auto } else { PlayerKind::Human }, PlayerKind::Nobody];
                (charts[chart].name.clone(), options.mods(), players.map(Into::into), rate)
            }
            Mode::Duel(options) => {
                (String::new(), Mods::default(), options.player_info(), Rate::NORMAL)
            }
        };
        let (song, title, artist) = (id.clone(), title.clone(), artist.clone());
        let shuffle_seed = if let Mode::Lanes(options) = self.mode { options.seed() } else { 0 };
        let staging = match self.mode {
            // The story has its own stadium.
            Mode::Duel(options) if self.section().is_none() => options.staging(),
            _ => <_>::default(),
        };
        ReplayInfo { song, title, artist, chart, mods, shuffle_seed, players, rate, staging }
    }

    /// With the judge that the player prefers for this kind of chart, unless one was asked for.
    pub(crate) fn settled(&self, preferred: JudgeSettings) -> Self {
        self.with(|options| options.settled(&self.song, preferred))
    }

    fn rules(&self, options: LaneOptions) -> LaneRules {
        let LaneOptions { judge, rate, chart, .. } = options.settled(&self.song, <_>::default());
        let rules = LaneRules { judge: judge.unwrap_or_default(), rate, ..<_>::default() };
        self.song.charts[chart].judging.applied_to(rules)
    }

    /// With bots who play differently each time, unless they were given a seed.
    pub(crate) fn fresh_play(&self, tap_only: bool, dice: &mut fastrand::Rng) -> Result<Play> {
        let Mode::Duel(options) = self.mode else { return self.play(tap_only) };
        let seed = options.seed.or_else(|| Some(dice.u64(..)));
        Self { mode: Mode::Duel(DuelOptions { seed, ..options }), ..self.clone() }.play(tap_only)
    }

    /// `tap_only` applies to a person's play alone.
    pub fn play(&self, tap_only: bool) -> Result<Play> {
        Ok(match self.mode {
            Mode::Lanes(options @ LaneOptions { chart, rate, no_fail, auto, party, .. }) => {
                let whole = &self.song.charts[chart].chart;
                let cut = self.practised()?.map(|bars| bars.cut(whole, rate)).transpose()?;
                let chart = cut.as_ref().unwrap_or(whole).at_rate(rate)?;
                let chart = options.mods().applied_to(&chart, options.seed());
                let no_fail = no_fail || cut.is_some();
                let rules =
                    LaneRules { tap_only: tap_only && !auto, no_fail, ..self.rules(options) };
                let rules = self.section().map_or(rules, |s| s.lane_rules(&party, &chart, rules));
                let setup = LaneSetup { chart, rules };
                let script = if auto { bots::autoplay(&setup) } else { Vec::new() };
                Play::new(setup.into()).with_script(script)
            }
            Mode::Duel(options) => {
                let rules = options.rules();
                let rules = self.section().map_or(rules, |section| section.duel_rules(rules));
                let tempo = self.song.endless_tempo();
                let mut setup = DuelSetup::new(tempo, options.fighters.map(Fighter::spec), rules);
                if self.section().is_none() && !options.is_teaching() {
                    setup.shape = self.song.shape();
                }
                options.play(setup)
            }
        })
    }

    /// Where the score is ranked, and whose it is. `None` for a play that is not ranked.
    pub(crate) fn category(&self, tap_only: bool) -> Option<(Category, Side)> {
        let (chart, (conditions, side)) = match self.mode {
            _ if self.section().is_some() => return None,
            Mode::Lanes(LaneOptions { auto: true, .. } | LaneOptions { practice: true, .. }) => {
                return None;
            }
            Mode::Lanes(options) => {
                let named = &self.song.charts[options.chart];
                let chart = scored_chart(&named.name, &named.chart);
                let conditions = options.conditions(tap_only).judged_by(&self.rules(options));
                (Some(chart), (Conditions::Lanes(conditions), Side::One))
            }
            Mode::Duel(options) => (None, options.conditions()?),
        };
        let (song, title) = (self.song.id.clone(), self.song.title.clone());
        Some((Category { song, title, chart, conditions }, side))
    }
}
