//! A moment of a duel. Player one stands on the left.
//!
//! Animation is timed in *beats*: the time between exchanges at the full pace, which is never
//! under half a second.

use downbeat_content::fighters::{Costume, Fighter, Stage};
use downbeat_sim::{Exchange, Move, Passage, Side, Strike};

use super::{Acting, Explanation, Knack, LessonCard, Stance};

#[derive(Clone, Debug, PartialEq)]
pub struct DuelScene {
    /// Display time, for ambient motion.
    pub seconds: f64,
    /// Rises by one a beat, and is whole on each.
    pub beats: f64,
    pub fighters: [FighterView; 2],
    /// Where the light is, sliding smoothly: -1 when the left fighter has it all, 1 the right.
    pub limelight: f32,
    /// Who leads, and by how much out of 100.
    pub lead: Option<(Side, i64)>,
    pub round: u8,
    pub rounds_to_win: i64,
    pub exchanges_left: i64,
    /// In the music's own beats. An exchange comes on each multiple of this in `Pulse::beats`.
    pub beats_per_exchange: i64,
    /// For the beat marker: the seconds until each exchange of the next two seconds, and since any
    /// in the last 0.2 s (negative). Empty in a solo.
    pub exchanges_due: Vec<f32>,
    /// Half the width of the on-beat and tight windows, in seconds.
    pub on_beat: f32,
    pub tight: f32,
    /// The exchanges of the last two seconds, oldest first.
    pub impacts: Vec<Impact>,
    pub explanation: Option<Explanation>,
    /// Such as "CHORUS ×2".
    pub passage_note: Option<&'static str>,
    /// It takes the place of the limelight's meter.
    pub lesson: Option<LessonCard>,
    pub call: Option<RoundCall>,
    pub solo: Option<SoloView>,
    pub shot: Shot,
    pub crowd: Crowd,
    /// `None` for a duel that is on nobody's home ground, which is in the crowd's `venue`.
    pub stage: Option<Stage>,
    /// The part of the song that is playing.
    pub passage: Passage,
    /// Show a large beat guide, what beats what, and each `FighterView::timing_note`.
    pub training: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct FighterView {
    /// Whose art to draw. Both sides may have the same one.
    pub fighter: Fighter,
    pub costume: Costume,
    /// The duellist's own, even if `fighter` only stands in for them.
    pub name: String,
    /// Such as "Player 1" or "Hard bot".
    pub player: String,
    /// For a person: the keys of Jab, Smash, Guard and Solo.
    pub keys: Option<[String; 4]>,
    pub acting: Acting,
    /// The clip before, still running, to blend out of.
    pub previous: Acting,
    pub rounds_won: i64,
    pub points: i64,
    /// From 0 to 1.
    pub hype: f32,
    pub can_solo: bool,
    pub streak: i64,
    /// Has pressed for the coming exchange. The move is secret.
    pub committed: bool,
    pub tell: Option<Move>,
    pub stance: Option<Stance>,
    /// The name of a string that one more move would finish, and that move.
    pub finishing: Option<(String, Move)>,
    pub knack: Option<Knack>,
    /// The last four exchanges, oldest first; `None` where the fighter did not press.
    pub recent: [Option<Strike>; 4],
    /// A word to float by the fighter, such as "TOO EARLY" or "FEINT",
    /// with its age, which is under 0.8.
    pub shout: Option<(String, f32)>,
    /// Such as "12 ms early", for a person's last press.
    pub timing_note: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Impact {
    pub exchange: Exchange,
    pub age: f32,
    pub age_beats: f32,
}

/// Such as "ROUND 2", "3", "SOLO", "RIFF WINS".
#[derive(Clone, Debug, PartialEq)]
pub struct RoundCall {
    pub text: String,
    /// A smaller line under it. May be empty.
    pub detail: String,
    /// Whose colour it takes.
    pub side: Option<Side>,
    pub age: f32,
}

/// A strip of two bars, the call and then its echo, with a lane for each move.
#[derive(Clone, Debug, PartialEq)]
pub struct SoloView {
    pub caller: Side,
    /// Such as "Riff calls: play up to 6 notes" or "Maestra: echo it!".
    pub prompt: String,
    /// From 0 to 1 through the call, and on to 2 through the echo.
    pub playhead: f32,
    /// How many eighths each bar has.
    pub eighths: u8,
    pub notes: Vec<SoloNote>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SoloNote {
    pub played: Move,
    /// From 0 to 1 in its bar.
    pub place: f32,
    /// Whether the echo matched it, once that is known.
    pub echoed: Option<bool>,
}

/// What the director wants. `amount` eases from 0, which is the fight camera, to 1 and back.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shot {
    Fight,
    PushIn {
        on: Side,
        amount: f32,
    },
    /// Round the stadium, with `progress` from 0 to 1.
    Sweep {
        progress: f32,
        amount: f32,
    },
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Crowd {
    /// From 0 to 1, following the fighters' hype.
    pub energy: f32,
    /// Since the last big hit, round win or off-beat flop.
    pub cheer_age: Option<f32>,
    pub groan_age: Option<f32>,
    pub venue: VenueKind,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum VenueKind {
    Club,
    Hall,
    #[default]
    Bowl,
}

impl Impact {
    /// The winner and their strike.
    pub fn winning(&self) -> Option<(Side, Strike)> {
        self.exchange.winning()
    }
}

impl FighterView {
    /// How full each quarter of the hype is. A feint costs one.
    pub fn hype_quarters(&self) -> [f32; 4] {
        [0.0, 1.0, 2.0, 3.0].map(|before| (self.hype * 4.0 - before).clamp(0.0, 1.0))
    }

    /// A single exchange is not worth showing.
    pub fn is_on_a_streak(&self) -> bool {
        self.streak >= 2
    }
}

impl SoloView {
    /// Whose bar it is.
    pub fn performer(&self) -> Side {
        if self.playhead < 1.0 { self.caller } else { self.caller.other() }
    }
}

/// The way that a side faces: 1 for the left one, which faces right, and -1 for the other.
pub fn facing(side: Side) -> f32 {
    [1.0, -1.0][side]
}
