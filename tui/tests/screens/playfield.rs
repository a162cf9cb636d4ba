//! The highway, as the player has set it up.

use downbeat_view::{ColourBy, Colours, Direction, NoteShape, NoteStyle, Picture, Playfield};
use downbeat_view::{ReadoutPlace, View};

use crate::views::{crowded, lanes, note};
use crate::{Display, LARGE, SMALL, alone, changed};

fn set_up(mut view: View, change: impl FnOnce(&mut Playfield)) -> View {
    change(&mut view.look.playfield);
    view
}

#[test]
fn each_lanes_arrow_has_a_shape_of_its_own_with_no_colour() {
    for size in [SMALL, LARGE] {
        let shape = |notes, lane: Option<u8>| {
            let view = lanes("highway", |scene| {
                (scene.flashes, scene.lines) = Default::default();
                scene.notes = Vec::from_iter(lane.map(|lane| note(lane, NoteShape::Tap, 0.7)));
            });
            let view = set_up(view, |it| (it.notes, it.colour_by) = (notes, ColourBy::Rhythm));
            Display::showing(&view, size, Colours::None)
        };
        let mut shapes = Vec::new();
        let arrows = (0..4).map(|lane| (NoteStyle::Arrows, lane));
        for (notes, lane) in arrows.chain([(NoteStyle::Circles, 0), (NoteStyle::Bars, 0)]) {
            let drawn = shape(notes, Some(lane));
            let (cells, seen) = (changed(&shape(notes, None), &drawn), drawn.seen());
            let own: Vec<_> = cells.iter().map(|at| (at - cells[0], seen[*at].clone())).collect();
            assert!(!shapes.contains(&own), "{notes:?} in lane {lane} at {size:?}");
            shapes.push(own);
        }
    }
}

#[test]
fn a_cover_hides_a_note_from_either_end() {
    for direction in [Direction::Down, Direction::Up] {
        let show = |shape, ahead| {
            let mut view =
                set_up(alone(shape, ahead), |it| (it.near_cover, it.far_cover) = (0.3, 0.3));
            view.look.direction = direction;
            Display::showing(&view, LARGE, Colours::Full)
        };
        let is_seen =
            |ahead| !changed(&show(None, 0.0), &show(Some(NoteShape::Tap), ahead)).is_empty();
        assert_eq!([0.0, 0.26, 0.35, 0.65, 0.75].map(is_seen), [false, false, true, true, false]);
    }
}

#[test]
fn at_every_extreme_the_keys_show_and_a_read_out_that_is_off_does_not() {
    let extremes = [
        (0.5, -1.0, 0.06, ReadoutPlace::Off),
        (2.0, 1.0, 0.4, ReadoutPlace::Far),
        (1.0, -1.0, 0.4, ReadoutPlace::Beside),
    ];
    for (lane_width, position, hit_line, place) in extremes {
        for (count, notes) in
            [(1, NoteStyle::Arrows), (4, NoteStyle::Circles), (18, NoteStyle::Arrows)]
        {
            let (judgement, combo, error_bar) = (place, place, place);
            let chosen = Playfield {
                notes,
                lane_width,
                position,
                hit_line,
                judgement,
                combo,
                error_bar,
                ..<_>::default()
            };
            let view = set_up(crowded("highway", count), |it| *it = chosen);
            let text = Display::showing(&view, SMALL, Colours::None).text();
            let caps =
                text.lines().nth(21).unwrap().replace(|it: char| !it.is_ascii_uppercase(), "");
            assert!(caps.contains(&"ABCDEFGHIJKLMNOPQR"[..count.into()]), "{text}");
            assert!(
                place != ReadoutPlace::Off || !text.contains("PERFECT") && !text.contains("COMBO")
            );
        }
    }
}

#[test]
fn a_songs_background_is_dimmed_behind_the_highway() {
    let corner = |dim| {
        let red = Picture::new([3, 2], [250, 0, 0, 255].repeat(6));
        let view =
            set_up(lanes("highway", |scene| scene.art.background = Some(red)), |it| it.dim = dim);
        Display::showing(&view, LARGE, Colours::Full).buffer[(0, 30)].bg
    };
    use ratatui::style::Color::Rgb;
    assert_eq!([0.0, 1.0].map(corner), [Rgb(250, 0, 0), Rgb(13, 10, 31)]);
}
