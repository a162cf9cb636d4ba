//! After a won section of the story: experience, levels and loot are counted up.

use std::time::{Duration, Instant};

use downbeat_content::story::Mood;
use downbeat_sim::{EXPERIENCE_PER_LEVEL, LaneRules, Party};
use downbeat_synth::Sound;
use downbeat_view::{Figure, Pointing, Screen, Victory, speaker_of};

use super::cursor::CONFIRM;
use super::results::{DEAF_TIME, ResultsPage};
use super::{Next, Page, PageContent, PageView, Press};
use crate::context::Context;
use crate::settings::MenuKey;
use crate::story::{Deed, Direction, Mark, Reward, Role, Section, Staging};

const COUNT: Duration = Duration::from_millis(1_600);

pub(super) struct VictoryPage {
    section: &'static Section,
    reward: Reward,
    /// `None` once it has been opened.
    statistics: Option<Box<ResultsPage>>,
    staging: Staging,
    opened: Instant,
    counted: Instant,
    has_rung: bool,
}

impl VictoryPage {
    pub fn new(
        now: Instant,
        section: &'static Section,
        reward: Reward,
        statistics: ResultsPage,
    ) -> Self {
        let mut staging = Staging::new(section.scenery(), now);
        staging.carried.clone_from(&reward.carried);
        for (who, across) in reward.party.iter().zip([30.0, 17.0, 4.0]) {
            let role = Role(speaker_of(*who).id(), 1);
            for deed in [Deed::Put(Mark::at(across + 6.0)), Deed::Keep("cheer".into())] {
                staging.follow(&Direction::Actor(role, deed), now);
            }
            staging.set_mood(speaker_of(*who), Mood::Happy);
        }
        let statistics = Some(Box::new(statistics));
        Self {
            section,
            reward,
            statistics,
            staging,
            opened: now,
            counted: now + COUNT,
            has_rung: false,
        }
    }

    fn news(&self, context: &Context) -> Vec<String> {
        let Reward { before, after, rush, .. } = &self.reward;
        let health = |party: &Party| party.health(LaneRules::default().health_full);
        let grown = (after.level() > before.level()).then(|| {
            let [was, is] = [before, after].map(|party| (health(party), party.wound()));
            format!("Health {} → {}. A Perfect's wound {} → {}.", was.0, is.0, was.1, is.1)
        });
        let memory =
            (after.memories() > before.memories()).then(|| "A memory is back: see the map.".into());
        let key = &context.menu_hints(&[(&[MenuKey::More], "")])[0].keys;
        let leans = self.statistics.as_ref().is_some_and(|it| it.has_advice());
        let advice =
            leans.then(|| format!("You were steadily off the beat: {key} can correct it."));
        [rush.clone(), grown, memory, advice].into_iter().flatten().take(3).collect()
    }
}

/// `share` of the way through the count.
fn counted(Reward { before, spoils, .. }: &Reward, share: f32) -> (Vec<Figure>, Party) {
    let part = |whole: i64| (whole as f32 * share).round() as i64;
    let lines = [
        ("Experience", spoils.experience),
        ("Grace notes picked up", spoils.picked_up),
        ("Grace notes dropped", spoils.dropped),
    ];
    let figure = |(label, whole): (&str, i64)| Figure {
        label: label.into(),
        value: format!("+{}", part(whole)),
    };
    let party = Party { experience: before.experience + part(spoils.experience), ..*before };
    (lines.into_iter().filter(|(_, whole)| *whole > 0).map(figure).collect(), party)
}

impl Page for VictoryPage {
    fn shown(&mut self, context: &mut Context) {
        context.play_backing(self.section.chapter());
    }

    fn key(&mut self, context: &mut Context, press: Press) -> Next {
        match press.menu.filter(|_| press.at >= self.opened + DEAF_TIME) {
            Some(MenuKey::More) => {
                return self.statistics.take().map_or(Next::Stay, |it| Next::Replace(it));
            }
            Some(MenuKey::Confirm) if context.now < self.counted => self.counted = context.now,
            Some(MenuKey::Confirm | MenuKey::Back) => return Next::Close,
            _ => {}
        }
        Next::Stay
    }

    fn point(&mut self, context: &mut Context, _: Pointing) -> Next {
        self.key(context, Press::of_mouse(context.now, None, Some(MenuKey::Confirm)))
    }

    fn update(&mut self, context: &mut Context) -> Next {
        if context.now >= self.counted && !std::mem::replace(&mut self.has_rung, true) {
            let has_grown = self.reward.after.level() > self.reward.before.level();
            context.audio.sound(if has_grown { Sound::Win } else { Sound::Collect });
        }
        Next::Stay
    }

    fn next_wake(&self, _: &Context) -> Option<Instant> {
        (!self.has_rung).then_some(self.counted)
    }

    fn picture(&self, context: &Context) -> PageView {
        let (reward, staging, news) =
            (self.reward.clone(), self.staging.clone(), self.news(context));
        let (title, is_calm) = (self.section.title.clone(), context.settings.look().reduced_motion);
        let end = if is_calm { self.opened } else { self.counted };
        let painter = move |_: &downbeat_audio::Clock, at: Instant| {
            let (figures, party) =
                counted(&reward, (1.0 - (end - at).div_duration_f32(COUNT)).max(0.0));
            let to_go = party.experience_to_next_level().unwrap_or(0);
            let mut theatre = staging.theatre(at, None, is_calm);
            theatre.is_busy = !is_calm;
            let has_grown = at >= end && party.level() > reward.before.level();
            Screen::Victory(Victory {
                theatre,
                title: title.clone(),
                rank: reward.rank,
                figures,
                level: party.level(),
                experience: 1.0 - to_go as f32 / EXPERIENCE_PER_LEVEL as f32,
                level_up_age: has_grown.then(|| (at - end).as_secs_f32()),
                news: if at >= end { news.clone() } else { Vec::new() },
            })
        };
        let hints = context.menu_hints(&[(CONFIRM, "continue"), (&[MenuKey::More], "statistics")]);
        PageView::of(PageContent::Moving(Box::new(painter)), hints)
    }
}
