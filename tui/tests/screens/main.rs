//! Every screen, drawn, encoded and read back through a terminal emulator.

mod playfield;
mod story;
mod targets;
mod views;

use std::collections::HashSet;

use downbeat_samples as samples;
use downbeat_tui::art::{Detail, SceneryMotion};
use downbeat_tui::{Encoder, Painter};
use downbeat_view::{Colours, Direction, NoteShape, Outcome, Overlay, Screen, View};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Color;
use views::{SHAPES, crowded, lanes, note};

const DEPTHS: [Colours; 4] = [Colours::Full, Colours::Indexed, Colours::Basic, Colours::None];
const SMALL: (u16, u16) = (80, 24);
const LARGE: (u16, u16) = (120, 40);

struct Display {
    painter: Painter,
    encoder: Encoder,
    buffer: Buffer,
    terminal: vt100::Parser,
    colours: Colours,
}

impl Display {
    fn new((columns, rows): (u16, u16), colours: Colours) -> Self {
        let buffer = Buffer::empty(Rect::new(0, 0, columns, rows));
        let size = |cells: u16| cells.max(1).try_into().unwrap();
        let terminal = vt100::Parser::new(size(rows), size(columns), 0);
        Self { painter: Painter::default(), encoder: Encoder::default(), buffer, terminal, colours }
    }

    fn showing(view: &View, size: (u16, u16), colours: Colours) -> Self {
        let mut display = Self::new(size, colours);
        display.show(view);
        display
    }

    /// Returns the bytes that it took.
    fn show(&mut self, view: &View) -> Vec<u8> {
        let detail = Detail { motion: SceneryMotion::Full, colours: self.colours };
        self.painter.draw(view, &mut self.buffer, detail);
        let bytes = self.encoder.encode(&self.buffer, self.colours).clone();
        self.terminal.process(&bytes);
        bytes
    }

    fn text(&self) -> String {
        self.terminal.screen().contents()
    }

    /// Each cell's character, colour and ground as the eye sees them, whatever was reversed.
    fn seen(&self) -> Vec<(String, String, String)> {
        let cells = self.buffer.area.positions().map(|at| {
            let cell = self.terminal.screen().cell(at.y, at.x).unwrap();
            let name = |colour, default: &str| match colour {
                vt100::Color::Default => default.to_owned(),
                other => format!("{other:?}"),
            };
            let (front, back) = (name(cell.fgcolor(), "text"), name(cell.bgcolor(), "ground"));
            let (front, back) = if cell.inverse() { (back, front) } else { (front, back) };
            match cell.contents() {
                _ if cell.is_wide_continuation() => Default::default(),
                "" | " " => (" ".into(), back.clone(), back),
                glyph => (glyph.into(), front, back),
            }
        });
        cells.collect()
    }
}

/// One note on an otherwise empty highway.
fn alone(shape: Option<NoteShape>, ahead: f32) -> View {
    lanes("highway", |scene| {
        scene.notes = shape.map(|shape| note(1, shape, ahead)).into_iter().collect();
        scene.flashes.clear();
        scene.lines.clear();
    })
}

fn changed(one: &Display, other: &Display) -> Vec<usize> {
    let (one, other) = (one.seen(), other.seen());
    (0..one.len()).filter(|&index| one[index] != other[index]).collect()
}

#[test]
fn every_screen_is_complete_at_the_least_size_in_any_colours() {
    for (name, view) in views::all() {
        let mut words: Vec<_> = view.hints.iter().map(|hint| hint.does.clone()).collect();
        words
            .extend(view.menu().and_then(|menu| Some(menu.rows.get(menu.selected)?.label.clone())));
        words.extend(view.notice.clone());
        words.extend(view.transport.as_ref().map(|transport| transport.label.clone()));
        match &view.screen {
            Screen::Songs(select) if view.overlay.is_none() => words.push(select.caption.clone()),
            Screen::Calibration(step) => {
                words.extend(step.figures.iter().map(|it| it.value.clone()))
            }
            Screen::Lanes(scene) if view.overlay.is_none() => {
                words.extend(scene.race.map(|race| race.figure()));
                words.extend(scene.practice.as_ref().and_then(|practice| practice.best.clone()));
            }
            Screen::Results(results) => match &results.outcome {
                Outcome::Lanes(result) => {
                    words.extend(result.race.map(|race| race.words()));
                    words.extend(result.counts.iter().map(|it| it.word.into()));
                    // Six counts leave room for four.
                    let figures =
                        result.figures.iter().take(if result.counts.len() > 3 { 4 } else { 6 });
                    words.extend(figures.map(|it| it.value.clone()))
                }
                Outcome::Duel(result) => words.extend(result.table.iter().map(|row| row.0.clone())),
            },
            _ => {}
        }
        for colours in DEPTHS {
            let text = Display::showing(&view, SMALL, colours).text();
            for word in &words {
                assert!(text.contains(word.as_str()), "{name} lacks {word:?}:\n{text}");
            }
        }
    }
}

