//! Models a person as tubes on a skeleton, standing with arms hanging straight.

mod audiences;
mod builds;
mod dance;
mod manners;

use downbeat_content::fighters::{Joint, PartGroup};
use glam::{Mat4, Vec3, vec3};

use super::TintedPart;
use super::bake::Skinned;
use crate::fighters::SkinVertex;
use crate::fighters::skeleton::Skeleton;
use crate::fighters::space::MIRROR;
use crate::mesh::sweep::{Hull, tube};
pub use audiences::Audience;
use builds::{Held, Person, Trim, TubeRing};
use dance::Dancer;
pub use dance::FRAMES;

const HEAD: Vec3 = vec3(0.0, 1.5, 0.01);
const SHOULDER: f32 = 1.27;
const ELBOW: f32 = 0.99;
const WRIST: f32 = 0.73;

const SPINE: &[&str] = &["hips", "chest"];
const ARM: &[&str] = &["shoulder.l", "elbow.l"];
const LEG: &[&str] = &["hip.l", "knee.l", "ankle.l"];

const WHITE: [u8; 4] = [255; 4];

pub fn all(audience: Audience) -> Vec<Skinned> {
    audience.people().iter().map(|person| model(person, audience)).collect()
}

fn model(person: &'static Person, audience: Audience) -> Skinned {
    let [arm, leg] = person.limbs();
    let joints = [
        ("hips", "", [0.0, 0.8, 0.0]),
        ("chest", "hips", [0.0, 1.0, 0.0]),
        ("head", "chest", [0.0, 1.35, 0.0]),
        ("shoulder.l", "chest", [arm, SHOULDER, 0.0]),
        ("elbow.l", "shoulder.l", [arm, ELBOW, 0.0]),
        ("wrist.l", "elbow.l", [arm, WRIST, 0.0]),
        ("hip.l", "hips", [leg, 0.8, 0.0]),
        ("knee.l", "hip.l", [leg, 0.44, 0.0]),
        ("ankle.l", "knee.l", [leg, 0.09, 0.0]),
    ];
    let joints = joints.map(|(name, parent, at)| Joint(name.into(), parent.into(), at));
    let skeleton = Skeleton::new(&joints);
    let mut figure =
        PersonMesh { person, skeleton, vertices: vec![], indices: vec![], right: false };
    figure.full();
    let full = std::mem::take(&mut figure.indices);
    figure.reduced();
    let bind = vec![Mat4::from_scale(Vec3::splat(person.stature)); figure.skeleton.rest.len()];
    let dancer = Dancer::new(figure.skeleton, person, manners::of(audience));
    let motion = Box::new(move |clip, phase| dancer.pose(clip, phase));
    Skinned { vertices: figure.vertices, full, reduced: figure.indices, bind, motion }
}

impl Person {
    /// How far an arm and a leg are from the middle.
    fn limbs(&self) -> [f32; 2] {
        [self.girth[0] + self.arm * 0.2, self.girth[2] * 0.52]
    }

    fn forearm(&self) -> TintedPart {
        if self.has_long_sleeves { TintedPart::Shirt } else { TintedPart::Skin }
    }

    fn legs(&self) -> TintedPart {
        if self.has_skirt { TintedPart::Skin } else { TintedPart::Trousers }
    }
}

fn round(x: f32, y: f32, radius: f32) -> TubeRing {
    [x, y, 0.0, radius, radius, 0.0]
}

fn trunk(y: f32, wide: f32) -> TubeRing {
    [0.0, y, 0.0, wide, wide * 0.68, 0.0]
}

struct PersonMesh {
    person: &'static Person,
    skeleton: Skeleton,
    vertices: Vec<(SkinVertex, TintedPart)>,
    indices: Vec<u32>,
    /// Whether what is drawn for the left side goes on the right.
    right: bool,
}

