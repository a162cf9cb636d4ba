//! What each fighter's stage promises, checked on its pictures.

use downbeat_view::{DuelScene, Passage, Stage, View};

use super::tests::{LOW, duel, mean};
use super::venue::house::{self, House};
use super::{Camera, SPECTATORS_MAX};
use crate::{Offscreen, RenderOptions};

/// Under the meters, and over the fighters' panels.
const BACKDROP: [f32; 2] = [0.2, 0.6];

/// A quiet moment of a verse.
fn on(stage: Option<Stage>, change: impl FnOnce(&mut DuelScene)) -> View {
    duel(|duel| {
        (duel.stage, duel.passage, duel.impacts) = (stage, Passage::Verse, Vec::new());
        (duel.crowd.cheer_age, duel.crowd.groan_age) = (None, None);
        change(duel);
    })
}

fn screen() -> Offscreen {
    Offscreen::new(&RenderOptions { camera: Some(Camera::Fight), ..LOW }).unwrap()
}

#[test]
fn every_stage_seats_exactly_its_crowd_inside_its_walls() {
    for stage in Stage::ALL.map(Some) {
        let usual = house::usual_crowd(stage, <_>::default(), 5_000);
        for spectators in [0, 1, usual, 12_345, SPECTATORS_MAX] {
            let house = House::holding(stage, spectators);
            let seating = house.seating();
            let in_row = |row| (0..seating.aisles).map(|it| seating.seats(row, it).0).sum::<u32>();
            assert_eq!(seating.rows.iter().map(in_row).sum::<u32>(), spectators, "{stage:?}");
            assert!(seating.rows.iter().all(|row| row.radius < house.radius()), "{stage:?}");
        }
    }
}

#[test]
fn no_two_stages_are_alike_and_each_is_the_same_on_coming_back() {
    let mut screen = screen();
    let mut tour = || Stage::ALL.map(|it| screen.pixels(&on(Some(it), |_| {})).unwrap());
    let pictures = tour();
    assert!(tour() == pictures);
    let hues = pictures.map(|it| mean(&it, [0.0, 1.0], BACKDROP).normalize());
    for (index, hue) in hues.iter().enumerate() {
        assert!(hues[..index].iter().all(|other| other.distance(*hue) > 0.12), "{hues:?}");
    }
}

#[test]
fn the_limelight_shows_who_leads_on_every_stage_even_in_a_chorus() {
    let mut screen = screen();
    for stage in Stage::ALL {
        let [left, right] = [-0.4, 0.4].map(|limelight| {
            let view =
                on(Some(stage), |it| (it.limelight, it.passage) = (limelight, Passage::Chorus));
            screen.pixels(&view).unwrap()
        });
        for (across, lit, unlit) in [([0.2, 0.45], &left, &right), ([0.55, 0.8], &right, &left)] {
            let [lit, unlit] = [lit, unlit].map(|it| mean(it, across, [0.72, 0.8]).element_sum());
            assert!(lit > 1.4 * unlit, "{stage:?}: {lit} and {unlit}");
        }
    }
}

#[test]
fn a_stage_lifts_in_a_chorus_and_hushes_in_a_rest_and_the_plain_stadium_does_neither() {
    let mut screen = screen();
    let mut passages = |stage| {
        [Passage::Rest, Passage::Verse, Passage::Chorus]
            .map(|passage| screen.pixels(&on(stage, |it| it.passage = passage)).unwrap())
    };
    let wings = |it: Vec<u8>| mean(&it, [0.0, 0.2], BACKDROP).element_sum();
    for stage in Stage::ALL {
        let [rest, verse, chorus] = passages(Some(stage)).map(wings);
        assert!(rest < 0.8 * verse && chorus > 1.1 * verse, "{stage:?}: {rest}, {verse}, {chorus}");
    }
    let [rest, verse, chorus] = passages(None).map(wings);
    assert!(rest == verse && verse == chorus);
}

#[test]
fn a_big_hit_fires_the_flames_except_with_reduced_motion() {
    let mut screen = screen();
    let [lively, reduced] = [false, true].map(|reduced_motion| {
        let [before, after] = [None, Some(0.25)].map(|cheer_age| {
            let mut view = on(Some(Stage::Stadium), |it| it.crowd.cheer_age = cheer_age);
            view.look.reduced_motion = reduced_motion;
            mean(&screen.pixels(&view).unwrap(), [0.0, 0.2], BACKDROP).x
        });
        after / before
    });
    assert!(lively > 1.2 && (0.98..1.02).contains(&reduced), "{lively} and {reduced}");
}