#[test]
fn any_size_is_drawn_or_called_too_small() {
    let views = views::all();
    let sizes =
        [(0, 0), (1, 1), (79, 50), (200, 23), (81, 25), (80, 70), (99, 33), (113, 35), (260, 24)];
    for size in sizes {
        let mut display = Display::new(size, Colours::Full);
        for (name, view) in &views {
            display.show(view);
            let is_told = display.text().contains("too small");
            assert_eq!(is_told, size.0 > 1 && (size.0 < 80 || size.1 < 24), "{name} at {size:?}");
        }
    }
}

#[test]
fn the_terminal_ends_up_with_the_colours_that_were_drawn() {
    let display = Display::showing(&samples::named("title"), LARGE, Colours::Full);
    for (cell, (glyph, front, back)) in display.buffer.content.iter().zip(display.seen()) {
        let name = |colour: Color| format!("{colour:?}");
        match (cell.symbol(), glyph.as_str()) {
            (" ", " ") => assert_eq!(back, name(cell.bg)),
            (_, " ") => assert_eq!(back, name(cell.fg)),
            (drawn, _) => {
                assert_eq!([glyph, front, back], [drawn.into(), name(cell.fg), name(cell.bg)])
            }
        }
    }
}

#[test]
fn a_frame_of_changes_leaves_the_same_screen_as_a_whole_one() {
    let mut views = views::all();
    // A dialog's edge cuts wide characters in half.
    let overlay = samples::named("pause").overlay;
    views.extend([("covered", View { overlay, ..views[views.len() - 2].1.clone() })]);
    for colours in [Colours::Full, Colours::None] {
        let mut display = Display::new((81, 24), colours);
        for (name, view) in &views {
            display.show(view);
            let whole = Display::showing(view, (81, 24), colours);
            assert_eq!(changed(&display, &whole), [0; 0], "{name} in {colours:?}");
            assert_eq!(display.show(view), b"", "{name} again");
        }
    }
}

#[test]
fn no_colour_is_sent_that_the_terminal_lacks() {
    for (name, view) in views::all() {
        for (colours, most) in [(Colours::Indexed, 255), (Colours::Basic, 15), (Colours::None, -1)]
        {
            let display = Display::showing(&view, SMALL, colours);
            let cells = display.buffer.area.positions();
            let cells = cells.filter_map(|at| display.terminal.screen().cell(at.y, at.x));
            for colour in cells.flat_map(|cell| [cell.fgcolor(), cell.bgcolor()]) {
                match colour {
                    vt100::Color::Default => {}
                    vt100::Color::Idx(index) => assert!(i32::from(index) <= most, "{name}"),
                    vt100::Color::Rgb(..) => panic!("{name} has true colour"),
                }
            }
        }
    }
}

#[test]
fn every_shape_of_note_shows_and_differs_from_the_rest_in_any_colours() {
    for colours in DEPTHS {
        let notes = [None].into_iter().chain(SHAPES.map(Some));
        let seen = notes.map(|shape| Display::showing(&alone(shape, 0.5), SMALL, colours).seen());
        assert_eq!(seen.collect::<HashSet<_>>().len(), 8, "{colours:?}");
    }
}

#[test]
fn a_note_glides_by_eighths_of_a_row_in_few_bytes() {
    let mut display = Display::showing(&alone(Some(NoteShape::Tap), 0.6), LARGE, Colours::Full);
    // The road is 34 rows long at this size.
    for eighth in 1..=16_u8 {
        let bytes = display.show(&alone(Some(NoteShape::Tap), 0.6 - f32::from(eighth) / 272.0));
        assert!((1..140).contains(&bytes.len()), "{} bytes at {eighth}", bytes.len());
        assert!(bytes.starts_with(b"\x1b[?2026h") && bytes.ends_with(b"\x1b[?2026l"));
    }
}

#[test]
fn a_note_that_is_due_fills_the_trigger_and_came_from_the_chosen_side() {
    for direction in [Direction::Down, Direction::Up] {
        let show = |shape, ahead| {
            let mut view = alone(shape, ahead);
            view.look.direction = direction;
            Display::showing(&view, LARGE, Colours::Full)
        };
        let empty = show(None, 0.0);
        let due = changed(&empty, &show(Some(NoteShape::Tap), 0.0));
        let trigger = empty.seen()[due[0]..].iter().take_while(|it| it.0 == "━").count();
        assert_eq!(due.len(), trigger);
        assert!(due.iter().all(|&index| empty.seen()[index].0 == "━"));
        let coming = changed(&empty, &show(Some(NoteShape::Tap), 0.5));
        assert_eq!(coming[0] < due[0], direction == Direction::Down);
    }
}

