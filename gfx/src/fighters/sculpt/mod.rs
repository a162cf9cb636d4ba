//! Turns a model's description into a skinned mesh, at any fineness.

mod occlusion;
mod relief;
mod section;

use std::collections::BTreeMap;

use downbeat_content::fighters::{Form, Model, ModelPart, Paint, PartGroup};
use glam::{Affine3A, Vec2, Vec3};

use super::skeleton::{Skeleton, Skinning};
use super::space::{MIRROR, smoothstep, turned};
use super::vertex::{Mesh, SkinVertex};
use crate::mesh::curve::{Grain, Knot, trace};
use crate::mesh::sweep::{self, Hull, LoftKind};
pub use relief::HeightField;
use section::section;

#[derive(Clone, Copy, PartialEq)]
pub enum Fineness {
    Full,
    Reduced,
}

pub struct Sculpture {
    pub mesh: Mesh,
    /// The parts that have names.
    pub reliefs: BTreeMap<String, HeightField>,
}

pub fn sculpt(model: &Model, skeleton: &Skeleton, fineness: Fineness) -> Sculpture {
    let mut work = Sculpture { mesh: Mesh::default(), reliefs: BTreeMap::new() };
    for group in &model.groups {
        let sides = [false, true].into_iter().filter(|mirrored| group.mirror || !mirrored);
        let sides: Vec<_> = sides.map(|side| (side, skeleton.skinning(group, side))).collect();
        for part in group.parts.iter().filter(|part| fineness == Fineness::Full || !part.fine) {
            let grain = grain(part, fineness, sides[0].1.bends());
            let (body, piping) = hulls(part, grain);
            let piping = piping.filter(|_| fineness == Fineness::Full);
            for (mirrored, skinning) in &sides {
                for place in places(group, part, *mirrored) {
                    let body = work.place(&body, part, place, grain);
                    if let Some(name) = &part.name {
                        work.reliefs.entry(name.clone()).or_default().add(&body);
                    }
                    work.paint(&body, Coat::of(part, model.paints[&part.paint], &body), skinning);
                    if let Some((cord, paint)) = &piping {
                        let cord = work.place(cord, part, place, grain);
                        work.paint(&cord, Coat::plain(model.paints[*paint], 0.4), skinning);
                    }
                }
            }
        }
    }
    occlusion::bake(&mut work.mesh);
    work
}

fn grain(part: &ModelPart, fineness: Fineness, bends: bool) -> Grain {
    let (error, piece) = match fineness {
        Fineness::Full => (0.0012, 0.06),
        Fineness::Reduced => (0.011, 0.2),
    };
    let detail = part.detail.unwrap_or(1.0);
    let follows = bends || part.onto.is_some();
    Grain { error: error / detail, piece: if follows { piece / detail } else { f32::INFINITY } }
}

/// A part's own shell, and its piping's with the name of its paint.
fn hulls(part: &ModelPart, grain: Grain) -> (Hull, Option<(Hull, &str)>) {
    match &part.form {
        Form::Loft { loft, across, level } => {
            let knot = |point: &Vec<f32>| Knot {
                at: Vec3::from_slice(point),
                girth: Vec2::new(point[3], point[point.len() - 1]),
            };
            let path = trace(&loft.iter().map(knot).collect::<Vec<_>>(), part.round, false, grain);
            let radius = path.iter().map(|knot| knot.girth.element_sum() / 2.0).fold(0.0, f32::max);
            let open = LoftKind::Open(across.map_or(Vec3::X, Vec3::from));
            let section = section(Some(part), radius, grain);
            (sweep::loft(&path, &section, if *level { &LoftKind::Level } else { &open }), None)
        }
        Form::Lathe { lathe, hollow } => {
            let knots: Vec<_> = lathe.iter().copied().map(Knot::flat).collect();
            let radius = lathe.iter().map(|point| point[0]).fold(0.0, f32::max);
            let profile = trace(&knots, part.round, *hollow, grain);
            (sweep::lathe(&profile, &section(Some(part), radius, grain), *hollow), None)
        }
        Form::Slab { slab, depth, middle, halved, curl } => {
            let mut knots: Vec<_> = slab.iter().copied().map(Knot::flat).collect();
            if *halved {
                let left = slab[1..slab.len() - 1].iter().rev();
                knots.extend(left.map(|&[x, y]| Knot::flat([-x, y])));
            }
            let mean = knots.iter().map(|knot| knot.at).sum::<Vec3>() / knots.len() as f32;
            let middle = middle.map_or(mean, |middle| Knot::flat(middle).at);
            let edge = trace(&knots, part.round, true, grain);
            let bend = |mut hull: Hull| {
                for point in &mut hull.points {
                    point.z += (point.truncate() * point.truncate()).dot(Vec2::from(*curl));
                }
                hull
            };
            let piping = part.piping.as_ref().map(|(paint, radius)| {
                let lift = Vec3::Z * (depth[0] - radius).max(0.0);
                let cord = |knot: &Knot| Knot { at: knot.at + lift, girth: Vec2::splat(*radius) };
                let path: Vec<_> = edge.iter().map(cord).collect();
                let section = section(None, *radius, grain);
                (bend(sweep::loft(&path, &section, &LoftKind::Loop)), paint.as_str())
            });
            (bend(sweep::slab(&edge, middle, *depth, part.onto.is_none(), grain)), piping)
        }
    }
}

