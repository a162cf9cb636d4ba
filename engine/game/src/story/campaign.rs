//! One save slot: how far the story has got, and the party.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use downbeat_sim::{CHARM_SLOTS, Charm, Charms, Ending, Musician, Party};
use downbeat_sim::{Rank, Side, Sim, SimState, Spoils};
use downbeat_view::speaker_of;
use serde::{Deserialize, Serialize};

use super::plan::musician_named;
use super::{Chapter, Rush, Section, Step, Variables, chapters, steps};
use downbeat_library::Library;
use downbeat_library::rank_named;

pub(crate) const SLOTS: [u8; 3] = [1, 2, 3];
/// Each is the name of a chart.
pub(crate) const DIFFICULTIES: [&str; 4] = ["Easy", "Normal", "Hard", "Expert"];

/// Stored as JSON. A field added later needs a default, and one that this version does not know
/// makes it refuse the save rather than lose the field.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Save {
    /// The id of the latest scene or section that has been passed.
    passed: Option<String>,
    /// How far the next scene has been read: for each line gone past, what was chosen, or 0.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub bookmark: Vec<usize>,
    pub variables: Variables,
    /// As they stood before each chapter, by its first scene, for playing it again.
    before_chapter: BTreeMap<String, Variables>,
    /// As they stand in a chapter that is being played again, with its index.
    #[serde(skip)]
    retold: Option<(usize, Variables)>,
    pub difficulty: u8,
    /// Nothing can be lost.
    pub assist: bool,
    experience: u32,
    found: u32,
    /// Those that are owned.
    charms: Vec<String>,
    /// Until they have been chosen, as many as fit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    worn: Option<Vec<String>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    lead: Option<String>,
    /// How many runs were finished before this one.
    #[serde(default)]
    runs: u32,
    /// The quickest boss rush at each difficulty, in seconds.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    rushes: BTreeMap<String, u32>,
    #[serde(skip)]
    pub rush: Option<Rush>,
    /// The best, by section.
    ranks: BTreeMap<String, String>,
}

/// What came of a won section.
#[derive(Clone)]
pub(crate) struct Reward {
    pub spoils: Spoils,
    pub before: Party,
    pub after: Party,
    pub rank: Option<Rank>,
    /// The leader first.
    pub party: Vec<Musician>,
    pub carried: Vec<&'static str>,
    /// How a boss rush stands.
    pub rush: Option<String>,
}

pub(crate) struct Campaign {
    slot: u8,
    pub save: Save,
    /// What the slot holds, as far as this copy of the game knows.
    stored: Option<String>,
}

impl Save {
    /// How many of `steps()` are behind the party.
    pub fn progress(&self) -> usize {
        let passed = steps().iter().position(|(_, step)| Some(step.id()) == self.passed.as_deref());
        passed.map_or(0, |index| index + 1)
    }

