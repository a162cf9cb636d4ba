//! The one palette of both frontends, in sRGB.

use downbeat_content::fighters::Fighter;
use downbeat_sim::{Grade, Move, Rank, Tier};

pub type Rgb = [u8; 3];

pub const NIGHT: Rgb = [0x14, 0x10, 0x2b];
pub const GOLD: Rgb = [0xf2, 0xb8, 0x4b];
pub const MAGENTA: Rgb = [0xff, 0x3d, 0x81];
pub const CYAN: Rgb = [0x3d, 0xe0, 0xff];
pub const LIMELIGHT: Rgb = [0xff, 0xf4, 0xdc];
const VIOLET: Rgb = [0xb9, 0x8c, 0xff];
/// Lesser text.
pub const DUSK: Rgb = [0x94, 0x8c, 0xc4];

/// The left and the right fighter's. The second of two alike takes another.
pub fn sides([left, right]: [Fighter; 2]) -> [Rgb; 2] {
    let [red, green, blue] = left.colour;
    let other = if blue > red.max(green) { MAGENTA } else { CYAN };
    [left.colour, if left == right { other } else { right.colour }]
}

pub const fn grade(grade: Grade) -> Rgb {
    tier(grade.tier())
}

pub const fn tier(tier: Tier) -> Rgb {
    match tier {
        Tier::Best => GOLD,
        Tier::Second => [0x8f, 0xe8, 0x78],
        Tier::Third => CYAN,
        Tier::Fourth => VIOLET,
        Tier::Fifth => DUSK,
        Tier::Miss => MAGENTA,
    }
}

pub const fn rank(rank: Rank) -> Rgb {
    match rank {
        Rank::SS | Rank::S => GOLD,
        Rank::A => CYAN,
        Rank::B => VIOLET,
        Rank::C | Rank::D => DUSK,
        Rank::F => MAGENTA,
    }
}

pub const fn played(played: Move) -> Rgb {
    match played {
        Move::Jab => CYAN,
        Move::Smash => MAGENTA,
        Move::Guard => GOLD,
    }
}
