//! What each stage's air, light and crowd are like. The shaders read it from the frame's uniforms.

use downbeat_view::Stage;
use glam::{Vec3, vec3};

#[derive(Clone, Copy, Debug)]
pub struct Ambience {
    /// The colour of the air high up, and what is added to it low down.
    pub air: Vec3,
    pub glow: Vec3,
    /// How much the sides' colours stain the air.
    pub stain: Vec3,
    /// The thickness of the fog against the plain stadium's: with the house in focus, and with it
    /// out of focus behind the fighters, who must stand out from it.
    pub haze: [f32; 2],
    /// Multiplies the colour of the set's shade.
    pub shade: Vec3,
    pub crowd_light: Vec3,
    /// How bright the pools of light are that roam the crowd.
    pub roaming: f32,
    /// The colours that clothes and held things lean to from their side's, and how far.
    pub clothes: (Vec3, f32),
    pub held: (Vec3, f32),
    pub temper: Temper,
    pub crane: Crane,
}

/// How a crowd dances.
#[derive(Clone, Copy, Debug)]
pub struct Temper {
    /// In beats, from the earliest of them to the latest.
    pub spread: f32,
    /// In metres: how high all of them hop, and how much higher the keenest do at full energy.
    pub hop: f32,
    pub keen_hop: f32,
    /// Added to each one's taste for the livelier clips, which runs from 0 to 1.
    pub zeal: f32,
}

/// The camera's sweep between rounds.
#[derive(Clone, Copy, Debug)]
pub struct Crane {
    /// The eye at the middle of its swing, and the height that it looks at.
    pub eye: Vec3,
    pub subject: f32,
    /// In radians, to each side.
    pub swing: f32,
    /// In a house of less than this radius the crane is smaller too.
    pub room: f32,
}

const PLAIN: Ambience = Ambience {
    air: vec3(0.055, 0.045, 0.16),
    glow: vec3(0.1, 0.075, 0.42),
    stain: vec3(0.16, 0.1, 0.06),
    haze: [1.0; 2],
    shade: Vec3::ONE,
    crowd_light: vec3(0.35, 0.26, 0.58),
    roaming: 1.0,
    clothes: (Vec3::ZERO, 0.0),
    held: (Vec3::ZERO, 0.0),
    temper: Temper { spread: 0.36, hop: 0.02, keen_hop: 0.24, zeal: 0.0 },
    crane: Crane { eye: vec3(0.0, 5.4, 13.5), subject: 3.1, swing: 0.85, room: 20.0 },
};

const OPERA: Ambience = Ambience {
    air: vec3(0.08, 0.025, 0.11),
    glow: vec3(0.07, 0.0, 0.08),
    stain: vec3(0.06, 0.04, 0.07),
    haze: [0.4, 2.2],
    shade: vec3(1.5, 1.2, 0.55),
    crowd_light: vec3(0.86, 0.7, 0.66),
    roaming: 0.0,
    clothes: (vec3(1.2, 1.15, 1.2), 0.4),
    held: (vec3(0.8, 0.66, 0.45), 0.55),
    temper: Temper { spread: 0.7, hop: 0.0, keen_hop: 0.0, zeal: -0.2 },
    crane: Crane { eye: vec3(0.0, 4.0, 12.0), subject: 3.2, swing: 0.7, room: 1.0 },
};

const STADIUM: Ambience = Ambience {
    air: vec3(0.07, 0.025, 0.14),
    glow: vec3(0.15, 0.02, 0.2),
    stain: vec3(0.1, 0.08, 0.12),
    haze: [0.9, 1.2],
    crowd_light: vec3(0.5, 0.24, 0.56),
    shade: vec3(1.15, 0.85, 0.95),
    temper: Temper { hop: 0.05, zeal: 0.15, ..PLAIN.temper },
    crane: Crane { eye: vec3(0.0, 4.6, 12.0), swing: 0.7, ..PLAIN.crane },
    ..PLAIN
};

const CELLAR: Ambience = Ambience {
    air: vec3(0.03, 0.06, 0.17),
    glow: vec3(0.04, 0.13, 0.36),
    stain: vec3(0.07, 0.05, 0.04),
    haze: [1.2, 1.4],
    shade: vec3(0.9, 1.25, 1.3),
    crowd_light: vec3(1.0, 0.85, 0.85),
    roaming: 0.0,
    clothes: (vec3(0.5, 0.65, 1.0), 0.35),
    held: (vec3(0.55, 0.7, 0.95), 0.4),
    temper: Temper { spread: 0.3, hop: 0.0, keen_hop: 0.0, zeal: -0.1 },
    crane: Crane { eye: vec3(0.0, 2.9, 7.7), subject: 1.7, swing: 0.62, room: 1.0 },
};

const WAREHOUSE: Ambience = Ambience {
    air: vec3(0.025, 0.08, 0.11),
    glow: vec3(0.02, 0.2, 0.15),
    stain: vec3(0.08, 0.05, 0.08),
    haze: [0.7, 1.0],
    shade: vec3(0.75, 1.3, 0.75),
    crowd_light: vec3(0.26, 0.56, 0.56),
    roaming: 1.0,
    clothes: (vec3(0.3, 0.4, 0.4), 0.4),
    held: (vec3(0.7, 1.4, 0.4), 0.18),
    temper: Temper { spread: 0.14, hop: 0.2, keen_hop: 0.22, zeal: 0.42 },
    crane: Crane { eye: vec3(0.0, 4.9, 10.5), subject: 2.1, swing: 0.65, room: 1.0 },
};

impl Ambience {
    pub fn of(stage: Option<Stage>) -> &'static Self {
        match stage {
            None => &PLAIN,
            Some(Stage::Opera) => &OPERA,
            Some(Stage::Stadium) => &STADIUM,
            Some(Stage::Cellar) => &CELLAR,
            Some(Stage::Warehouse) => &WAREHOUSE,
        }
    }
}
