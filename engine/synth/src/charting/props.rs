//! Obstacles and collectibles. Most reward playing the notes; one in a long rest asks for a move.

use super::{Kind, Level, Mark, Row};
use crate::score::{BEAT, Passage};

/// A press for a prop this far from a note cannot be taken for that note.
const CLEAR_MILLIS: i64 = 170;
const LONG_REST_MILLIS: i64 = 1_000;

pub fn place(rows: &[Row], passage: &Passage, level: &Level) -> Vec<Mark> {
    let clear = passage.pulses(CLEAR_MILLIS).max(BEAT / 2);
    let long_rest = passage.pulses(LONG_REST_MILLIS).max(2 * BEAT);
    let spacing = passage.bar_length() * if level.dodges { 2 } else { 3 };
    let (mut props, mut due, mut has_asked) = (Vec::new(), spacing / 2, false);
    for (index, row) in rows.iter().enumerate().skip(1) {
        let next = rows.get(index + 1);
        let free_until = next.map_or(passage.length(), |next| next.at);
        if row.partner.is_some() {
            continue;
        }
        let after = |wait: i64| (row.end + wait + BEAT / 2 - 1) / (BEAT / 2) * (BEAT / 2);
        let wants_obstacle = props.len() % 2 == 1;
        let prop = if !has_asked && free_until - row.end >= long_rest {
            has_asked = true;
            let at = after((free_until - row.end - BEAT / 2) / 2);
            match next.filter(|next| next.lane != row.lane) {
                Some(_) if level.dodges && wants_obstacle => (at, row.lane, Kind::Obstacle),
                Some(next) => (at, next.lane, Kind::Collectible),
                None => (at, row.lane, Kind::Collectible),
            }
        } else if row.at < due {
            continue;
        } else if wants_obstacle {
            // It crashes into the lane that the hero has just left.
            let lane = rows[index - 1].lane;
            if lane == row.lane {
                continue;
            }
            (row.at + clear.max(BEAT / 2), lane, Kind::Obstacle)
        } else if after(clear) + BEAT / 4 <= free_until {
            (after(clear), row.lane, Kind::Collectible)
        } else {
            continue;
        };
        let (at, lane, kind) = prop;
        let near = &rows[index.saturating_sub(16)..(index + 24).min(rows.len())];
        let crowds = |row: &Row| {
            let room = if row.partner.is_some() { clear.max(BEAT) } else { clear };
            let uses_lane = row.lane == lane || row.partner == Some(lane);
            uses_lane && row.at - room < at && at < row.end + room
        };
        if (BEAT..=passage.length() - BEAT).contains(&at) && !near.iter().any(crowds) {
            props.push(Mark { at, end: at, lane, kind });
            due = at + spacing - BEAT;
        }
    }
    props
}
