//! Making notes that collide playable with one key to a lane.

use downbeat_sim::{Chart, LANES_MAX, Note, NoteKind, TempoMap};

use crate::Flaw;

/// Of notes at one time in a lane the longest stays, and a hold ends where the next note starts.
pub(crate) fn untangled(lanes: u8, mut notes: Vec<Note>, tempo: TempoMap) -> Result<Chart, Flaw> {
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
    let mut next_starts = [None; LANES_MAX as usize];
    for note in notes.iter_mut().rev() {
        let next = next_starts.get_mut(usize::from(note.lane)).and_then(|at| at.replace(note.time));
        if let (NoteKind::Hold { end }, Some(next)) = (&mut note.kind, next) {
            *end = next.min(*end);
        }
    }
    Ok(Chart::new(lanes, notes, tempo)?)
}
