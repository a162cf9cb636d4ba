//! From the objects on a BMS's channels to its clock, notes and keysounds.

use std::collections::{HashMap, HashSet};

use downbeat_sim::{LANES_MAX, Note, NoteKind, Time};

use super::Sequence;
use super::clock::{BeatClock, Change};
use super::layout::{Button, Layout, SCRATCH};
use super::source::{Id, Object, Source};
use crate::{Flaw, KeySample, Keysounds, TimedSample};

const BACKGROUND: Id = *b"01";
const STOP_UNITS_PER_BEAT: f64 = 48.0;
const POPN_KEYS: u8 = 9;

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Tap,
    /// It only changes what its key sounds like.
    Unseen,
    Hold,
    Mine,
}

/// What a channel is for, whether it is the second side's, and its last digit.
fn key_channel([first, last]: Id) -> Option<(Role, bool, u8)> {
    let role = match first {
        b'1' | b'2' => Role::Tap,
        b'3' | b'4' => Role::Unseen,
        b'5' | b'6' => Role::Hold,
        b'D' | b'E' => Role::Mine,
        _ => return None,
    };
    matches!(last, b'1'..=b'9').then(|| (role, b"246E".contains(&first), last - b'0'))
}

/// Channel 7 is a pedal that no player has.
fn button(is_second_side: bool, digit: u8) -> Option<Button> {
    let key = match digit {
        1..=5 => digit,
        6 => SCRATCH,
        8 | 9 => digit - 2,
        _ => return None,
    };
    Some(Button { is_second_side, key })
}

/// Pop'n's last four buttons are the second side's, or else the rest of the first.
fn lane(layout: Layout, is_second_side: bool, digit: u8) -> Option<u8> {
    match (layout, is_second_side, digit) {
        (Layout::Beat { .. }, ..) => layout.lane(button(is_second_side, digit)?),
        (_, false, 1..=5) => Some(digit - 1),
        (_, true, 2..=5) => Some(digit + 3),
        (_, false, 8 | 9) => Some(digit - 3),
        (_, false, 6 | 7) => Some(digit + 1),
        _ => None,
    }
}

pub(super) fn sequence(mut source: Source, is_popn: bool) -> Result<Sequence, Flaw> {
    let measures = source.measures();
    let beat = |object: &Object, share: f64| {
        let (start, beats) = measures[usize::from(object.measure)];
        start + beats * share
    };
    let objects = in_order(std::mem::take(&mut source.objects));
    let bars = measures.iter().map(|&(start, beats)| (start, Change::Bar(beats)));
    let changes = objects.iter().filter_map(|it| Some((beat(it, it.from), change(&source, it)?)));
    let clock = BeatClock::new(source.bpm, bars.chain(changes).collect());

    let keys = objects.iter().filter_map(|object| key_channel(object.channel));
    let seen = keys.filter(|(role, ..)| *role != Role::Unseen);
    let layout = match is_popn {
        true => Layout::Popn(POPN_KEYS),
        false => Layout::holding(seen.filter_map(|(_, side, digit)| button(side, digit)), 0),
    };
    let mut placing = Placing::new(&source);
    for object in &objects {
        let time = clock.time_at(beat(object, object.from));
        let key = key_channel(object.channel);
        match key.map(|(role, side, digit)| (role, lane(layout, side, digit))) {
            Some((Role::Hold, Some(lane))) if source.fills_holds => {
                placing.fill(lane, time?..clock.time_at(beat(object, object.to))?, object.id)
            }
            Some((role, Some(lane))) => placing.place(role, lane, time?, object.id),
            Some((Role::Tap, None)) => placing.sound(None, time?, object.id),
            None if let (BACKGROUND, Ok(time)) = (object.channel, time) => {
                placing.sound(None, time, object.id)
            }
            _ => {}
        }
    }
    let (notes, keysounds, skipped) = placing.finish();
    Ok(Sequence { names: source.names, layout, clock, notes, keysounds, skipped })
}

/// By time and then channel. A later line replaces what an earlier one has in the same place,
/// except in the background.
fn in_order(mut objects: Vec<Object>) -> Vec<Object> {
    let place = |object: &Object| (object.measure, object.from.to_bits(), object.channel);
    objects.reverse();
    objects.sort_by_key(place);
    objects.dedup_by(|a, b| a.channel != BACKGROUND && place(a) == place(b));
    objects
}

