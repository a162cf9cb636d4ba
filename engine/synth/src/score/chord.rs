//! Chord symbols, and the notes that an accompaniment takes from them.

use super::error::{Parsed, quote};
use super::words;

/// Third, fifth, then any seventh or sixth and any ninth, in semitones above the root.
const QUALITIES: &[(&str, &[i32])] = &[
    ("", &[4, 7]),
    ("m", &[3, 7]),
    ("dim", &[3, 6]),
    ("aug", &[4, 8]),
    ("sus2", &[2, 7]),
    ("sus4", &[5, 7]),
    ("6", &[4, 7, 9]),
    ("m6", &[3, 7, 9]),
    ("7", &[4, 7, 10]),
    ("m7", &[3, 7, 10]),
    ("maj7", &[4, 7, 11]),
    ("m7b5", &[3, 6, 10]),
    ("dim7", &[3, 6, 9]),
    ("7sus4", &[5, 7, 10]),
    ("add9", &[4, 7, 14]),
    ("9", &[4, 7, 10, 14]),
    ("m9", &[3, 7, 10, 14]),
    ("maj9", &[4, 7, 11, 14]),
    ("7b9", &[4, 7, 10, 13]),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chord {
    root: i32,
    bass: i32,
    tones: &'static [i32],
}

impl Chord {
    pub fn read(word: &str) -> Parsed<Self> {
        let unknown = || format!("{} is not a chord such as C, F#m7 or G/B", quote(word));
        let (name, bass) = word.split_once('/').map_or((word, None), |(a, b)| (a, Some(b)));
        let (root, quality) = words::pitch_class(name).ok_or_else(unknown)?;
        let tones = QUALITIES.iter().find(|(name, _)| *name == quality).ok_or_else(unknown)?.1;
        let bass = match bass.map(words::pitch_class) {
            None => root,
            Some(Some((bass, ""))) => bass,
            Some(_) => return Err(unknown()),
        };
        Ok(Self { root, bass, tones })
    }

    /// The keys that `letter` stands for on a track whose register starts at `low`.
    pub fn keys(self, letter: char, low: i32, next: Self, keys: &mut Vec<i32>) -> Parsed<()> {
        let bass = above(low, self.bass);
        let tone = |semitones| above(bass + 1, self.root + semitones);
        match letter {
            '1' => keys.push(bass),
            '2' => keys.push(tone(2)),
            '3' => keys.push(tone(self.tones[0])),
            '4' => keys.push(tone(5)),
            '5' => keys.push(tone(self.tones[1])),
            '6' => keys.push(tone(9)),
            '7' => keys.push(tone(*self.tones.get(2).unwrap_or(&10))),
            '8' => keys.push(bass + 12),
            'L' => keys.push(above(low, next.bass) - 1),
            'P' => keys.extend([0, self.tones[1], 12].map(|up| above(low, self.root) + up)),
            'X' => keys.extend(self.voicing(low)),
            'A'..='D' => keys.push(self.voicing(low)[letter as usize - 'A' as usize]),

            _ => return Err(format!("`{letter}` is neither a note nor a part of a chord")),
        }
        Ok(())
    }

    /// Four voices in close position. Every chord is folded into the same octave, so common tones
    /// stay where they are and the others move by the smallest step.
    fn voicing(self, low: i32) -> [i32; 4] {
        let mut voices = match *self.tones {
            [a, b, c, d] => [a, b, c, d],
            [a, b, c] => [0, a, b, c],
            _ => [0, self.tones[0], self.tones[1], 0],
        }
        .map(|tone| above(low, self.root + tone));
        if self.tones.len() == 2 {
            voices[3] = voices.iter().min().map_or(low, |lowest| lowest + 12);
        }
        voices.sort_unstable();
        // Two voices a semitone apart are muddy, so they are opened out to a seventh.
        match voices.windows(2).rposition(|pair| pair[1] - pair[0] == 1) {
            Some(0) => voices[0] += 12,
            Some(lower) => voices[lower + 1] -= 12,
            None => {}
        }
        voices.sort_unstable();
        voices
    }
}

/// The first key of pitch class `class` from `low` up.
fn above(low: i32, class: i32) -> i32 {
    low + (class - low).rem_euclid(12)
}
