//! How fast a chart's notes travel. It is only ever looked at: no rule reads it.

use alloc::sync::Arc;
use alloc::vec::Vec;

use crate::{Rate, Time};

/// Of velocity and zoom together. The wildest real charts have about 100,000.
pub const SCROLL_CHANGES_MAX: usize = 2_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the chart has more than {SCROLL_CHANGES_MAX} changes of scroll speed")]
pub struct ScrollError;

/// A multiple of the player's own scroll speed, in millionths. A negative one runs backwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Velocity(i64);

impl Velocity {
    pub const STILL: Self = Self(0);
    pub const NORMAL: Self = Self(1_000_000);
    /// It crosses the slowest playfield within a millisecond.
    pub const FASTEST: Self = Self(10_000 * Self::NORMAL.0);

    /// Held within `FASTEST`, either way.
    pub fn from_millionths(millionths: i64) -> Self {
        Self(millionths.clamp(-Self::FASTEST.0, Self::FASTEST.0))
    }

    pub const fn millionths(self) -> i64 {
        self.0
    }

    /// How far it goes in `time`.
    pub fn over(self, time: Time) -> Time {
        let micros = i128::from(time.micros()) * i128::from(self.0) / i128::from(Self::NORMAL.0);
        // Far out of sight, yet small enough to add to.
        Time::from_micros(micros.clamp(-(1 << 60), 1 << 60) as i64)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScrollChange {
    pub time: Time,
    /// Until the next change. The first change's also covers all before it.
    pub velocity: Velocity,
    /// A distance that goes by in no time, as in a warp. A note at `time` lies beyond it.
    pub leap: Time,
}

/// A change in the spacing of all the notes at once, as by StepMania's `#SPEEDS`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Zoom {
    pub time: Time,
    /// How long it takes to get there from the zoom before. A first that is instant also covers
    /// all before it.
    pub length: Time,
    pub to: Velocity,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ScrollKind {
    /// All notes move together, at the velocity of the moment.
    #[default]
    Shared,
    /// Each note keeps the velocity of its own time, and may overtake others, as in Taiko.
    PerNote,
}

/// Says how far away a note is. A distance is the time that it takes at normal velocity. The
/// default is constant speed. It is cheap to clone.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ScrollMap {
    kind: ScrollKind,
    changes: Arc<[ScrollChange]>,
    /// How far the chart has come at each change, with its leap.
    travelled: Arc<[Time]>,
    zooms: Arc<[Zoom]>,
    /// How many changes there are up to the last that goes backwards.
    up_to_last_reversal: usize,
}

impl ScrollMap {
    /// The lists may come in any order, and whatever lies out of any play's reach is brought within
    /// it. Of changes at one time the last stands, and their leaps add up.
    pub fn new(
        kind: ScrollKind,
        mut changes: Vec<ScrollChange>,
        mut zooms: Vec<Zoom>,
    ) -> Result<Self, ScrollError> {
        tidy(&mut changes);
        for zoom in &mut zooms {
            zoom.time = within_limit(zoom.time);
            zoom.length = zoom.length.clamp(Time::ZERO, Time::LIMIT);
        }
        zooms.sort_by_key(|zoom| zoom.time);
        if zooms.iter().all(|zoom| zoom.to == Velocity::NORMAL) {
            zooms.clear();
        }
        if changes.len() + zooms.len() > SCROLL_CHANGES_MAX {
            return Err(ScrollError);
        }
        let befores = changes.first().into_iter().chain(&changes);
        let travelled = befores.zip(&changes).scan(Time::ZERO, |so_far, (before, change)| {
            *so_far += before.velocity.over(change.time - before.time) + change.leap;
            Some(*so_far)
        });
        let reverses = |it: &ScrollChange| it.velocity < Velocity::STILL || it.leap < Time::ZERO;
        Ok(Self {
            kind: if changes.is_empty() { ScrollKind::Shared } else { kind },
            travelled: travelled.collect(),
            up_to_last_reversal: changes.iter().rposition(reverses).map_or(0, |last| last + 1),
            changes: changes.into(),
            zooms: zooms.into(),
        })
    }

    pub fn kind(&self) -> ScrollKind {
        self.kind
    }

    pub fn changes(&self) -> &[ScrollChange] {
        &self.changes
    }

