//! The chapters and their sections, as `content/story/campaign.toml` lays them out.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::LazyLock;

use downbeat_content::fighters::Fighter;
use downbeat_content::songs::{BACKING_LOOPS, BuiltIn};
use downbeat_content::story::{Foe, art::puppet, plan};
use downbeat_sim::{Chart, DuelRules, Encounter, LaneRules, Musician, Party, Trick};
use downbeat_view::speaker_of;
use serde::Deserialize;

use super::direction::Role;
use super::foes::{Boss, Thrower};
use super::script::{Scene, Variable};

#[derive(Deserialize)]
struct CampaignFile {
    chapters: Vec<Chapter>,
    foes: BTreeMap<Foe, Thrower>,
    bosses: BTreeMap<Foe, Boss>,
    /// By the name of a pose: the variable that calls for it, and its value then.
    carried: BTreeMap<String, (String, Variable)>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Chapter {
    pub name: String,
    pub about: String,
    pub scenery: String,
    backing: String,
    scenes: Vec<String>,
    pub sections: Vec<Section>,
    pub street: Street,
    /// From zero.
    #[serde(skip)]
    pub index: usize,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Street {
    pub id: String,
    pub name: String,
    /// The id of the step that it leads to.
    before: String,
    pub spots: Vec<Spot>,
    pub fight: Section,
}

/// With no knot, shop or fight, it is the way on.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Spot {
    pub name: String,
    actor: String,
    pub knot: Option<String>,
    #[serde(default)]
    pub shop: bool,
    #[serde(default)]
    pub fight: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Kind {
    Lesson,
    Skirmish,
    Boss,
    /// The duel's lesson.
    Sparring,
    Duel,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Section {
    pub id: String,
    pub title: String,
    pub kind: Kind,
    pub song: String,
    pub foe: Option<Foe>,
    /// In place of its chapter's.
    scenery: Option<String>,
    /// In grace notes, for winning it the first time.
    #[serde(default)]
    pub bounty: i64,
    #[serde(default)]
    pub(super) from: i64,
    pub(super) bars: Option<i64>,
    #[serde(default)]
    musicians: Vec<String>,
    pub(super) turn: Option<i64>,
    pub(super) notes: Option<String>,
    #[serde(default)]
    prompts: Vec<(i64, String)>,
    fighter: Option<String>,
    #[serde(skip)]
    chapter: usize,
}

#[derive(Clone, Copy)]
pub(crate) enum Step {
    /// By the name of its knot.
    Scene(&'static str),
    Section(&'static Section),
    Street(&'static Street),
}

static FILE: LazyLock<CampaignFile> = LazyLock::new(|| {
    let mut file: CampaignFile = toml::from_str(plan()).expect("the plan is tested");
    for (index, chapter) in file.chapters.iter_mut().enumerate() {
        chapter.index = index;
        let sections = chapter.sections.iter_mut().chain([&mut chapter.street.fight]);
        sections.for_each(|section| section.chapter = index);
    }
    file
});

pub(crate) fn chapters() -> &'static [Chapter] {
    &FILE.chapters
}

/// The optional fights too.
pub(crate) fn sections() -> impl Iterator<Item = &'static Section> {
    chapters().iter().flat_map(|chapter| chapter.sections.iter().chain([&chapter.street.fight]))
}

/// The whole campaign in order.
pub(crate) fn steps() -> &'static [(&'static Chapter, Step)] {
    static STEPS: LazyLock<Vec<(&Chapter, Step)>> = LazyLock::new(|| {
        let of_chapter = |chapter: &'static Chapter| {
            let told = chapter.scenes.iter().enumerate().flat_map(|(index, scene)| {
                [Step::Scene(scene)]
                    .into_iter()
                    .chain(chapter.sections.get(index).map(Step::Section))
            });
            let street = |next: Step| {
                (next.id() == chapter.street.before).then_some(Step::Street(&chapter.street))
            };
            told.flat_map(move |step| street(step).into_iter().chain([step]))
                .map(move |step| (chapter, step))
        };
        chapters().iter().flat_map(of_chapter).collect()
    });
    &STEPS
}

pub(crate) fn section(id: &str) -> Option<&'static Section> {
    sections().find(|section| section.id == id)
}

/// The poses that choices have left the cast in, given each variable's value by its name.
pub(super) fn carried(value: impl Fn(&str) -> Option<Variable>) -> Vec<&'static str> {
    let called = FILE.carried.iter().filter(|(_, (name, then))| value(name).as_ref() == Some(then));
    called.map(|(pose, _)| pose.as_str()).collect()
}

