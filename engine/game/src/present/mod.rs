//! Builds view data from the simulation: a function of its state, recent events and the time.

mod acting;
mod battle;
mod director;
mod duel;
mod explaining;
mod ghost;
mod habits;
mod lanes;
mod lesson;
mod results;
mod review;
mod rhythm;
mod scrolling;
mod verdict;

use std::sync::Arc;
use std::time::Instant;

use downbeat_audio::Clock;
use downbeat_sim::bots::Tutor;
use downbeat_sim::{Duel, Sim, SimState, TempoMap, Time};
use downbeat_sim::{
    Event, Lanes, PlayerInfo, PlayerKind, Position, Replay, ReplayInfo, Setup, Side,
};
pub(crate) use ghost::Ghost;
pub(crate) use lesson::{topic_name, topic_text};
pub(crate) use results::results;
pub use results::summary;
pub(crate) use review::Review;

use crate::settings::{Control, Group, Settings};
use crate::story::built_in_or_section;
use crate::story::{Save, Section, section};
use downbeat_library::Song;
use downbeat_text::{capitalised, seconds, time_of_seconds};
use downbeat_view::{
    LaneStyle, Look, Musician, PracticeView, Pulse, Race, Screen, View, WindowView,
};

/// A screen at any instant.
pub(crate) type MovingScreen = Box<dyn Fn(&Clock, Instant) -> Screen + Send + Sync>;

/// How long a note is on the highway at the default scroll speed.
const APPROACH: Time = Time::from_millis(1_100);
/// The scene is wider than the highway is tall, so a note is on it for longer.
const SCENE_APPROACH_PERCENT: i64 = 170;
/// As many of the latest events as any picture needs.
const EVENTS_PICTURED_MAX: usize = 320;
/// Throbs are a power of two of beats apart, and no more frequent than this.
const THROBS_PER_SECOND_MAX: f64 = 3.0;

/// The two clocks of one frame.
#[derive(Clone, Copy)]
pub(crate) struct FrameTimes {
    /// What the simulation and its events are as of.
    pub simulated: Time,
    /// When the frame will be seen, which is what things are placed for.
    pub shown: Time,
}

/// What a lane level is measured against.
pub(crate) enum Comparison {
    None,
    Ghost(Ghost),
    /// A replay's own presses.
    Review(Arc<Review>),
    /// With the real time that the whole chart would take.
    Practice {
        view: PracticeView,
        length: Time,
    },
}

/// What stays the same through a play.
pub(crate) struct Presenter {
    pub about: ReplayInfo,
    style: LaneStyle,
    /// How much longer than on the highway a note is on screen.
    room_percent: i64,
    musician: Musician,
    carried: Vec<&'static str>,
    scenery: String,
    section: Option<&'static Section>,
    skill_key: String,
    lane_keys: Vec<String>,
    scratches: u8,
    fight_keys: [Option<[String; 4]>; 2],
    /// For each note, the latest end of it or any before, for finding what is still on screen.
    reach: Vec<Time>,
    cue_levels: Vec<u8>,
    comparison: Comparison,
}

impl Presenter {
    pub fn new(
        about: ReplayInfo,
        setup: &Setup,
        song: Option<&Song>,
        style: Option<LaneStyle>,
        settings: &Settings,
        on_pad: bool,
    ) -> Self {
        let style = style.unwrap_or(usual_style(song));
        let notes = if let Setup::Lanes(setup) = setup { setup.chart.notes() } else { &[] };
        let reach = notes.iter().scan(-Time::LIMIT, |reach, note| {
            *reach = note.end().max(*reach);
            Some(*reach)
        });
        let section = song.and_then(|song| section(&song.id));
        let lanes = if let Setup::Lanes(setup) = setup { setup.chart.lanes() } else { 0 };
        let mut charts = song.into_iter().flat_map(|song| &song.charts);
        let named = charts.find(|it| it.name == about.chart && it.chart.lanes() == lanes);
        let chart_style = named.map_or("", |named| &named.style);
        let (group, controls) = Group::of_chart(chart_style, lanes, section.is_some());
        let label = |control| settings.keys.label(control, on_pad);
        let fight_keys = Side::BOTH.map(|side| {
            // Online, a player's hands stay where they are, whichever side they are given.
            let is_online = about.players[side.other()].kind == PlayerKind::Guest;
            let hands = if is_online { Side::One } else { side };
            let keys = || [0, 1, 2, 3].map(|n| label(Control::Fight(hands, n)));
            (about.players[side].kind == PlayerKind::Human).then(keys)
        });
        Self {
            about,
            style,
            room_percent: if style == LaneStyle::Scene { SCENE_APPROACH_PERCENT } else { 100 },
            musician: song.map_or(Musician::Drummer, Song::musician),
            carried: Vec::new(),
            scenery: song.map(Song::scenery).unwrap_or_default(),
            section,
            skill_key: label(Control::Skill),
            lane_keys: controls.into_iter().map(label).collect(),
            scratches: if let Group::Deck(deck) = group { deck.scratches } else { 0 },
            fight_keys,
            reach: reach.collect(),
            cue_levels: battle::cue_levels(notes),
            comparison: Comparison::None,
        }
    }

