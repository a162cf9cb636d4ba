//! The ladder of difficulty.

/// One rung, with what it asks of a score and of a recording.
#[derive(Clone, Copy, Debug)]
pub struct ChartLevel {
    /// What a score calls it, and what the chart of a recording is called.
    pub(super) names: [&'static str; 2],
    pub score: ScoreLimits,
    pub(super) recording: Pacing,
}

/// A score may set any of these for a chart of its own.
#[derive(Clone, Copy, Debug)]
pub struct ScoreLimits {
    /// The least time from one row to the next.
    pub gap_millis: i64,
    /// The most rows in a bar.
    pub rows: usize,
    /// The most two-key rows in four bars.
    pub chords: usize,
    /// The least time around a note that another lead track fills in with, or 0 for no such notes.
    pub fill_millis: i64,
    /// Whether an obstacle may come down the hero's own lane.
    pub dodges: bool,
}

/// Times are in seconds.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pacing {
    /// The rows a second in a loud passage that has onsets enough.
    pub pace: f64,
    /// The least time from one row to the next.
    pub gap: f64,
    /// One finger is not asked to repeat faster than this.
    pub jack: f64,
    /// How much a strong place in the bar counts beside a strong sound.
    pub metre: f32,
    /// The share of a bar's onsets that it takes, where they are too few for its pace.
    pub share: f64,
    /// The share of rows that may be chords.
    pub chords: f32,
}

pub(super) const LEVELS: [ChartLevel; 4] = [
    ChartLevel {
        names: ["Easy", "Easy"],
        score: ScoreLimits { gap_millis: 450, rows: 2, chords: 0, fill_millis: 0, dodges: false },
        recording: Pacing { pace: 1.4, gap: 0.33, jack: 0.42, metre: 1.0, share: 0.3, chords: 0.0 },
    },
    ChartLevel {
        names: ["Normal", "Medium"],
        score: ScoreLimits { gap_millis: 230, rows: 4, chords: 0, fill_millis: 0, dodges: true },
        recording: Pacing {
            pace: 2.5,
            gap: 0.19,
            jack: 0.3,
            metre: 0.85,
            share: 0.55,
            chords: 0.0,
        },
    },
    ChartLevel {
        names: ["Hard", "Hard"],
        score: ScoreLimits { gap_millis: 130, rows: 8, chords: 2, fill_millis: 220, dodges: true },
        recording: Pacing {
            pace: 3.9,
            gap: 0.12,
            jack: 0.22,
            metre: 0.6,
            share: 0.78,
            chords: 0.07,
        },
    },
    ChartLevel {
        names: ["Expert", "Challenge"],
        score: ScoreLimits { gap_millis: 75, rows: 16, chords: 6, fill_millis: 105, dodges: true },
        recording: Pacing {
            pace: 5.8,
            gap: 0.072,
            jack: 0.18,
            metre: 0.4,
            share: 1.0,
            chords: 0.14,
        },
    },
];

impl ChartLevel {
    /// The rung that a score means by a chart's name. Any other name is Normal.
    pub fn in_score(name: &str) -> Self {
        let [_, normal, ..] = LEVELS;
        LEVELS.into_iter().find(|level| level.names[0].eq_ignore_ascii_case(name)).unwrap_or(normal)
    }
}
