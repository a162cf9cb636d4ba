//! The colours of notes, by their lane or their rhythm, for each kind of colour vision.

use serde::{Deserialize, Serialize};

use super::palette::{self, Rgb};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ColourSet {
    Standard,
    /// For protanopia and deuteranopia.
    RedGreen,
    /// For tritanopia.
    BlueYellow,
    /// By brightness alone.
    Greys,
}

/// The coarsest division of the beat that a note falls on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Rhythm {
    #[default]
    Beat,
    Half,
    Third,
    Quarter,
    Sixth,
    Eighth,
    Finer,
}

impl Rhythm {
    /// Each with how many of it a beat has, coarsest first.
    pub const DIVISIONS: [(Self, i64); 6] = [
        (Self::Beat, 1),
        (Self::Half, 2),
        (Self::Third, 3),
        (Self::Quarter, 4),
        (Self::Sixth, 6),
        (Self::Eighth, 8),
    ];
}

/// What a lane's colour depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LaneRow {
    pub lanes: u8,
    /// How many of them are turntables: the first, and of two the last as well.
    pub scratches: u8,
}

const fn rgb(hex: u32) -> Rgb {
    [(hex >> 16) as u8, (hex >> 8) as u8, hex as u8]
}

impl ColourSet {
    pub const ALL: [Self; 4] = [Self::Standard, Self::RedGreen, Self::BlueYellow, Self::Greys];

    /// Mirrored about the middle, so that a lane's colour tells which finger it is under.
    pub const fn lane(self, lane: u8, lanes: u8) -> Rgb {
        let [outer, inner, middle] = match self {
            Self::Standard => [palette::LIMELIGHT, palette::CYAN, palette::GOLD],
            Self::RedGreen => [rgb(0xffffff), rgb(0x3f8cff), rgb(0xffb000)],
            Self::BlueYellow => [rgb(0xffffff), rgb(0x00b8c4), rgb(0xff4a4a)],
            Self::Greys => [rgb(0xffffff), rgb(0x8e8e8e), rgb(0xc4c4c4)],
        };
        let from_right = lanes - 1 - lane;
        let from_edge = if lane < from_right { lane } else { from_right };
        match from_edge % 2 {
            _ if lane == from_right => middle,
            0 => outer,
            _ => inner,
        }
    }

    /// The same beside any scratch lanes. Each side's keys keep the colours of as many plain lanes.
    pub const fn lane_in(self, lane: u8, LaneRow { lanes, scratches }: LaneRow) -> Rgb {
        if scratches == 0 {
            return self.lane(lane, lanes);
        }
        let keys = lanes / scratches - 1;
        match self {
            _ if lane > 0 && lane <= keys * scratches => self.lane((lane - 1) % keys, keys),
            Self::Standard => rgb(0xff5a3c),
            Self::RedGreen => rgb(0xd55e00),
            Self::BlueYellow => rgb(0xff9ec8),
            Self::Greys => rgb(0xa9a9a9),
        }
    }

    /// The standard ones are those that dance games have taught: red, blue, green and yellow.
    pub const fn rhythm(self, rhythm: Rhythm) -> Rgb {
        let colours = match self {
            Self::Standard => {
                [0xff5252, 0x4d94ff, 0x4be07a, 0xffe14d, 0xd27bff, 0xff9a3d, 0x9fe8e8]
            }
            Self::RedGreen => {
                [0xe66a00, 0x3f7cff, 0xffffff, 0xffee4d, 0xa9c4ff, 0xb3ab8c, 0x8a8a9c]
            }
            Self::BlueYellow => {
                [0xff3b3b, 0x00a0b4, 0x7dfcff, 0xffe2ea, 0xff93b0, 0xb0559c, 0x9c9c9c]
            }
            Self::Greys => [0xffffff, 0xbdbdbd, 0x9c9c9c, 0x7c7c7c, 0x9c9c9c, 0x7c7c7c, 0x7c7c7c],
        };
        rgb(colours[rhythm as usize])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// From Machado, Oliveira and Fernandes (2009), at full severity, on linear light.
    const PROTAN: [[f32; 3]; 3] =
        [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]];
    const DEUTAN: [[f32; 3]; 3] =
        [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]];
    const TRITAN: [[f32; 3]; 3] =
        [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]];

    /// The least distance in sRGB between two of the four common rhythms, or two kinds of lane.
    fn closest(set: ColourSet, sight: [[f32; 3]; 3]) -> f32 {
        let seen = |colour: Rgb| {
            let light = colour.map(|it| (f32::from(it) / 255.0).powf(2.2));
            let sum = |row: [f32; 3]| (0..3).map(|at| row[at] * light[at]).sum::<f32>();
            sight.map(|row| sum(row).clamp(0.0, 1.0).powf(1.0 / 2.2) * 255.0)
        };
        let rhythms = Rhythm::DIVISIONS[..4].iter().map(|(it, _)| seen(set.rhythm(*it))).collect();
        let lanes: Vec<_> = (0..3).map(|lane| seen(set.lane(lane, 5))).collect();
        let mut least = f32::MAX;
        for group in [rhythms, lanes] {
            for (at, one) in group.iter().enumerate() {
                for other in &group[..at] {
                    least = least.min((0..3).map(|it| (one[it] - other[it]).powi(2)).sum());
                }
            }
        }
        least.sqrt()
    }

    #[test]
    fn each_colour_blind_set_stays_distinct_where_the_standard_one_does_not() {
        use ColourSet::{BlueYellow, RedGreen, Standard};
        for (set, sight) in [(RedGreen, PROTAN), (RedGreen, DEUTAN), (BlueYellow, TRITAN)] {
            let [own, standard] = [set, Standard].map(|set| closest(set, sight));
            assert!(own > 100.0 && standard < 100.0, "{set:?}: {own} against {standard}");
        }
    }

    #[test]
    fn a_scratch_lane_stands_apart_from_its_keys() {
        let set = ColourSet::Standard;
        let seven = Vec::from_iter((0..7).map(|lane| set.lane(lane, 7)));
        let row = LaneRow { lanes: 16, scratches: 2 };
        let doubles = Vec::from_iter((0..16).map(|lane| set.lane_in(lane, row)));
        assert_eq!([&doubles[1..8], &doubles[8..15]], [&seven[..]; 2]);
        assert!(doubles[0] == doubles[15] && !seven.contains(&doubles[0]));
    }
}
