//! What a notes.mid holds, by tick.

use std::path::Path;

use downbeat_sim::NOTES_MAX;
use midly::{EventIter, MetaMessage, MidiMessage, TrackEventKind};

use super::chunks;
use crate::ImportError;
use crate::formats::beats_per_bar;

/// Charts with every instrument and its animations have about twenty.
const TRACKS_MAX: usize = 1_000;
const WRAPPER_BYTES_MAX: usize = 32;

#[derive(Default)]
pub(super) struct Midi {
    /// Not zero.
    pub ticks_per_beat: u64,
    /// Nanoseconds to a beat, by rising tick.
    pub tempos: Vec<(u64, u64)>,
    /// Beats to a bar, by rising tick.
    pub signatures: Vec<(u64, u8)>,
    pub tracks: Vec<MidiTrack>,
    /// Whether some tracks or events are missing.
    pub is_cut: bool,
}

#[derive(Default)]
pub(super) struct MidiTrack {
    /// In upper case.
    pub name: String,
    /// Whether the key below the first fret is an open string. Otherwise it animates a hand.
    pub has_opens: bool,
    pub presses: Vec<MidiPress>,
    /// For each difficulty, the ticks at which all frets start or cease to mean an open string.
    pub open_marks: [Vec<(u64, bool)>; 4],
}

pub(super) struct MidiPress {
    pub key: u8,
    pub tick: u64,
    /// Zero for a key that is never let go.
    pub ticks: u64,
}

impl MidiTrack {
    /// Whether it is named for an instrument, as none is in the original game's songs.
    pub fn is_part(&self) -> bool {
        self.name.starts_with("PART ") || self.name == "T1 GEMS"
    }

    /// A mark that ends where it starts covers that one tick.
    pub fn is_marked_open(&self, level: usize, tick: u64) -> bool {
        let marks = &self.open_marks[level];
        let passed = &marks[..marks.partition_point(|&(at, _)| at <= tick)];
        matches!(passed, [.., (_, true)]) || matches!(passed, [.., (at, true), _] if *at == tick)
    }

    /// Phase Shift's message for an open string, which most editors still write.
    fn read_exclusive(&mut self, tick: u64, message: &[u8]) {
        const EVERY_LEVEL: u8 = 0xff;
        let &[b'P', b'S', 0, 0, wanted, 1, is_on, ..] = message else { return };
        for (level, marks) in (0..).zip(&mut self.open_marks) {
            marks.extend([level, EVERY_LEVEL].contains(&wanted).then_some((tick, is_on == 1)));
        }
    }
}

impl Midi {
    pub fn parse(path: &Path, bytes: &[u8]) -> Result<Self, ImportError> {
        let broken = |cause| ImportError::Damaged { path: path.into(), cause };
        if bytes.is_empty() {
            return Err(ImportError::Empty(path.into()));
        }
        // Some editors wrap it in a RIFF.
        let start = bytes.windows(4).take(WRAPPER_BYTES_MAX).position(|name| name == b"MThd");
        let header = &bytes[start.ok_or_else(|| broken("it is not a MIDI file"))?..];
        let (&[.., a, b, c, d], mut rest) =
            header.split_first_chunk::<14>().ok_or_else(|| broken("it is cut short"))?;
        let (tracks, division) = (u16::from_be_bytes([a, b]), i16::from_be_bytes([c, d]));
        let ticks_per_beat = u64::try_from(division).ok().filter(|&ticks| ticks > 0);
        let ticks_per_beat = ticks_per_beat.ok_or_else(|| broken("it does not count in beats"))?;
        let (mut midi, mut presses) = (Self { ticks_per_beat, ..Self::default() }, 0);
        while let Some(chunk) = chunks::next_track(&mut rest) {
            let track = midi.read_track(&chunk.events);
            presses += track.presses.len();
            let count = presses.max(midi.tempos.len() + midi.signatures.len());
            ImportError::check_count(path, count, NOTES_MAX, "notes or tempo changes")?;
            midi.tracks.push(track);
            ImportError::check_count(path, midi.tracks.len(), TRACKS_MAX, "tracks")?;
            midi.is_cut |= chunk.is_cut;
        }
        midi.is_cut |= midi.tracks.len() < tracks.into();
        midi.sort();
        Ok(midi)
    }

    pub fn sort(&mut self) {
        self.tempos.sort_by_key(|&(tick, _)| tick);
        self.signatures.sort_by_key(|&(tick, _)| tick);
    }

    /// A track ends at an event that makes no sense.
    fn read_track(&mut self, bytes: &[u8]) -> MidiTrack {
        let (mut track, mut events, mut tick) = (MidiTrack::default(), EventIter::new(bytes), 0);
        // For each channel and key, the press that is down.
        let mut down = vec![[None::<usize>; 128]; 16];
        let mut status = None;
        while let Some(Ok(event)) = events.next().filter(|_| track.presses.len() <= NOTES_MAX) {
            // Against the standard, some editors carry the running status across other events.
            status = events.running_status().or(status);
            *events.running_status_mut() = status;
            tick += u64::from(event.delta.as_int());
            match event.kind {
                TrackEventKind::Midi { channel, message } => {
                    let (key, is_press) = match message {
                        MidiMessage::NoteOn { key, vel } => (key.as_int(), vel > 0),
                        MidiMessage::NoteOff { key, .. } => (key.as_int(), false),
                        _ => continue,
                    };
                    let down = &mut down[usize::from(channel.as_int())][usize::from(key)];
                    if is_press {
                        *down = Some(track.presses.len());
                        track.presses.push(MidiPress { key, tick, ticks: 0 });
                    } else if let Some(press) = down.take().map(|index| &mut track.presses[index]) {
                        press.ticks = tick - press.tick;
                    }
                }
                TrackEventKind::SysEx(message) => track.read_exclusive(tick, message),
                TrackEventKind::Meta(message) => self.read_meta(&mut track, tick, message),
                _ => {}
            }
        }
        track
    }

    fn read_meta(&mut self, track: &mut MidiTrack, tick: u64, message: MetaMessage) {
        match message {
            MetaMessage::Tempo(micros) if micros > 0 => {
                self.tempos.push((tick, u64::from(micros.as_int()) * 1_000))
            }
            MetaMessage::TimeSignature(count @ 1.., power @ ..8, ..) => {
                let beats = beats_per_bar(count.into(), 1 << power);
                self.signatures.extend(beats.map(|beats| (tick, beats)));
            }
            MetaMessage::TrackName(name) if !track.is_part() => {
                track.name = String::from_utf8_lossy(name.trim_ascii()).to_ascii_uppercase();
            }
            MetaMessage::Text(b"[ENHANCED_OPENS]" | b"ENHANCED_OPENS") => track.has_opens = true,
            _ => {}
        }
    }
}
