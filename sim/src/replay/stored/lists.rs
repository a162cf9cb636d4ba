//! The long lists of a replay file, which both formats store alike.
//!
//! Stored replays depend on every field and its order. Times are microseconds, and each in a list
//! is the step from the one before, which postcard stores in fewer bytes.

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use crate::ReplayError::{self, Invalid};
use crate::{Action, BeatNanos, Checkpoint, Input, LANES_MAX, Move, Musician, Note, NoteKind};
use crate::{Position, Side, Tempo, TempoError, TempoMap, Tick, Time};

/// Position, time, stop, nanoseconds a beat, beats a bar.
pub(super) type StoredTempo = (i64, i64, i64, i64, u8);
/// Step, lane, kind.
pub(super) type StoredNote = (i64, u8, StoredKind);

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) enum StoredKind {
    Tap,
    Hold { length: i64 },
    Roll { length: i64 },
    Lift,
    Mine,
    Obstacle,
    Collectible,
    ToDrummer,
    ToGuitarist,
    ToPianist,
    Cue { level: u8 },
}

const FIRST_MOVE: u8 = 32;
const SOLO: u8 = 35;
const SKILL: u8 = 36;
const SIDE_TWO: u8 = 1 << 6;
const DOWN: u8 = 1 << 7;

pub(super) fn store_tempos(tempo: &TempoMap) -> Vec<StoredTempo> {
    let store =
        |t: &Tempo| (t.position.0, t.time.micros(), t.stop.micros(), t.beat.0, t.beats_per_bar);
    tempo.tempos().iter().map(store).collect()
}

pub(super) fn load_tempos(
    stored: &[StoredTempo],
    repeat: Option<(i64, i64)>,
) -> Result<TempoMap, TempoError> {
    let tempos = stored.iter().map(|&(position, time, stop, beat, beats_per_bar)| Tempo {
        position: Position(position),
        time: Time::from_micros(time),
        stop: Time::from_micros(stop),
        beat: BeatNanos(beat),
        beats_per_bar,
    });
    let tempo = TempoMap::new(tempos.collect())?;
    let Some((start, end)) = repeat else { return Ok(tempo) };
    tempo.repeating(Position(start)..Position(end))
}

pub(super) fn store_notes(notes: &[Note]) -> Vec<StoredNote> {
    let notes = steps(notes, |note| note.time.micros());
    notes.map(|(step, note)| (step, note.lane, store_kind(note))).collect()
}

pub(super) fn load_notes(stored: &[StoredNote]) -> Vec<Note> {
    let mut micros = 0_i64;
    let notes = stored.iter().map(|&(step, lane, kind)| {
        micros = micros.saturating_add(step);
        Note { time: Time::from_micros(micros), lane, kind: load_kind(kind, micros) }
    });
    notes.collect()
}

pub(super) fn store_checkpoints(checkpoints: &[Checkpoint]) -> Vec<(i64, [u8; 2])> {
    let checkpoints = steps(checkpoints, |checkpoint| checkpoint.tick.0);
    checkpoints.map(|(step, checkpoint)| (step, checkpoint.hash.to_le_bytes())).collect()
}

pub(super) fn load_checkpoints(stored: &[(i64, [u8; 2])]) -> Result<Vec<Checkpoint>, ReplayError> {
    let mut tick = 0_i64;
    let checkpoints = stored.iter().map(|&(step, hash)| {
        tick = tick.saturating_add(step);
        Ok(Checkpoint { tick: load_tick(tick)?, hash: u16::from_le_bytes(hash) })
    });
    checkpoints.collect()
}

pub(super) fn load_tick(tick: i64) -> Result<Tick, ReplayError> {
    let tick = Some(Tick(tick)).filter(|tick| (Tick::FIRST..=Tick::LAST).contains(tick));
    tick.ok_or(Invalid("it claims to last more than 24 hours"))
}

