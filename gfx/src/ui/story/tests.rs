use downbeat_content::art::place_names;
use downbeat_content::story::Foe;
use downbeat_samples as samples;
use downbeat_view::{Dialogue, LaneScene, Quality, Screen, View};

use crate::{Offscreen, RenderOptions};

fn screen(size: [u32; 2]) -> Offscreen {
    let quality = Quality::Low;
    let options = RenderOptions { size, crowd: Some(0), quality, camera: None };
    Offscreen::new(&options).unwrap()
}

fn talking(view: &View, change: impl FnOnce(&mut Dialogue)) -> View {
    let mut view = view.clone();
    let Screen::Dialogue(talk) = &mut view.screen else { panic!("not a dialogue") };
    change(talk);
    view
}

fn playing(view: &View, change: impl FnOnce(&mut LaneScene)) -> View {
    let mut view = view.clone();
    let Screen::Lanes(scene) = &mut view.screen else { panic!("not a lane level") };
    change(scene);
    view
}

#[test]
fn each_place_has_its_own_picture_which_leaves_nothing_of_the_last_frame() {
    let [talk, battle, map, title, duel] =
        ["story-dialogue", "story-battle", "story-map", "title", "duel"].map(samples::named);
    let talks = place_names().map(|it| talking(&talk, |talk| talk.theatre.scenery = it.into()));
    let battles = place_names().map(|place| playing(&battle, |scene| scene.scenery = place.into()));
    let views: Vec<_> = talks.chain(battles).chain([map]).collect();
    for size in [[240, 70], [90, 120]] {
        let (mut screen, mut seen) = (screen(size), Vec::new());
        for (index, view) in views.iter().enumerate() {
            let [one, other] = [&title, &duel].map(|before| {
                screen.pixels(before).unwrap();
                screen.pixels(view).unwrap()
            });
            let is_covered = one.iter().zip(&other).all(|(one, other)| one.abs_diff(*other) < 16);
            assert!(is_covered, "view {index} at {size:?} has a gap");
            assert!(!seen.contains(&one), "view {index} repeats another");
            seen.push(one);
        }
    }
}

#[test]
fn typing_only_adds_to_what_is_written() {
    let talk = samples::named("story-dialogue");
    let mut screen = screen([480, 270]);
    let pictures = [0, 40, 77, 120, 189].map(|typed| {
        let view = talking(&talk, |talk| {
            (talk.line.text, talk.typed) = ("unquestionably off ".repeat(10), typed);
        });
        screen.pixels(&view).unwrap()
    });
    for pair in pictures.windows(2) {
        assert!(pair[0] != pair[1]);
        assert!(pair[0].iter().zip(&pair[1]).all(|(before, after)| after >= before));
    }
}

const SIZE: [u32; 2] = [480, 270];

/// The rows in which two pictures clearly differ, in the columns from `left` on.
fn changed_rows(one: &[u8], other: &[u8], left: usize) -> Vec<usize> {
    let rows = one.chunks(SIZE[0] as usize * 3).zip(other.chunks(SIZE[0] as usize * 3));
    let differs = |(one, other): (&[u8], &[u8])| {
        one.iter().zip(other).skip(left * 3).any(|(a, b)| a.abs_diff(*b) > 90)
    };
    rows.enumerate().filter(|(_, pair)| differs(*pair)).map(|(row, _)| row).collect()
}

#[test]
fn a_battle_at_its_busiest_leaves_the_lanes_clear() {
    let calm = playing(&samples::named("story-boss"), |scene| {
        let battle = scene.battle.as_mut().unwrap();
        (battle.foe.as_mut().unwrap().trick, scene.flashes) = (None, Vec::new());
    });
    let busy = playing(&calm, |scene| {
        let battle = scene.battle.as_mut().unwrap();
        let (foe, skill) = (battle.foe.as_mut().unwrap(), battle.skill.as_mut().unwrap());
        (foe.line, foe.attack_age) = (Some(("WIDE WORDS ".repeat(4), 0.5)), Some(0.0));
        (skill.fired_age, battle.prompt) = (Some(0.4), Some("wide words ".repeat(7)));
    });
    let mut screen = screen(SIZE);
    let [calm, busy] = [calm, busy].map(|view| screen.pixels(&view).unwrap());
    // The lanes take the rows from here down.
    assert!(changed_rows(&calm, &busy, 0).last().is_some_and(|row| *row < 178));
}

#[test]
fn a_boss_fills_two_fifths_of_the_height_and_changes_with_each_phase() {
    let (boss, mut screen) = (samples::named("story-boss"), screen(SIZE));
    let mut picture = |id, phase| {
        let view = playing(&boss, |scene| {
            let foe = scene.battle.as_mut().unwrap().foe.as_mut().unwrap();
            (foe.foe, foe.phase, foe.trick) = (Foe::with_id(id).unwrap(), phase, None);
            (foe.hurt_age, foe.attack_age, foe.fell_age) = (None, None, None);
        });
        screen.pixels(&view).unwrap()
    };
    for id in ["ticket-inspector", "dead-air", "harbourmaster", "auctioneer", "the-hush"] {
        let phases = [1, 2, 3].map(|phase| picture(id, Some((phase, 3))));
        for (phase, next) in phases.iter().zip(phases.iter().cycle().skip(1)) {
            let rows = changed_rows(phase, next, 300).into_iter().filter(|row| *row > 30).count();
            assert!(rows >= 108, "{id}: {rows}");
        }
    }
}

#[test]
fn with_reduced_motion_only_the_notes_and_the_musician_move() {
    let mut screen = screen(SIZE);
    for reduced_motion in [false, true] {
        let [one, other] = [0.05, 0.4].map(|later| {
            let mut view = playing(&samples::named("story-boss"), |scene| {
                let battle = scene.battle.as_mut().unwrap();
                let foe = battle.foe.as_mut().unwrap();
                (foe.hurt_age, foe.attack_age, foe.trick) = (Some(later), Some(later), None);
                battle.wounds.clear();
                scene.flashes.iter_mut().for_each(|flash| flash.age = later);
                scene.seconds += f64::from(later);
            });
            (view.look.reduced_motion, view.pulse.throb) = (reduced_motion, 0.0);
            view.pulse.beats += f64::from(later);
            screen.pixels(&view).unwrap()
        });
        assert_eq!(changed_rows(&one, &other, 170).is_empty(), reduced_motion);
    }
}
