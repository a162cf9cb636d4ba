//! An artist's spectator, from a binary glTF file.

use std::path::Path;

use anyhow::ensure;
use glam::Vec3;
use gltf::Document;

use super::bake::{Skinned, bake};
use super::{Baked, CrowdClip, FRAMES_MAX, TintedPart, VERTICES_MAX};
use crate::fighters::import::{self, Animations, Nodes, Skin, at_rest, named, skinning, stand};
use crate::mesh::simplify::{compact, reduce};

const HEIGHT: f32 = 1.7;
/// A wider or longer model is made less tall, so as not to swamp its neighbours.
const BREADTH_MAX: f32 = 3.5;
/// For a mesh too large for the textures. These fit even if no two share a vertex.
const FULL_TRIANGLES: usize = VERTICES_MAX / 3;
const REDUCED_TRIANGLES: usize = 150;
/// What the largest mesh has room for, which keeps a file to about 50 MB.
const FRAMES_MIN: u32 = 32;
/// In metres: a thousandth of the height, less a margin for the moments that are not tried.
const BLEND_ERROR_MAX: f32 = HEIGHT * 0.0008;

pub fn load(path: &Path) -> anyhow::Result<Baked> {
    let model = import::open(path, read)?;
    let room = FRAMES_MAX.min(FRAMES_MIN * (VERTICES_MAX / model.vertices.len()) as u32);
    let mut frames = FRAMES_MIN;
    while frames < room && !blends_well(&model, frames) {
        frames = room.min(frames * 2);
    }
    let baked = bake(&[model], frames);
    ensure!(baked.is_sound(), "its animations throw it out of all bounds");
    Ok(baked)
}

/// Whether the pose halfway between any two frames is close to the mean of theirs.
fn blends_well(model: &Skinned, frames: u32) -> bool {
    let is_close = |clip, frame: u32| {
        let poses =
            [0.0, 0.5, 1.0].map(|on| (model.motion)(clip, (frame as f32 + on) / frames as f32));
        model.vertices.iter().all(|(vertex, _)| {
            let [before, between, after] = poses.each_ref().map(|joints| vertex.posed(joints));
            before.midpoint(after).distance(between) < BLEND_ERROR_MAX
        })
    };
    CrowdClip::ALL.into_iter().all(|clip| (0..frames).all(|frame| is_close(clip, frame)))
}

pub fn read(document: &Document, blob: &[u8]) -> anyhow::Result<Skinned> {
    ensure!(document.animations().len() > 0, "it has no clips; export it with an animation");
    let nodes = Nodes::read(document)?;
    let skin = Skin::read(document, &nodes, blob)?;
    let (mut mesh, bones) = (skin.mesh(1), skin.bones);
    let mut spare = document.animations().cycle();
    let clips = CrowdClip::ALL
        .map(|clip| (clip.name(), named(document, clip.name()).or_else(|| spare.next())));
    let animations = Animations::read(clips, blob)?;
    let (points, [low, high]) = at_rest(&nodes, &bones, &mesh)?;
    let size = high - low;
    let fit = stand([low, high], HEIGHT.min(BREADTH_MAX * size.y / size.x.max(size.z)));
    let mut points: Vec<Vec3> = points.into_iter().map(|it| fit.transform_point3(it)).collect();
    if mesh.vertices.len() > VERTICES_MAX {
        mesh.indices = reduce(&points, &mesh.indices, FULL_TRIANGLES);
        let kept = compact(&mut mesh.indices);
        mesh.vertices = kept.iter().map(|&old| mesh.vertices[old]).collect();
        points = kept.iter().map(|&old| points[old]).collect();
    }
    Ok(Skinned {
        vertices: mesh.vertices.into_iter().map(|vertex| (vertex, TintedPart::Own)).collect(),
        reduced: reduce(&points, &mesh.indices, REDUCED_TRIANGLES),
        full: mesh.indices,
        bind: skinning(fit, &nodes.place(&nodes.rest), &bones),
        motion: Box::new(move |clip, phase| {
            let locals = animations.partway(clip as usize, phase, &nodes.rest);
            skinning(fit, &nodes.place(&locals), &bones)
        }),
    })
}