pub(super) fn store_inputs(inputs: &[Input]) -> Vec<(i64, u8)> {
    let inputs = steps(inputs, |input| input.time.micros());
    inputs.map(|(step, input)| (step, store_action(input))).collect()
}

/// Each item with how far its number is from the one before.
pub(super) fn steps<T>(items: &[T], number: impl Fn(&T) -> i64) -> impl Iterator<Item = (i64, &T)> {
    let mut last = 0;
    items.iter().map(move |item| (number(item) - core::mem::replace(&mut last, number(item)), item))
}

fn store_kind(note: &Note) -> StoredKind {
    let length = (note.end() - note.time).micros();
    match note.kind {
        NoteKind::Tap => StoredKind::Tap,
        NoteKind::Hold { .. } => StoredKind::Hold { length },
        NoteKind::Roll { .. } => StoredKind::Roll { length },
        NoteKind::Lift => StoredKind::Lift,
        NoteKind::Mine => StoredKind::Mine,
        NoteKind::Obstacle => StoredKind::Obstacle,
        NoteKind::Collectible => StoredKind::Collectible,
        NoteKind::Switch(Musician::Drummer) => StoredKind::ToDrummer,
        NoteKind::Switch(Musician::Guitarist) => StoredKind::ToGuitarist,
        NoteKind::Switch(Musician::Pianist) => StoredKind::ToPianist,
        NoteKind::Cue(level) => StoredKind::Cue { level },
    }
}

fn load_kind(kind: StoredKind, start: i64) -> NoteKind {
    let end = |length| Time::from_micros(start.saturating_add(length));
    match kind {
        StoredKind::Tap => NoteKind::Tap,
        StoredKind::Hold { length } => NoteKind::Hold { end: end(length) },
        StoredKind::Roll { length } => NoteKind::Roll { end: end(length) },
        StoredKind::Lift => NoteKind::Lift,
        StoredKind::Mine => NoteKind::Mine,
        StoredKind::Obstacle => NoteKind::Obstacle,
        StoredKind::Collectible => NoteKind::Collectible,
        StoredKind::ToDrummer => NoteKind::Switch(Musician::Drummer),
        StoredKind::ToGuitarist => NoteKind::Switch(Musician::Guitarist),
        StoredKind::ToPianist => NoteKind::Switch(Musician::Pianist),
        StoredKind::Cue { level } => NoteKind::Cue(level),
    }
}

fn store_action(input: &Input) -> u8 {
    let action = match input.action {
        // Every lane that no chart has is equally ignored.
        Action::Lane(lane) => lane.min(LANES_MAX),
        Action::Move(played) => FIRST_MOVE + played as u8,
        Action::Solo => SOLO,
        Action::Skill => SKILL,
    };
    action | if input.side == Side::Two { SIDE_TWO } else { 0 } | if input.down { DOWN } else { 0 }
}

pub(super) fn load_inputs(stored: &[(i64, u8)]) -> Result<Vec<Input>, ReplayError> {
    let mut inputs: Vec<Input> = Vec::with_capacity(stored.len());
    for &(step, code) in stored {
        let last = inputs.last().map(|input| input.time);
        let time = Time::from_micros(last.map_or(0, Time::micros).saturating_add(step));
        if !time.is_within_limit() || Some(time) < last {
            return Err(Invalid("its inputs are out of order, or over 24 hours from the start"));
        }
        let action = match code & !(SIDE_TWO | DOWN) {
            lane @ ..=LANES_MAX => Action::Lane(lane),
            played @ FIRST_MOVE..SOLO => Action::Move(Move::ALL[usize::from(played - FIRST_MOVE)]),
            SOLO => Action::Solo,
            SKILL => Action::Skill,
            _ => return Err(Invalid("it has an action that needs a newer Downbeat")),
        };
        let side = if code & SIDE_TWO == 0 { Side::One } else { Side::Two };
        inputs.push(Input { time, side, action, down: code & DOWN != 0 });
    }
    Ok(inputs)
}
