//! A section played out: every note with its key, place and strength.

use std::ops::RangeInclusive;

use super::chord::Chord;
use super::error::{OnLine, Parsed, ScoreError};
use super::notation::{self, BEAT, Symbol, WrittenNote};
use super::section::{Feel, Player, ScoreLine, ScoreSection};
use super::track::Track;
use crate::instruments::{Articulation, Drum, Family};

/// From C0 to C8.
pub const KEYS: RangeInclusive<i32> = 12..=108;
/// A roll is struck about this often.
pub const ROLL_MILLIS: i64 = 70;
pub const NOTES_MAX: usize = 100_000;

/// One note that is heard. Places are in pulses from the start of its section.
#[derive(Clone, Copy, Debug)]
pub struct Tone {
    pub at: i64,
    pub length: i64,
    /// How long it sounds, which a pedal makes longer than it is written.
    pub ring: i64,
    /// A MIDI key, or on a drum track the index of a `Drum`.
    pub key: i32,
    /// The key that a slide starts from.
    pub from: i32,
    pub velocity: f32,
    pub marks: Articulation,
}

#[derive(Clone, Debug)]
pub struct Passage {
    pub bars: usize,
    pub feel: Feel,
    /// What each bar is to a duel.
    pub shape: Vec<downbeat_sim::Passage>,
    /// Each line's track and its tones in order of time.
    pub lines: Vec<(usize, Vec<Tone>)>,
    /// Each line of lanes written by hand, and its chart.
    pub lanes: Vec<(usize, Vec<WrittenNote>)>,
}

impl Passage {
    /// `budget` is how many more steps the score may expand to.
    pub fn play(
        section: &ScoreSection,
        tracks: &[Track],
        budget: &mut usize,
    ) -> Result<Self, ScoreError> {
        let ScoreSection { bars, feel, .. } = *section;
        let harmony = Harmony::lay_out(section)?;
        let shape = section.shape.clone();
        let mut passage = Self { bars, feel, shape, lines: Vec::new(), lanes: Vec::new() };
        for line in &section.lines {
            check_fit(line.bars.len(), bars).on_line(line.number)?;
            let played = || line.bars.iter().cycle().take(bars);
            for bar in played() {
                let left = budget.checked_sub(notation::steps_in(bar)).ok_or_else(too_many_notes);
                *budget = left.on_line(line.number)?;
            }
            let written = notation::lay_out(played(), feel.beats, feel.swing)?;
            match line.player {
                Player::Chart(chart) => passage.lanes.push((chart, written)),
                Player::Track(track) => {
                    let tones = passage.sound(line, &written, &tracks[track], &harmony)?;
                    passage.lines.push((track, tones));
                }
            }
        }
        Ok(passage)
    }

    pub fn bar_length(&self) -> i64 {
        self.feel.beats * BEAT
    }

    pub fn length(&self) -> i64 {
        self.bars as i64 * self.bar_length()
    }

    /// How many notes the passage comes to, with each stroke of a roll.
    pub fn notes(&self) -> usize {
        let slowest = self.feel.tempo.0.min(self.feel.tempo.1);
        let stroke = (ROLL_MILLIS as f64 * slowest * BEAT as f64 / 60_000.0) as i64;
        let strokes =
            |tone: &Tone| if tone.marks.roll { 2 + (tone.length / stroke) as usize } else { 1 };
        let heard: usize = self.lines.iter().flat_map(|(_, tones)| tones).map(strokes).sum();
        heard + self.lanes.iter().map(|(_, lanes)| lanes.len()).sum::<usize>()
    }

    fn sound(
        &self,
        line: &ScoreLine,
        written: &[WrittenNote],
        track: &Track,
        harmony: &Harmony,
    ) -> Result<Vec<Tone>, ScoreError> {
        let mut tones: Vec<Tone> = Vec::with_capacity(written.len());
        let mut keys = Vec::new();
        for note in written {
            keys.clear();
            self.keys(note, track, harmony, &mut keys).on_line(note.line)?;
            let WrittenNote { at, length, .. } = *note;
            let (marks, (start, end)) = (note.sign.marks, line.dynamics);
            let dynamic = start + (end - start) * at as f32 / self.length() as f32;
            let stress = if marks.accent { 1.22 } else { 1.0 } * if marks.soft { 0.6 } else { 1.0 };
            let velocity = (dynamic * stress).min(1.0);
            let before =
                tones.last().filter(|last| marks.slide && last.at < at).map(|last| last.key);
            let tone = |&key| Tone {
                at,
                length,
                ring: length,
                key,
                from: before.unwrap_or(key),
                velocity,
                marks,
            };
            tones.extend(keys.iter().map(tone));
        }
        if track.pedal {
            self.pedal(&mut tones, harmony);
        }
        Ok(tones)
    }

