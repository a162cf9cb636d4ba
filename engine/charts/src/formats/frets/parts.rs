//! The instruments of a song, and the lanes that each one's keys fall in.

use downbeat_sim::{Note, NoteKind};

use super::clock::TickClock;
use super::midi::{MidiPress, MidiTrack};

/// Each difficulty has an octave of MIDI keys, which starts with its frets.
pub(super) const FIRST_KEYS: [u8; 4] = [60, 72, 84, 96];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Instrument {
    FiveFrets,
    /// Guitar Hero Live's: three white frets, and three black ones.
    SixFrets,
    Drums,
}

pub(super) struct FretsPart {
    /// Its names in a notes.mid, the usual one first.
    pub tracks: &'static [&'static str],
    /// Its name in a .chart, after that of the difficulty.
    pub section: &'static str,
    /// Goes before the name of a difficulty.
    pub prefix: &'static str,
    pub style: &'static str,
    /// The stems in which it may sound, the likeliest first.
    pub stems: &'static str,
    pub instrument: Instrument,
}

const fn part(
    tracks: &'static [&'static str],
    [section, prefix, style, stems]: [&'static str; 4],
    instrument: Instrument,
) -> FretsPart {
    FretsPart { tracks, section, prefix, style, stems, instrument }
}

#[rustfmt::skip]
pub(super) const PARTS: [FretsPart; 10] = {
    use Instrument::{Drums, FiveFrets, SixFrets};
    [
        part(&["PART GUITAR", "T1 GEMS"], ["Single", "", "guitar", "guitar"], FiveFrets),
        part(&["PART GUITAR COOP"], ["DoubleGuitar", "Co-op ", "guitar", "guitar"], FiveFrets),
        part(&["PART RHYTHM"], ["DoubleRhythm", "Rhythm ", "rhythm", "rhythm"], FiveFrets),
        part(&["PART BASS"], ["DoubleBass", "Bass ", "bass", "bass rhythm"], FiveFrets),
        part(&["PART KEYS"], ["Keyboard", "Keys ", "keys", "keys"], FiveFrets),
        part(&["PART DRUMS", "PART DRUM"], ["Drums", "Drums ", "drums", "drums"], Drums),
        part(&["PART GUITAR GHL"], ["GHLGuitar", "6-fret ", "6-fret", "guitar"], SixFrets),
        part(&["PART GUITAR COOP GHL"], ["GHLCoop", "6-fret Co-op ", "6-fret", "guitar"], SixFrets),
        part(&["PART RHYTHM GHL"], ["GHLRhythm", "6-fret Rhythm ", "6-fret", "rhythm"], SixFrets),
        part(&["PART BASS GHL"], ["GHLBass", "6-fret Bass ", "6-fret", "bass rhythm"], SixFrets),
    ]
};

impl FretsPart {
    /// As song.ini's ratings name it, such as "guitarcoop" for `PART GUITAR COOP`.
    pub fn rated_as(&self) -> String {
        self.tracks[0].split(' ').skip(1).collect::<String>().to_ascii_lowercase()
    }
}

impl Instrument {
    /// A chart has one more if it has open strings, or a fifth pad.
    fn lanes(self) -> u8 {
        if self == Self::SixFrets { 6 } else { 5 }
    }

    /// `step` is how far the key lies above the first of its difficulty.
    fn lane(self, step: i16, has_opens: bool) -> Option<u8> {
        match (self, step) {
            (Self::FiveFrets, 0..=4) | (Self::Drums, 0..=5) => Some(step as u8),
            (Self::FiveFrets, -1) if has_opens => Some(self.lanes()),
            // The second pedal.
            (Self::Drums, -1) => Some(0),
            (Self::SixFrets, -1..=4) => Some((step + 1) as u8),
            (Self::SixFrets, -2) => Some(self.lanes()),
            _ => None,
        }
    }

    /// The lanes and notes of one difficulty, of which the easiest is `level` zero.
    pub fn notes(
        self,
        tracks: &[&MidiTrack],
        level: usize,
        clock: &TickClock,
        tap_ticks_max: u64,
    ) -> (u8, Vec<Note>) {
        let is_guitar = self != Self::Drums;
        let note = |track: &MidiTrack, press: &MidiPress| {
            let step = i16::from(press.key) - i16::from(FIRST_KEYS[level]);
            let lane = self.lane(step, track.has_opens)?;
            let is_open = is_guitar && track.is_marked_open(level, press.tick);
            let kind = match is_guitar && press.ticks > tap_ticks_max {
                true => NoteKind::Hold { end: clock.time_at(press.tick + press.ticks) },
                false => NoteKind::Tap,
            };
            let lane = if is_open { self.lanes() } else { lane };
            Some(Note { time: clock.time_at(press.tick), lane, kind })
        };
        let notes = tracks.iter().flat_map(|t| t.presses.iter().filter_map(|press| note(t, press)));
        let notes: Vec<_> = notes.collect();
        (notes.iter().map(|note| note.lane + 1).fold(self.lanes(), u8::max), notes)
    }
}
