//! The playfield's settings, as rows.

use downbeat_view::{ColourBy, ColourSet, NoteStyle, ReadoutPlace, Value, WindowView};

use crate::pages::cursor::{choice, cycle, switch};
use crate::pages::setting::{Only, SCROLL_DIRECTION, SCROLL_SPEED, Setting, percent};
use crate::settings::{Settings, Within};

/// The window's 3D road has a shape and notes of its own.
#[derive(PartialEq, Eq)]
pub(super) enum Needs {
    Any,
    Flat,
}

/// How many rows come before the skin's in the window.
pub(super) const BEFORE_SKIN: usize = 3;

const PLACES: [ReadoutPlace; 6] = {
    use ReadoutPlace::{Beside, Edge, Far, Middle, Near, Off};
    [Off, Beside, Near, Middle, Far, Edge]
};

fn place(place: ReadoutPlace) -> Value {
    choice(["Off", "Beside", "By the keys", "Near", "Middle", "Far"][place as usize])
}

fn cover<const MAX: i64>(cover: Within<0, MAX>) -> Value {
    if cover.get() == 0 { Value::Slider("Off".into(), 0.0) } else { percent(cover) }
}

fn position(settings: &Settings, _: &str) -> Value {
    let position = settings.playfield.position;
    let words = match position.get() {
        0 => "Centre".into(),
        left @ ..0 => format!("Left {}", -left),
        right => format!("Right {right}"),
    };
    Value::Slider(words, position.fullness())
}

pub(super) static ITEMS: [(Setting, Needs); 16] = [
    (
        Setting {
            label: "View",
            help: "By song is flat for imported charts, and the scene for the game's own songs.",
            only: Only::Window,
            show: |s, _| choice(["By song", "Flat", "3D road"][s.playfield.view as usize]),
            change: |s, _, step| {
                use WindowView::{Auto, Flat, Road};
                cycle(&mut s.playfield.view, step, &[Auto, Flat, Road])
            },
        },
        Needs::Any,
    ),
    (SCROLL_SPEED, Needs::Any),
    (SCROLL_DIRECTION, Needs::Any),
    (
        Setting {
            label: "Notes",
            help: "Bars show timing most exactly. Circles and arrows keep a stream's notes apart.",
            only: Only::Both,
            show: |s, _| choice(format!("{:?}", s.playfield.notes)),
            change: |s, _, step| {
                use NoteStyle::{Arrows, Bars, Circles};
                cycle(&mut s.playfield.notes, step, &[Bars, Circles, Arrows])
            },
        },
        Needs::Flat,
    ),
    (
        Setting {
            label: "Colour by",
            help: "Which finger a note is under, or where in the beat it falls.",
            only: Only::Both,
            show: |s, _| choice(format!("{:?}", s.playfield.colour_by)),
            change: |s, _, step| {
                cycle(&mut s.playfield.colour_by, step, &[ColourBy::Lane, ColourBy::Rhythm])
            },
        },
        Needs::Any,
    ),
    (
        Setting {
            label: "Colour set",
            help: "Sets for red-green and blue-yellow colour blindness, and one of greys.",
            only: Only::Both,
            show: |s, _| {
                let names = ["Standard", "Red-green safe", "Blue-yellow safe", "Greys"];
                choice(names[s.playfield.colour_set as usize])
            },
            change: |s, _, step| cycle(&mut s.playfield.colour_set, step, &ColourSet::ALL),
        },
        Needs::Any,
    ),
    (
        Setting {
            label: "Lane width",
            help: "Many lanes are narrowed to fit.",
            only: Only::Both,
            show: |s, _| percent(s.playfield.lane_width),
            change: |s, _, step| s.playfield.lane_width.add(5 * step),
        },
        Needs::Flat,
    ),
    (
        Setting {
            label: "Position",
            help: "Moves the lanes toward either side of the screen.",
            only: Only::Both,
            show: position,
            change: |s, _, step| s.playfield.position.add(10 * step),
        },
        Needs::Flat,
    ),
    (
        Setting {
            label: "Hit line",
            help: "How far it is from the edge. Notes stay on screen just as long.",
            only: Only::Both,
            show: |s, _| percent(s.playfield.hit_line),
            change: |s, _, step| s.playfield.hit_line.add(step),
        },
        Needs::Flat,
    ),
    (
        Setting {
            label: "Judgement",
            help: "How far from the hit line it is. On the lanes it lies under the notes.",
            only: Only::Both,
            show: |s, _| place(s.playfield.judgement),
            change: |s, _, step| cycle(&mut s.playfield.judgement, step, &PLACES[..5]),
        },
        Needs::Any,
    ),
    (
        Setting {
            label: "Combo",
            help: "How far from the hit line it is. On the lanes it lies under the notes.",
            only: Only::Both,
            show: |s, _| place(s.playfield.combo),
            change: |s, _, step| cycle(&mut s.playfield.combo, step, &PLACES[..5]),
        },
        Needs::Any,
    ),
    (
        Setting {
            label: "Error bar",
            help: "Shows how early or late your latest hits were.",
            only: Only::Both,
            show: |s, _| place(s.playfield.error_bar),
            change: |s, _, step| cycle(&mut s.playfield.error_bar, step, &PLACES),
        },
        Needs::Any,
    ),
    (
        Setting {
            label: "Far cover",
            help: "Hides notes as they come in, so that fewer are in sight.",
            only: Only::Both,
            show: |s, _| cover(s.playfield.far_cover),
            change: |s, _, step| s.playfield.far_cover.add(2 * step),
        },
        Needs::Any,
    ),
    (
        Setting {
            label: "Near cover",
            help: "Hides notes just before the hit line, so that you read further ahead.",
            only: Only::Both,
            show: |s, _| cover(s.playfield.near_cover),
            change: |s, _, step| s.playfield.near_cover.add(2 * step),
        },
        Needs::Any,
    ),
    (
        Setting {
            label: "Beat lines",
            help: "Lines across the lanes at each beat and bar.",
            only: Only::Both,
            show: |s, _| switch(s.playfield.beat_lines),
            change: |s, _, _| s.playfield.beat_lines ^= true,
        },
        Needs::Any,
    ),
    (
        Setting {
            label: "Background dim",
            help: "Darkens the song's picture. The lanes themselves are always dark.",
            only: Only::Both,
            show: |s, _| percent(s.playfield.background_dim),
            change: |s, _, step| s.playfield.background_dim.add(5 * step),
        },
        Needs::Flat,
    ),
];
