//! The story's screens at their fullest.

use downbeat_content::story::{Foe, Mood, Speaker};
use downbeat_samples as samples;
use downbeat_view::Rank;
use downbeat_view::{BattleView, Dialogue, Figure, FoeView, Line, Menu, Musician, Place};
use downbeat_view::{Portrait, Reached, Row, Screen, SkillView, Theatre, Value, View, WorldMap};

use super::crowded;

/// As long as a line may be.
pub const SPEECH: &str = "Nobody on this platform has heard a train arrive for eleven years, and \
    still they stand behind the yellow line. I counted them once. Then I counted them in threes, \
    and that was the first song I wrote.";
pub const PROMPT: &str = "Hold the key until the tail has passed, and step over what is striped.";

pub fn all() -> Vec<(&'static str, View)> {
    let ask = |talk: &mut Dialogue| {
        talk.choices = (1..=4).map(|nth| format!("Answer {nth}: {}", &SPEECH[..50])).collect();
    };
    let read_back = |talk: &mut Dialogue| {
        let narration = Line { speaker: None, text: "The lights go out.".into() };
        talk.backlog = Some([vec![talk.line.clone(); 9], vec![narration]].concat());
    };
    vec![
        ("long-speech", talk(|_| {})),
        ("four-answers", talk(ask)),
        ("long-backlog", talk(read_back)),
        ("half-a-map", map(2)),
        ("boss-scene", battle("scene", 4, |_| {})),
        ("boss-highway", battle("highway", 4, |_| {})),
    ]
}

pub fn talk(change: impl FnOnce(&mut Dialogue)) -> View {
    let portrait = Portrait {
        speaker: Speaker::Pip,
        mood: Mood::Sly,
        is_mouth_open: false,
        is_bareheaded: false,
        age: 2.0,
    };
    let mut talk = Dialogue {
        theatre: Theatre { scenery: "subway".into(), ..Theatre::default() },
        caption: "Chapter 1 · The Subway".into(),
        portrait: Some(portrait),
        knock: None,
        credits: None,
        line: Line { speaker: Some(Speaker::Pip), text: SPEECH.into() },
        typed: SPEECH.len(),
        choices: Vec::new(),
        choice: 0,
        mode: "AUTO".into(),
        backlog: None,
    };
    change(&mut talk);
    View { screen: Screen::Dialogue(talk), ..samples::named("title") }
}

pub fn map(here: usize) -> View {
    let place = |(index, name): (usize, &str)| Place {
        name: if index > here { "???".into() } else { format!("The {name}") },
        scenery: name.to_lowercase(),
        standing: [Reached::Done, Reached::Here, Reached::Ahead]
            [(index.cmp(&here) as i8 + 1) as usize],
        rank: (index < here).then_some(Rank::SS),
    };
    let names = ["Subway", "Rooftops", "Harbour", "Market", "Stadium"];
    let figure = |(label, value): (&str, &str)| Figure { label: label.into(), value: value.into() };
    let row = |nth| Row { label: format!("Row {nth}"), value: Value::None, alert: None };
    let party = [Musician::Drummer, Musician::Guitarist, Musician::Pianist];
    let map = WorldMap {
        places: names.into_iter().enumerate().map(place).collect(),
        selected: here,
        party: party.into_iter().take(here + 1).collect(),
        figures: [("Level", "12"), ("Experience", "340 / 900"), ("Picks", "27")].map(figure).into(),
        menu: Menu {
            title: names[here].into(),
            text: SPEECH[..111].into(),
            rows: (1..=6).map(row).collect(),
            selected: 5,
            help: "Go on from where you left off.".into(),
        },
    };
    View { screen: Screen::Map(map), ..samples::named("title") }
}

pub fn battle(name: &str, lanes: u8, change: impl FnOnce(&mut BattleView)) -> View {
    let foe = FoeView {
        foe: Foe::with_id("ticket-inspector").unwrap(),
        health: 0.6,
        phase: Some((2, 3)),
        hurt_age: None,
        attack_age: None,
        fell_age: None,
        line: None,
        trick: None,
    };
    let mut battle = BattleView {
        foe: Some(foe),
        wounds: Vec::new(),
        harms: Vec::new(),
        skill: Some(SkillView {
            name: "Drum Fill".into(),
            key: "Space".into(),
            charge: 1.0,
            fired_age: None,
        }),
        prompt: Some(PROMPT.into()),
    };
    change(&mut battle);
    let mut view = crowded(name, lanes);
    if let Screen::Lanes(scene) = &mut view.screen {
        (scene.battle, scene.combo) = (Some(battle), 234);
    }
    view
}
