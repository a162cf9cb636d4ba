//! The 3D picture behind every screen: a pure function of the [`View`].

use downbeat_game::view::{Screen, View};

/// How much work a frame may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preset {
    Low,
    Medium,
    High,
}

/// A fixed camera, in place of the director's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Camera {
    Fight,
    Wide,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StageOptions {
    pub preset: Preset,
    /// How many spectators, in place of the preset's own number.
    pub crowd: Option<u32>,
    pub camera: Option<Camera>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StageStats {
    pub spectators: u32,
    /// Those inside the camera's view.
    pub visible: u32,
    pub crowd_draws: u32,
}

/// Where things fell in the last draw, in pixels of the target from its top left corner.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Landmarks {
    /// The left and the right fighter's head, when fighters are on the stage.
    pub heads: Option<[[f32; 2]; 2]>,
    /// The middle of each lane's trigger, from the left. Empty outside a lane level.
    pub triggers: Vec<[f32; 2]>,
}

pub struct Stage {
    spectators: u32,
    landmarks: Landmarks,
}

impl Stage {
    /// `format` is that of the targets to be drawn into, sRGB or not.
    pub fn new(
        _device: &wgpu::Device,
        _queue: &wgpu::Queue,
        _format: wgpu::TextureFormat,
        options: StageOptions,
    ) -> Self {
        Self { spectators: options.crowd.unwrap_or(0), landmarks: Landmarks::default() }
    }

    /// Fills the whole of `target`, which is `size` pixels large.
    pub fn draw(
        &mut self,
        _device: &wgpu::Device,
        _queue: &wgpu::Queue,
        encoder: &mut wgpu::CommandEncoder,
        target: &wgpu::TextureView,
        size: [u32; 2],
        view: &View,
    ) -> StageStats {
        let at = |x: f32, y: f32| [size[0] as f32 / 2.0 + x * size[1] as f32, y * size[1] as f32];
        let lanes = if let Screen::Lanes(scene) = &view.screen { scene.keys.len() } else { 0 };
        let trigger = |lane| at(((lane as f32 + 0.5) / lanes as f32 - 0.5) * 0.7, 0.82);
        self.landmarks = Landmarks {
            heads: (lanes == 0).then(|| [at(-0.33, 0.33), at(0.33, 0.33)]),
            triggers: (0..lanes).map(trigger).collect(),
        };
        let night = wgpu::Color { r: 0.007, g: 0.005, b: 0.024, a: 1.0 };
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: target,
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations {
                    load: wgpu::LoadOp::Clear(night),
                    store: wgpu::StoreOp::Store,
                },
            })],
            ..Default::default()
        });
        StageStats { spectators: self.spectators, ..StageStats::default() }
    }

    pub fn landmarks(&self) -> &Landmarks {
        &self.landmarks
    }
}
