//! Obstacles, collectibles, switches and cues, which depend only on where the hero stands.

use downbeat_sim::{EventKind, Note, NoteKind, Time};

use super::verdict::{OrderedTime, Verdict};

/// `steps` is every press that was heard, with its lane. `None` for any other kind of note.
pub fn verdict(
    note: usize,
    Note { time, lane, kind }: Note,
    spot: Time,
    steps: &[(OrderedTime, u8)],
) -> Option<(OrderedTime, Verdict)> {
    let (from, until) =
        (OrderedTime::of_note(note, time - spot), OrderedTime::past(note, time + spot));
    // The first moment of the note's span at which the hero is in its lane, or is out of it.
    let first_moment = |inside: bool| {
        let standing = steps.iter().rfind(|(at, _)| *at < from).map_or(0, |(_, lane)| *lane);
        let during = steps.iter().copied().filter(|(at, _)| (from..until).contains(at));
        let mut places = std::iter::once((from, standing)).chain(during);
        places.find(|(_, place)| (*place == lane) == inside).map(|(at, _)| at)
    };
    Some(match kind {
        NoteKind::Obstacle => match first_moment(false) {
            Some(dodged) => (dodged, Verdict::WentBy),
            None => (until, Verdict::Shown(EventKind::Hurt { note })),
        },
        NoteKind::Collectible => match first_moment(true) {
            Some(reached) => (reached, Verdict::Shown(EventKind::Collected { note })),
            None => (until, Verdict::WentBy),
        },
        NoteKind::Switch(musician) => {
            (OrderedTime::of_note(note, time), Verdict::Shown(EventKind::Switched { musician }))
        }
        NoteKind::Cue(level) => (OrderedTime::of_note(note, time), Verdict::Cued { level, lane }),
        _ => return None,
    })
}
