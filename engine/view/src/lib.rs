//! What `game` hands to a frontend: everything to draw, as plain data.
//!
//! A picture is a function of one [`View`] alone, so any moment of any replay can be drawn by
//! itself. Ages and spans are in real seconds unless their names say otherwise. All text is free of
//! control characters.

mod battle;
mod clips;
mod colour_set;
mod duel;
mod exchange;
mod lanes;
mod look;
mod menus;
pub mod palette;
mod picture;
mod playfield;
mod pointer;
mod practice;
mod profile;
mod results;
mod review;
mod room;
mod scales;
mod skin;
mod story;
mod theatre;
mod veil;
mod versus;

pub use battle::{BattleView, Blow, FoeActing, FoeView, SkillView, TrickView};
pub use clips::{Acting, CLIPS, Clip};
pub use colour_set::{ColourSet, LaneRow, Rhythm};
pub use downbeat_content::fighters::{Badge, Costume, Fighter, Stage};
// Plain values only. Nothing that plays by the rules may join them.
pub use downbeat_sim::{
    Ending, Exchange, Grade, Letter, Move, Musician, Rank, Side, Strike, StrikeTiming, Tier, Time,
};
pub use downbeat_sim::{Opening, OpeningKind, Passage, Reason, Trick};
pub use downbeat_text as words;
pub use duel::{Crowd, DuelScene, FighterView, Impact, RoundCall, Shot, SoloNote, SoloView};
pub use duel::{VenueKind, facing};
pub use exchange::{Explanation, Knack, LessonCard, LessonStep, Stance};
pub use lanes::{BeatLine, Flash, FlashKind, Hero, HeroAct, HitError, LaneKey, LaneScene};
pub use lanes::{LaneStyle, NoteShape, NoteState, NoteView, Verdict};
pub use look::{Colours, Direction, FramePacing, Look, Quality};
pub use menus::ListBackdrop;
pub use menus::{Best, Calibration, CalibrationStep, ChartCard, Hint, Menu, Row, SongCard};
pub use menus::{ScoreCard, SongSelect, Status, Value, scrolled};
pub use picture::Picture;
pub use playfield::{ColourBy, NoteStyle, Playfield, ReadoutPlace, WindowView, arrow_of};
pub use pointer::{Area, Gesture, Mouse, Pointing, Target, Targets};
pub use practice::{Pass, PracticeView, Race};
pub use profile::{LaneBars, ProfileEntry, ProfileView, RatingGraph, StrengthBar};
pub use results::{
    DuelResult, Figure, GraphPoint, Histogram, JudgementCount, LaneResult, Outcome, Results,
};
pub use review::PressView;
pub use room::{Chat, Placing, Remark, RoomRow, RoomView};
pub use scales::count_up;
pub use skin::{BodyFill, LaneSkin, PlayfieldArt, Skin, SkinImage};
pub use story::speaker_of;
pub use story::{Dialogue, Knock, Line, Place, Portrait, Reached, Street, Victory, WorldMap};
pub use theatre::{Actor, LIMELIGHT_PLACE, Theatre, musician_posture};
pub use veil::Veil;
pub use versus::{Versus, VersusCorner};

