//! Dialogue, the map and battles.

use downbeat_content::story::Foe;
use downbeat_samples as samples;
use downbeat_view::{
    BattleView, Blow, Colours, HeroAct, NoteShape, NoteState, Screen, Trick, TrickView, View,
};

use crate::views::story::{PROMPT, SPEECH, battle, map, talk};
use crate::{DEPTHS, Display, LARGE, SMALL, changed, views};

fn squeezed(text: &str) -> String {
    text.replace(|letter: char| !letter.is_alphanumeric(), "")
}

/// Wrapped text is found word by word.
fn assert_says(view: &View, words: &[&str]) {
    for (size, colours) in DEPTHS.map(|it| (SMALL, it)).into_iter().chain([(LARGE, Colours::Full)])
    {
        let text = Display::showing(view, size, colours).text();
        for word in words.iter().flat_map(|words| words.split(' ')) {
            assert!(text.contains(word), "no {word:?} in {colours:?}:\n{text}");
        }
    }
}

fn differ(one: &View, other: &View, colours: Colours) -> Vec<usize> {
    changed(&Display::showing(one, SMALL, colours), &Display::showing(other, SMALL, colours))
}

#[test]
fn the_fullest_screens_say_everything() {
    for (name, view) in views::story::all() {
        let words: &[_] = match name {
            "long-speech" => &[SPEECH, "PIP", "AUTO", "Chapter 1", "▼"],
            "four-answers" => &[SPEECH, "▸", "1:", "2:", "3:", "4:"],
            "long-backlog" => &[SPEECH, "Pip", "The lights go out."],
            "half-a-map" => &["Subway Rooftops Harbour ??? SS", "340 / 900", "27", &SPEECH[..111]],
            _ => &["Ticket Inspector", "2/3", "Space", "Drum Fill", PROMPT, "COMBO"],
        };
        assert_says(&view, words);
    }
}

#[test]
fn every_scene_of_the_campaign_is_whole_at_the_least_size() {
    for (name, view) in samples::story(0).into_iter().chain(samples::story_branches()) {
        let words = match &view.screen {
            Screen::Dialogue(talk) => [vec![talk.line.text.clone()], talk.choices.clone()].concat(),
            Screen::Map(map) => map.places.iter().map(|place| place.name.clone()).collect(),
            Screen::Street(street) if view.overlay.is_none() => {
                vec![street.spots[street.selected].clone(), street.about.clone()]
            }
            Screen::Victory(victory) => victory.news.clone(),
            _ => continue,
        };
        let text = Display::showing(&view, SMALL, Colours::None).text();
        for words in words {
            assert!(squeezed(&text).contains(&squeezed(&words)), "{name} lacks {words:?}:\n{text}");
        }
    }
}

#[test]
fn typing_moves_no_letter_and_the_mark_waits_for_the_last() {
    for is_narration in [false, true] {
        let typed = |count| {
            let view = talk(|talk| {
                talk.typed = count;
                talk.line.speaker.take_if(|_| is_narration);
                talk.portrait.take_if(|_| is_narration);
            });
            Display::showing(&view, SMALL, Colours::Full).seen().split_off(80 * 17)
        };
        let whole = typed(SPEECH.len());
        for count in (0..SPEECH.len()).step_by(13) {
            let part = typed(count);
            assert!(part.iter().zip(&whole).all(|(own, last)| own.0 == " " || own == last));
            let text: String = part[..80 * 6].iter().map(|cell| cell.0.as_str()).collect();
            assert_eq!(squeezed(&text), squeezed(&SPEECH[..count]));
            assert!(!text.contains('▼'));
        }
    }
}

#[test]
fn a_speaker_slides_in_unless_motion_is_reduced() {
    for reduced_motion in [false, true] {
        let [arriving, settled] = [0.02, 2.0].map(|age| {
            let mut view = talk(|talk| talk.portrait.as_mut().unwrap().age = age);
            view.look.reduced_motion = reduced_motion;
            view
        });
        assert_eq!(differ(&arriving, &settled, Colours::Full).is_empty(), reduced_motion);
    }
}

#[test]
fn the_map_shows_which_place_is_selected_in_any_colours() {
    let mut other = map(4);
    let Screen::Map(shown) = &mut other.screen else { panic!("not a map") };
    shown.selected = 1;
    for colours in DEPTHS {
        assert!(Display::showing(&other, SMALL, colours).text().contains("▸ The Rooftops"));
    }
}

#[test]
fn a_narrow_tall_terminal_keeps_the_prompt() {
    for size in [(80, 45), (100, 40), (90, 70)] {
        let text = Display::showing(&battle("scene", 4, |_| {}), size, Colours::Full).text();
        assert!(PROMPT.split(' ').all(|word| text.contains(word)), "{size:?}:\n{text}");
    }
}

#[test]
fn a_boss_fills_two_fifths_of_the_height_and_changes_with_each_phase() {
    let without = battle("scene", 4, |battle| (battle.foe, battle.prompt) = (None, None));
    for boss in ["ticket-inspector", "dead-air", "harbourmaster", "auctioneer", "the-hush"] {
        let phases = [1, 2, 3].map(|phase| {
            battle("scene", 4, |battle| {
                let foe = battle.foe.as_mut().unwrap();
                (foe.foe, foe.phase) =
                    (downbeat_content::story::Foe::with_id(boss).unwrap(), Some((phase, 3)));
                battle.prompt = None;
            })
        });
        for (phase, next) in phases.iter().zip(phases.iter().cycle().skip(1)) {
            let cells =
                differ(phase, &without, Colours::Full).into_iter().filter(|cell| cell % 80 > 56);
            let rows: std::collections::BTreeSet<_> =
                cells.map(|cell| cell / 80).filter(|row| *row > 1).collect();
            assert!(rows.len() >= 10, "{boss}: {rows:?}");
            assert!(differ(phase, next, Colours::Full).len() > 60, "{boss}");
        }
    }
}

