//! A moment of a lane level.

use downbeat_sim::{Ending, Grade, Musician, Tier};

use super::{LaneRow, PlayfieldArt, Rhythm, Veil, palette};

#[derive(Clone, Debug, PartialEq)]
pub struct LaneScene {
    pub title: String,
    pub artist: String,
    pub chart: String,
    /// Such as "tap-only", "auto", "mirror" and "1.25×".
    pub badges: Vec<String>,
    pub style: LaneStyle,
    pub musician: Musician,
    /// Poses that the story has left its musicians in.
    pub carried: Vec<&'static str>,
    /// The name of the backdrop.
    pub scenery: String,
    pub art: PlayfieldArt,
    /// Display time, for scrolling scenery and particles. Negative in the lead-in.
    pub seconds: f64,
    /// One for each lane, from 1 to 18.
    pub keys: Vec<LaneKey>,
    /// As in [`LaneRow`].
    pub scratches: u8,
    /// In order of time.
    pub notes: Vec<NoteView>,
    pub lines: Vec<BeatLine>,
    /// Only while a replay is being watched.
    pub presses: Vec<super::PressView>,
    /// What happened in the last second, oldest first.
    pub flashes: Vec<Flash>,
    pub verdict: Option<Verdict>,
    pub hero: Hero,
    /// The latest hits, oldest first, for the hit-error bar.
    pub errors: Vec<HitError>,
    /// Half the width of each window now.
    pub perfect_ms: f32,
    pub good_ms: f32,
    pub score: i64,
    pub combo: i64,
    /// Such as "97.50%".
    pub accuracy: String,
    pub collected: i64,
    /// From 0 to 1, like `progress`.
    pub health: f32,
    pub progress: f32,
    /// In the story.
    pub battle: Option<super::BattleView>,
    /// Against the ghost of the best replay.
    pub race: Option<super::Race>,
    /// In an online race, best first.
    pub placings: Vec<super::Placing>,
    pub practice: Option<super::PracticeView>,
    /// With its age.
    pub ending: Option<(Ending, f32)>,
}

/// How a lane level is shown. The window's highway is flat or a road, by its setting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LaneStyle {
    Scene,
    Highway,
}

#[derive(Clone, Debug, PartialEq)]
pub struct LaneKey {
    /// Such as "D".
    pub label: String,
    /// 1 while the key is down or its hold is kept, fading to 0 soon after.
    pub lit: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NoteView {
    pub lane: u8,
    pub shape: NoteShape,
    /// 1 at the far edge and 0 on the trigger, with the chart's scroll changes worked in; down to
    /// -0.3 once past. The head of a held note stays at 0.
    pub ahead: f32,
    /// The same for the end of a hold or roll, which may be beyond 1. Otherwise equal to `ahead`.
    /// Where a chart scrolls backwards it is the nearer of the two.
    pub tail: f32,
    pub state: NoteState,
    pub rhythm: Rhythm,
    /// Draw by `opacity`, `body` and `tail_opacity`, which heed it.
    pub veil: Veil,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoteShape {
    Tap,
    Hold,
    Roll,
    Lift,
    Mine,
    Obstacle,
    Collectible,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoteState {
    Coming,
    Held,
    /// Missed, dropped or passed by, and scrolling away.
    Spent,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BeatLine {
    pub ahead: f32,
    pub starts_bar: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Flash {
    /// The note's id, or 0 for a stumble.
    pub id: usize,
    pub lane: u8,
    pub kind: FlashKind,
    pub age: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FlashKind {
    /// Late is positive.
    Hit {
        grade: Grade,
        error_ms: f32,
    },
    Missed,
    Sustained,
    Dropped,
    Rolled,
    Hurt,
    Collected,
    Stumbled,
}

/// The latest judgement, in the judge's own word, or the latest fault.
#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    /// Such as "MARVELOUS", "300" or "DROPPED".
    pub word: String,
    /// A fault is a `Miss`.
    pub tier: Tier,
    /// "early" or "late", if that is worth saying.
    pub lean: Option<&'static str>,
    pub age: f32,
}

impl Verdict {
    /// How long one is shown.
    pub const SECONDS: f32 = 0.6;
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hero {
    pub lane: u8,
    /// The lane with a fraction, while the hero is still hopping over to it.
    pub place: f32,
    pub act: HeroAct,
    /// Since the act began. An attack has no wind-up: its impact is at 0.
    pub age: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HeroAct {
    Run,
    /// Taking over, as a level starts.
    Switch,
    /// Moved without striking anything.
    LaneChange,
    /// `count` rises by one a hit, for alternating between attacks.
    Attack {
        count: usize,
    },
    Hold,
    Hurt,
    Cheer,
    Fall,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HitError {
    pub error_ms: f32,
    pub grade: Grade,
    pub age: f32,
}

impl NoteView {
    /// Of the head, from 0 to 1.
    pub fn opacity(&self) -> f32 {
        self.veil.opacity(self.ahead)
    }

    /// Of the end of a hold or roll.
    pub fn tail_opacity(&self) -> f32 {
        self.veil.opacity(self.tail)
    }

    /// What is seen of a hold or roll between its head and its end, nearest place first.
    pub fn body(&self) -> Option<[f32; 2]> {
        self.veil.clip([self.ahead, self.tail])
    }

    /// Whether it matters which lane the hero is in as it passes.
    pub fn is_prop(&self) -> bool {
        matches!(self.shape, NoteShape::Obstacle | NoteShape::Collectible)
    }
}

impl Flash {
    const BOUNCE_SECONDS: f32 = 0.5;

    /// Whether it cost health.
    pub fn is_fault(&self) -> bool {
        use FlashKind::{Dropped, Hurt, Missed, Stumbled};
        matches!(self.kind, Missed | Dropped | Hurt | Stumbled)
    }

    /// Where a hit note is on its cosine arc: how far along from 0 to 1, and how high from 0 to 1.
    pub fn bounce(&self) -> Option<(f32, f32)> {
        let along = self.age / Self::BOUNCE_SECONDS;
        let is_flying = matches!(self.kind, FlashKind::Hit { .. }) && along < 1.0;
        is_flying.then(|| (along, ((along - 0.5) * std::f32::consts::PI).cos()))
    }
}

impl LaneScene {
    pub fn row(&self) -> LaneRow {
        LaneRow { lanes: self.keys.len() as u8, scratches: self.scratches }
    }

    /// The word that ends the level, its colour and its age.
    pub fn ending_call(&self) -> Option<(&'static str, palette::Rgb, f32)> {
        self.ending.map(|(ending, age)| match ending {
            Ending::Cleared => ("CLEARED", palette::GOLD, age),
            Ending::Failed => ("FAILED", palette::MAGENTA, age),
        })
    }
}