#[derive(Clone, Debug, PartialEq)]
pub struct View {
    pub screen: Screen,
    /// Drawn over the screen.
    pub overlay: Option<Overlay>,
    /// Present while a replay is being watched.
    pub transport: Option<Transport>,
    /// One passing line, such as why there is no sound.
    pub notice: Option<String>,
    /// The keys that work now, most important first. Every screen shows them.
    pub hints: Vec<Hint>,
    /// What the mouse is over, to be lit.
    pub hovered: Option<Target>,
    /// The row or song that a list stays centred on while the mouse selects others, so that
    /// nothing moves between one click and the next.
    pub anchor: Option<usize>,
    pub pulse: Pulse,
    /// Since this screen opened.
    pub age: f32,
    pub look: Look,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Screen {
    Title(Menu),
    Songs(SongSelect),
    Profile(Box<ProfileView>),
    /// Before a duel.
    Versus(Versus),
    /// Settings, key bindings, the list of replays: any plain list, which may need scrolling.
    Menu(Menu),
    Calibration(Calibration),
    Lanes(Box<LaneScene>),
    /// Two people at one machine. Each scene's title is its player.
    SideBySide(Box<[LaneScene; 2]>),
    Duel(Box<DuelScene>),
    Room(Box<RoomView>),
    Results(Results),
    Dialogue(Dialogue),
    Street(Street),
    Victory(Victory),
    Map(WorldMap),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Overlay {
    /// The pause menu, or a question such as "press a key".
    Menu(Menu),
    /// A menu beside a lane level, which plays on in what room is left.
    Panel(Menu),
    /// Counts down to 1 before a paused play goes on. It must not hide the notes.
    CountIn { number: u8, age: f32 },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Transport {
    pub paused: bool,
    /// From 0 to 1.
    pub progress: f32,
    /// Such as "0:42 / 2:10  1.50×".
    pub label: String,
    /// Where along it notes were lost, in order and on the scale of `progress`.
    pub misses: Vec<f32>,
}

/// Where the music is, for all that pulses on the beat.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pulse {
    /// Since beat zero; negative before it.
    pub beats: f64,
    /// From zero.
    pub beat_in_bar: u8,
    pub beats_per_bar: u8,
    /// 1 on a beat, or in a duel on an exchange, dying away to 0. It comes at most three times a
    /// second, and is always 0 with reduced motion, so it is safe to flash by.
    pub throb: f32,
}

impl Screen {
    pub fn menu(&self) -> Option<&Menu> {
        match self {
            Self::Title(menu) | Self::Menu(menu) => Some(menu),
            Self::Versus(Versus { menu, .. }) | Self::Results(Results { menu, .. }) => Some(menu),
            Self::Map(WorldMap { menu, .. }) => Some(menu),
            Self::Room(room) => Some(&room.menu),
            _ => None,
        }
    }

    pub fn theatre(&self) -> Option<&Theatre> {
        match self {
            Self::Dialogue(Dialogue { theatre, .. })
            | Self::Street(Street { theatre, .. })
            | Self::Victory(Victory { theatre, .. }) => Some(theatre),
            _ => None,
        }
    }
}

impl View {
    /// The one that has the keys.
    pub fn menu(&self) -> Option<&Menu> {
        match &self.overlay {
            Some(Overlay::Menu(menu) | Overlay::Panel(menu)) => Some(menu),
            _ => self.screen.menu(),
        }
    }

    /// For the clipboard, if it differs from the `last` view's.
    pub fn news_to_copy(&self, last: &mut Option<String>) -> Option<String> {
        let text = if let Screen::Room(room) = &self.screen { room.to_copy.clone() } else { None };
        let is_new = std::mem::replace(last, text.clone()) != text;
        text.filter(|_| is_new)
    }

    /// The title with no menu, to show before the game has started.
    pub fn splash(look: Look) -> Self {
        let screen = Screen::Title(Menu::default());
        let (hints, pulse) = (Vec::new(), Pulse::default());
        Self {
            screen,
            overlay: None,
            transport: None,
            notice: None,
            hovered: None,
            anchor: None,
            hints,
            pulse,
            age: 0.0,
            look,
        }
    }

    /// Whether the picture must move at the full frame rate. Otherwise a menu is only idling, and
    /// may be drawn slowly until the next change.
    pub fn needs_every_frame(&self) -> bool {
        let halted = matches!(self.overlay, Some(Overlay::Menu(_)))
            || self.transport.as_ref().is_some_and(|transport| transport.paused);
        let is_typing = matches!(&self.screen, Screen::Dialogue(talk) if talk.is_typing());
        is_typing
            || self.screen.theatre().is_some_and(|theatre| theatre.is_busy)
            || !halted
                && matches!(
                    self.screen,
                    Screen::Lanes(_)
                        | Screen::SideBySide(_)
                        | Screen::Duel(_)
                        | Screen::Calibration(_)
                )
    }
}

/// Fast at first, and settling at 1 when `progress` reaches 1.
pub fn ease_out(progress: f32) -> f32 {
    1.0 - (1.0 - progress.clamp(0.0, 1.0)).powi(3)
}

/// Gentle at both ends.
pub fn ease_in_out(progress: f32) -> f32 {
    let progress = progress.clamp(0.0, 1.0);
    progress * progress * (3.0 - 2.0 * progress)
}

/// From 0 to 1 while something of this age lasts.
pub fn during(age: Option<f32>, seconds: f32) -> Option<f32> {
    age.map(|age| age / seconds).filter(|progress| (0.0..1.0).contains(progress))
}