impl Scene {
    /// As of the line just read.
    pub fn carried(&self) -> Vec<&'static str> {
        carried(|name| self.variable(name))
    }
}

/// The first three memories are the musicians', each told where they were met.
pub(crate) fn memory_scenery(index: usize) -> &'static str {
    &chapters()[if index < 3 { index } else { chapters().len() - 1 }].scenery
}

pub(super) fn musician_named(name: &str) -> Option<Musician> {
    Musician::ALL.into_iter().find(|musician| speaker_of(*musician).name() == name)
}

impl Step {
    pub fn id(self) -> &'static str {
        match self {
            Self::Scene(knot) => knot,
            Self::Section(section) => &section.id,
            Self::Street(street) => &street.id,
        }
    }
}

impl Spot {
    pub fn role(&self) -> Role {
        Role::read(&self.actor).expect("the plan is tested")
    }

    pub fn is_a_person(&self) -> bool {
        puppet(&self.actor).is_some_and(|(_, puppet)| puppet.can("walk"))
    }
}

impl Chapter {
    /// One musician joins at the start of each of the first three.
    pub fn party(&self) -> &'static [Musician] {
        &Musician::ALL[..(self.index + 1).min(Musician::ALL.len())]
    }

    pub fn backing(&self) -> &'static BuiltIn {
        BACKING_LOOPS.iter().find(|song| song.id == self.backing).expect("the plan is tested")
    }

    /// Its part of `steps()`.
    pub fn steps(&self) -> Range<usize> {
        let first = |index| steps().partition_point(|(chapter, _)| chapter.index < index);
        first(self.index)..first(self.index + 1)
    }

    pub fn caption(&self) -> String {
        format!("Chapter {} · {}", self.index + 1, self.name)
    }
}

impl Section {
    pub fn chapter(&self) -> &'static Chapter {
        &chapters()[self.chapter]
    }

    pub fn is_duel(&self) -> bool {
        matches!(self.kind, Kind::Sparring | Kind::Duel)
    }

    pub fn is_lesson(&self) -> bool {
        matches!(self.kind, Kind::Lesson | Kind::Sparring)
    }

    pub fn scenery(&self) -> &str {
        self.scenery.as_ref().unwrap_or(&self.chapter().scenery)
    }

    pub fn boss(&self) -> Option<&'static Boss> {
        FILE.bosses.get(&self.foe?)
    }

    pub fn thrower(&self) -> Option<&'static Thrower> {
        FILE.foes.get(&self.foe?)
    }

    /// In the order of their turns. A `lead` who has joined plays a solo battle, or every other turn.
    pub fn musicians(&self, lead: Option<Musician>) -> Vec<Musician> {
        let written =
            self.musicians.iter().map(|name| musician_named(name).expect("the plan is tested"));
        match lead.filter(|lead| !self.is_lesson() && self.chapter().party().contains(lead)) {
            None => written.collect(),
            Some(lead) if self.musicians.len() < 2 => vec![lead],
            Some(lead) => {
                written.filter(|it| *it != lead).flat_map(|other| [lead, other]).collect()
            }
        }
    }

    /// The party's, then the rival.
    pub fn fighters(&self) -> [Fighter; 2] {
        let mut fighters = Fighter::default_pair();
        fighters.sort_by_key(|fighter| Some(fighter.name()) != self.fighter.as_deref());
        fighters
    }

    /// What to tell the player in `bar`.
    pub fn prompt(&self, bar: i64, keys: &[String]) -> Option<String> {
        let (_, text) = self.prompts.iter().rfind(|(from, _)| *from <= bar.max(0))?;
        (!text.is_empty()).then(|| text.replace("{keys}", &keys.join(" ")))
    }

    pub fn lane_rules(&self, party: &Party, chart: &Chart, base: LaneRules) -> LaneRules {
        let encounter = match self.kind {
            Kind::Skirmish => Encounter::Skirmish,
            Kind::Boss => Encounter::Boss,
            _ => Encounter::Lesson,
        };
        let trick = self.boss().map_or(Trick::None, Boss::trick);
        let rules = party.rules(encounter, self.chapter as i64, chart, LaneRules { trick, ..base });
        let foe_health = rules.foe_health * self.boss().map_or(100, |boss| boss.health) / 100;
        LaneRules { foe_health, ..rules }
    }

    pub fn duel_rules(&self, base: DuelRules) -> DuelRules {
        if self.is_lesson() { base.sparring() } else { base }
    }
}
