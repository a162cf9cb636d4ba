//! What each preset spends.

/// How much work a frame may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preset {
    Low,
    Medium,
    High,
}

#[derive(Clone, Copy, Debug)]
pub struct Budget {
    /// The most rows of pixels that the stage is drawn with, before the player's render scale.
    pub rows_max: f32,
    /// The size of the house's layer, as a share of the stage's.
    pub house_scale: f32,
    /// With one sample a pixel, a filter smooths the edges instead.
    pub samples: u32,
    /// Of every layer.
    pub format: wgpu::TextureFormat,
    pub shadow_size: u32,
    /// With none, sprites have stronger halos instead.
    pub bloom_levels: u32,
    /// Full meshes, bloom, bump maps, soft shadows, depth of field and reflections in the deck.
    pub rich: bool,
    pub spectators: u32,
}

impl Preset {
    pub(crate) fn budget(self) -> Budget {
        let high = Budget {
            rows_max: 2160.0,
            house_scale: 1.0,
            samples: 4,
            format: wgpu::TextureFormat::Rgb10a2Unorm,
            shadow_size: 1024,
            bloom_levels: 5,
            rich: true,
            spectators: 16_000,
        };
        match self {
            Self::High => high,
            Self::Medium => Budget {
                rows_max: 1080.0,
                house_scale: 0.75,
                shadow_size: 768,
                bloom_levels: 4,
                spectators: 9_000,
                ..high
            },
            Self::Low => Budget {
                rows_max: 450.0,
                house_scale: 0.52,
                samples: 1,
                format: wgpu::TextureFormat::Rgba8Unorm,
                shadow_size: 256,
                bloom_levels: 0,
                rich: false,
                spectators: 5_000,
            },
        }
    }
}
