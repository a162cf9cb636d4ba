//! What a spectator is made of, and the six kinds of fan in the stadium.

use crate::crowd::TintedPart;

/// A ring's middle, its half width and half depth, and how much it rises toward the front.
/// One of no width is a point.
pub type TubeRing = [f32; 6];

/// A number of sides, and rings about the middle of the head.
pub type Tuft = (TintedPart, u16, &'static [TubeRing]);

/// Each takes the colour of its owner's side.
#[derive(Clone, Copy)]
pub enum Held {
    GlowStick,
    Fan,
    Glass,
    Bangle,
}

#[derive(Clone, Copy)]
pub enum Trim {
    None,
    /// A pale shirt front, in a dark jacket.
    Bib,
    /// A glowing band round the chest.
    Reflector,
}

pub struct Person {
    /// Scales the whole of a figure that is drawn 1.7 m tall.
    pub stature: f32,
    /// Half the width of the shoulders, the waist and the hips.
    pub girth: [f32; 3],
    /// Half the thickness of an arm.
    pub arm: f32,
    pub has_long_sleeves: bool,
    pub has_skirt: bool,
    /// Whether the left hand and the right have what is `held`.
    pub hands: [bool; 2],
    pub held: Held,
    /// How dark the shirt and trousers are, from 0 for black to 255 for their full colour.
    pub cloth: u8,
    pub trim: Trim,
    pub hair: &'static [Tuft],
    /// On the reduced mesh.
    pub far_hair: &'static [Tuft],
}

pub const fn point(x: f32, y: f32, z: f32) -> TubeRing {
    [x, y, z, 0.0, 0.0, 0.0]
}

/// Level, and centred from side to side.
pub const fn level(y: f32, z: f32, wide: f32, deep: f32) -> TubeRing {
    [0.0, y, z, wide, deep, 0.0]
}

/// From the brow to the nape.
const HAIRLINE: TubeRing = [0.0, 0.01, -0.008, 0.158, 0.155, 0.5];
pub const CROP: [TubeRing; 3] =
    [HAIRLINE, level(0.15, -0.005, 0.125, 0.13), point(0.0, 0.195, 0.0)];

pub const QUIFF: [Tuft; 2] = [
    (TintedPart::Hair, 8, &CROP),
    (
        TintedPart::Hair,
        4,
        &[point(0.0, 0.1, 0.0), level(0.16, 0.08, 0.1, 0.09), point(0.05, 0.27, 0.15)],
    ),
];

pub const AFRO: [Tuft; 1] = [(
    TintedPart::Hair,
    8,
    &[
        point(0.0, 0.0, -0.03),
        [0.0, 0.0, -0.03, 0.19, 0.175, 0.5],
        [0.0, 0.12, -0.03, 0.235, 0.215, 0.2],
        level(0.25, -0.03, 0.16, 0.15),
        point(0.0, 0.3, -0.03),
    ],
)];

pub const LONG: [Tuft; 2] = [
    (TintedPart::Hair, 8, &CROP),
    (
        TintedPart::Hair,
        6,
        &[point(0.0, -0.36, -0.12), level(-0.27, -0.1, 0.2, 0.07), level(0.07, -0.05, 0.16, 0.115)],
    ),
];

const CAP: [Tuft; 3] = [
    (
        TintedPart::Shirt,
        8,
        &[[0.0, 0.06, 0.0, 0.162, 0.16, 0.15], level(0.16, 0.0, 0.13, 0.13), point(0.0, 0.2, 0.0)],
    ),
    (
        TintedPart::Trousers,
        6,
        &[point(0.0, 0.07, 0.1), [0.0, 0.09, 0.16, 0.125, 0.13, 0.2], point(0.0, 0.12, 0.1)],
    ),
    (TintedPart::Hair, 6, &[level(-0.08, -0.05, 0.12, 0.09), level(0.06, -0.02, 0.15, 0.135)]),
];

const fn bunch(side: f32) -> [TubeRing; 4] {
    [
        point(side * 0.25, -0.16, -0.04),
        [side * 0.24, 0.04, -0.04, 0.065, 0.065, 0.0],
        [side * 0.19, 0.16, -0.03, 0.06, 0.06, 0.0],
        point(side * 0.12, 0.2, -0.02),
    ]
}

pub const BUNCHES: [Tuft; 3] = [
    (TintedPart::Hair, 8, &CROP),
    (TintedPart::Hair, 4, &bunch(1.0)),
    (TintedPart::Hair, 4, &bunch(-1.0)),
];

const fn spike(x: f32, z: f32) -> [TubeRing; 2] {
    [[x, 0.12, z, 0.07, 0.07, 0.0], point(x * 2.3, 0.35 - x.abs(), z * 2.0)]
}

const SPIKES: [Tuft; 5] = [
    (TintedPart::Hair, 8, &CROP),
    (TintedPart::Hair, 4, &spike(0.0, 0.06)),
    (TintedPart::Hair, 4, &spike(0.0, -0.07)),
    (TintedPart::Hair, 4, &spike(0.08, 0.0)),
    (TintedPart::Hair, 4, &spike(-0.08, 0.0)),
];

pub const FAR_CROP: [TubeRing; 3] =
    [[0.0, 0.0, -0.01, 0.18, 0.17, 0.55], level(0.16, 0.0, 0.14, 0.14), point(0.0, 0.22, 0.0)];
pub const FAR_AFRO: [TubeRing; 3] =
    [[0.0, 0.0, -0.03, 0.25, 0.2, 0.5], level(0.22, -0.03, 0.24, 0.21), point(0.0, 0.31, -0.03)];
pub const FAR_LOCKS: [TubeRing; 2] = [level(-0.3, -0.1, 0.23, 0.08), point(0.0, 0.21, -0.07)];
pub const FAR_SPIKE: [TubeRing; 2] = [level(0.14, 0.0, 0.17, 0.14), point(0.0, 0.35, 0.0)];

pub const PLAIN: Person = Person {
    stature: 1.0,
    girth: [0.2, 0.165, 0.175],
    arm: 0.055,
    has_long_sleeves: false,
    has_skirt: false,
    hands: [false, true],
    held: Held::GlowStick,
    cloth: 255,
    trim: Trim::None,
    hair: &QUIFF,
    far_hair: &[(TintedPart::Hair, 4, &FAR_CROP)],
};

pub const FANS: [Person; 6] = [
    PLAIN,
    Person {
        stature: 0.98,
        girth: [0.18, 0.15, 0.2],
        has_long_sleeves: true,
        hands: [true, false],
        hair: &AFRO,
        far_hair: &[(TintedPart::Hair, 4, &FAR_AFRO)],
        ..PLAIN
    },
    Person {
        stature: 0.97,
        girth: [0.16, 0.115, 0.17],
        arm: 0.046,
        has_skirt: true,
        hair: &LONG,
        far_hair: &[(TintedPart::Hair, 4, &FAR_CROP), (TintedPart::Hair, 4, &FAR_LOCKS)],
        ..PLAIN
    },
    Person {
        stature: 1.02,
        girth: [0.24, 0.26, 0.235],
        arm: 0.07,
        hair: &CAP,
        far_hair: &[(TintedPart::Shirt, 4, &FAR_CROP)],
        ..PLAIN
    },
    Person {
        stature: 0.9,
        girth: [0.155, 0.13, 0.155],
        arm: 0.048,
        has_long_sleeves: true,
        has_skirt: true,
        hands: [true, true],
        hair: &BUNCHES,
        ..PLAIN
    },
    Person {
        stature: 1.03,
        girth: [0.185, 0.125, 0.135],
        arm: 0.046,
        hands: [true, false],
        hair: &SPIKES,
        far_hair: &[(TintedPart::Hair, 4, &FAR_CROP), (TintedPart::Hair, 4, &FAR_SPIKE)],
        ..PLAIN
    },
];