    pub fn zooms(&self) -> &[Zoom] {
        &self.zooms
    }

    pub fn is_constant(&self) -> bool {
        self.changes.is_empty() && self.zooms.is_empty()
    }

    /// The map in real time when the song is played at `rate`. Normal velocity stays the player's
    /// own speed, as it does on a chart with no changes.
    pub fn at_rate(&self, rate: Rate) -> Self {
        let real = |time| rate.real_time(time);
        let change =
            |it: &ScrollChange| ScrollChange { time: real(it.time), leap: real(it.leap), ..*it };
        let zoom = |it: &Zoom| Zoom { time: real(it.time), length: real(it.length), ..*it };
        let (changes, zooms) = (self.changes.iter().map(change), self.zooms.iter().map(zoom));
        Self::new(self.kind, changes.collect(), zooms.collect()).expect("no more than there were")
    }

    /// The notes as they are seen at `now`.
    pub fn seen_at(&self, now: Time) -> Outlook<'_> {
        Outlook { map: self, now, travelled: self.travelled_by(now), zoom: self.zoom_at(now) }
    }

    fn index_at(&self, time: Time) -> usize {
        self.changes.partition_point(|change| change.time <= time).max(1) - 1
    }

    fn travelled_by(&self, time: Time) -> Time {
        let index = self.index_at(time);
        let Some(change) = self.changes.get(index) else { return time };
        let leap_to_come = if time < change.time { change.leap } else { Time::ZERO };
        self.travelled[index] - leap_to_come + change.velocity.over(time - change.time)
    }

    fn zoom_at(&self, now: Time) -> Velocity {
        let index = self.zooms.partition_point(|zoom| zoom.time <= now).max(1) - 1;
        let Some(zoom) = self.zooms.get(index) else { return Velocity::NORMAL };
        if zoom.length == Time::ZERO {
            return zoom.to;
        }
        let from = index.checked_sub(1).map_or(Velocity::NORMAL, |before| self.zooms[before].to);
        let gone = (now - zoom.time).clamp(Time::ZERO, zoom.length).micros();
        let change = i128::from(zoom.to.0 - from.0) * i128::from(gone);
        Velocity(from.0 + (change / i128::from(zoom.length.micros())) as i64)
    }
}

/// A scroll map at one moment. Each answer takes one binary search, whatever the map holds.
#[derive(Clone, Copy, Debug)]
pub struct Outlook<'a> {
    map: &'a ScrollMap,
    now: Time,
    travelled: Time,
    zoom: Velocity,
}

impl Outlook<'_> {
    /// From the hit line to the part at `time` of a note that starts at `start`.
    pub fn distance(&self, start: Time, time: Time) -> Time {
        let map = self.map;
        self.zoom.over(match map.kind {
            ScrollKind::Shared => map.travelled_by(time) - self.travelled,
            ScrollKind::PerNote => map.changes[map.index_at(start)].velocity.over(time - self.now),
        })
    }

    /// Whether nothing later than `time` can be nearer than what is at `time`.
    pub fn is_in_order_after(&self, time: Time) -> bool {
        let map = self.map;
        map.kind == ScrollKind::Shared
            && self.zoom >= Velocity::STILL
            && map.index_at(time) >= map.up_to_last_reversal
    }
}

fn within_limit(time: Time) -> Time {
    time.clamp(-Time::LIMIT, Time::LIMIT)
}

/// In order, one at a time, and with none that changes nothing.
fn tidy(changes: &mut Vec<ScrollChange>) {
    for change in changes.iter_mut() {
        (change.time, change.leap) = (within_limit(change.time), within_limit(change.leap));
    }
    changes.sort_by_key(|change| change.time);
    changes.dedup_by(|later, earlier| {
        let is_same_time = later.time == earlier.time;
        if is_same_time {
            *earlier = ScrollChange { leap: within_limit(earlier.leap + later.leap), ..*later };
        }
        is_same_time
    });
    let keeps =
        |change: &ScrollChange, velocity| (change.velocity, change.leap) == (velocity, Time::ZERO);
    changes.dedup_by(|later, earlier| keeps(later, earlier.velocity));
    if changes.iter().all(|change| keeps(change, Velocity::NORMAL)) {
        changes.clear();
    }
}
