//! The fighters' meshes, skeletons and animation.
//!
//! A posed rig is in metres with Y up, its feet at the origin, facing +X and cheated toward +Z.

pub(crate) mod ik;
pub(crate) mod import;
mod playback;
mod puppet;
mod sculpt;
pub(crate) mod skeleton;
pub(crate) mod space;
mod stance;
#[cfg(test)]
mod tests;
mod trail;
pub(crate) mod vertex;
pub(crate) mod winding;

use std::path::Path;

use anyhow::Context;
use downbeat_view::Acting;
use downbeat_view::Fighter;
use downbeat_view::words::shown;
use glam::{Mat4, Vec3};

pub use downbeat_content::fighters::{Costume, Surface};

use puppet::KeyedRig;
use sculpt::{Fineness, sculpt};
pub use vertex::{Mesh, SkinVertex};

/// A vertex names a joint in one byte. The same as in `uniforms.wgsl`.
pub const JOINTS_MAX: usize = 256;

/// Defines `FighterSurface` and `fighter_surface`, to be joined to a shader that lights them.
pub const SURFACES_WGSL: &str = include_str!("surfaces.wgsl");

pub struct Rig {
    pub full: Mesh,
    /// For the low preset, on the same joints.
    pub reduced: Mesh,
    motion: Animator,
}

enum Animator {
    Ours(Box<KeyedRig>),
    Imported(Box<import::ImportedRig>),
}

#[derive(Clone, Debug)]
pub struct RigPose {
    /// Skinning matrices, from rest to posed: at most `JOINTS_MAX`.
    pub joints: Vec<Mat4>,
    pub head: Vec3,
    pub weapon_tip: Vec3,
    /// Where contact shadows belong.
    pub feet: [Vec3; 2],
}

impl Rig {
    pub fn of(fighter: Fighter, costume: Costume) -> Self {
        let (model, clips) = fighter.model();
        let model = model.wearing(costume);
        let puppet = KeyedRig::new(&model, &clips);
        let [full, reduced] = [Fineness::Full, Fineness::Reduced]
            .map(|fineness| sculpt(&model, &puppet.skeleton, fineness).mesh);
        Self { full, reduced, motion: Animator::Ours(Box::new(puppet)) }
    }

    /// An artist's model, as `docs/your-models.md` describes.
    pub fn from_gltf(path: &Path) -> anyhow::Result<Self> {
        import::load(path).with_context(|| format!("cannot use the model {}", shown(path)))
    }

    /// The player's own model, named after the fighter's id, if it is in `folder`.
    pub fn in_folder(fighter: Fighter, folder: &Path) -> anyhow::Result<Option<Self>> {
        let path = folder.join(format!("{}.glb", fighter.id()));
        path.exists().then(|| Self::from_gltf(&path)).transpose()
    }

    /// The same arguments always give the same pose.
    pub fn pose(&self, acting: Acting, previous: Acting) -> RigPose {
        match &self.motion {
            Animator::Ours(puppet) => puppet.pose(acting, previous),
            Animator::Imported(imported) => imported.pose(acting, previous),
        }
    }
}