    /// Shows a battle's musicians as the story has left them.
    pub fn in_story(self, save: Option<&Save>) -> Self {
        let carried = self.section.zip(save).map(|(it, save)| save.carried_in(it.chapter()));
        Self { carried: carried.unwrap_or_default(), ..self }
    }

    pub fn with(self, comparison: Comparison) -> Self {
        Self { comparison, ..self }
    }

    pub fn is_practice(&self) -> bool {
        self.about.mods.practice
    }

    fn race(&self, lanes: &Lanes, time: Time) -> Option<Race> {
        let Comparison::Ghost(ghost) = &self.comparison else { return None };
        Some(ghost.race(self, lanes, time))
    }

    pub fn screen(
        &self,
        sim: &Sim,
        events: &[Event],
        times: FrameTimes,
        scroll_percent: i64,
    ) -> Screen {
        let FrameTimes { simulated: time, shown } = times;
        let approach = approach(scroll_percent) * self.room_percent / 100;
        let moment = FrameMoment { events, time, shown, approach };
        match sim.state() {
            SimState::Lanes(state) => Screen::Lanes(Box::new(lanes::scene(self, state, &moment))),
            SimState::Duel(state) => Screen::Duel(Box::new(duel::scene(self, state, &moment))),
        }
    }
}

/// Adds what a lesson or drill has to say.
pub(crate) fn taught(mut screen: Screen, tutor: Option<&Tutor>) -> Screen {
    if let (Screen::Duel(scene), Some(tutor)) = (&mut screen, tutor) {
        scene.lesson = lesson::card(tutor, scene);
    }
    screen
}

struct FrameMoment<'a> {
    events: &'a [Event],
    time: Time,
    shown: Time,
    /// How long a note is on screen.
    approach: Time,
}

impl FrameMoment<'_> {
    fn age(&self, event: &Event) -> f32 {
        seconds(self.time - event.time).max(0.0) as f32
    }

    /// The events younger than `age`, oldest first.
    fn within(&self, age: f32) -> &[Event] {
        &self.events[self.events.partition_point(|event| self.age(event) >= age)..]
    }

    /// What `pick` makes of the newest event that it wants, and that event's age.
    fn latest<T>(&self, pick: impl Fn(&Event) -> Option<T>) -> Option<(T, f32)> {
        self.events.iter().rev().find_map(|event| Some((pick(event)?, self.age(event))))
    }
}

/// How long a note is on the highway at this scroll speed.
pub(crate) fn approach(scroll_percent: i64) -> Time {
    APPROACH * 100 / scroll_percent
}

pub(crate) fn usual_style(song: Option<&Song>) -> LaneStyle {
    if song.and_then(Song::score).is_some() { LaneStyle::Scene } else { LaneStyle::Highway }
}

/// What the window's own setting asks for. The story is always a scene.
pub(crate) fn window_style(song: Option<&Song>, settings: &Settings) -> Option<LaneStyle> {
    let is_story = song.is_some_and(|song| section(&song.id).is_some());
    (settings.playfield.view != WindowView::Auto && !is_story).then_some(LaneStyle::Highway)
}