    /// `None` once the story is over.
    pub fn chapter(&self) -> Option<&'static Chapter> {
        steps().get(self.progress()).map(|(chapter, _)| *chapter)
    }

    /// Moves on if `step` is the one that the party has reached, and says whether it was.
    pub fn pass(&mut self, step: &str) -> bool {
        let is_next = steps().get(self.progress()).is_some_and(|(_, next)| next.id() == step);
        if is_next {
            (self.passed, self.bookmark) = (Some(step.into()), Vec::new());
        }
        is_next
    }

    /// Keeps the variables that a scene ended on, unless it was only being played again.
    pub fn pass_scene(&mut self, knot: &str, variables: &Variables) {
        let opens_chapter = self.chapter().is_some_and(|c| c.steps().start == self.progress());
        if self.pass(knot) {
            let before = std::mem::replace(&mut self.variables, variables.clone());
            self.before_chapter.extend(opens_chapter.then(|| (knot.into(), before)));
            self.retold = None;
        } else {
            let step = steps().iter().find(|(_, step)| step.id() == knot);
            self.retold = step.map(|(chapter, _)| (chapter.index, variables.clone()));
        }
    }

    /// As the latest scene of a chapter that is being played has left them.
    pub fn variables_in(&self, chapter: &Chapter) -> &Variables {
        let retold = self.retold.as_ref().filter(|(index, _)| *index == chapter.index);
        retold.map_or(&self.variables, |(_, variables)| variables)
    }

    /// The poses that the band takes into that chapter's street and battles. A rush is no part of the story.
    pub fn carried_in(&self, chapter: &Chapter) -> Vec<&'static str> {
        let variables = Some(self.variables_in(chapter)).filter(|_| self.rush.is_none());
        super::plan::carried(|name| variables?.get(name).cloned())
    }

    /// For telling the story from `step`: where the party is, or the start of a finished chapter.
    pub fn variables_at(&self, step: usize) -> Variables {
        self.before_chapter.get(steps()[step].1.id()).unwrap_or(&self.variables).clone()
    }

    pub fn party(&self) -> Party {
        let named = |names: &[String]| -> Charms {
            Charm::ALL.into_iter().filter(|it| names.iter().any(|name| name == it.name())).collect()
        };
        let owned = named(&self.charms);
        let worn = self.worn.as_deref().map_or(owned, named);
        Party {
            experience: self.experience.into(),
            found: self.found.into(),
            owned,
            worn: worn.iter().filter(|charm| owned.has(*charm)).take(CHARM_SLOTS).collect(),
            is_seasoned: self.runs > 0 || self.rush.is_some(),
            health_lost: self.rush.map_or(0, |rush| rush.health_lost),
        }
    }

    pub fn lead(&self) -> Option<Musician> {
        musician_named(self.lead.as_ref()?)
    }

    pub fn set_lead(&mut self, lead: Option<Musician>) {
        self.lead = lead.map(|lead| speaker_of(lead).name().into());
    }

    /// Pip, and whoever else has had a lesson.
    pub fn joined(&self) -> Vec<Musician> {
        let has_met = |chapter: &&Chapter| self.runs > 0 || chapter.steps().start < self.progress();
        chapters().iter().rfind(has_met).unwrap_or(&chapters()[0]).party().into()
    }

    /// A chapter's party, with the leader first.
    pub fn in_file(&self, chapter: &Chapter) -> Vec<Musician> {
        let mut party = chapter.party().to_vec();
        party.sort_by_key(|musician| Some(*musician) != self.lead());
        party
    }

    /// The chapter of the furthest street that has been walked.
    pub fn last_street(&self) -> Option<&'static Chapter> {
        let walked = if self.runs > 0 { steps() } else { &steps()[..self.progress()] };
        walked
            .iter()
            .rfind(|(_, step)| matches!(step, Step::Street(_)))
            .map(|(chapter, _)| *chapter)
    }

    pub fn has_won(&self, section: &Section) -> bool {
        self.ranks.contains_key(&section.id)
    }

    pub fn has_finished_once(&self) -> bool {
        self.runs > 0 || self.chapter().is_none()
    }

    /// Starts a harder run. Only the place in the story and its choices are given up.
    pub fn begin_again(&mut self) {
        (self.passed, self.runs) = (None, self.runs.saturating_add(1));
        (self.variables, self.before_chapter) = <_>::default();
    }

    pub fn best_rush(&self) -> Option<u32> {
        self.rushes.get(self.difficulty()).copied()
    }

    /// Says how the rush stands after a win, and keeps its time if it is over and the best.
    fn keep_rush(&mut self) -> Option<String> {
        let rush = self.rush?;
        let seconds = downbeat_text::seconds(rush.time) as u32;
        let is_best = rush.boss().is_none()
            && !self.assist
            && self.best_rush().is_none_or(|best| seconds < best);
        self.rushes.extend(is_best.then(|| (self.difficulty().into(), seconds)));
        Some(rush.progress() + if is_best { " Your best!" } else { "" })
    }

    pub fn change_party<T>(&mut self, change: impl FnOnce(&mut Party) -> T) -> T {
        let mut party = self.party();
        let changed = change(&mut party);
        let stored = |number: i64| u32::try_from(number).unwrap_or(u32::MAX);
        (self.experience, self.found) = (stored(party.experience), stored(party.found));
        let names = |charms: Charms| charms.iter().map(|charm| charm.name().into()).collect();
        (self.charms, self.worn) = (names(party.owned), Some(names(party.worn)));
        changed
    }

    /// The lowest of the best ranks of its battles.
    pub fn rank(&self, chapter: &Chapter) -> Option<Rank> {
        let battles = chapter.sections.iter().filter(|s| !s.is_lesson() && !s.is_duel());
        battles.map(|battle| self.ranks.get(&battle.id).map(|name| rank_named(name))).min()?
    }

    pub fn difficulty(&self) -> &'static str {
        DIFFICULTIES[usize::from(self.difficulty)]
    }

    pub fn summary(&self) -> String {
        let place = self.chapter().map_or("Finished".into(), Chapter::caption);
        let run = if self.runs > 0 {
            format!("Run {} · ", u64::from(self.runs) + 1)
        } else {
            String::new()
        };
        format!("{run}{place} · Level {}", self.party().level())
    }
}

