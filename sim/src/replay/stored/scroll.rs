//! A chart's scroll map. Each time is the step from the one before, in microseconds.

use alloc::vec::Vec;

use super::lists::steps;
use crate::{ChartError, ScrollChange, ScrollKind, ScrollMap, Time, Velocity, Zoom};

/// Step, velocity in millionths, and a change's leap or a zoom's length.
type StoredChange = (i64, i64, i64);
/// Whether each note keeps its own velocity, the changes, and the zooms.
pub(super) type StoredScroll = (bool, Vec<StoredChange>, Vec<StoredChange>);

pub(super) fn store_scroll(map: &ScrollMap) -> StoredScroll {
    let changes = steps(map.changes(), |change| change.time.micros())
        .map(|(step, change)| (step, change.velocity.millionths(), change.leap.micros()));
    let zooms = steps(map.zooms(), |zoom| zoom.time.micros())
        .map(|(step, zoom)| (step, zoom.to.millionths(), zoom.length.micros()));
    (map.kind() == ScrollKind::PerNote, changes.collect(), zooms.collect())
}

pub(super) fn load_scroll(stored: &StoredScroll) -> Result<ScrollMap, ChartError> {
    let (is_per_note, changes, zooms) = stored;
    let kind = if *is_per_note { ScrollKind::PerNote } else { ScrollKind::Shared };
    let changes =
        loaded(changes).map(|(time, velocity, leap)| ScrollChange { time, velocity, leap });
    let zooms = loaded(zooms).map(|(time, to, length)| Zoom { time, length, to });
    Ok(ScrollMap::new(kind, changes.collect(), zooms.collect())?)
}

fn loaded(stored: &[StoredChange]) -> impl Iterator<Item = (Time, Velocity, Time)> {
    stored.iter().scan(0_i64, |micros, &(step, velocity, span)| {
        *micros = micros.saturating_add(step);
        let velocity = Velocity::from_millionths(velocity);
        Some((Time::from_micros(*micros), velocity, Time::from_micros(span)))
    })
}
