//! What the mouse can reach on each screen.

use downbeat_gfx::Offscreen;
use downbeat_samples as samples;
use downbeat_view::{Area, Menu, Overlay, Quality, Screen, Target, Value, View};

use super::{SHAPES, all, extremes, options, settled};

/// Every menu has room for this many rows, on each side of the selected one.
const NEAR: usize = 2;

fn near(selected: usize, count: usize) -> impl Iterator<Item = usize> {
    selected.saturating_sub(NEAR)..count.min(selected + NEAR + 1)
}

fn of_menu(menu: &Menu) -> Vec<Target> {
    let of_row = |row: usize| {
        let all =
            [Target::Row(row), Target::Step(row, -1), Target::Step(row, 1), Target::Slider(row)];
        all.into_iter().take(match menu.rows[row].value {
            Value::Slider(..) => 4,
            Value::Choice(_) => 3,
            _ => 1,
        })
    };
    near(menu.selected, menu.rows.len()).flat_map(of_row).collect()
}

/// The least that a view must offer.
fn expected(view: &View) -> Vec<Target> {
    let mut targets = match (&view.overlay, &view.screen) {
        (Some(Overlay::Menu(menu)), _) | (_, Screen::Title(menu) | Screen::Menu(menu)) => {
            of_menu(menu)
        }
        (_, Screen::Versus(versus)) if versus.picking.is_some() => {
            (0..downbeat_view::Fighter::roster().len()).map(Target::Fighter).collect()
        }
        (_, Screen::Versus(versus)) => of_menu(&versus.menu),
        (_, Screen::Results(results)) => (0..results.menu.rows.len()).map(Target::Row).collect(),
        (_, Screen::Dialogue(talk)) => (0..talk.choices.len()).map(Target::Row).collect(),
        (_, Screen::Street(street)) => (0..street.spots.len()).map(Target::Place).collect(),
        (_, Screen::Victory(_)) => Vec::new(),
        (_, Screen::Map(map)) => {
            (0..map.places.len()).map(Target::Place).chain(of_menu(&map.menu)).collect()
        }
        (_, Screen::Profile(profile)) => near(profile.selected, profile.entries.len())
            .map(Target::Song)
            .chain((0..profile.tabs.len()).map(Target::Tab))
            .chain((0..profile.strengths.len()).map(Target::Strength))
            .collect(),
        (_, Screen::Songs(select)) => {
            let charts = (0..select.charts.len()).filter(|it| it.abs_diff(select.chart) <= 1);
            near(select.selected, select.count)
                .map(Target::Song)
                .chain(charts.map(Target::Chart))
                .chain((0..select.tools.len()).map(Target::Tool))
                .collect()
        }
        (_, Screen::Room(room)) => of_menu(&room.menu),
        (
            _,
            Screen::Lanes(_) | Screen::SideBySide(_) | Screen::Duel(_) | Screen::Calibration(_),
        ) => Vec::new(),
    };
    // A notice or a transport may push out all but the first hints.
    let is_crowded = view.notice.is_some() || view.transport.is_some();
    targets.extend((0..view.hints.len()).take(if is_crowded { 2 } else { 9 }).map(Target::Hint));
    targets.extend(view.transport.as_ref().map(|_| Target::Timeline));
    targets
}

#[test]
fn every_screen_has_its_targets_inside_the_window_and_none_is_buried() {
    for (shape, size) in SHAPES {
        // Layout is the same at any scale, and a small picture is quick.
        let size = size.map(|side| side / 4);
        let mut offscreen = Offscreen::new(&options(size, Quality::Low)).unwrap();
        for (name, view) in all().into_iter().chain(extremes::long_names()) {
            offscreen.pixels(&view).unwrap();
            let (targets, name) = (offscreen.targets(), format!("{name} at {shape}"));
            for target in expected(&view) {
                assert!(targets.0.iter().any(|(own, _)| *own == target), "{name} lacks {target:?}");
            }
            for &(target, Area { corner, size: extent }) in &targets.0 {
                let fits = |axis: usize| {
                    corner[axis] > -0.01 && corner[axis] + extent[axis] < size[axis] as f32 + 0.01
                };
                assert!(fits(0) && fits(1), "{target:?} of {name} is outside the window");
                let at = |across: f32| {
                    targets.at([corner[0] + extent[0] * across, corner[1] + extent[1] / 2.0])
                };
                let is_reached =
                    [0.1, 0.5].into_iter().filter_map(at).any(|(own, _)| own == target);
                assert!(is_reached, "{target:?} of {name} is buried");
                let is_covered = matches!(view.overlay, Some(Overlay::Menu(_)));
                assert!(
                    !(is_covered && matches!(target, Target::Song(_))),
                    "{name} is not covered"
                );
            }
        }
    }
}

#[test]
fn a_clicked_song_stays_under_the_mouse() {
    let mut offscreen = Offscreen::new(&options([96, 54], Quality::Low)).unwrap();
    let mut view = View { anchor: Some(0), ..settled(samples::named("songs")) };
    let [before, after] = [0, 6].map(|selected| {
        let Screen::Songs(select) = &mut view.screen else { panic!("not the songs") };
        select.selected = selected;
        offscreen.pixels(&view).unwrap();
        offscreen.targets().0.iter().find(|(target, _)| *target == Target::Song(6)).unwrap().1
    });
    assert_eq!(before, after);
}

#[test]
fn what_is_hovered_is_lit() {
    let mut offscreen = Offscreen::new(&options([192, 108], Quality::Low)).unwrap();
    for (name, target) in [
        ("title", Target::Row(2)),
        ("title", Target::Hint(1)),
        ("songs", Target::Song(2)),
        ("songs", Target::Chart(0)),
        ("versus", Target::Step(1, 1)),
        ("pause", Target::Row(1)),
        ("watching-lanes", Target::Timeline),
        ("story-map", Target::Place(0)),
    ] {
        let view = settled(samples::named(name));
        let lit = offscreen.pixels(&View { hovered: Some(target), ..view.clone() }).unwrap();
        assert!(lit != offscreen.pixels(&view).unwrap(), "{target:?} of {name}");
    }
}
