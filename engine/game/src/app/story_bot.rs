//! A bot that plays the whole story, with the same keys as a player.

use std::collections::BTreeSet;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use downbeat_audio::FakeDevice;
use downbeat_sim::bots::{Bot, BotLevel, Personality, lane_player};
use downbeat_sim::{Action, Input, Musician, Play, ReplayInfo, Setup, Side, Time};
use downbeat_synth::CALL_BEAT_SECONDS;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::driven::Driven;
use super::{HeadlessGame, Launch};
use crate::settings::{Control, Group};
use crate::story::Variable;
use crate::story::{Save, steps};
use downbeat_handles::{Frontend, Motion, Named};
use downbeat_view::{Dialogue, Knock, Screen, Trick, View};

const GLANCE: Duration = Duration::from_millis(100);
/// How long it looks at a choice, a result or the map.
const THOUGHT: Duration = Duration::from_secs(4);
/// And how long it takes to walk from one spot of a street to the next.
const STROLL: Duration = Duration::from_millis(1_400);
const TOUR_MAX: Duration = Duration::from_secs(3 * 60 * 60);
const LOSSES_MAX: usize = 20;

pub struct StoryBot {
    /// Decides its choices and its errors.
    pub seed: u64,
    /// The standard deviation of its timing error. With none it presses nothing in a play.
    pub spread: Option<Time>,
    pub chapters_max: usize,
    /// Who leads, from when they have joined.
    pub lead: Option<Musician>,
    /// In each street it tries every spot, the shop and the fight included, and does not walk past.
    pub explores: bool,
}

#[derive(Default)]
pub struct Playthrough {
    pub chapters: usize,
    pub sections: usize,
    /// Read at the pace of auto-advance, which `minutes` includes.
    pub words: usize,
    pub minutes: f64,
    pub ending: String,
    /// The id of the section, each time that one was lost.
    pub losses: Vec<&'static str>,
    /// Each line and choice, each spot of a street, moments of each section, its victory, and the map.
    /// Each is named by its step, then what it is.
    pub sights: Vec<(String, View)>,
}

impl Default for StoryBot {
    fn default() -> Self {
        Self {
            seed: 0,
            spread: Some(Time::from_millis(30)),
            chapters_max: usize::MAX,
            lead: None,
            explores: false,
        }
    }
}

impl StoryBot {
    pub fn tour_on_scratch_save(&self) -> Result<Playthrough> {
        self.tour(tempfile::tempdir()?.path())
    }

    /// Plays the first slot under `home` on from where it is. One that presses nothing stops at its
    /// first loss.
    pub fn tour(&self, home: &Path) -> Result<Playthrough> {
        let frontend = Frontend::Terminal { key_releases: true };
        let mut game =
            HeadlessGame::new(Launch::Story, frontend, FakeDevice::without_device(), home)?;
        let tour = self.drive(&mut game)?;
        let losses = game.quit().losses;
        ensure!(losses.is_empty(), "{}", losses.join("; "));
        Ok(tour)
    }

    /// From the list of slots.
    pub(super) fn drive(&self, game: &mut impl Driven) -> Result<Playthrough> {
        let (began, mut tour) = (game.now(), Playthrough::default());
        let (mut last_line, mut last_spot) = (String::new(), None);
        game.tap(&[Named::Enter]);
        if self.lead.is_some() {
            game.flow().context.change_campaign(|campaign| campaign.save.set_lead(self.lead));
        }
        loop {
            game.wait(GLANCE);
            let (view, save) = (game.view().context("the story closed")?, save(game)?);
            let step = steps().get(save.progress()).map_or("", |(_, step)| step.id());
            ensure!(
                game.now() - began < TOUR_MAX,
                "the bot is stuck in {step}, after {last_line:?}"
            );
            let roll = xxh3_64_with_seed(
                format!("{step}{}{}", tour.words, tour.losses.len()).as_bytes(),
                self.seed,
            );
            match &view.screen {
                Screen::Dialogue(talk) if talk.is_typing() => {}
                Screen::Dialogue(talk) => {
                    let is_settled = !talk.theatre.is_busy
                        || talk.knock.is_some_and(|it| it.sounded > Knock::HEARD);
                    if is_settled
                        && std::mem::replace(&mut last_line, talk.line.text.clone()) != last_line
                    {
                        tour.words += last_line.split_whitespace().count();
                        let what = if talk.choices.is_empty() { "line" } else { "choice" };
                        tour.sights.push((format!("{step} {what}"), view.clone()));
                    }
                    read(game, talk, roll, is_settled);
                }
                Screen::Street(street) => {
                    let is_last = street.selected + 1 == street.spots.len();
                    let is_new = last_spot.replace((step, street.selected)) != last_spot;
                    stroll(game, is_last || self.explores && is_new, step, &mut tour);
                }
                Screen::Map(_) => {
                    tour.chapters =
                        save.chapter().map_or(crate::story::chapters().len(), |c| c.index);
                    tour.sights.push((format!("map {}", tour.chapters + 1), view));
                    if save.chapter().is_none() || tour.chapters >= self.chapters_max {
                        break;
                    }
                    game.wait(THOUGHT);
                    game.tap(&[Named::Enter]);
                }
                _ => {
                    self.perform(game, roll, |what, view| {
                        tour.sights.push((format!("{step} {what}"), view))
                    })?;
                    game.wait(THOUGHT);
                    if let Some(view @ View { screen: Screen::Victory(_), .. }) = game.view() {
                        tour.sights.push((format!("{step} victory"), view));
                        tour.sections += 1;
                    } else {
                        tour.losses.push(step);
                        ensure!(tour.losses.len() < LOSSES_MAX, "the bot keeps losing {step}");
                        if self.spread.is_none() {
                            break;
                        }
                    }
                    game.tap(&[Named::Enter]);
                }
            }
        }
        if let Some(Variable::Word(ending)) = save(game)?.variables.get("ending") {
            tour.ending.clone_from(ending);
        }
        tour.minutes = ((game.now() - began).as_secs_f64() / 6.0).round() / 10.0;
        Ok(tour)
    }