impl PersonMesh {
    fn full(&mut self) {
        let person = self.person;
        let ([shoulders, waist, hips], [arm, leg]) = (person.girth, person.limbs());
        let chest = [trunk(1.0, waist), trunk(1.28, shoulders), trunk(1.37, 0.0)];
        self.tube(TintedPart::Shirt, SPINE, 6, &[&[trunk(0.78, hips * 1.2)], &chest[..]].concat());
        if person.has_skirt {
            let hem = [0.0, 0.54, 0.05, hips * 1.7, hips * 1.35, 0.1];
            self.tube(TintedPart::Trousers, &["hips"], 6, &[hem, trunk(0.86, hips)]);
        }
        let face = [(-0.17, 0.0), (-0.135, 0.09), (-0.06, 0.138), (0.1, 0.138)];
        self.on_head(TintedPart::Skin, 6, &face.map(|(y, radius)| round(0.0, y, radius)));
        person.hair.iter().for_each(|&(part, sides, rings)| self.on_head(part, sides, rings));
        self.trim();
        let mouth = [[-0.04, -0.062, 0.127], [0.0, -0.108, 0.103], [0.04, -0.062, 0.127]];
        self.feature(&mouth, [120, 30, 45, 255]);
        for (right, is_holding) in [false, true].into_iter().zip(person.hands) {
            self.right = right;
            let eye = [[0.036, -0.018], [0.068, -0.018], [0.068, 0.036], [0.036, 0.036]];
            self.feature(&eye.map(|[x, y]| [x, y, 0.13]), [25, 18, 35, 255]);
            let limb = |(y, girth): (f32, f32)| round(arm, y, person.arm * girth);
            let sleeve = [(SHOULDER + 0.06, 0.0), (SHOULDER, 1.25), (ELBOW, 1.0)];
            self.tube(TintedPart::Shirt, ARM, 4, &sleeve.map(limb));
            self.tube(person.forearm(), ARM, 4, &[(ELBOW, 1.0), (WRIST + 0.02, 0.72)].map(limb));
            let hand = [(WRIST + 0.07, 0.0), (WRIST - 0.035, 0.062), (WRIST - 0.11, 0.0)];
            self.tube(
                TintedPart::Skin,
                &["elbow.l"],
                4,
                &hand.map(|(y, wide)| round(arm, y, wide)),
            );
            if is_holding {
                self.hold(&[(0.03, 0.018), (0.34, 0.028), (0.37, 0.0)]);
            }
            let (top, thigh) = if person.has_skirt { (0.63, 0.062) } else { (0.82, leg * 0.95) };
            let bones = [(top, 1.0), (0.44, 0.8), (0.05, 0.62)];
            self.tube(person.legs(), LEG, 4, &bones.map(|(y, wide)| round(leg, y, thigh * wide)));
            let shoe = [[leg, 0.0, 0.045, 0.075, 0.15, 0.0], round(leg, 0.17, 0.0)];
            self.tube(TintedPart::Own, &["ankle.l"], 4, &shoe);
        }
        self.right = false;
    }

    /// The same outline and colours, from a distance.
    fn reduced(&mut self) {
        let person = self.person;
        let ([shoulders, waist, hips], [arm, leg]) = (person.girth, person.limbs());
        let hem = waist.midpoint(hips) * 1.2;
        let body = [trunk(0.78, hem), trunk(1.28, shoulders * 1.1), trunk(1.37, 0.0)];
        self.tube(TintedPart::Shirt, SPINE, 4, &body);
        self.trim();
        self.on_head(TintedPart::Skin, 4, &[round(0.0, -0.16, 0.12), round(0.0, 0.08, 0.15)]);
        person.far_hair.iter().for_each(|&(part, sides, rings)| self.on_head(part, sides, rings));
        if person.has_skirt {
            self.tube(
                TintedPart::Trousers,
                &["hips"],
                4,
                &[trunk(0.52, hips * 1.6), trunk(1.2, 0.0)],
            );
        }
        for (right, is_holding) in [false, true].into_iter().zip(person.hands) {
            self.right = right;
            let elbow = round(arm, ELBOW, person.arm * 1.1);
            self.tube(TintedPart::Shirt, ARM, 3, &[round(arm, SHOULDER + 0.03, person.arm), elbow]);
            self.tube(person.forearm(), ARM, 3, &[elbow, round(arm, WRIST - 0.16, 0.0)]);
            if is_holding {
                self.hold(&[(0.0, 0.0), (0.35, 0.04)]);
            }
            let [top, foot] = if person.has_skirt { [0.09, 0.0] } else { [leg * 1.1, 0.06] };
            self.tube(person.legs(), LEG, 3, &[round(leg, 0.78, top), round(leg, 0.0, foot)]);
        }
    }

