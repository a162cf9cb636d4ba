//! How a chart is judged, unless its player says otherwise.

use downbeat_sim::{Judge, LaneRules, OverallDifficulty, Time};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Judging {
    /// By our judge, whose windows follow the tempo. Only our own songs are written for that.
    #[default]
    Ours,
    /// By our judge, with these windows at any tempo.
    Fixed {
        perfect_percent: i64,
        good: Time,
    },
    Osu(OverallDifficulty),
    /// By Wife3 or as ITG does, whichever the player prefers.
    StepMania,
    Quaver,
}

impl Judging {
    /// 36 and 120 ms: what ours are at an ordinary tempo. Guitar games take any hit within 70 ms.
    pub const EASYGOING: Self = Self::Fixed { perfect_percent: 30, good: Time::from_millis(120) };
    /// 40 and 100 ms, a Great and a Good in BMS at its normal setting.
    pub const BMS: Self = Self::Fixed { perfect_percent: 40, good: Time::from_millis(100) };
    /// 27 and 108 ms, about Taiko's best window and its widest.
    pub const TAIKO: Self = Self::Fixed { perfect_percent: 25, good: Time::from_millis(108) };

    pub fn judge(self, for_stepmania: Judge) -> Judge {
        match self {
            Self::Ours | Self::Fixed { .. } => Judge::Downbeat,
            Self::Osu(_) => Judge::Osu,
            Self::StepMania => for_stepmania,
            Self::Quaver => Judge::Quaver,
        }
    }

    /// `rules` with what the chart has to say about any judge's windows.
    pub fn applied_to(self, rules: LaneRules) -> LaneRules {
        match self {
            Self::Fixed { perfect_percent: perfect_spot_percent, good } => {
                LaneRules { spot_min: good, spot_max: good, perfect_spot_percent, ..rules }
            }
            Self::Osu(overall_difficulty) => LaneRules { overall_difficulty, ..rules },
            Self::Ours | Self::StepMania | Self::Quaver => rules,
        }
    }
}
