//! What the judge of a lane level decides, and when.

use downbeat_sim::{EventKind, Time};

/// Within one microsecond, what time does comes first, in the chart's order, and then each input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct OrderedTime {
    pub time: Time,
    pub cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cause {
    Note(usize),
    Input(usize),
}

impl OrderedTime {
    pub fn of_note(note: usize, time: Time) -> Self {
        Self { time, cause: Cause::Note(note) }
    }

    /// Edges are inside a window, so it closes a microsecond after `edge`.
    pub fn past(note: usize, edge: Time) -> Self {
        Self::of_note(note, edge + Time::INSTANT)
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Verdict {
    Shown(EventKind),
    /// A note is done with, and nothing is shown.
    WentBy,
    SkillTried,
    Cued {
        level: u8,
        lane: u8,
    },
}

pub type Verdicts = Vec<(OrderedTime, Verdict)>;
