//! One save slot: how far the story has got, and the party.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use downbeat_sim::{Charm, Ending, Party, Rank, Side, Sim, SimState};
use serde::{Deserialize, Serialize};

use super::{Chapter, Section, Variables, steps};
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
    pub difficulty: u8,
    /// Nothing can be lost.
    pub assist: bool,
    experience: u32,
    found: u32,
    charms: Vec<String>,
    /// The best, by section.
    ranks: BTreeMap<String, String>,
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
    fn pass(&mut self, step: &str) -> bool {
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
        }
    }

    /// For telling the story from `step`: where the party is, or the start of a finished chapter.
    pub fn variables_at(&self, step: usize) -> Variables {
        self.before_chapter.get(steps()[step].1.id()).unwrap_or(&self.variables).clone()
    }

    pub fn party(&self) -> Party {
        let mut party = Party {
            experience: self.experience.into(),
            found: self.found.into(),
            ..Party::default()
        };
        for charm in Charm::ALL {
            party.charms[charm as usize] = self.charms.iter().any(|name| name == charm.name());
        }
        party
    }

    pub fn change_party<T>(&mut self, change: impl FnOnce(&mut Party) -> T) -> T {
        let mut party = self.party();
        let changed = change(&mut party);
        let stored = |number: i64| u32::try_from(number).unwrap_or(u32::MAX);
        (self.experience, self.found) = (stored(party.experience), stored(party.found));
        let owned = Charm::ALL.into_iter().filter(|charm| party.has(*charm));
        self.charms = owned.map(|charm| charm.name().into()).collect();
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
        format!("{place} · Level {}", self.party().level())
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
    pub fn settle(&mut self, section: &'static Section, sim: &Sim) -> Option<String> {
        let battle = match sim.state() {
            SimState::Lanes(lanes) => {
                Some(Some(lanes).filter(|_| lanes.ending() == Some(Ending::Cleared))?)
            }
            SimState::Duel(duel) if duel.winner()? == Side::One => None,
            SimState::Duel(_) if self.save.assist || section.is_lesson() => None,
            SimState::Duel(_) => return None,
        };
        self.save.pass(&section.id);
        if let Some(rank) = battle.map(|lanes| lanes.rank()) {
            let best = self.save.ranks.entry(section.id.clone()).or_default();
            *best = rank.max(rank_named(best)).name().into();
        }
        let before = self.save.party();
        let earned = self.save.change_party(|party| party.reward(battle));
        let after = self.save.party();
        let mut spoils = format!("{earned} experience.");
        if after.level() > before.level() {
            spoils += &format!(" Level {}!", after.level());
        }
        if after.memories() > before.memories() {
            spoils += " A memory is back: see the map.";
        }
        Some(spoils)
    }
}