#[test]
fn all_that_happens_in_a_battle_shows_in_any_colours() {
    fn trick(battle: &mut BattleView, trick: Trick, fog: f32) {
        let shown =
            TrickView { trick, lane: 1, fog, words: String::new(), is_foiled: false, age: 2.0 };
        battle.foe.as_mut().unwrap().trick = Some(shown);
    }
    let events: [fn(&mut BattleView); 8] = [
        |battle| battle.foe.as_mut().unwrap().hurt_age = Some(0.05),
        |battle| battle.foe.as_mut().unwrap().attack_age = Some(0.1),
        |battle| battle.skill.as_mut().unwrap().fired_age = Some(0.2),
        |battle| battle.foe.as_mut().unwrap().fell_age = Some(0.3),
        |battle| battle.foe.as_mut().unwrap().line = Some(("TICKETS.".into(), 1.0)),
        |battle| battle.wounds.push(Blow { amount: 120, is_heavy: false, age: 0.1, luck: 0.9 }),
        |battle| trick(battle, Trick::Stamp, 0.0),
        |battle| trick(battle, Trick::Fog, 0.5),
    ];
    for (index, event) in events.into_iter().enumerate() {
        for colours in [Colours::Full, Colours::None] {
            let cells = differ(&battle("scene", 4, |_| {}), &battle("scene", 4, event), colours);
            assert!(!cells.is_empty(), "event {index} in {colours:?}");
        }
    }
}

#[test]
fn the_musician_is_neither_covered_by_a_missed_hold_nor_cut_off() {
    for (lanes, act) in [2, 3, 4, 7]
        .into_iter()
        .flat_map(|it| [HeroAct::Run, HeroAct::Hurt, HeroAct::Cheer].map(|act| (it, act)))
    {
        let shown = |musician, has_hold: bool| {
            let mut view = views::crowded("scene", lanes);
            let Screen::Lanes(scene) = &mut view.screen else { panic!("not a lane level") };
            let (shape, state) = (NoteShape::Hold, NoteState::Spent);
            let hold = downbeat_view::NoteView {
                lane: 0,
                shape,
                state,
                ahead: -0.3,
                tail: 0.2,
                ..scene.notes[0]
            };
            (scene.notes, scene.flashes) =
                (has_hold.then_some(hold).into_iter().collect(), Vec::new());
            (scene.musician, scene.hero) =
                (musician, downbeat_view::Hero { lane: 0, place: 0.0, act, age: 0.3 });
            view
        };
        let [pip, wren, _] = downbeat_view::Musician::ALL;
        let own = differ(&shown(pip, false), &shown(wren, false), Colours::Full);
        assert!(
            own.iter().all(|cell| cell % 80 >= 3),
            "{act:?} on {lanes} lanes is under the keys"
        );
        // Were the hold in front, the two would look alike wherever it lay.
        let held = differ(&shown(pip, true), &shown(wren, true), Colours::Full);
        assert!(
            own.iter().filter(|cell| !held.contains(cell)).count() <= 2,
            "{act:?} on {lanes} lanes"
        );
    }
}

fn against(boss: &str, lanes: u8, change: impl FnOnce(&mut BattleView)) -> View {
    battle("scene", lanes, |battle| {
        (battle.prompt, battle.skill) = (None, None);
        battle.foe.as_mut().unwrap().foe = Foe::with_id(boss).unwrap();
        change(battle);
    })
}

#[test]
fn a_boss_keeps_its_head_below_its_health_bar() {
    const FIRST_ROW: usize = 2;
    for boss in ["ticket-inspector", "dead-air", "harbourmaster", "auctioneer"] {
        for (lanes, phase) in [2, 3, 4].into_iter().flat_map(|it| [1, 2, 3].map(|n| (it, n))) {
            let in_phase = |it: &mut BattleView| it.foe.as_mut().unwrap().phase = Some((phase, 3));
            let [mut own, mut small] = [boss, "nought"].map(|it| against(it, lanes, in_phase));
            (own.look.reduced_motion, small.look.reduced_motion) = (true, true);
            let cells = differ(&own, &small, Colours::Full);
            assert!(cells.iter().any(|cell| cell / 80 > FIRST_ROW), "{boss} is not drawn");
            assert!(cells.iter().all(|cell| cell / 80 != FIRST_ROW), "{boss} in phase {phase}");
        }
    }
}

#[test]
fn captions_are_whole_and_leave_the_right_quarter_to_the_face_of_the_hush() {
    let (words, line) = ("Win back the violin: 12 in a row", "There, there. Nearly quiet.");
    let prompt = "It takes the instruments. A streak wins each one back.";
    let shown = |words: &str, others: Option<(&str, &str)>| {
        against("the-hush", 4, |battle| {
            let (foe, trick) = (battle.foe.as_mut().unwrap(), Trick::Theft);
            let words = words.into();
            foe.trick =
                Some(TrickView { trick, lane: 0, fog: 0.0, words, is_foiled: false, age: 9.0 });
            foe.line = others.map(|(line, _)| (line.into(), 9.0));
            battle.prompt = others.map(|(_, prompt)| prompt.into());
        })
    };
    let captioned = shown(words, Some((line, prompt)));
    assert_says(&captioned, &[words, line, prompt]);
    let covered = differ(&captioned, &shown("", None), Colours::Full);
    assert!(covered.iter().all(|cell| cell % 80 < 60));
}
