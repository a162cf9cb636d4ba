//! What the readings of the other games have in common.

use downbeat_sim::{LaneRules, Note, NoteKind, Tier, Time};

#[derive(Clone, Copy)]
pub struct Key {
    pub time: Time,
    pub down: bool,
}

/// What became of a note.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Outcome {
    pub head: Option<Tier>,
    pub tail: Option<Tier>,
    /// Of a hold or roll whose release is not timed.
    pub is_kept: Option<bool>,
    pub is_set_off: bool,
    /// Only ITG's rows need it.
    pub pressed: Option<Time>,
}

/// A tap or a hold whose release is timed, in milliseconds on its game's clock.
#[derive(Default)]
pub struct Target {
    pub start: f64,
    pub end: f64,
    pub is_hold: bool,
    pub is_held: bool,
    pub was_let_go: bool,
    pub last_press: Option<f64>,
    pub outcome: Outcome,
}

impl Target {
    pub fn of(note: &Note, clock: impl Fn(Time) -> f64) -> Self {
        let is_hold = matches!(note.kind, NoteKind::Hold { .. });
        Self { start: clock(note.time), end: clock(note.end()), is_hold, ..Self::default() }
    }

    pub fn awaits_tail(&self) -> bool {
        self.is_hold && self.outcome.tail.is_none()
    }

    /// Misses each part that is still to be judged.
    pub fn lose(&mut self) {
        self.outcome.head.get_or_insert(Tier::Miss);
        if self.is_hold {
            self.outcome.tail.get_or_insert(Tier::Miss);
        }
    }
}

pub fn tier(windows: &[f64; 6], error: f64) -> Tier {
    Tier::ALL[windows[..5].iter().filter(|window| error.abs() > **window).count()]
}

pub fn song_millisecond(rules: &LaneRules, time: Time) -> f64 {
    (rules.rate.song_time(time).micros() as f64 / 1e3 + 0.5).floor()
}

/// In whole milliseconds of the song.
pub fn osu_windows(rules: &LaneRules, is_lazer: bool) -> [f64; 6] {
    let od = f64::from(rules.overall_difficulty.thousandths() as f32 / 1e3);
    let mut windows = [16.0, 64.0, 97.0, 127.0, 151.0, 188.0].map(|window| window - 3.0 * od);
    windows[0] = 16.0;
    if is_lazer || rules.score_v2 {
        windows[0] = 19.4 + if od > 5.0 { 13.9 - 19.4 } else { 19.4 - 22.4 } * (od - 5.0) / 5.0;
    } else if rules.converted {
        let [great, good] = if od.round_ties_even() > 4.0 { [34.0, 67.0] } else { [47.0, 77.0] };
        windows = [16.0, great, good, 97.0, 121.0, 158.0];
    }
    let strictness =
        [1.0, 1.0 / 1.4, 1.4, 1.4][usize::from(rules.easy) + 2 * usize::from(rules.hard_rock)];
    windows.map(|window| (window * (f64::from(rules.rate.percent()) / 100.0 / strictness)).floor())
}
