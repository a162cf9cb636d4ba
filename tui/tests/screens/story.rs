//! Dialogue, the map and battles.

use downbeat_content::story::Foe;
use downbeat_samples as samples;
use downbeat_view::{BattleView, Colours, Screen, View};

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
    for (name, view) in samples::story() {
        let words = match &view.screen {
            Screen::Dialogue(talk) => [vec![talk.line.text.clone()], talk.choices.clone()].concat(),
            Screen::Map(map) => map.places.iter().map(|place| place.name.clone()).collect(),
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
            let mut view = talk(|talk| talk.cast[0].as_mut().unwrap().age = age);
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
fn a_beaten_boss_crumbles_and_is_then_gone() {
    let after = |age, beaten| {
        battle("scene", 2, |battle| {
            (battle.foe, battle.fell_age, battle.beaten) = (None, Some(age), beaten)
        })
    };
    let left =
        |age| differ(&after(age, Some(Foe::TheHush)), &after(age, None), Colours::Full).len();
    assert!(left(0.1) > left(1.2) && left(1.2) > 0);
    assert_eq!(left(2.0), 0);
}

#[test]
fn all_that_happens_in_a_battle_shows_and_none_of_it_touches_the_lanes() {
    let events: [fn(&mut BattleView); 5] = [
        |battle| battle.foe.as_mut().unwrap().hurt_age = Some(0.05),
        |battle| battle.foe.as_mut().unwrap().attack_age = Some(0.1),
        |battle| battle.skill.as_mut().unwrap().fired_age = Some(0.2),
        |battle| battle.fell_age = Some(0.3),
        |battle| (battle.foe, battle.prompt) = (None, None),
    ];
    // At the least size, the lanes begin on these rows, and end above the last two.
    for (lanes, top) in [(2, 14), (3, 11), (4, 12)] {
        for colours in [Colours::Full, Colours::None] {
            for event in events {
                let cells = differ(
                    &battle("scene", lanes, |_| {}),
                    &battle("scene", lanes, event),
                    colours,
                );
                assert!(cells.iter().any(|cell| (2..top).contains(&(cell / 80))));
                // With three lanes, their first row is half sky.
                let first = top + usize::from(lanes == 3);
                assert!(cells.iter().all(|cell| !(first..22).contains(&(cell / 80))));
            }
        }
    }
}
