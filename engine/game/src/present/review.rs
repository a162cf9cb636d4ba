//! What a watched replay shows beyond the play itself: where its misses are, and every press.

use downbeat_sim::{
    Action, Event, EventKind, Grade, Input, LANES_MAX, Note, Replay, Setup, Tier, Time,
};
use downbeat_text::millis;
use downbeat_view::PressView;

use super::scrolling::Scrolling;

/// Misses this close to the first of them are on screen with it, and are one stop of a review.
const TOGETHER: Time = Time::from_millis(400);

pub(crate) struct Review {
    /// In order of time, one for each note that was lost.
    pub misses: Vec<Miss>,
    /// The index of each miss that starts a group.
    pub stops: Vec<usize>,
    /// For each lane, in order of time.
    presses: Vec<Vec<KeyDown>>,
}

#[derive(Clone, Copy)]
pub(crate) struct Miss {
    pub time: Time,
    pub lane: u8,
    /// Such as "missed".
    pub how: &'static str,
}

struct KeyDown {
    from: Time,
    to: Time,
    /// What it struck, if anything.
    hit: Option<(Grade, Time)>,
}

impl Review {
    /// `None` for a duel.
    pub fn of(replay: &Replay) -> Option<Self> {
        let Setup::Lanes(setup) = &replay.setup else { return None };
        let (notes, events) = (setup.chart.notes(), replay.simulate().1);
        let misses = misses(notes, &events);
        let mut stops: Vec<usize> = (0..misses.len()).collect();
        stops.dedup_by(|later, first| misses[*later].time - misses[*first].time <= TOGETHER);
        let mut presses: Vec<Vec<KeyDown>> = (0..LANES_MAX).map(|_| Vec::new()).collect();
        let mut is_down = [false; LANES_MAX as usize];
        for &Input { time, action, down, .. } in &replay.inputs {
            let Action::Lane(lane @ ..LANES_MAX) = action else { continue };
            let own = &mut presses[usize::from(lane)];
            let was_down = std::mem::replace(&mut is_down[usize::from(lane)], down);
            match own.last_mut() {
                _ if down => {
                    own.push(KeyDown { from: time, to: time, hit: hit(notes, &events, time, lane) })
                }
                Some(press) if was_down => press.to = time,
                _ => {}
            }
        }
        presses.truncate(setup.chart.lanes().into());
        Some(Self { misses, stops, presses })
    }

    /// The misses of one stop.
    pub fn group(&self, stop: usize) -> &[Miss] {
        &self.misses[self.stops[stop]..*self.stops.get(stop + 1).unwrap_or(&self.misses.len())]
    }

    pub(super) fn presses(&self, scrolling: &Scrolling) -> Vec<PressView> {
        let mut views = Vec::new();
        for (lane, presses) in (0..).zip(&self.presses) {
            let spans = scrolling.spans(presses, |press| [press.from, press.to]);
            let seen = spans.filter(|(_, [ahead, tail])| *ahead <= 1.0 && *tail > PressView::PAST);
            views.extend(seen.map(|(press, [ahead, tail])| PressView {
                lane,
                ahead: ahead.max(PressView::PAST),
                tail,
                hit: press.hit.map(|(grade, error)| (grade, millis(error) as f32)),
            }));
        }
        views
    }
}

fn misses(notes: &[Note], events: &[Event]) -> Vec<Miss> {
    let mut is_lost = vec![false; notes.len()];
    let miss = |event: &Event| {
        let (note, how, is_of_head) = match event.what {
            EventKind::Missed { note } | EventKind::Hit { note, grade: Grade::Miss, .. } => {
                (note, "missed", true)
            }
            EventKind::Judged { note, tier: Tier::Miss, is_tail, .. } => (note, "missed", !is_tail),
            EventKind::Dropped { note } => (note, "dropped", false),
            EventKind::Hurt { note } => (note, "hurt", true),
            _ => return None,
        };
        let (is_new, note) = (!std::mem::replace(&mut is_lost[note], true), notes[note]);
        let time = if is_of_head { note.time } else { event.time.min(note.end()) };
        is_new.then_some(Miss { time, lane: note.lane, how })
    };
    let mut misses: Vec<_> = events.iter().filter_map(miss).collect();
    misses.sort_by_key(|miss| (miss.time, miss.lane));
    misses
}

/// The grade and error of the note that a press at `time` struck.
fn hit(notes: &[Note], events: &[Event], time: Time, lane: u8) -> Option<(Grade, Time)> {
    let from = &events[events.partition_point(|event| event.time < time)..];
    from.iter().take_while(|event| event.time == time).find_map(|event| match event.what {
        EventKind::Hit { note, grade, error, .. } if notes[note].lane == lane => {
            Some((grade, error))
        }
        _ => None,
    })
}
