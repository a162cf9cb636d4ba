//! A model that is mirrored anywhere is still drawn and lit from outside.

use downbeat_view::Move;
use serde_json::{Value, json};

use super::tests::{add_list, glb_with_data, opened};
use super::*;
use crate::crowd::Baked;
use crate::fighters::winding::Winding;

const JAB: Clip = Clip::Attack { played: Move::Jab, on_beat: true };

/// A tetrahedron about the origin, bound to node 1. Its vertices are scaled by `x`.
fn make_solid(document: &mut Value, blob: &mut Vec<u8>, x: f32) {
    let corners = [[x, 1., 1.], [x, -1., -1.], [-x, 1., -1.], [-x, -1., 1.]];
    let points = [0, 1, 2, 0, 3, 1, 0, 2, 3, 1, 3, 2].map(|corner| corners[corner]);
    let list = json!({
        "componentType": 5126, "type": "VEC3", "count": 12, "min": [-1, -1, -1], "max": [1, 1, 1],
    });
    let list = add_list(document, blob, bytemuck::cast_slice(&points), list);
    document["meshes"][0]["primitives"][0] = json!({"attributes": {"POSITION": list}});
}

fn mirrored_models() -> Vec<(&'static str, Vec<u8>)> {
    let model = |x, edit: &dyn Fn(&mut Value, &mut Vec<u8>)| {
        glb_with_data(|document, blob| {
            make_solid(document, blob, x);
            edit(document, blob);
        })
    };
    let scaled = |node: usize, scale| model(1., &|it, _| it["nodes"][node]["scale"] = json!(scale));
    let mirror = Mat4::from_scale(Vec3::new(-1., 1., 1.)).to_cols_array();
    let bound = |it: &mut Value, blob: &mut Vec<u8>| {
        let list = json!({"componentType": 5126, "type": "MAT4", "count": 2});
        let list = add_list(it, blob, bytemuck::cast_slice(&[mirror; 2]), list);
        it["skins"][0]["inverseBindMatrices"] = json!(list);
    };
    let animated = |it: &mut Value, blob: &mut Vec<u8>| {
        let list = json!({"componentType": 5126, "type": "VEC3", "count": 2});
        let list = add_list(it, blob, bytemuck::cast_slice(&[[-1_f32, 1., 1.]; 2]), list);
        it["animations"][0]["samplers"][0]["output"] = json!(list);
        it["animations"][0]["channels"][0]["target"] = json!({"node": 1, "path": "scale"});
    };
    let twin = |it: &mut Value, _: &mut Vec<u8>| {
        it["nodes"].as_array_mut().unwrap().push(json!({"mesh": 0, "scale": [-1, 1, 1]}));
    };
    vec![
        ("nothing", scaled(1, [1, 1, 1])),
        ("a joint", scaled(1, [-1, 1, 1])),
        ("two axes", scaled(1, [-1, 1, -1])),
        ("three axes", scaled(1, [-1, -1, -1])),
        ("a skinned mesh's node", scaled(0, [-1, 1, 1])),
        (
            "that node and its vertices",
            model(-1., &|it, _| it["nodes"][0]["scale"] = json!([-1, 1, 1])),
        ),
        ("a matrix", model(1., &|it, _| it["nodes"][1]["matrix"] = json!(mirror))),
        ("the skin", model(1., &bound)),
        ("one clip", model(1., &animated)),
        ("one of two parts", model(1., &twin)),
    ]
}

#[test]
fn a_mirrored_fighter_faces_outward_on_either_side_in_every_clip() {
    for (name, bytes) in mirrored_models() {
        let rig = opened(&bytes, Rig::from_gltf);
        let (winding, indices) = Winding::of(&rig.full);
        for (clip, side) in [(Clip::Idle, 1.), (Clip::Idle, -1.), (JAB, 1.), (JAB, -1.)] {
            let (acting, place) =
                (Acting { clip, beats: 0.5 }, Mat4::from_scale([side, 1., 1.].into()));
            let joints: Vec<_> =
                rig.pose(acting, acting).joints.iter().map(|it| place * *it).collect();
            let ranges = winding.outward(&joints).flatten();
            let drawn: Vec<_> =
                ranges.map(|at| rig.full.vertices[indices[at as usize] as usize]).collect();
            assert_eq!(drawn.len(), rig.full.indices.len(), "{name}");
            for corners in drawn.as_chunks::<3>().0 {
                let [a, b, c] = corners.map(|corner| corner.posed(&joints));
                let outward = a - Vec3::Y * HEIGHT / 2.0;
                let joint = joints[usize::from(corners[0].joints[0])];
                assert!((b - a).cross(c - a).dot(outward) > 0.0, "{name}: winding in {clip:?}");
                let normal = joint.transform_vector3(corners[0].normal.into());
                assert!(normal.dot(outward) > 0.0, "{name}: normal in {clip:?}");
            }
        }
    }
}

/// The crowd culls nothing, so only its normals matter.
#[test]
fn a_mirrored_spectator_is_lit_from_outside_in_every_frame() {
    for (name, bytes) in mirrored_models() {
        let baked = opened(&bytes, Baked::from_gltf);
        let frames = baked.offsets.iter().zip(&baked.normals);
        for ((offset, normal), vertex) in frames.zip(baked.vertices.iter().cycle()) {
            let outward = Vec3::from(vertex.position) + Vec3::from_slice(offset) - Vec3::Y * 0.85;
            assert!(Vec3::from_slice(normal).dot(outward) > 0.0, "{name}");
        }
    }
}
