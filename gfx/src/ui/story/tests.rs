use downbeat_content::story::Foe;
use downbeat_samples as samples;
use downbeat_view::{BattleView, Dialogue, Direction, FoeView, LaneScene, Quality};
use downbeat_view::{Screen, SkillView, View};

use crate::{Offscreen, RenderOptions};

const PLACES: [&str; 5] = ["subway", "rooftops", "harbour", "market", "stadium"];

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
    let talks = PLACES.map(|place| talking(&talk, |talk| talk.scenery = place.into()));
    let battles = PLACES.map(|place| playing(&battle, |scene| scene.scenery = place.into()));
    for size in [[240, 70], [90, 120]] {
        let (mut screen, mut seen) = (screen(size), Vec::new());
        for (index, view) in talks.iter().chain(&battles).chain([&map]).enumerate() {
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
            talk.cast = [None; 2];
        });
        screen.pixels(&view).unwrap()
    });
    for pair in pictures.windows(2) {
        assert!(pair[0] != pair[1]);
        assert!(pair[0].iter().zip(&pair[1]).all(|(before, after)| after >= before));
    }
}

#[test]
fn a_battle_at_its_busiest_leaves_four_lanes_clear() {
    let mut view = samples::named("highway");
    let (name, key) = ("Overdrive".into(), "RightShift".into());
    let (health, phase, attack_age) = (1.0, Some((1, 3)), Some(0.0));
    let foe = FoeView { foe: Foe::TheHush, health, phase, hurt_age: None, attack_age };
    let busy = BattleView {
        foe: Some(foe),
        fell_age: None,
        beaten: None,
        skill: Some(SkillView { name, key, charge: 1.0, fired_age: Some(0.5) }),
        prompt: Some("wide words ".repeat(7)),
    };
    for (size, direction) in [([480, 300], Direction::Down), ([480, 270], Direction::Up)] {
        view.look.direction = direction;
        let mut screen = screen(size);
        let calm = BattleView { foe: None, skill: None, prompt: None, ..busy.clone() };
        let [plain, fought] = [calm, busy.clone()].map(|battle| {
            let view =
                playing(&view, |it| (it.battle, it.scenery) = (Some(battle), "stadium".into()));
            screen.pixels(&view).unwrap()
        });
        assert!(plain != fought);
        // Notes keep within the middle two fifths of the window.
        let road = |row: &[u8]| row[144 * 3..336 * 3].to_vec();
        assert!(plain.chunks(480 * 3).map(road).eq(fought.chunks(480 * 3).map(road)));
    }
}
