mod files;
mod playback;

use super::*;

#[test]
fn our_builds_are_light_and_each_has_its_own_shape() {
    let baked = Baked::own();
    assert!(baked.is_sound() && baked.builds.len() >= 4);
    let mut heights = Vec::new();
    for Build { full, reduced } in &baked.builds {
        assert!((200..=300).contains(&(full.len() / 3)), "{} in full", full.len() / 3);
        assert!((50..=70).contains(&(reduced.len() / 3)), "{} reduced", reduced.len() / 3);
        let indices = &baked.indices[full.start as usize..full.end as usize];
        let levels = || indices.iter().map(|index| baked.vertices[*index as usize].position[1]);
        let (feet, top) = (levels().fold(9.0, f32::min), levels().fold(0.0, f32::max));
        assert!(feet == 0.0 && (1.5..1.95).contains(&top), "from {feet} to {top}");
        assert!(!heights.contains(&top));
        heights.push(top);
    }
}

#[test]
fn a_reduced_mesh_keeps_a_thin_limb() {
    let person = &people::all(Audience::Fans)[0];
    let points: Vec<_> = person.vertices.iter().map(|(it, _)| it.posed(&person.bind)).collect();
    let reduced = crate::mesh::simplify::reduce(&points, &person.full, 100);
    assert!((90..=100).contains(&(reduced.len() / 3)), "{}", reduced.len() / 3);
    let kept = || reduced.iter().map(|index| points[*index as usize]);
    for side in [-1.0, 1.0] {
        assert!(kept().any(|it| it.x * side > 0.2 && it.y < 1.1), "an arm is lost");
        assert!(kept().any(|it| it.x * side > 0.0 && it.y < 0.2), "a leg is lost");
    }
}
