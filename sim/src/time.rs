//! Integer time.

use core::fmt;
use core::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};

/// A moment or a span, in microseconds. As a moment, zero is the start of the song's audio.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Time(i64);

impl Time {
    pub const ZERO: Self = Self(0);
    /// The smallest step.
    pub const INSTANT: Self = Self(1);
    /// Charts, tempo maps and inputs lie within this much of zero, so that no sum overflows.
    pub const LIMIT: Self = Self::from_seconds(24 * 60 * 60);

    pub const fn from_micros(micros: i64) -> Self {
        Self(micros)
    }

    pub const fn from_millis(millis: i64) -> Self {
        Self(millis * 1_000)
    }

    pub const fn from_seconds(seconds: i64) -> Self {
        Self(seconds * 1_000_000)
    }

    pub const fn micros(self) -> i64 {
        self.0
    }

    pub const fn abs(self) -> Self {
        Self(self.0.abs())
    }

    pub const fn is_within_limit(self) -> bool {
        -Self::LIMIT.0 <= self.0 && self.0 <= Self::LIMIT.0
    }

    /// The tick in which this moment falls.
    pub const fn tick(self) -> Tick {
        Tick(self.0.div_euclid(1_000))
    }
}

/// Seconds with six decimals.
impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.0 < 0 { "-" } else { "" };
        let micros = self.0.unsigned_abs();
        write!(f, "{sign}{}.{:06} s", micros / 1_000_000, micros % 1_000_000)
    }
}

impl Add for Time {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Time {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl AddAssign for Time {
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

impl SubAssign for Time {
    fn sub_assign(&mut self, other: Self) {
        self.0 -= other.0;
    }
}

impl Neg for Time {
    type Output = Self;
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Mul<i64> for Time {
    type Output = Self;
    fn mul(self, factor: i64) -> Self {
        Self(self.0 * factor)
    }
}

impl Div<i64> for Time {
    type Output = Self;
    fn div(self, divisor: i64) -> Self {
        Self(self.0 / divisor)
    }
}

/// One millisecond of the simulation. Tick `n` covers the moments from `n` ms up to `n + 1` ms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tick(pub i64);

impl Tick {
    /// Before anything can happen.
    pub const FIRST: Self = Self(-2 * Time::LIMIT.tick().0);
    /// The last tick that a play can reach.
    pub const LAST: Self = Self(Time::LIMIT.tick().0 - 1);

    pub const fn start(self) -> Time {
        Time::from_millis(self.0)
    }

    /// The first moment after this tick.
    pub const fn end(self) -> Time {
        Time::from_millis(self.0 + 1)
    }
}

/// How fast a song is played, in hundredths of its own speed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rate(u16);

impl Rate {
    pub const SLOWEST: Self = Self(50);
    pub const NORMAL: Self = Self(100);
    pub const FASTEST: Self = Self(200);

    /// `None` outside 50 to 200.
    pub fn from_percent(percent: u16) -> Option<Self> {
        (Self::SLOWEST.0..=Self::FASTEST.0).contains(&percent).then_some(Self(percent))
    }

    pub const fn percent(self) -> u16 {
        self.0
    }

    /// How long `song` takes to play at this rate.
    pub const fn real_time(self, song: Time) -> Time {
        Time((song.0 * 100).div_euclid(self.0 as i64))
    }

    /// How much of the song goes by in `real` at this rate.
    pub const fn song_time(self, real: Time) -> Time {
        Time((real.0 * self.0 as i64).div_euclid(100))
    }
}

impl fmt::Display for Rate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{:02}×", self.0 / 100, self.0 % 100)
    }
}
