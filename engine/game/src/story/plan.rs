//! The chapters and their sections, as `content/story/campaign.toml` lays them out.

use std::ops::Range;
use std::sync::LazyLock;

use downbeat_content::fighters::Fighter;
use downbeat_content::songs::{BACKING_LOOPS, BuiltIn};
use downbeat_content::story::{Foe, PLAN};
use downbeat_sim::{Chart, DuelRules, Encounter, LaneRules, Musician, Party};
use downbeat_view::speaker_of;
use serde::Deserialize;

#[derive(Deserialize)]
struct CampaignFile {
    chapters: Vec<Chapter>,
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
    /// From zero.
    #[serde(skip)]
    pub index: usize,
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
}

pub(crate) fn chapters() -> &'static [Chapter] {
    static CHAPTERS: LazyLock<Vec<Chapter>> = LazyLock::new(|| {
        let mut chapters =
            toml::from_str::<CampaignFile>(PLAN).expect("the plan is tested").chapters;
        for (index, chapter) in chapters.iter_mut().enumerate() {
            chapter.index = index;
            chapter.sections.iter_mut().for_each(|section| section.chapter = index);
        }
        chapters
    });
    &CHAPTERS
}

/// The whole campaign in order.
pub(crate) fn steps() -> &'static [(&'static Chapter, Step)] {
    static STEPS: LazyLock<Vec<(&Chapter, Step)>> = LazyLock::new(|| {
        let of_chapter = |chapter: &'static Chapter| {
            chapter.scenes.iter().enumerate().flat_map(move |(index, scene)| {
                let section = chapter.sections.get(index).map(Step::Section);
                [Step::Scene(scene)].into_iter().chain(section).map(move |step| (chapter, step))
            })
        };
        chapters().iter().flat_map(of_chapter).collect()
    });
    &STEPS
}

pub(crate) fn section(id: &str) -> Option<&'static Section> {
    chapters().iter().flat_map(|chapter| &chapter.sections).find(|section| section.id == id)
}

impl Step {
    pub fn id(self) -> &'static str {
        match self {
            Self::Scene(knot) => knot,
            Self::Section(section) => &section.id,
        }
    }
}

impl Chapter {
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

    pub fn musicians(&self) -> impl Iterator<Item = Musician> + Clone {
        self.musicians.iter().map(|name| {
            let mut all = Musician::ALL.into_iter();
            all.find(|musician| speaker_of(*musician).name() == name).expect("the plan is tested")
        })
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
        party.rules(encounter, self.chapter as i64, chart, base)
    }

    pub fn duel_rules(&self, base: DuelRules) -> DuelRules {
        if self.is_lesson() { base.sparring() } else { base }
    }
}