/// Where each copy of a part goes.
fn places(group: &PartGroup, part: &ModelPart, mirrored: bool) -> Vec<Affine3A> {
    let mirror = Affine3A::from_scale(MIRROR);
    let size = part.size.map_or(Vec3::ONE, Vec3::from);
    let turn = turned(part.turn.into());
    let mut places = vec![Affine3A::from_scale_rotation_translation(size, turn, part.at.into())];
    if let Some(repeat) = &part.repeat {
        let step =
            Affine3A::from_rotation_translation(turned(repeat.turn.into()), repeat.step.into());
        for copy in 1..usize::from(repeat.count) {
            places.push(step * places[copy - 1]);
        }
    }
    if part.pair {
        places.extend(places.clone().into_iter().map(|place| mirror * place));
    }
    let side = if mirrored { mirror } else { Affine3A::IDENTITY };
    let origin = side * Affine3A::from_translation(group.at.into());
    places.into_iter().map(|place| origin * place).collect()
}

struct Coat {
    paint: Paint,
    fade: Option<(u32, f32, f32)>,
    lining: Option<u32>,
    ink: f32,
}

impl Coat {
    fn plain(paint: Paint, ink: f32) -> Self {
        Self { paint, fade: None, lining: None, ink }
    }

    /// A full outline would swallow a small part, and would blot a drawing laid on another.
    fn of(part: &ModelPart, paint: Paint, hull: &Hull) -> Self {
        let span = hull.points.iter().map(|point| point.distance(hull.points[0]));
        let by_size = (span.fold(0.0, f32::max) * 6.0).clamp(0.3, 1.0);
        let ink = part.ink.unwrap_or(if part.onto.is_some() { 0.0 } else { by_size });
        Self { paint, fade: part.fade, lining: part.lining, ink }
    }

    fn colour(&self, station: f32) -> [u8; 4] {
        let rgb = |colour: u32| Vec3::from([16, 8, 0].map(|by| f32::from((colour >> by) as u8)));
        let colour = match (self.lining, self.fade) {
            (Some(lining), _) if station < 0.0 => rgb(lining),
            (_, Some((far, from, to))) => {
                rgb(self.paint.1).lerp(rgb(far), smoothstep(from, to, station.abs()))
            }
            _ => rgb(self.paint.1),
        };
        colour.extend(255.0).to_array().map(|channel| channel as u8)
    }
}

impl Sculpture {
    fn place(&self, hull: &Hull, part: &ModelPart, place: Affine3A, grain: Grain) -> Hull {
        let mut hull = hull.clone();
        hull.points.iter_mut().for_each(|point| *point = place.transform_point3(*point));
        hull.face_out();
        if let Some(under) = &part.onto {
            self.reliefs[under].lay(&mut hull.points);
            // Coarse pieces cut across the curve that they lie on.
            hull.points.iter_mut().for_each(|point| point.z += grain.error);
        }
        hull
    }

    fn paint(&mut self, hull: &Hull, coat: Coat, skinning: &Skinning) {
        let first = self.mesh.vertices.len() as u32;
        self.mesh.indices.extend(hull.triangles.iter().flatten().map(|corner| first + corner));
        for (index, normal) in hull.normals().iter().enumerate() {
            let (joints, weights) = skinning.at(hull.points[index]);
            self.mesh.vertices.push(SkinVertex {
                position: hull.points[index].into(),
                normal: normal.to_array(),
                joints,
                weights,
                colour: coat.colour(hull.stations[index]),
                surface: coat.paint.0 as u32,
                outline: coat.ink,
            });
        }
    }
}