#[test]
fn any_number_of_lanes_shows_every_key_and_the_score() {
    for count in 1..=18 {
        let mut view = crowded("highway", count);
        if let Screen::Lanes(scene) = &mut view.screen {
            scene.notes.clear();
        }
        let text = Display::showing(&view, SMALL, Colours::None).text();
        let caps =
            text.lines().nth(20).unwrap().replace(|glyph: char| !glyph.is_ascii_uppercase(), "");
        assert_eq!(caps, "ABCDEFGHIJKLMNOPQR"[..count.into()], "{text}");
        assert!(text.contains("early ◂ PERFECT") && text.contains("tap-only"), "{text}");
        assert!(count < 4 || text.replace(',', "").contains("1000000"), "{text}");
    }
}

#[test]
fn the_count_in_hides_no_note() {
    for (size, count) in [(SMALL, 4), (SMALL, 18), (LARGE, 7)] {
        let playing = crowded("highway", count);
        let overlay = Some(Overlay::CountIn { number: 2, age: 0.1 });
        let counting = Display::showing(&View { overlay, ..playing.clone() }, size, Colours::Full);
        let playing = Display::showing(&playing, size, Colours::Full);
        let columns = usize::from(size.0);
        let edge = playing.seen()[columns * 10..][..columns].iter().rposition(|cell| cell.0 == "┃");
        let hidden = changed(&playing, &counting);
        assert!(!hidden.is_empty() && hidden.iter().all(|index| index % columns > edge.unwrap()));
    }
}

#[test]
fn calibrating_by_ear_shows_no_beat() {
    let mut view = samples::named("calibration-sound");
    let mut display = Display::showing(&view, LARGE, Colours::Full);
    view.pulse.throb = 1.0 - view.pulse.throb;
    view.pulse.beats += 0.5;
    view.age += 0.3;
    assert_eq!(display.show(&view), b"");
}

#[test]
fn a_long_menu_scrolls_to_any_row() {
    let mut view = samples::named("settings");
    let mut display = Display::new(SMALL, Colours::None);
    for selected in 0..60 {
        let Screen::Menu(menu) = &mut view.screen else { panic!("not a menu") };
        menu.rows.resize(60, menu.rows[1].clone());
        menu.rows[selected].label = format!("Row {selected}.");
        menu.selected = selected;
        display.show(&view);
        assert!(display.text().contains(&format!("▸ Row {selected}.")), "{}", display.text());
    }
}

#[test]
fn redrawing_only_the_road_leaves_the_screen_as_a_whole_frame_would() {
    let mut view = samples::named("highway");
    let mut display = Display::new((120, 40), Colours::Full);
    let detail = Detail { motion: SceneryMotion::Full, colours: Colours::Full };
    let mut widths = Vec::new();
    for _ in 0..3 {
        let Screen::Lanes(scene) = &mut view.screen else { unreachable!() };
        scene.seconds += 0.04;
        scene
            .notes
            .iter_mut()
            .for_each(|note| (note.ahead, note.tail) = (note.ahead - 0.03, note.tail - 0.03));
        let changed = display.painter.redraw(&view, &mut display.buffer, detail);
        display.terminal.process(display.encoder.encode_part(
            &display.buffer,
            changed,
            Colours::Full,
        ));
        assert!(display.seen() == Display::showing(&view, (120, 40), Colours::Full).seen());
        widths.push(changed.width);
    }
    assert!(widths[0] == 120 && widths[1] < 120 / 2 && widths[2] == 120, "{widths:?}");
}

#[test]
fn a_third_fighter_is_drawn_from_its_manifest_and_otherwise_by_a_stand_in() {
    let third = *samples::third_fighter::FIGHTER;
    let has_its_colour = samples::third_fighter::finisher().map(|view| {
        let display = Display::showing(&view, LARGE, Colours::Full);
        let Screen::Duel(duel) = &view.screen else { panic!("not a duel") };
        let why = &duel.explanation.as_ref().unwrap().why;
        assert!(third.strings().iter().any(|string| why.contains(&string.name)), "{why}");
        assert!(display.text().contains("BRASS"), "{}", display.text());
        display.buffer.content.iter().any(|cell| cell.bg == Color::from(third.colour))
    });
    assert_eq!(has_its_colour, [false, true]);
}
