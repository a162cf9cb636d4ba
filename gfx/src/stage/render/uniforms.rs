//! The uniforms that every shader reads.

use bytemuck::{Pod, Zeroable};
use glam::camera::rh::{proj::directx, view};
use glam::{FloatExt, Mat4, Vec3, vec3};

use super::targets::RenderTargets;
use crate::crowd::MESH_PIXELS;
use crate::gpu::Lens;
use crate::stage::direction::{Ambience, Show};
use crate::stage::effects::ImpactLight;

/// The same as `Frame` in `uniforms.wgsl`, where each field is described. A `vec3` there and the
/// number after it are one array here.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct FrameUniforms {
    view_projection: [f32; 16],
    shadow_projection: [f32; 16],
    eye: [f32; 4],
    others: [[f32; 4]; 18],
}

fn house_focal(lens: &Lens, targets: &RenderTargets) -> f32 {
    targets.house.size[1] as f32 / 2.0 / lens.spread.y
}

/// How far from the eye spectators have their full meshes, and their reduced ones.
pub fn mesh_reach(lens: &Lens, targets: &RenderTargets) -> [f32; 2] {
    MESH_PIXELS.map(|pixels| house_focal(lens, targets) / pixels)
}

impl FrameUniforms {
    pub fn new(
        show: &Show,
        lens: &Lens,
        flash: ImpactLight,
        targets: &RenderTargets,
        venue_radius: f32,
    ) -> Self {
        let never = |age: Option<f32>| age.unwrap_or(1000.0);
        let crowd =
            vec3(show.crowd.energy, never(show.crowd.cheer_age), never(show.crowd.groan_age));
        let (pool, pool_radius) = show.pool();
        let [width, height] = targets.stage.size.map(|it| it as f32);
        let house_focal = house_focal(lens, targets);
        let light = view::look_at_mat4(show.follow_spot(), pool, Vec3::Y);
        let reach = show.mark.x + 2.2;
        let slab = directx::orthographic(-reach - pool.x, reach - pool.x, -1.2, 2.4, 0.0, 12.0);
        let ambience @ &Ambience { temper, clothes, held, .. } = Ambience::of(show.stage);
        // In a rest nearly all of them stand still.
        let (hop, zeal) = if show.lift < 0.0 { (0.0, -0.75) } else { (temper.hop, temper.zeal) };
        let others = [
            (lens.right, house_focal),
            (lens.up, lens.blur),
            (show.teams[0], show.favour),
            (show.teams[1], f32::from(show.is_mirror_match())),
            (flash.position, show.beats),
            (flash.colour, show.throb),
            (crowd, show.seconds),
            (vec3(pool.x, pool_radius, show.limelight), show.house),
            (vec3(show.split(), show.exposure, show.calm), mesh_reach(lens, targets)[1]),
            (vec3(width, height, show.wave[0]), show.wave[1]),
            (ambience.air, ambience.haze[0].lerp(ambience.haze[1], lens.blur)),
            (ambience.glow, show.lift),
            (ambience.stain, show.swing_beats()),
            (ambience.shade, zeal),
            (ambience.crowd_light, ambience.roaming),
            clothes,
            held,
            (vec3(temper.spread, hop, temper.keen_hop), 0.0),
        ];

        Self {
            view_projection: lens.view_projection.to_cols_array(),
            shadow_projection: (slab * light).to_cols_array(),
            eye: lens.eye.extend(venue_radius).into(),
            others: others.map(|(three, one)| three.extend(one).into()),
        }
    }

    /// As seen in the deck. The picture is also turned left for right, which keeps every
    /// triangle's winding.
    pub fn mirrored(mut self) -> Self {
        let seen = Mat4::from_scale(vec3(-1.0, 1.0, 1.0))
            * Mat4::from_cols_array(&self.view_projection)
            * Mat4::from_scale(vec3(1.0, -1.0, 1.0));
        self.view_projection = seen.to_cols_array();
        self.eye[1] = -self.eye[1];
        self
    }
}
