//! Whether a play is evidence that the player's offset is wrong.

use downbeat_sim::{Event, EventKind, Lanes, Time};
use downbeat_text::early_or_late;

const HITS_MIN: i64 = 16;
const LEAN_MIN: Time = Time::from_millis(4);
/// Someone who is late by most of a window misses some notes, and needs the advice most.
const HITS_PERCENT_MIN: i64 = 70;
/// Each such miss comes with a stray. Mashing makes about three for every hit.
const STRAYS_PER_HUNDRED_HITS_MAX: i64 = 50;
/// Of the window. Blind presses spread over 58% of it.
const SPREAD_PERCENT_MAX: i64 = 45;

/// The mean error, if the presses were aimed, and it is big enough to matter and too steady to be
/// chance. A masher is steadily early, since the first press in each window takes the note.
pub(super) fn steady_lean(lanes: &Lanes, events: &[Event]) -> Option<Time> {
    let (setup, tally) = (lanes.setup(), lanes.tally());
    let (mean, hits) = (tally.mean_error(), tally.hits());
    let (mut strays, mut windows) = (0, Time::ZERO);
    for event in events {
        match event.what {
            EventKind::Strayed { .. } | EventKind::Stumbled { .. } => strays += 1,
            EventKind::Hit { .. } => {
                windows += setup.rules.windows(setup.chart.tempo(), event.time).good
            }
            _ => {}
        }
    }
    let is_aimed = hits >= HITS_MIN
        && hits * 100 >= (hits + tally.miss) * HITS_PERCENT_MIN
        && strays * 100 <= hits * STRAYS_PER_HUNDRED_HITS_MAX
        && tally.spread() * 100 <= windows / hits * SPREAD_PERCENT_MAX;
    let is_beyond_chance = mean.abs() * hits.isqrt() > tally.spread() * 3;
    (is_aimed && mean.abs() >= LEAN_MIN && is_beyond_chance).then_some(mean)
}

/// The device is blamed only where the song is known to be in sync.
pub(super) fn advice(lean: Time, doubts_song: bool) -> String {
    let cause = match doubts_song {
        true => "This song may be out of sync.",
        false => "The song is in sync, so it is this device.",
    };
    format!("You were steadily {}. {cause}", early_or_late(lean))
}
