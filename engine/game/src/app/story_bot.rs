//! A bot that plays the whole story, with the same keys as a player.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use downbeat_audio::FakeDevice;
use downbeat_sim::bots::{Bot, BotLevel, Personality, lane_player};
use downbeat_sim::{Action, Input, Play, ReplayInfo, Setup, Side, Time};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::driven::Driven;
use super::{HeadlessGame, Launch};
use crate::settings::{Control, Group};
use crate::story::Variable;
use crate::story::{Save, steps};
use downbeat_handles::{Frontend, Motion, Named};
use downbeat_view::{Dialogue, Screen, View};

const GLANCE: Duration = Duration::from_millis(100);
/// How long it looks at a choice, a result or the map.
const THOUGHT: Duration = Duration::from_secs(4);
const LOSSES_MAX: usize = 20;

pub struct StoryBot {
    /// Decides its choices and its errors.
    pub seed: u64,
    /// The standard deviation of its timing error. With none it presses nothing in a play.
    pub spread: Option<Time>,
    pub chapters_max: usize,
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
    /// The fullest moment of each scene, the middle of each section, and the map.
    pub sights: Vec<(String, View)>,
}

impl Default for StoryBot {
    fn default() -> Self {
        Self { seed: 0, spread: Some(Time::from_millis(30)), chapters_max: usize::MAX }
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
        let mut last_line = String::new();
        game.tap(&[Named::Enter]);
        loop {
            game.wait(GLANCE);
            let (view, save) = (game.view().context("the story closed")?, save(game)?);
            let step = steps().get(save.progress()).map_or("", |(_, step)| step.id());
            let roll = xxh3_64_with_seed(
                format!("{step}{}{}", tour.words, tour.losses.len()).as_bytes(),
                self.seed,
            );
            match &view.screen {
                Screen::Dialogue(talk) if talk.is_typing() => {}
                Screen::Dialogue(talk) => {
                    if std::mem::replace(&mut last_line, talk.line.text.clone()) != last_line {
                        tour.words += last_line.split_whitespace().count();
                        tour.notice(step, talk, &view);
                    }
                    read(game, talk, roll);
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
                    tour.sights.push((step.into(), self.perform(game, roll)?));
                    if self::save(game)?.progress() > save.progress() {
                        tour.sections += 1;
                    } else {
                        tour.losses.push(step);
                        ensure!(tour.losses.len() < LOSSES_MAX, "the bot keeps losing {step}");
                        if self.spread.is_none() {
                            break;
                        }
                    }
                    game.wait(THOUGHT);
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

    /// Plays the section on screen up to its results, and returns a view from the thick of it.
    fn perform(&self, game: &mut impl Driven, seed: u64) -> Result<View> {
        let play = game.flow().play().context("the story is on an unexpected screen")?.clone();
        let inputs = self.spread.map_or_else(Vec::new, |spread| plan(&play, spread, seed));
        let lanes = if let Setup::Lanes(setup) = play.setup() { setup.chart.lanes() } else { 0 };
        let mut sight = game.view();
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
            if index == inputs.len() / 3 {
                sight = game.view();
            }
        }
        while game.flow().play().is_some() {
            game.wait(GLANCE);
        }
        sight.context("the story closed")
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

fn read(game: &mut impl Driven, talk: &Dialogue, roll: u64) {
    if !talk.choices.is_empty() {
        game.wait(THOUGHT);
        game.tap(&vec![Named::Down; roll as usize % talk.choices.len()]);
        game.tap(&[Named::Enter]);
    } else if talk.mode.is_empty() {
        game.tap(&[Named::Tab]);
    }
}

impl Playthrough {
    /// Keeps the longest line of each scene, and its choice.
    fn notice(&mut self, step: &str, talk: &Dialogue, view: &View) {
        let name = if talk.choices.is_empty() { step.to_owned() } else { format!("{step} choice") };
        let is_scene = crate::story::section(step).is_none();
        let is_shorter = |kept: &View| matches!(&kept.screen, Screen::Dialogue(kept) if kept.line.text.len() < talk.line.text.len());
        match self.sights.iter_mut().find(|(own, _)| *own == name) {
            Some((_, kept)) if is_shorter(kept) => *kept = view.clone(),
            None if is_scene => self.sights.push((name, view.clone())),
            _ => {}
        }
    }
}
