//! What the mouse can reach on each screen, and each screen's stored text.

use std::path::Path;

use downbeat_samples as samples;
use downbeat_view::{Colours, Screen, Target, Value, View};

use crate::{Display, LARGE, SMALL, changed};

/// The text under each target of this kind.
fn under(display: &Display, wanted: Target) -> String {
    let areas = display.painter.targets.0.iter().filter(|(target, _)| *target == wanted);
    let text = |(_, area): &(_, downbeat_view::Area)| {
        let ([x, y], width) = (area.corner.map(|it| it as u16), area.size[0] as u16);
        (x..x + width).map(|x| display.buffer[(x, y)].symbol()).collect::<String>()
    };
    areas.map(text).collect()
}

#[test]
fn every_row_arrow_slider_song_tab_place_hint_and_timeline_is_a_target_where_it_is_drawn() {
    for (name, view) in samples::all() {
        let display = Display::showing(&view, LARGE, Colours::Full);
        let mut wanted = Vec::new();
        let start = |text: &str| text.chars().take(8).collect::<String>();
        wanted.extend((0..).map(Target::Hint).zip(view.hints.iter().map(|it| it.keys.clone())));
        wanted.extend(view.transport.iter().map(|_| (Target::Timeline, "●".into())));
        for (index, row) in view.menu().iter().flat_map(|menu| &menu.rows).enumerate() {
            wanted.push((Target::Row(index), start(&row.label)));
            if let Value::Choice(_) | Value::Slider(..) = row.value {
                wanted.extend([
                    (Target::Step(index, -1), "◂".into()),
                    (Target::Step(index, 1), "▸".into()),
                ]);
            }
            if let Value::Slider(_, full) = row.value {
                wanted.push((Target::Slider(index), if full > 0.1 { "━" } else { "─" }.into()));
            }
        }
        match &view.screen {
            Screen::Songs(_) if view.overlay.is_some() => {
                assert_eq!(under(&display, Target::Song(0)), "")
            }
            Screen::Songs(select) => {
                wanted.extend(
                    (0..).map(Target::Song).zip(select.cards.iter().map(|it| start(&it.title))),
                );
                wanted
                    .extend((0..).map(Target::Chart).zip(select.charts.iter().map(|it| it.tab())));
                wanted.extend(
                    (0..).map(Target::Tool).zip(select.tools.iter().map(|it| it.does.clone())),
                );
            }
            Screen::Profile(profile) => {
                wanted.extend((0..).map(Target::Tab).zip(profile.tabs.clone()));
                let (entries, bars) = (profile.entries.iter().take(8), profile.strengths.iter());
                wanted.extend((0..).map(Target::Song).zip(entries.map(|it| start(&it.title))));
                wanted.extend((0..).map(Target::Strength).zip(bars.map(|it| it.name.clone())));
            }
            Screen::Map(map) => wanted
                .extend((0..).map(Target::Place).zip(map.places.iter().map(|it| it.name.clone()))),
            Screen::Dialogue(talk) => {
                wanted.extend((0..).map(Target::Row).zip(talk.choices.iter().map(|it| start(it))))
            }
            _ => {}
        }
        for (target, text) in wanted {
            assert!(under(&display, target).contains(&text), "{name}: {target:?} lacks {text:?}");
        }
    }
}

#[test]
fn what_the_mouse_is_over_is_lit_and_nothing_else() {
    let view = samples::named("title");
    let hovered = View { hovered: Some(Target::Row(2)), ..view.clone() };
    let [plain, lit] = [&view, &hovered].map(|view| Display::showing(view, LARGE, Colours::Full));
    assert_eq!(changed(&plain, &lit).len(), under(&lit, Target::Row(2)).chars().count());
}

/// `DOWNBEAT_RECORD_GOLDEN=1` stores them afresh.
#[test]
fn every_screen_matches_its_stored_text() {
    for (name, view) in samples::all() {
        let file =
            Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/screens/stored/{name}.txt"));
        let text = Display::showing(&view, SMALL, Colours::None).text() + "\n";
        if std::env::var_os("DOWNBEAT_RECORD_GOLDEN").is_some() {
            std::fs::write(&file, &text).unwrap();
        }
        let stored = std::fs::read_to_string(&file).unwrap_or_default().replace('\r', "");
        assert!(text == stored, "{name} was\n{stored}\nand is now\n{text}");
    }
}