fn change(source: &Source, object: &Object) -> Option<Change> {
    Some(match &object.channel {
        b"03" => Change::Bpm(u8::from_str_radix(str::from_utf8(&object.id).ok()?, 16).ok()?.into()),
        b"08" => Change::Bpm(*source.bpms.get(&object.id)?),
        b"09" => Change::Stop(source.stops.get(&object.id)? / STOP_UNITS_PER_BEAT),
        b"SC" => Change::Scroll(*source.scrolls.get(&object.id)?),
        _ => return None,
    })
}

/// Takes the objects in order of time.
struct Placing<'a> {
    samples: &'a HashMap<Id, &'a str>,
    hold_ends: &'a HashSet<Id>,
    /// Each id's place among the keysounds' files.
    files: HashMap<Id, usize>,
    keysounds: Keysounds,
    notes: Vec<Note>,
    /// For each lane, the place in `notes` of its last tap, and of the hold that is under way.
    last_taps: [Option<usize>; LANES_MAX as usize],
    open_holds: [Option<usize>; LANES_MAX as usize],
}

impl<'a> Placing<'a> {
    fn new(source: &'a Source) -> Self {
        Self {
            samples: &source.samples,
            hold_ends: &source.hold_ends,
            files: HashMap::new(),
            keysounds: Keysounds { restarts: true, ..Keysounds::default() },
            notes: Vec::new(),
            last_taps: Default::default(),
            open_holds: Default::default(),
        }
    }

    /// With no `lane`, it plays by itself.
    fn sound(&mut self, lane: Option<u8>, time: Time, id: Id) {
        let Some(&name) = self.samples.get(&id) else { return };
        let Keysounds { files, keys, background, .. } = &mut self.keysounds;
        let file = *self.files.entry(id).or_insert_with(|| {
            files.push(name.into());
            files.len() - 1
        });
        let sample = TimedSample::whole(time, file);
        match lane {
            Some(lane) => keys.push(KeySample { lane, sample }),
            None => background.push(sample),
        }
    }

    fn tap(&mut self, lane: u8, time: Time, id: Id) -> Option<usize> {
        self.sound(Some(lane), time, id);
        self.notes.push(Note { time, lane, kind: NoteKind::Tap });
        Some(self.notes.len() - 1)
    }

    fn place(&mut self, role: Role, lane: u8, time: Time, id: Id) {
        let index = usize::from(lane);
        let head = match role {
            Role::Tap if self.hold_ends.contains(&id) => {
                self.sound(None, time, id);
                self.last_taps[index].take()
            }
            Role::Tap => return self.last_taps[index] = self.tap(lane, time, id),
            Role::Hold if self.open_holds[index].is_some() => self.open_holds[index].take(),
            Role::Hold => return self.open_holds[index] = self.tap(lane, time, id),
            Role::Unseen => return self.sound(Some(lane), time, id),
            Role::Mine => return self.notes.push(Note { time, lane, kind: NoteKind::Mine }),
        };
        if let Some(head) = head.filter(|&head| self.notes[head].time < time) {
            self.notes[head].kind = NoteKind::Hold { end: time };
        }
    }

    /// A cell lengthens the hold that reaches up to it.
    fn fill(&mut self, lane: u8, cell: std::ops::Range<Time>, id: Id) {
        let reaching = self.open_holds[usize::from(lane)];
        let reaching = reaching.filter(|&hold| self.notes[hold].end() >= cell.start);
        let hold = reaching.or_else(|| self.tap(lane, cell.start, id));
        self.open_holds[usize::from(lane)] = hold;
        hold.into_iter().for_each(|hold| self.notes[hold].kind = NoteKind::Hold { end: cell.end });
    }

    fn finish(self) -> (Vec<Note>, Keysounds, Vec<String>) {
        let open = self.open_holds.iter().flatten().map(|&hold| self.notes[hold]);
        let endless = open.filter(|note| note.kind == NoteKind::Tap);
        let skipped =
            endless.map(|note| format!("the hold at {} has no end, so is a tap", note.time));
        let skipped = skipped.collect();
        (self.notes, self.keysounds, skipped)
    }
}
