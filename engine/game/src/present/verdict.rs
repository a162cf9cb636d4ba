//! The word that a lane level shows for the latest judgement or fault.

use downbeat_sim::{Event, EventKind, Lanes, Tier};
use downbeat_text::millis;
use downbeat_view::Verdict;

use super::FrameMoment;

/// A press that is further out than this is called early or late.
const LEAN_MS: f64 = 15.0;

pub(super) fn latest(lanes: &Lanes, moment: &FrameMoment) -> Option<Verdict> {
    let mut fresh = moment.within(Verdict::SECONDS).iter().rev();
    fresh.find_map(|event| verdict(lanes, event, moment.age(event)))
}

fn verdict(lanes: &Lanes, event: &Event, age: f32) -> Option<Verdict> {
    let judgement = lanes.judgement_in(event).map(|(_, tier)| tier);
    let (word, error) = match (event.what, judgement) {
        (EventKind::Dropped { .. }, _) => ("Dropped", None),
        (EventKind::Hurt { .. }, _) => ("Ouch", None),
        (EventKind::Stumbled { .. }, _) => ("Stumble", None),
        (_, None) => return None,
        (what, Some(tier)) => (
            lanes.setup().rules.judge.word(tier),
            match what {
                EventKind::Hit { error, .. } => Some(error),
                EventKind::Judged { error, .. } => error,
                _ => None,
            },
        ),
    };
    let off = error.map(millis).filter(|off| off.abs() > LEAN_MS);
    let lean = off.map(|off| if off < 0.0 { "early" } else { "late" });
    Some(Verdict { word: word.to_uppercase(), tier: judgement.unwrap_or(Tier::Miss), lean, age })
}
