//! A fighter's pose, placed on the stage.

use downbeat_content::fighters::Costume;
use downbeat_view::Fighter;
use glam::{Mat4, Vec3, vec3};

use super::show::Performer;
use crate::fighters::Rig;

pub struct Posed {
    pub fighter: Fighter,
    pub costume: Costume,
    pub joints: Vec<Mat4>,
    pub head: Vec3,
    pub weapon_tip: Vec3,
    pub feet: [Vec3; 2],
}

impl Posed {
    pub fn new(rig: &Rig, performer: Performer, stand: Vec3, facing: f32) -> Self {
        let pose = rig.pose(performer.acting, performer.previous);
        let place = Mat4::from_translation(stand) * Mat4::from_scale(vec3(facing, 1.0, 1.0));
        Self {
            fighter: performer.fighter,
            costume: performer.costume,
            joints: pose.joints.iter().map(|&joint| place * joint).collect(),
            head: place.transform_point3(pose.head),
            weapon_tip: place.transform_point3(pose.weapon_tip),
            feet: pose.feet.map(|foot| place.transform_point3(foot)),
        }
    }
}
