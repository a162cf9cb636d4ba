//! The joints of one of our fighters at rest, and its weights for linear blend skinning.

use downbeat_content::fighters::{Joint, PartGroup};
use glam::Vec3;

use super::space::{MIRROR, smoothstep};

#[derive(Default)]
pub struct Skeleton {
    names: Vec<String>,
    /// Each comes before its children.
    pub parents: Vec<Option<usize>>,
    pub rest: Vec<Vec3>,
}

/// The right-hand twin of a left-hand joint, or else the same joint.
pub fn right_of(name: &str) -> String {
    name.strip_suffix(".l").map_or_else(|| name.to_owned(), |stem| format!("{stem}.r"))
}

impl Skeleton {
    pub fn new(joints: &[Joint]) -> Self {
        let mut skeleton = Self::default();
        for Joint(name, parent, place) in joints {
            skeleton.add(name.clone(), parent, Vec3::from(*place));
            if right_of(name) != *name {
                skeleton.add(right_of(name), &right_of(parent), Vec3::from(*place) * MIRROR);
            }
        }
        assert!(skeleton.rest.len() <= super::JOINTS_MAX, "too many joints");
        skeleton
    }

    fn add(&mut self, name: String, parent: &str, place: Vec3) {
        self.parents.push((!parent.is_empty()).then(|| self.joint(parent)));
        self.names.push(name);
        self.rest.push(place);
    }

    pub fn joint(&self, name: &str) -> usize {
        let found = self.names.iter().position(|known| known == name);
        found.unwrap_or_else(|| panic!("the model has no joint called {name}"))
    }

    /// How to skin a group, or its mirror image.
    pub fn skinning(&self, group: &PartGroup, mirrored: bool) -> Skinning {
        let find = |name: &str| {
            let joint = if mirrored { self.joint(&right_of(name)) } else { self.joint(name) };
            (joint, self.rest[joint])
        };
        let chain: Vec<_> = group.joints.iter().map(|name| find(name)).collect();
        let passages = (1..chain.len()).map(|link| {
            let onward = chain[(link + 1).min(chain.len() - 1)].1 - chain[link - 1].1;
            (chain[link].0, chain[link].1, onward.normalize())
        });
        Skinning {
            first: chain[0].0,
            passages: passages.collect(),
            soft: group.soft,
            pulls: group.pulls.iter().map(|(name, reach)| (find(name), *reach)).collect(),
        }
    }
}

pub struct Skinning {
    first: usize,
    /// A joint, with the point and normal of the plane past which it takes over.
    passages: Vec<(usize, Vec3, Vec3)>,
    soft: f32,
    pulls: Vec<((usize, Vec3), f32)>,
}

impl Skinning {
    pub fn bends(&self) -> bool {
        !self.passages.is_empty() || !self.pulls.is_empty()
    }

    /// A vertex's joints and weights.
    pub fn at(&self, point: Vec3) -> ([u8; 4], [u8; 4]) {
        let passed = self.passages.iter().map(|&(joint, place, onward)| {
            (joint, smoothstep(-self.soft, self.soft, (point - place).dot(onward)))
        });
        let pulled = (self.pulls.iter())
            .map(|&((joint, place), reach)| (joint, smoothstep(reach, 0.0, point.distance(place))));
        let mut shares = [(self.first, 1.0), (0, 0.0), (0, 0.0), (0, 0.0)];
        for (joint, share) in passed.chain(pulled).filter(|(_, share)| *share > 0.0) {
            shares.iter_mut().for_each(|(_, weight)| *weight *= 1.0 - share);
            shares.sort_by(|a, b| b.1.total_cmp(&a.1));
            shares[3] = (joint, share);
        }
        super::vertex::pack_weights(shares)
    }
}
