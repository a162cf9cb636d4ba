//! What each costume does to the mesh's colours.

use glam::U8Vec3;

use super::*;

/// Each triangle's colour, and its share of the whole surface.
fn coat(subject: &Subject, costume: Costume) -> Vec<(Vec3, f32)> {
    let model = subject.fighter.model().0.wearing(costume);
    let mesh = sculpt(&model, &subject.puppet().skeleton, Fineness::Reduced).mesh;
    let smear = subject.joint("smear") as u8;
    let patch = |corners: &[u32]| {
        let first = mesh.vertices[corners[0] as usize];
        let [a, b, c] =
            [0, 1, 2].map(|it| Vec3::from(mesh.vertices[corners[it] as usize].position));
        let area = if first.joints[0] == smear { 0.0 } else { (b - a).cross(c - a).length() };
        (U8Vec3::from_slice(&first.colour).as_vec3(), area)
    };
    let patches: Vec<_> = mesh.indices.chunks(3).map(patch).collect();
    let whole: f32 = patches.iter().map(|(_, area)| area).sum();
    patches.into_iter().map(|(colour, area)| (colour, area / whole)).collect()
}

#[test]
fn each_costume_repaints_much_of_its_fighter_and_the_understudy_is_drained() {
    for subject in &*SUBJECTS {
        let coats = Costume::ALL.map(|costume| (costume, coat(subject, costume)));
        for (index, (costume, coat)) in coats.iter().enumerate() {
            for (other, earlier) in &coats[..index] {
                let changed = coat.iter().zip(earlier).filter(|(a, b)| a.0.distance(b.0) > 40.0);
                let share: f32 = changed.map(|(patch, _)| patch.1).sum();
                assert!(share > 0.35, "{:?}: {costume:?} and {other:?}, {share}", subject.fighter);
            }
            let vivid = coat.iter().filter(|(it, _)| it.max_element() - it.min_element() > 50.0);
            let share: f32 = vivid.map(|(_, share)| share).sum();
            let is_drained = *costume == Costume::Understudy;
            assert_eq!(share < 0.05, is_drained, "{:?}: {costume:?}, {share}", subject.fighter);
        }
    }
}
