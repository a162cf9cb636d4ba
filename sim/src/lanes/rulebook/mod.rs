//! A judge as data: its windows, its choice of note, its holds and its mines. `books` has each
//! game's, and the rest of `lanes` is the one engine that reads them.

mod books;
mod clock;
mod osu_windows;

pub(super) use clock::JudgeClock;

use crate::{LaneRules, TempoMap, Tier, Time, Windows};

/// Spans are on `clock`, and their edges are inside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Rulebook {
    pub clock: JudgeClock,
    /// `None` where each note's windows follow its tempo.
    pub ladder: Option<Ladder>,
    pub choice: Choice,
    pub holds: Holds,
    /// In real time, the longest wait between two taps of a roll.
    pub roll_gap: Time,
    pub mines: Mines,
    /// Notes at one time get one judgement, that of the last to be settled.
    pub judges_rows: bool,
    /// An early press of a lone note that earns this or worse may still be bettered.
    pub provisional_from: Option<Tier>,
    /// In real time, how long after a miss or a drop has cost health the next is free.
    pub respite: Time,
}

/// A note's windows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Ladder {
    /// How far each tier reaches. A press as early as the last takes its note, and misses it.
    pub reach: [Time; 6],
    /// Past this, an unpressed note is missed.
    pub late: Time,
}

/// Which of its lane's notes a press takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Choice {
    /// Of those in their windows, the nearest to the press less the player's lean.
    Leaning,
    /// The nearest in time, mines too, and the later of two. A mine that has gone by yields to what
    /// follows it. While a hold or roll lasts, a tap is taken from no further than `from_hold`.
    Nearest {
        from_hold: Time,
    },
    /// The nearest in 48ths of a beat, mines too, and the later of two.
    NearestRow,
    Oldest,
    /// The oldest, and none while the last that was judged is still to come.
    OldestLocked,
    /// The oldest whose successor is not yet due. Those before it are missed.
    OldestUnpassed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Holds {
    /// The release is not timed, and the key may be up for `slip`, in real time.
    Untimed { slip: Time },
    /// The errors of the press and the release make one judgement.
    Summed,
    /// The release is a judgement of its own.
    Apart(Tails),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Tails {
    pub ladder: Ladder,
    /// A release that is any earlier lets the hold go.
    pub earliest: Time,
    /// A hold that was missed or let go can be taken again, and earn this at best.
    pub second_try: Option<Tier>,
    /// One that was only missed, and never let go, can still earn anything.
    pub forgives_head: bool,
    /// The worst that a release inside the windows earns.
    pub worst: Tier,
    /// For a key that stays down too long.
    pub overheld: Tier,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mines {
    Harmless,
    /// Set off by a key that is down as it passes, or by a press meant for no note within `reach`.
    /// `None` is the Perfect window.
    Stepped {
        reach: Option<Time>,
    },
    /// Set off by a key that is down at any moment within `reach`.
    Touched {
        reach: Time,
    },
}

impl Ladder {
    /// A note waits for as long as a press could hit it.
    const fn even(reach: [Time; 6]) -> Self {
        Self { reach, late: reach[Tier::Fifth as usize] }
    }

    /// `None` outside every window.
    pub fn tier(&self, off: Time) -> Option<Tier> {
        let place = self.reach.iter().position(|reach| off.abs() <= *reach)?;
        (off <= self.late).then_some(Tier::ALL[place])
    }

    pub const fn of(&self, tier: Tier) -> Time {
        self.reach[tier as usize]
    }
}

impl From<Windows> for Ladder {
    fn from(Windows { perfect, good }: Windows) -> Self {
        Self { reach: [perfect, perfect, good, good, good, good], late: good }
    }
}

impl Rulebook {
    /// A note's Perfect and Good windows in real time, unless they follow its tempo.
    pub fn windows(&self) -> Option<Windows> {
        let real = |tier| Some(self.clock.real_span(self.ladder?.of(tier)));
        Some(Windows { perfect: real(Tier::Second)?, good: real(Tier::Fifth)? })
    }

    /// In real time, further than any press can be from the note that it takes.
    pub fn reach(&self) -> Option<Time> {
        let widest = self.ladder?.of(Tier::Miss) + Time::from_millis(2);
        Some(self.clock.real_span(widest))
    }
}

impl LaneRules {
    /// The windows of a note at `time`.
    pub fn windows(&self, tempo: &TempoMap, time: Time) -> Windows {
        Rulebook::of(self).windows().unwrap_or_else(|| self.spot_windows(tempo, time))
    }

    /// No press can take a note from further away than this.
    pub fn reach(&self) -> Time {
        Rulebook::of(self).reach().unwrap_or(self.spot_max)
    }

    /// How long before a mine its lane's key has to be up.
    pub fn mine_clearance(&self) -> Time {
        let book = Rulebook::of(self);
        match book.mines {
            Mines::Touched { reach } => book.clock.real_span(reach + Time::from_millis(1)),
            _ => Time::ZERO,
        }
    }

    /// Whether the release of a hold is judged, as its press is.
    pub fn times_releases(&self) -> bool {
        !self.tap_only && !matches!(Rulebook::of(self).holds, Holds::Untimed { .. })
    }
}
