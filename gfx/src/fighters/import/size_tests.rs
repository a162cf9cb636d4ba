//! Models as large as people really bring, such as Mixamo's, become fighters and spectators.

use std::f32::consts::{PI, TAU};

use downbeat_view::{Fighter, Quality, Screen};
use serde_json::json;

use super::tests::{add_list, glb_with_data, opened};
use super::*;
use crate::crowd::{Baked, CrowdClip};
use crate::{Offscreen, RenderOptions};

const RINGS: usize = 260;

#[derive(Clone, Copy)]
pub struct ModelSize {
    /// The vertices in each ring.
    pub sides: usize,
    /// Those that move vertices, which come after the others in the skin.
    pub joints: usize,
    pub spare_joints: usize,
    pub textures: usize,
}

pub const SMALL: ModelSize = ModelSize { sides: 6, joints: 2, spare_joints: 0, textures: 1 };

/// A skittle 1.7 units tall, with two waists.
fn radius(height: f32) -> f32 {
    0.2 + 0.08 * (height / 1.7 * 5.0 * PI).sin()
}

fn shade(texture: usize) -> u8 {
    (255 - texture) as u8
}

/// Its joints and its textures each take a band of its height. The jab turns the top joint.
pub fn character(size: ModelSize) -> Vec<u8> {
    let ModelSize { sides, joints, spare_joints, textures } = size;
    let point = |at: usize| {
        let (height, turn) = ((at / sides) as f32 / (RINGS - 1) as f32, (at % sides) as f32);
        let ((sin, cos), radius) = ((turn / sides as f32 * TAU).sin_cos(), radius(height * 1.7));
        [sin * radius, height * 1.7, cos * radius]
    };
    let count = RINGS * sides;
    let points: Vec<_> = (0..count).map(point).collect();
    let joint = |at: usize| [(spare_joints + at / sides * joints / RINGS) as u16, 0, 0, 0];
    let bound: Vec<_> = (0..count).map(joint).collect();
    let weights = vec![[1_f32, 0., 0., 0.]; count];
    glb_with_data(|it, blob| {
        let mut list = |it: &mut _, bytes: &[u8], component: u32, kind: &str, count: usize| {
            add_list(
                it,
                blob,
                bytes,
                json!({"componentType": component, "type": kind, "count": count}),
            )
        };
        let position = list(it, bytemuck::cast_slice(&points), 5126, "VEC3", count);
        it["accessors"][position]["min"] = json!([-1, 0, -1]);
        it["accessors"][position]["max"] = json!([1, 2, 1]);
        let attributes = json!({
            "POSITION": position,
            "JOINTS_0": list(it, bytemuck::cast_slice(&bound), 5123, "VEC4", count),
            "WEIGHTS_0": list(it, bytemuck::cast_slice(&weights), 5126, "VEC4", count),
        });
        let [mut parts, mut materials, mut sources, mut images] = [(); 4].map(|()| Vec::new());
        for texture in 0..textures {
            let [from, to] = [texture, texture + 1].map(|it| it * (RINGS - 1) / textures * sides);
            let quad = |at: usize| {
                let next = at - at % sides + (at + 1) % sides;
                [at, next, next + sides, at, next + sides, at + sides].map(|it| it as u32)
            };
            let corners: Vec<_> = (from..to).flat_map(quad).collect();
            let indices = list(it, bytemuck::cast_slice(&corners), 5125, "SCALAR", corners.len());
            let mut file = Vec::new();
            let encoder = png::Encoder::new(&mut file, 1, 1);
            encoder.write_header().unwrap().write_image_data(&[shade(texture)]).unwrap();
            let picture = list(it, &file, 5121, "SCALAR", 1);
            let view = &it["accessors"][picture]["bufferView"];
            images.push(json!({"bufferView": view, "mimeType": "image/png"}));
            sources.push(json!({"source": texture}));
            materials
                .push(json!({"pbrMetallicRoughness": {"baseColorTexture": {"index": texture}}}));
            parts.push(json!({"attributes": attributes, "indices": indices, "material": texture}));
        }
        it["meshes"][0]["primitives"] = parts.into();
        (it["materials"], it["textures"], it["images"]) =
            (materials.into(), sources.into(), images.into());
        let last = spare_joints + joints;
        it["nodes"] = (0..=last).map(|_| json!({})).collect();
        it["nodes"][0] = json!({"mesh": 0, "skin": 0});
        it["skins"][0]["joints"] = (1..=last).collect();
        for clip in 0..2 {
            it["animations"][clip]["channels"][0]["target"]["node"] = json!(last);
        }
    })
}

#[test]
fn each_of_many_textures_colours_its_own_part() {
    let rig = opened(&character(ModelSize { textures: 40, ..SMALL }), Rig::from_gltf);
    let mut shades: Vec<_> = rig.reduced.vertices.iter().map(|it| it.colour[0]).collect();
    shades.dedup();
    assert_eq!(shades, (0..40).map(shade).collect::<Vec<_>>());
}

#[test]
fn a_fighter_of_many_joints_is_drawn_on_both_sides_as_one_of_two_is() {
    let mut view = downbeat_samples::named("duel");
    let Screen::Duel(duel) = &mut view.screen else { panic!("not a duel") };
    let idle = Acting::idle(0.0);
    for side in &mut duel.fighters {
        (side.fighter, side.acting, side.previous) = (Fighter::default_pair()[0], idle, idle);
    }
    let options =
        RenderOptions { size: [160, 90], crowd: Some(0), quality: Quality::Low, camera: None };
    let mut screen = Offscreen::new(&options).unwrap();
    let ours = screen.pixels(&view).unwrap();
    let [few, mixamo, most] = [(2, 0), (65, 0), (256, 1500)].map(|(joints, spare_joints)| {
        let folder = tempfile::tempdir().unwrap();
        let model = character(ModelSize { joints, spare_joints, ..SMALL });
        std::fs::write(folder.path().join("maestra.glb"), model).unwrap();
        screen.load_models(folder.path()).unwrap();
        screen.pixels(&view).unwrap()
    });
    assert!(few != ours && few == mixamo && few == most);
}

#[test]
fn a_dense_spectator_is_simplified_and_keeps_its_shape_and_its_motion() {
    // 52,000 vertices.
    let baked = opened(&character(ModelSize { sides: 200, ..SMALL }), Baked::from_gltf);
    let place = |index: u32| Vec3::from(baked.vertices[index as usize].position);
    let full = &baked.builds[0].full;
    let triangles = baked.indices[full.start as usize..full.end as usize].as_chunks::<3>().0;
    let mut area = 0.0;
    for [a, b, c] in triangles.iter().map(|triangle| triangle.map(place)) {
        let middle = (a + b + c) / 3.0;
        assert!((middle.xz().length() - radius(middle.y)).abs() < 0.01, "{middle}");
        area += (b - a).cross(c - a).length() / 2.0;
    }
    // The true surface has 2.52 square units. Frayed ends would leave less.
    assert!((2.49..2.55).contains(&area), "{area}");
    let bowed = (CrowdClip::Bounce as u32 * baked.frames * baked.size()[0]) as usize;
    for (vertex, offset) in baked.vertices.iter().zip(&baked.offsets[bowed..]) {
        let [x, y, z] = vertex.position;
        let expected = if y > 0.85 { [x, -z, y] } else { [x, y, z] };
        let found = Vec3::from(vertex.position) + Vec3::from_slice(offset);
        assert!(found.distance(expected.into()) < 1e-3, "{found} is not {expected:?}");
    }
}
