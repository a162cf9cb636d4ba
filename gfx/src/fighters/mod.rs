//! Maestra and Riff: their meshes, skeletons and animation.
//!
//! A posed rig is in metres with Y up, its feet at the origin, facing +X and cheated toward +Z.

mod limb;
mod playback;
mod puppet;
mod sculpt;
mod skeleton;
mod space;
mod stance;
mod trail;
mod vertex;

use downbeat_content::fighters::{self as content, Source};
use downbeat_game::sim::Fighter;
use downbeat_game::view::Acting;
use glam::{Mat4, Vec3};

pub use content::Surface;
pub use playback::{CLIPS, length as clip_beats};
use puppet::Puppet;
use sculpt::{Fineness, sculpt};
pub use vertex::{Mesh, Vertex};

pub const JOINTS_MAX: usize = 64;

/// Defines `FighterSurface` and `fighter_surface`, to be joined to a shader that lights them.
pub const SURFACES_WGSL: &str = include_str!("surfaces.wgsl");

pub struct Rig {
    pub full: Mesh,
    /// For the low preset, on the same joints.
    pub reduced: Mesh,
    motion: Puppet,
}

#[derive(Clone, Debug)]
pub struct Pose {
    /// Skinning matrices, from rest to posed: at most `JOINTS_MAX`.
    pub joints: Vec<Mat4>,
    pub head: Vec3,
    pub weapon_tip: Vec3,
    /// Where contact shadows belong.
    pub feet: [Vec3; 2],
}

fn source(fighter: Fighter) -> Source<'static> {
    match fighter {
        Fighter::Maestra => content::MAESTRA,
        Fighter::Riff => content::RIFF,
    }
}

impl Rig {
    pub fn of(fighter: Fighter) -> Self {
        Self::sculpted(source(fighter))
    }

    pub fn sculpted(source: Source) -> Self {
        let (model, clips) = source.parse().unwrap_or_else(|error| panic!("{error}"));
        let puppet = Puppet::new(&model, &clips);
        let [full, reduced] = [Fineness::Full, Fineness::Reduced]
            .map(|fineness| sculpt(&model, &puppet.skeleton, fineness).mesh);
        Self { full, reduced, motion: puppet }
    }

    /// The same arguments always give the same pose.
    pub fn pose(&self, acting: Acting, previous: Acting) -> Pose {
        self.motion.pose(acting, previous)
    }
}