    /// Plays the section on screen to its end, and notes the first sight of each kind.
    fn perform(
        &self,
        game: &mut impl Driven,
        seed: u64,
        mut note: impl FnMut(&str, View),
    ) -> Result<()> {
        let play = game.flow().play().context("the story is on an unexpected screen")?.clone();
        let inputs = self.spread.map_or_else(Vec::new, |spread| plan(&play, spread, seed));
        let lanes = if let Setup::Lanes(setup) = play.setup() { setup.chart.lanes() } else { 0 };
        let mut seen = BTreeSet::new();
        let mut look = |game: &mut dyn Driven, is_middle: bool| {
            let Some(view) = (is_middle || self.explores).then(|| game.view()).flatten() else {
                return;
            };
            let what = if is_middle { Some("middle".into()) } else { highlight(&view) };
            what.filter(|what| seen.insert(what.clone()))
                .into_iter()
                .for_each(|what| note(&what, view.clone()));
        };
        for (index, input) in inputs.iter().enumerate() {
            let context = &game.flow().context;
            let control = match input.action {
                Action::Lane(lane) => Group::of_lanes(lanes, true).1[usize::from(lane)],
                Action::Skill => Control::Skill,
                Action::Move(played) => Control::Fight(Side::One, played as u8),
                Action::Solo => Control::Fight(Side::One, 3),
            };
            let key = context.settings.keys.keys(control)[0];
            let at = context.audio.conductor.clock().instant_of(input.time);
            game.wait_until(at.context("the music has stopped")?);
            if game.flow().play().is_none_or(|play| play.sim().is_over()) {
                break;
            }
            game.key(key, if input.down { Motion::Down } else { Motion::Up });
            look(game, index == inputs.len() / 3);
        }
        while game.flow().play().is_some() {
            game.wait(GLANCE);
            look(game, false);
        }
        Ok(())
    }
}

/// What is worth a picture in a moment of a battle.
fn highlight(view: &View) -> Option<String> {
    let Screen::Lanes(scene) = &view.screen else { return None };
    let battle = scene.battle.as_ref()?;
    let (foe, is_fresh) =
        (battle.foe.as_ref()?, |age: Option<f32>| age.is_some_and(|it| (0.3..0.6).contains(&it)));
    Some(match (foe.phase, &foe.trick) {
        _ if foe.is_beaten() => foe.fell_age.filter(|age| *age > 1.2).map(|_| "beaten".into())?,
        _ if is_fresh(battle.skill.as_ref()?.fired_age) => "skill".into(),
        (None, _) => is_fresh(foe.fell_age).then(|| "down".into())?,
        (Some((phase, _)), _) if foe.line.as_ref().is_some_and(|(_, age)| *age > 1.3) => {
            format!("phase {phase}")
        }
        (Some((phase, _)), Some(trick)) if trick.trick != Trick::None && trick.age > 0.6 => {
            format!("trick {phase}")
        }
        _ => return None,
    })
}

/// Tries the spot that it has come to, or walks on. In a shop it buys the first two things.
fn stroll(game: &mut impl Driven, stops: bool, step: &str, tour: &mut Playthrough) {
    game.wait(STROLL);
    tour.sights.extend(game.view().map(|view| (format!("{step} spot"), view)));
    game.tap(&[if stops { Named::Enter } else { Named::Right }]);
    if let Some(shop) = game.view().filter(|view| view.overlay.is_some()) {
        tour.sights.push((format!("{step} shop"), shop));
        game.tap(&[Named::Enter, Named::Down, Named::Enter, Named::Esc]);
    }
}

fn save(game: &mut impl Driven) -> Result<Save> {
    Ok(game.flow().context.campaign.as_ref().context("the slot did not open")?.save.clone())
}

/// A duel is fought out beforehand, against a copy of the same rival.
fn plan(play: &Play, spread: Time, seed: u64) -> Vec<Input> {
    match play.setup() {
        Setup::Lanes(setup) => lane_player(setup, spread, seed),
        Setup::Duel(_) => {
            let bot =
                Bot::new(Side::One, Personality { spread, ..BotLevel::Hard.personality() }, seed);
            let inputs = play.clone().with_bot(bot).run_out().replay(ReplayInfo::default()).inputs;
            inputs.into_iter().filter(|input| input.side == Side::One).collect()
        }
    }
}

fn read(game: &mut impl Driven, talk: &Dialogue, roll: u64, is_settled: bool) {
    if let Some(knock) = talk.knock {
        // Each in its place in the tune.
        let gap = Knock::BEATS.get(knock.sounded).filter(|_| knock.sounded >= Knock::HEARD);
        let gap = gap.map(|beat| (beat - Knock::BEATS[knock.sounded - 1]) * CALL_BEAT_SECONDS);
        if let Some(gap) = gap {
            game.wait(Duration::from_secs_f32((gap - knock.age).max(0.0)));
            game.tap(&[Named::Enter]);
        }
    } else if !talk.choices.is_empty() && is_settled {
        game.wait(THOUGHT);
        game.tap(&vec![Named::Down; roll as usize % talk.choices.len()]);
        game.tap(&[Named::Enter]);
    } else if talk.mode.is_empty() {
        game.tap(&[Named::Tab]);
    }
}