impl Campaign {
    /// An empty slot gives a new game, which is not stored until something happens in it.
    pub fn load(library: &Library, slot: u8) -> Result<Self> {
        let stored = library.database.save(slot)?;
        let read = |text: &str| {
            let save: Save = serde_json::from_str(text).ok()?;
            let is_known = save.passed.is_none() || save.progress() > 0;
            (is_known && usize::from(save.difficulty) < DIFFICULTIES.len()).then_some(save)
        };
        let save = stored.as_deref().map_or(Some(Save::default()), read);
        let save =
            save.with_context(|| format!("slot {slot} is damaged, or from a newer Downbeat"))?;
        Ok(Self { slot, save, stored })
    }

    pub fn is_new(&self) -> bool {
        self.stored.is_none()
    }

    pub fn store(&mut self, library: &Library) -> Result<()> {
        let text = serde_json::to_string(&self.save)?;
        library.check_keeping()?;
        if self.stored.as_ref() != Some(&text) {
            library.database.replace_save(self.slot, self.stored.as_deref(), Some(&text))?;
            self.stored = Some(text);
        }
        Ok(())
    }

    /// Takes the result of a section. If it was won, says what that brought.
    pub fn settle(&mut self, section: &'static Section, sim: &Sim) -> Option<Reward> {
        let save = &mut self.save;
        let (battle, is_won) = match sim.state() {
            SimState::Lanes(lanes) => (Some(lanes), lanes.ending() == Some(Ending::Cleared)),
            SimState::Duel(duel) => {
                (None, duel.winner()? == Side::One || save.assist || section.is_lesson())
            }
        };
        match &mut save.rush {
            // One that is played again from its statistics is no part of the rush.
            Some(rush) if rush.boss().is_some_and(|boss| boss.id == section.id) => {
                rush.take(sim, battle.filter(|_| is_won));
            }
            None if is_won => _ = save.pass(&section.id),
            _ => {}
        }
        if !is_won {
            return None;
        }
        let bounty = if save.has_won(section) { 0 } else { section.bounty };
        let rank = battle.map(|lanes| lanes.rank());
        if let Some(rank) = rank {
            let best = save.ranks.entry(section.id.clone()).or_default();
            *best = rank.max(rank_named(best)).name().into();
        }
        let before = save.party();
        let spoils = save.change_party(|party| party.reward(battle, bounty));
        let (after, party) = (save.party(), save.in_file(section.chapter()));
        let carried = save.carried_in(section.chapter());
        Some(Reward { spoils, before, after, rank, party, carried, rush: save.keep_rush() })
    }
}