    /// `stick` is a glow stick's distances from the wrist and its radii, at this level of detail.
    fn hold(&mut self, stick: &[(f32, f32)]) {
        let [arm, _] = self.person.limbs();
        let along = |&(y, wide): &(f32, f32)| round(arm, WRIST - y, wide);
        let hull = match self.person.held {
            Held::GlowStick => tube(&stick.iter().map(along).collect::<Vec<_>>(), 3),
            Held::Bangle => {
                tube(&[(-0.1, 0.0), (-0.01, 0.072), (0.08, 0.0)].map(|it| along(&it)), 4)
            }
            Held::Fan => {
                let leaf = [arm, WRIST - 0.24, 0.0, 0.16, 0.02, 0.0];
                tube(&[along(&(0.04, 0.0)), leaf, along(&(0.33, 0.0))], 4)
            }
            Held::Glass => {
                let bowl = [(-0.05, 0.0), (0.09, 0.01), (0.19, 0.07), (0.19, 0.0)];
                let mut glass = tube(&bowl.map(|(y, wide)| round(0.0, y, wide)), 4);
                // It stands upright when the forearm is level.
                let hand = vec3(arm, WRIST - 0.07, 0.0);
                glass.points.iter_mut().for_each(|it| *it = hand + vec3(it.x, -it.z, it.y));
                glass
            }
        };
        self.add(hull, TintedPart::GlowStick, WHITE, &["elbow.l"]);
    }

    fn trim(&mut self) {
        let [shoulders, waist, _] = self.person.girth;
        match self.person.trim {
            Trim::None => {}
            Trim::Bib => {
                let front = shoulders.max(waist) * 0.82;
                let points = [(-0.1, 1.32), (0.0, 0.98), (0.1, 1.32)];
                let points = points.map(|(x, y)| vec3(x, y, front)).into();
                let bib = Hull { points, triangles: vec![[0, 1, 2]], ..Hull::default() };
                self.add(bib, TintedPart::Shirt, WHITE, &["chest"]);
            }
            Trim::Reflector => {
                let band = [1.12, 1.14].map(|y| trunk(y, shoulders.max(waist) * 1.02));
                self.tube(TintedPart::GlowStick, &["chest"], 6, &band);
            }
        }
    }

    fn shade(&self, part: TintedPart) -> [u8; 4] {
        let is_cloth = matches!(part, TintedPart::Shirt | TintedPart::Trousers);
        let cloth = self.person.cloth;
        if is_cloth { [cloth, cloth, cloth, 255] } else { WHITE }
    }

    fn on_head(&mut self, part: TintedPart, sides: u16, rings: &[TubeRing]) {
        let mut hull = tube(rings, sides);
        hull.points.iter_mut().for_each(|point| *point += HEAD);
        self.add(hull, part, self.shade(part), &["head"]);
    }

    /// An eye or a mouth: a flat fan, counter-clockwise from the front.
    fn feature(&mut self, corners: &[[f32; 3]], colour: [u8; 4]) {
        let hull = Hull {
            points: corners.iter().map(|corner| HEAD + Vec3::from(*corner)).collect(),
            triangles: (2..corners.len() as u32).map(|last| [0, last - 1, last]).collect(),
            ..Hull::default()
        };
        self.add(hull, TintedPart::Own, colour, &["head"]);
    }

    fn tube(&mut self, part: TintedPart, chain: &[&str], sides: u16, rings: &[TubeRing]) {
        self.add(tube(rings, sides), part, self.shade(part), chain);
    }

    fn add(&mut self, mut hull: Hull, part: TintedPart, colour: [u8; 4], chain: &[&str]) {
        if self.right {
            hull.points.iter_mut().for_each(|point| *point *= MIRROR);
            hull.triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
        }
        let group = PartGroup {
            joints: chain.iter().map(|name| (*name).into()).collect(),
            soft: 0.08,
            pulls: Vec::new(),
            at: [0.0; 3],
            mirror: false,
            parts: Vec::new(),
        };
        let skinning = self.skeleton.skinning(&group, self.right);
        let first = self.vertices.len() as u32;
        self.indices.extend(hull.triangles.as_flattened().iter().map(|index| first + index));
        let normals = hull.normals();
        self.vertices.extend(hull.points.iter().zip(normals).map(|(point, normal)| {
            let (joints, weights) = skinning.at(*point);
            let (position, normal) = (point.to_array(), normal.to_array());
            (
                SkinVertex { position, normal, joints, weights, colour, ..SkinVertex::default() },
                part,
            )
        }));
    }
}
