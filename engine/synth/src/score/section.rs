//! A section as it is written.

use downbeat_sim::Passage;

use super::chord::Chord;
use super::error::Parsed;
use super::notation::{BEAT, Bar, Swing};
use super::words::{first_word, number, one_of, push};

pub const BEATS_MAX: i64 = 12;

/// Who plays a line: an index into the tracks, or into the charts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Player {
    Track(usize),
    Chart(usize),
}

#[derive(Clone, Debug)]
pub struct ScoreLine {
    pub number: usize,
    pub player: Player,
    /// Velocity at the section's start and at its end.
    pub dynamics: (f32, f32),
    pub bars: Vec<Bar>,
}

/// The chords of one bar, where `None` carries on the chord before, and the line that they are on.
pub type ChordBar = (Vec<Option<Chord>>, usize);

/// What a section takes from the top of the score unless it says otherwise.
#[derive(Clone, Copy, Debug)]
pub struct Feel {
    /// Beats a minute at the start and at the end.
    pub tempo: (f64, f64),
    pub beats: i64,
    pub swing: Swing,
    pub transpose: i32,
}

#[derive(Clone, Debug)]
pub struct ScoreSection {
    pub name: String,
    pub number: usize,
    pub bars: usize,
    pub feel: Feel,
    pub chords: Vec<ChordBar>,
    /// What each bar is to a duel.
    pub shape: Vec<Passage>,
    pub lines: Vec<ScoreLine>,
}

pub fn read_chords(cell: &str) -> Parsed<Vec<Option<Chord>>> {
    let mut bar = Vec::new();
    for word in cell.split_whitespace() {
        let chord = (word != "-").then(|| Chord::read(word)).transpose()?;
        push(&mut bar, chord, BEATS_MAX as usize, "chords in a bar")?;
    }
    Ok(bar)
}

pub fn read_swing(text: &str) -> Parsed<Swing> {
    let (percent, notes) = first_word(text);
    let notes = if notes.is_empty() { "eighths" } else { notes };
    let pair = one_of("what swings", notes, &[("eighths", BEAT), ("sixteenths", BEAT / 2)])?;
    // Sixty-seven stands for two thirds, so that swung notes meet written triplets.
    let late = match number("the swing", percent, 50..=75)? {
        67 => pair * 2 / 3,
        percent => pair * percent / 100,
    };
    Ok(Swing { pair, late })
}
