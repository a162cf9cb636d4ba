//! Drawing passes over a name that it does not know, so every name is checked here.

use super::*;
use crate::fighters::{Costume, Fighter};
use crate::story::{Speaker, art as cast};

fn puppets() -> impl Iterator<Item = &'static Puppet> {
    let fighters = Fighter::roster().iter().map(|fighter| fighter.puppet());
    let story = cast::puppets().map(cast::puppet).chain(cast::stills().map(cast::still));
    fighters.chain(story.map(|found| found.unwrap().1)).chain(Speaker::ALL.map(cast::bust))
}

fn assert_inked<'a>(shapes: impl IntoIterator<Item = &'a Shape>, inks: &Inks) {
    let inked = shapes.into_iter().filter(|shape| !matches!(shape.outline, Outline::Guest(_)));
    for ink in inked.flat_map(|it| it.shade.iter().chain(&it.down_to).chain([&it.ink])) {
        assert!(inks.get(ink).is_some(), "there is no ink `{ink}`");
    }
}

#[test]
fn puppets_name_only_what_they_have() {
    for puppet in puppets() {
        let index = |name: &str| puppet.bones.iter().position(|(bone, _)| bone == name);
        for (at, (bone, parent)) in puppet.bones.iter().enumerate().skip(1) {
            assert!(index(parent).is_some_and(|parent| parent < at), "`{bone}` has no parent yet");
        }
        assert_inked(&puppet.parts, &puppet.inks);
        let (on_limbs, on_bones): (Vec<_>, Vec<_>) =
            puppet.parts.iter().partition(|part| matches!(part.outline, Outline::Limb(_)));
        for part in on_limbs {
            assert!(puppet.limbs.contains_key(&part.on), "there is no limb `{}`", part.on);
        }
        let ends = puppet.limbs.values().flat_map(|limb| [&limb.from, &limb.to]);
        let posed = puppet.poses.values().flat_map(BonePose::keys);
        let carrying = on_bones.into_iter().map(|part| &part.on);
        for bone in ends.chain(posed).chain(carrying).chain(&puppet.trailing) {
            assert!(index(bone).is_some(), "there is no bone `{bone}`");
        }
    }
}

#[test]
fn guests_exist_and_can_do_what_is_asked_of_them() {
    for part in puppets().flat_map(|puppet| &puppet.parts) {
        let Outline::Guest(words) = &part.outline else { continue };
        let (name, guest) = cast::puppet(&words[0]).expect(&words[0]);
        for word in &words[1..] {
            assert!(guest.can(word), "`{name}` lacks `{word}`");
        }
    }
}

#[test]
fn every_fighter_has_every_costume_in_inks_that_it_uses() {
    for fighter in Fighter::roster() {
        let puppet = fighter.puppet();
        assert!(puppet.costumes.keys().eq(&Costume::ALL[1..]), "{fighter:?} lacks a costume");
        let changed = puppet.costumes.values().chain([&puppet.twin]).flat_map(Inks::names);
        for ink in changed.filter(|ink| *ink != "own") {
            assert!(puppet.inks.get(ink).is_some(), "{fighter:?} has no ink `{ink}`");
        }
    }
}

#[test]
fn clips_run_forward_through_known_poses() {
    for puppet in puppets() {
        for (name, clip) in &puppet.clips {
            assert!(clip.keys.is_sorted_by(|a, b| a.0 < b.0), "`{name}` runs backward");
            for (_, pose) in clip.keys.iter().filter(|(_, pose)| !pose.is_empty()) {
                assert!(puppet.poses.contains_key(pose), "`{name}` needs the pose `{pose}`");
            }
        }
    }
}

#[test]
fn places_and_effects_name_only_inks_that_they_have() {
    for scenery in
        PLACES.iter().map(|(_, place)| &**place).chain([&*STAGE]).chain(Stage::ALL.map(home_ground))
    {
        assert_inked(scenery.layers.iter().flat_map(|layer| &layer.shapes), &scenery.inks);
        let named = scenery.sky.iter().chain(scenery.particles.iter().map(|kind| &kind.ink));
        let crowd = scenery.spectators.iter();
        let worn = crowd.clone().flat_map(|crowd| crowd.holding.iter().chain([&crowd.clothes]));
        for crowd in crowd {
            assert!(SPRITES.sizes.contains_key(&crowd.sprite), "there is no `{}`", crowd.sprite);
        }
        for ink in named.chain(worn).map(String::as_str).chain(["floor", "kerb"]) {
            assert!(scenery.inks.get(ink).is_some(), "there is no ink `{ink}`");
        }
    }
    let shapes = EFFECTS.frames.values().flatten().flatten();
    assert_inked(shapes.filter(|shape| shape.ink != "own"), &EFFECTS.inks);
    for fighter in Fighter::roster() {
        assert!(EFFECTS.frames.contains_key(&fighter.terminal.burst), "{fighter:?} has no burst");
    }
}

/// The window fills the box round a patterned shape.
#[test]
fn patterns_in_the_window_are_rectangles() {
    let layers = PLACES.iter().flat_map(|(_, place)| &place.layers);
    for shape in layers.flat_map(|layer| layer.shapes_in(ArtMedium::Window)) {
        let is_box = matches!(&shape.outline, Outline::Area(it) if it.len() == 4
            && it[0][1] == it[1][1] && it[1][0] == it[2][0] && it[0][0] == it[3][0]);
        assert!(shape.pattern.is_none() || is_box, "{shape:?}");
    }
}

#[test]
fn sprites_have_known_inks_and_grow() {
    for (name, sizes) in &SPRITES.sizes {
        assert!(sizes.is_sorted_by(|a, b| a.0[0].height < b.0[0].height), "{name}");
        for &(_, _, dot) in sizes.iter().flat_map(|size| &size.0).flat_map(|frame| &frame.dots) {
            let is_known = "#+-".contains(dot) || SPRITES.inks.get(&dot.to_string()).is_some();
            assert!(is_known, "`{dot}` in {name}");
        }
    }
}

#[test]
fn both_typefaces_have_every_letter_in_either_case() {
    for letter in ('a'..='z').chain('A'..='Z').chain("0123456789!?.,:-+%/'×★ ".chars()) {
        assert_eq!(FONTS.small.glyph(letter).map(|glyph| glyph.height), Some(5), "{letter}");
        assert_eq!(FONTS.large.glyph(letter).map(|glyph| glyph.height), Some(7), "{letter}");
    }
}

#[test]
fn a_ragged_sheet_is_refused_with_its_row() {
    let error = |sheet: &str| SpriteFrames::try_from(sheet.to_owned()).unwrap_err();
    assert_eq!(error("## ##\n##\n"), "row 2 does not have 2 frames");
    assert_eq!(error("## ##\r\n## #\r\n"), "`#` in row 2 is not 2 wide");
    assert_eq!(error(""), "the first row has no frames");
}

#[test]
fn an_unknown_place_is_the_first() {
    assert!(std::ptr::eq(place("nowhere"), place("rooftops")));
    assert!(!std::ptr::eq(place("Subway"), place("rooftops")));
}
