//! Stages, their lights, and costumes.

use downbeat_view::{CLIPS, Passage};

use super::*;

const SMALLEST: Rect = Rect::new(0, 0, 80, 23);

/// Two fighters at ease, with nothing in the air.
fn lull(stage: Option<Stage>) -> (DuelScene, View) {
    let (mut fight, view) = match_in_play();
    (fight.stage, fight.passage, fight.limelight) = (stage, Passage::Verse, 0.0);
    fight.impacts.clear();
    fight.fighters.iter_mut().for_each(|fighter| fighter.acting = Acting::idle(0.0));
    (fight, view)
}

fn shown(fight: &DuelScene, view: &View, detail: Detail) -> Buffer {
    drawn(SMALLEST, |buffer| duel(fight, view, SMALLEST, buffer, detail))
}

#[test]
fn each_stage_has_a_set_of_its_own_in_a_duel_and_behind_a_menu() {
    let stages = [None].into_iter().chain(Stage::ALL.map(Some));
    let duels: Vec<_> = stages.map(lull).map(|(fight, view)| shown(&fight, &view, FULL)).collect();
    assert_all_differ(&duels, 600);
    let (_, view) = lull(None);
    let behind = |it| drawn(SMALLEST, |buffer| stage(it, &view, SMALLEST, buffer, FULL));
    assert_all_differ(&Stage::ALL.map(behind), 1200);
}

#[test]
fn lights_fall_in_a_rest_and_rise_in_a_chorus_but_only_on_a_home_ground() {
    let light = |stage, passage| {
        let (fight, view) = lull(stage);
        let buffer = shown(&DuelScene { passage, ..fight }, &view, FULL);
        buffer.content.iter().map(|cell| u32::from(brightness(cell.bg))).sum::<u32>()
    };
    let rising = [Passage::Rest, Passage::Verse, Passage::Chorus];
    for stage in Stage::ALL {
        let lights = rising.map(|passage| light(Some(stage), passage));
        assert!(lights.is_sorted_by(|a, b| a < b), "{stage:?}: {lights:?}");
    }
    assert_eq!(light(None, Passage::Rest), light(None, Passage::Chorus));
}

#[test]
fn stages_move_with_the_beat_unless_calm_or_with_reduced_motion() {
    for stage in Stage::ALL {
        let (mut fight, mut view) = lull(Some(stage));
        fight.passage = Passage::Chorus;
        let mut moved = |motion, reduced_motion| {
            view.look.reduced_motion = reduced_motion;
            let [before, after] = [(8.0, 1.0), (9.6, 0.0)].map(|(beats, throb)| {
                (fight.beats, fight.seconds, view.pulse.throb) = (beats, beats, throb);
                shown(&fight, &view, Detail { motion, ..FULL })
            });
            // The beat marker below still keeps time.
            changed(&before, &after).into_iter().filter(|&(_, row)| row < 20).count()
        };
        assert!(moved(SceneryMotion::Full, false) > 40, "{stage:?}");
        assert_eq!([moved(SceneryMotion::Calm, false), moved(SceneryMotion::Full, true)], [0, 0]);
    }
}

#[test]
fn every_fighter_has_every_clip() {
    for fighter in Fighter::roster() {
        for (_, name) in CLIPS {
            assert!(fighter.puppet().clips.contains_key(name), "{fighter:?} lacks `{name}`");
        }
    }
}

#[test]
fn two_alike_can_be_told_apart_in_any_costumes() {
    let mean_distance = |both: [(Fighter, Costume); 2]| {
        let puppet = both[0].0.puppet();
        let apart = puppet.parts.iter().map(|part| {
            let [left, right] = Side::BOTH.map(|side| {
                let worn = cast::outfit(both, side).and_then(|inks| inks.get(&part.ink));
                worn.or(puppet.inks.get(&part.ink)).expect("a known ink")
            });
            distance(left, right).isqrt()
        });
        apart.sum::<u32>() / puppet.parts.len() as u32
    };
    for &who in Fighter::roster() {
        for (left, right) in Costume::ALL.into_iter().flat_map(|a| Costume::ALL.map(|b| (a, b))) {
            let apart = mean_distance([(who, left), (who, right)]);
            assert!(apart >= 40, "{who:?} in {left:?} and {right:?}: {apart}");
        }
    }
}

#[test]
fn a_costume_is_worn_in_the_duel() {
    let (mut fight, view) = lull(None);
    let pictures = Costume::ALL.map(|costume| {
        fight.fighters[1].costume = costume;
        shown(&fight, &view, FULL)
    });
    assert_all_differ(&pictures, 100);
}
