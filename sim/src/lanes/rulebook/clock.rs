//! How a judge tells the time. osu! and Quaver count whole milliseconds of the song.

use crate::{Rate, Time};

const MILLISECOND: i64 = 1_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::lanes) enum JudgeClock {
    Real,
    Song(Rate),
    /// To the nearest, so that a live press leans neither way.
    SongMilliseconds(Rate),
}

impl JudgeClock {
    pub fn read(self, real: Time) -> Time {
        match self {
            Self::Real => real,
            Self::Song(rate) => rate.song_time(real),
            Self::SongMilliseconds(rate) => {
                let micros = rate.song_time(real).micros();
                Time::from_millis((micros + MILLISECOND / 2).div_euclid(MILLISECOND))
            }
        }
    }

    /// How long after `then` this clock says `now` is.
    pub fn since(self, then: Time, now: Time) -> Time {
        self.read(now) - self.read(then)
    }

    /// The first real moment that is more than `span` after `then`, on this clock.
    pub fn past(self, then: Time, span: Time) -> Time {
        let edge = self.read(then) + span;
        let (rate, song) = match self {
            Self::Real => return edge + Time::INSTANT,
            Self::Song(rate) => (rate, edge + Time::INSTANT),
            Self::SongMilliseconds(rate) => {
                (rate, edge.tick().end() - Time::from_micros(MILLISECOND / 2))
            }
        };
        // Rounded up.
        -rate.real_time(-song)
    }

    pub fn real_span(self, span: Time) -> Time {
        match self {
            Self::Real => span,
            Self::Song(rate) | Self::SongMilliseconds(rate) => rate.real_time(span),
        }
    }
}