pub(crate) fn recent(events: &[Event]) -> &[Event] {
    &events[events.len().saturating_sub(EVENTS_PICTURED_MAX)..]
}

/// Such as "Player 1" or "Hard bot", for one who has no name.
pub(crate) fn player_label(player: &PlayerInfo, side: Side) -> String {
    match player.kind {
        _ if !player.name.is_empty() => player.name.clone(),
        PlayerKind::Human | PlayerKind::Guest => format!("Player {}", side.number()),
        PlayerKind::Auto | PlayerKind::Trainer => capitalised(player.kind.name()),
        PlayerKind::Bot(level) => format!("{} bot", capitalised(level.name())),
        PlayerKind::Nobody => "Bot".into(),
    }
}

/// The fighters' names, or in a mirror match whatever tells their players apart.
fn duellist_names(about: &ReplayInfo, duel: &Duel) -> [String; 2] {
    let fighters = Side::BOTH.map(|side| duel.corner(side).fighter.name().to_owned());
    let players = Side::BOTH.map(|side| player_label(&about.players[side], side));
    let sides = Side::BOTH.map(|side| format!("{} {}", ["Left", "Right"][side], fighters[side]));
    [fighters, players].into_iter().find(|[left, right]| left != right).unwrap_or(sides)
}

fn beats_at(tempo: &TempoMap, time: Time) -> f64 {
    tempo.position_at(time).0 as f64 / Position::PULSES_PER_BEAT as f64
}

pub(crate) fn pulse(
    tempo: &TempoMap,
    time: Time,
    speed: f64,
    screen: &Screen,
    look: &Look,
) -> Pulse {
    let (beats, now) = (beats_at(tempo, time), tempo.tempo_at(time));
    let beat_seconds = now.beat.0 as f64 / 1e9 / speed;
    let beats_per_throb = match screen {
        // A player takes a flash as the cue to press.
        Screen::Duel(duel) if duel.solo.is_none() => duel.beats_per_exchange as f64,
        _ => 2_f64.powf((1.0 / THROBS_PER_SECOND_MAX / beat_seconds).log2().ceil().max(0.0)),
    };
    let since_throb = beats.rem_euclid(beats_per_throb) / beats_per_throb;
    Pulse {
        beats,
        beat_in_bar: tempo.count_at(tempo.position_at(time)).beat,
        beats_per_bar: now.beats_per_bar,
        throb: if look.reduced_motion { 0.0 } else { (1.0 - since_throb).powi(3) as f32 },
    }
}

/// Any moment of a replay, with no game running and the usual settings. Lanes are a highway.
pub fn replay_view(replay: &Replay, seconds: f64) -> View {
    let song = built_in_or_section(&replay.about.song);
    window_view(replay, seconds, song.as_ref(), Some(LaneStyle::Highway), &Settings::default())
}

pub(crate) fn window_view(
    replay: &Replay,
    seconds: f64,
    song: Option<&Song>,
    style: Option<LaneStyle>,
    settings: &Settings,
) -> View {
    let time = time_of_seconds(seconds).clamp(-Time::LIMIT, Time::LIMIT);
    let presenter =
        Presenter::new(replay.about.clone(), &replay.setup, song, style, settings, false);
    let (mut sim, mut events) = (Sim::new(&replay.setup), Vec::new());
    sim.advance(&replay.inputs, time.tick().min(replay.end), &mut events);
    let times = FrameTimes { simulated: time, shown: time };
    let screen =
        presenter.screen(&sim, recent(&events), times, settings.picture.scroll_speed.get());
    bare_view(screen, replay.setup.tempo(), time, settings.look())
}

/// A moment of a play with no keys or menus around it. `tempo` is in real time.
pub(crate) fn bare_view(screen: Screen, tempo: &TempoMap, time: Time, look: Look) -> View {
    let pulse = pulse(tempo, time, 1.0, &screen, &look);
    View {
        screen,
        overlay: None,
        transport: None,
        notice: None,
        hints: Vec::new(),
        hovered: None,
        anchor: None,
        pulse,
        age: seconds(time).max(0.0) as f32 + 1.0,
        look,
    }
}
