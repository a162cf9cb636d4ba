//! Obstacles and collectibles. Most are dealt with by playing the notes, and one in a long rest
//! asks for a move.

use super::SectionTiming;
use crate::generate::{BEAT, NoteRow, PlacedKind, PlacedNote, ScoreLimits};

/// A press for a prop this far from a note cannot be taken for that note.
const CLEAR_MILLIS: i64 = 170;
const LONG_REST_MILLIS: i64 = 1_000;
const EIGHTH: i64 = BEAT / 2;
/// How far to look for rows that crowd a prop.
const ROWS_BEHIND: usize = 16;
const ROWS_AHEAD: usize = 24;

pub fn place(rows: &[NoteRow], section: &SectionTiming, level: &ScoreLimits) -> Vec<PlacedNote> {
    let clear = section.pulses(CLEAR_MILLIS).max(EIGHTH);
    let long_rest = section.pulses(LONG_REST_MILLIS).max(2 * BEAT);
    let bars_apart = if level.dodges { 2 } else { 3 };
    let spacing = bars_apart * section.bar_length;
    let grid = if section.swings_eighths { BEAT } else { EIGHTH };
    let (mut props, mut due, mut has_asked) = (Vec::<PlacedNote>::new(), spacing / 2, false);
    // After a chord the hero could be in either of its lanes.
    for (index, row) in rows.iter().enumerate().skip(1).filter(|(_, row)| row.partner.is_none()) {
        let next = rows.get(index + 1);
        let free_until = next.map_or(section.length(), |next| next.onset.at);
        let prop = |at: i64, lane, kind| {
            let at = (at + grid - 1) / grid * grid;
            PlacedNote { at, end: at, lane, kind }
        };
        let wants_obstacle = props.last().is_some_and(|last| last.kind == PlacedKind::Collectible);
        let asks = next.filter(|_| !has_asked && free_until - row.end >= long_rest);
        let choices = if let Some(next) = asks {
            has_asked = true;
            let middle = (row.end + free_until - EIGHTH) / 2;
            match level.dodges && wants_obstacle && next.lane != row.lane {
                true => [Some(prop(middle, row.lane, PlacedKind::Obstacle)), None],
                false => [Some(prop(middle, next.lane, PlacedKind::Collectible)), None],
            }
        } else {
            // An obstacle crashes into the lane that the hero has just left.
            let left = rows[index - 1].lane;
            let obstacle = prop(row.onset.at + clear, left, PlacedKind::Obstacle);
            let obstacle = Some(obstacle).filter(|_| left != row.lane);
            let collectible = prop(row.end + clear, row.lane, PlacedKind::Collectible);
            let collectible = Some(collectible).filter(|prop| prop.at <= free_until);
            let [wanted, other] =
                if wants_obstacle { [obstacle, collectible] } else { [collectible, obstacle] };
            [
                wanted.filter(|_| row.onset.at >= due),
                other.filter(|_| row.onset.at >= due + spacing),
            ]
        };
        let near = &rows[index.saturating_sub(ROWS_BEHIND)..(index + ROWS_AHEAD).min(rows.len())];
        // The sections before and after are unknown, so its ends are kept clear.
        let fits = |prop: &PlacedNote| {
            (BEAT..=section.length() - BEAT).contains(&prop.at)
                && !near.iter().any(|row| crowds(row, prop, clear))
        };
        if let Some(prop) = choices.into_iter().flatten().find(fits) {
            due = prop.at + spacing - BEAT;
            props.push(prop);
        }
    }
    props
}

fn crowds(row: &NoteRow, prop: &PlacedNote, clear: i64) -> bool {
    let room = if row.partner.is_some() { clear.max(BEAT) } else { clear };
    row.uses(prop.lane) && row.onset.at - room < prop.at && prop.at < row.end + room
}