    /// Lets each note ring to the next chord or bar line, or until its key is struck again.
    fn pedal(&self, tones: &mut [Tone], harmony: &Harmony) {
        let mut struck_again = [i64::MAX; *KEYS.end() as usize + 1];
        for tone in tones.iter_mut().rev() {
            let bar_line = (tone.at / self.bar_length() + 1) * self.bar_length();
            let lifted = harmony.change_after(tone.at).map_or(bar_line, |at| at.min(bar_line));
            let again = std::mem::replace(&mut struck_again[tone.key as usize], tone.at);
            if !tone.marks.short && !tone.marks.roll {
                tone.ring = tone.length.max(lifted.min(again) - tone.at);
            }
        }
    }

    fn keys(
        &self,
        note: &WrittenNote,
        track: &Track,
        harmony: &Harmony,
        keys: &mut Vec<i32>,
    ) -> Parsed<()> {
        if track.instrument.family == Family::Drums {
            let Symbol::Letter(letter) = note.sign.symbol else {
                return Err("drums are written as letters, not as notes".into());
            };
            keys.push(
                Drum::index_of(letter).ok_or_else(|| format!("no drum is `{letter}`"))? as i32
            );
            return Ok(());
        }
        match note.sign.symbol {
            Symbol::Pitch(key) => keys.push(key),
            Symbol::Letter(letter @ 'a'..='g') => {
                return Err(format!("the note `{letter}` needs an octave, as in {letter}4"));
            }
            Symbol::Letter(letter) => {
                let missing = || format!("`{letter}` is no note, and the section has no `chords`");
                let (chord, next) = harmony.under(note).ok_or_else(missing)?;
                chord.keys(letter, track.low, next, keys)?;
            }
        }
        keys.iter_mut().for_each(|key| *key += note.sign.semitones + self.feel.transpose);
        if !keys.iter().all(|key| KEYS.contains(key)) {
            return Err("a note lies outside c0 to c8".into());
        }
        Ok(())
    }
}

pub fn too_many_notes() -> String {
    format!("the song comes to more than {NOTES_MAX} notes")
}

fn check_fit(line: usize, section: usize) -> Parsed<()> {
    if line == 0 || !section.is_multiple_of(line) {
        return Err(format!("the line has {line} bars, which do not fill the section's {section}"));
    }
    Ok(())
}

/// Each chord of a section and where it starts.
struct Harmony(Vec<(i64, Chord)>);

impl Harmony {
    fn lay_out(section: &ScoreSection) -> Result<Self, ScoreError> {
        let beats = section.feel.beats;
        if let Some((_, line)) = section.chords.first() {
            check_fit(section.chords.len(), section.bars).on_line(*line)?;
        }
        let mut changes = Vec::new();
        for (bar, (chords, line)) in (0..).zip(section.chords.iter().cycle().take(section.bars)) {
            let span = notation::word_length(chords.len(), beats).on_line(*line)?;
            let place = |(word, chord): (i64, &Option<Chord>)| {
                chord.map(|chord| (bar * beats * BEAT + word * span, chord))
            };
            changes.extend((0..).zip(chords).filter_map(place));
        }
        Ok(Self(changes))
    }

    fn change_after(&self, at: i64) -> Option<i64> {
        self.0.get(self.0.partition_point(|(start, _)| *start <= at)).map(|(start, _)| *start)
    }

    /// The chord of `note`, and the one after. A note that is tied over a change from less than a
    /// beat before it anticipates the new chord.
    fn under(&self, note: &WrittenNote) -> Option<(Chord, Chord)> {
        let reach = note.at + note.length.min(BEAT);
        let index = self.0.partition_point(|(start, _)| *start < reach).max(1) - 1;
        Some((self.0.get(index)?.1, self.0[(index + 1) % self.0.len()].1))
    }
}
