//! Who comes to each stage, and what they wear.

use super::builds::{AFRO, BUNCHES, CROP, FAR_AFRO, FAR_CROP, FAR_LOCKS, LONG, QUIFF};
use super::builds::{FANS, Held, PLAIN, Person, Trim, TubeRing, Tuft, level, point};
use crate::crowd::TintedPart::{GlowStick, Hair, Shirt, Trousers};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Audience {
    /// T-shirts and glow sticks.
    Fans,
    /// Tails, top hats, gowns and fans.
    Patrons,
    /// Soft hats and cocktails.
    Regulars,
    /// Hoods, visors, reflectors and glowing bangles.
    Ravers,
}

impl Audience {
    pub(super) fn people(self) -> &'static [Person] {
        match self {
            Self::Fans => &FANS,
            Self::Patrons => &PATRONS,
            Self::Regulars => &REGULARS,
            Self::Ravers => &RAVERS,
        }
    }
}

/// A hat with a brim of one radius and a crown of another, up to `top`.
const fn hat(brim: f32, crown: f32, top: f32) -> [TubeRing; 5] {
    [
        point(0.0, 0.07, 0.0),
        level(0.08, 0.0, brim, brim),
        level(0.11, 0.0, 0.14, 0.14),
        level(top, 0.0, crown, crown),
        point(0.0, top, 0.0),
    ]
}

const NAPE: Tuft = (Hair, 6, &[level(-0.08, -0.05, 0.12, 0.09), level(0.09, -0.02, 0.15, 0.135)]);
const TOP_HAT: [Tuft; 2] = [(Shirt, 6, &hat(0.23, 0.155, 0.38)), NAPE];
const TRILBY: [Tuft; 2] = [(Shirt, 6, &hat(0.27, 0.12, 0.24)), NAPE];
const BUCKET_HAT: [Tuft; 2] = [
    (Shirt, 6, &[level(0.02, 0.0, 0.23, 0.23), level(0.2, 0.0, 0.13, 0.13), point(0.0, 0.21, 0.0)]),
    NAPE,
];
const BERET: [Tuft; 2] = [
    (
        Shirt,
        6,
        &[level(0.08, 0.0, 0.15, 0.15), [0.05, 0.15, 0.0, 0.22, 0.2, 0.1], point(0.0, 0.22, 0.0)],
    ),
    LONG[1],
];
const BUN: Tuft =
    (Hair, 6, &[point(0.0, 0.14, -0.04), level(0.25, -0.05, 0.11, 0.11), point(0.0, 0.35, -0.06)]);
const TIARA: Tuft = (GlowStick, 3, &[level(0.14, 0.1, 0.08, 0.02), point(0.0, 0.24, 0.11)]);
const PLUME: Tuft = (
    Shirt,
    4,
    &[point(0.08, 0.12, 0.0), [0.15, 0.32, 0.0, 0.06, 0.03, 0.0], point(0.27, 0.42, 0.0)],
);
const HOOD: Tuft = (
    Trousers,
    6,
    &[level(-0.2, -0.06, 0.19, 0.14), level(0.1, -0.05, 0.19, 0.17), point(0.0, 0.26, -0.06)],
);
const VISOR: Tuft = (GlowStick, 4, &[level(0.0, 0.07, 0.13, 0.08), level(0.035, 0.07, 0.13, 0.08)]);

const SLIM: Person =
    Person { stature: 0.96, girth: [0.16, 0.115, 0.17], arm: 0.046, has_skirt: true, ..PLAIN };
const STOUT: Person = Person { stature: 0.99, girth: [0.24, 0.25, 0.23], arm: 0.068, ..PLAIN };

const fn suited(person: Person, cloth: u8) -> Person {
    Person { has_long_sleeves: true, cloth, trim: Trim::Bib, ..person }
}

const PATRONS: [Person; 4] = [
    Person { hands: [false; 2], hair: &TOP_HAT, far_hair: &[TOP_HAT[0]], ..suited(PLAIN, 36) },
    Person {
        held: Held::Fan,
        hair: &[(Hair, 8, &CROP), BUN, TIARA],
        far_hair: &[(Hair, 4, &FAR_CROP), BUN],
        ..SLIM
    },
    Person { hands: [false; 2], hair: &QUIFF, ..suited(STOUT, 44) },
    Person {
        held: Held::Fan,
        hands: [true, false],
        cloth: 190,
        hair: &[AFRO[0], PLUME],
        far_hair: &[(Hair, 4, &FAR_AFRO), PLUME],
        ..SLIM
    },
];

const REGULARS: [Person; 4] = [
    Person { held: Held::Glass, hair: &TRILBY, far_hair: &[TRILBY[0]], ..suited(PLAIN, 90) },
    Person {
        held: Held::Glass,
        hands: [true, false],
        hair: &AFRO,
        far_hair: &[(Hair, 4, &FAR_AFRO)],
        ..SLIM
    },
    Person { hands: [false; 2], hair: &TRILBY, far_hair: &[TRILBY[0]], ..suited(STOUT, 130) },
    Person {
        held: Held::Glass,
        has_long_sleeves: true,
        cloth: 150,
        hair: &BERET,
        far_hair: &[BERET[0], (Hair, 4, &FAR_LOCKS)],
        ..SLIM
    },
];

const RAVER: Person = Person { held: Held::Bangle, hands: [true; 2], ..PLAIN };

const RAVERS: [Person; 4] = [
    Person { trim: Trim::Reflector, hair: &BUCKET_HAT, far_hair: &[BUCKET_HAT[0]], ..RAVER },
    Person { held: Held::Bangle, hands: [true; 2], hair: &BUNCHES, ..SLIM },
    Person {
        has_long_sleeves: true,
        hands: [false; 2],
        cloth: 170,
        hair: &[HOOD, VISOR],
        far_hair: &[HOOD, VISOR],
        ..STOUT
    },
    Person {
        stature: 1.04,
        hands: [true, false],
        hair: &AFRO,
        far_hair: &[(Hair, 4, &FAR_AFRO)],
        ..RAVER
    },
];
