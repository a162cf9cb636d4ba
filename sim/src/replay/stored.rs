//! The body of a replay file in format 1, kept apart from the types that the simulation uses.
//!
//! Stored replays depend on every field and its order. Times are microseconds, and each in a list
//! is the step from the one before, which postcard stores in fewer bytes.

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::ReplayError::{self, Invalid};
use crate::{
    Action, BeatNanos, Chart, Checkpoint, DuelRules, DuelSetup, Fighter, Hash, ReplayInfo,
};
use crate::{Input, LANES_MAX, LaneRules, LaneSetup, Move, Note, NoteKind, Position, Rate, Replay};
use crate::{Musician, Setup, Side, Tempo, TempoMap, Tick, Time};

#[derive(Serialize, Deserialize)]
pub(super) struct StoredV1<'a> {
    /// Song id, title, artist, chart name and the two players.
    #[serde(borrow)]
    texts: [&'a str; 6],
    rate_percent: u16,
    #[serde(borrow)]
    rules: Vec<(&'a str, i64)>,
    /// Position, time, stop, nanoseconds a beat, beats a bar.
    tempos: Vec<(i64, i64, i64, i64, u8)>,
    repeat: Option<(i64, i64)>,
    mode: StoredMode,
    /// Step, then the action with the side in bit 6 and "down" in bit 7.
    inputs: Vec<(i64, u8)>,
    end_tick: i64,
    /// Step in ticks, and hash.
    checkpoints: Vec<(i64, [u8; 2])>,
    hash: [u8; 8],
    #[serde(borrow)]
    result: Vec<(&'a str, i64)>,
}

#[derive(Serialize, Deserialize)]
enum StoredMode {
    Lanes { lanes: u8, notes: Vec<(i64, u8, StoredKind)> },
    Duel { fighters: [u8; 2] },
}

#[derive(Clone, Copy, Serialize, Deserialize)]
enum StoredKind {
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
}

const FIRST_MOVE: u8 = 32;
const SOLO: u8 = 35;
const SKILL: u8 = 36;
const SIDE_TWO: u8 = 1 << 6;
const DOWN: u8 = 1 << 7;

impl<'a> From<&'a Replay> for StoredV1<'a> {
    fn from(replay: &'a Replay) -> Self {
        let ReplayInfo { song, title, artist, chart, players: [one, two], rate } = &replay.about;
        let (rules, mode) = match &replay.setup {
            Setup::Lanes(setup) => {
                let notes = setup.chart.notes().iter();
                let notes = steps(notes, |note| note.time.micros())
                    .map(|(step, note)| (step, note.lane, store_kind(note)));
                let mode = StoredMode::Lanes { lanes: setup.chart.lanes(), notes: notes.collect() };
                (setup.rules.values(), mode)
            }
            Setup::Duel(setup) => {
                let fighters = setup.fighters.map(|fighter| fighter as u8);
                (setup.rules.values(), StoredMode::Duel { fighters })
            }
        };
        let tempo = replay.setup.tempo();
        let store_tempo =
            |t: &Tempo| (t.position.0, t.time.micros(), t.stop.micros(), t.beat.0, t.beats_per_bar);
        Self {
            texts: [song, title, artist, chart, one, two],
            rate_percent: rate.percent(),
            rules,
            tempos: tempo.tempos().iter().map(store_tempo).collect(),
            repeat: tempo.repeated_part().map(|part| (part.start.0, part.end.0)),
            mode,
            inputs: steps(replay.inputs.iter(), |input| input.time.micros())
                .map(|(step, input)| (step, store_action(input)))
                .collect(),
            end_tick: replay.end.0,
            checkpoints: steps(replay.checkpoints.iter(), |checkpoint| checkpoint.tick.0)
                .map(|(step, checkpoint)| (step, checkpoint.hash.to_le_bytes()))
                .collect(),
            hash: replay.hash.0.to_le_bytes(),
            result: replay.result.iter().map(|(name, value)| (name.as_str(), *value)).collect(),
        }
    }
}

impl TryFrom<StoredV1<'_>> for Replay {
    type Error = ReplayError;

    fn try_from(stored: StoredV1) -> Result<Self, ReplayError> {
        let [song, title, artist, chart, one, two] = stored.texts.map(Into::into);
        let rate = Rate::from_percent(stored.rate_percent).ok_or(Invalid("its rate is absurd"))?;
        let in_reach = |tick: i64| {
            let tick = Some(Tick(tick)).filter(|tick| (Tick::FIRST..=Tick::LAST).contains(tick));
            tick.ok_or(Invalid("it claims to last more than 24 hours"))
        };
        let mut tick = 0_i64;
        let checkpoints = stored.checkpoints.iter().map(|&(step, hash)| {
            tick = tick.saturating_add(step);
            Ok(Checkpoint { tick: in_reach(tick)?, hash: u16::from_le_bytes(hash) })
        });
        Ok(Self {
            about: ReplayInfo { song, title, artist, chart, players: [one, two], rate },
            setup: stored.setup()?,
            inputs: load_inputs(&stored.inputs)?,
            end: in_reach(stored.end_tick)?,
            checkpoints: checkpoints.collect::<Result<_, ReplayError>>()?,
            hash: Hash(u64::from_le_bytes(stored.hash)),
            result: stored.result.iter().map(|&(name, value)| (name.into(), value)).collect(),
        })
    }
}

impl StoredV1<'_> {
    fn setup(&self) -> Result<Setup, ReplayError> {
        let tempos = self.tempos.iter().map(|&(position, time, stop, beat, beats_per_bar)| Tempo {
            position: Position(position),
            time: Time::from_micros(time),
            stop: Time::from_micros(stop),
            beat: BeatNanos(beat),
            beats_per_bar,
        });
        let mut tempo = TempoMap::new(tempos.collect())?;
        if let Some((start, end)) = self.repeat {
            tempo = tempo.repeating(Position(start)..Position(end))?;
        }
        Ok(match &self.mode {
            StoredMode::Lanes { lanes, notes } => {
                let mut micros = 0_i64;
                let notes = notes.iter().map(|&(step, lane, kind)| {
                    micros = micros.saturating_add(step);
                    Note { time: Time::from_micros(micros), lane, kind: load_kind(kind, micros) }
                });
                let chart = Chart::new(*lanes, notes.collect(), tempo)?;
                LaneSetup { chart, rules: LaneRules::from_values(&self.rules)? }.into()
            }
            StoredMode::Duel { fighters } => {
                let load = |code: u8| Fighter::BOTH.get(usize::from(code)).copied();
                let [Some(one), Some(two)] = fighters.map(load) else {
                    return Err(Invalid("it has a fighter that needs a newer Downbeat"));
                };
                let rules = DuelRules::from_values(&self.rules)?;
                DuelSetup { tempo, fighters: [one, two], rules }.into()
            }
        })
    }
}

/// Each item with how far its number is from the one before.
fn steps<'a, T: 'a>(
    items: impl Iterator<Item = &'a T>,
    number: impl Fn(&T) -> i64,
) -> impl Iterator<Item = (i64, &'a T)> {
    let mut last = 0;
    items.map(move |item| (number(item) - core::mem::replace(&mut last, number(item)), item))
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

fn load_inputs(stored: &[(i64, u8)]) -> Result<Vec<Input>, ReplayError> {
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
