//! Making notes that collide playable with one key to a lane.

use downbeat_sim::{Chart, LANES_MAX, Note, NoteKind, TempoMap, Time};

use crate::Flaw;

/// Of notes at one time in a lane the longest stays, and a hold ends at least `rest` before the
/// next note there. One that is left shorter than its rest becomes a tap.
pub(crate) fn untangled(
    lanes: u8,
    mut notes: Vec<Note>,
    tempo: TempoMap,
    rest: Time,
) -> Result<Chart, Flaw> {
    if notes.is_empty() {
        return Err(Flaw::NoNotes);
    }
    notes.sort();
    notes.dedup_by(|later, earlier| {
        let repeats = (later.time, later.lane) == (earlier.time, earlier.lane);
        if repeats && later.end() > earlier.end() {
            *earlier = *later;
        }
        repeats
    });
    // The key is down for the hold, so such a mine could not be avoided.
    let mut held_until = [None; LANES_MAX as usize];
    notes.retain(|note| match (held_until.get_mut(note.lane as usize), note.kind) {
        (Some(until), NoteKind::Mine) => until.is_none_or(|until| note.time > until),
        (Some(until), kind) => {
            *until = kind.end();
            true
        }
        (None, _) => true,
    });
    let mut next_starts = [None; LANES_MAX as usize];
    for note in notes.iter_mut().rev() {
        let next = next_starts.get_mut(usize::from(note.lane)).and_then(|at| at.replace(note.time));
        if let (NoteKind::Hold { end }, Some(next)) = (note.kind, next)
            && end > next - rest
        {
            let end = next - rest;
            note.kind = if end - note.time < rest { NoteKind::Tap } else { NoteKind::Hold { end } };
        }
    }
    Ok(Chart::new(lanes, notes, tempo)?)
}
