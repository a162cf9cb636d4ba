//! Bars of notes. Each word is a beat, shared evenly among its steps.

use std::collections::HashMap;
use std::rc::Rc;

use downbeat_sim::Position;

use super::error::{OnLine, Parsed, ScoreError, quote};
use super::words::{self, number};
use crate::instruments::Articulation;

pub const BEAT: i64 = Position::PULSES_PER_BEAT;
pub const BARS_MAX: usize = 256;
const LAYERS_MAX: usize = 8;
const GROUP_MAX: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symbol {
    /// A MIDI key.
    Pitch(i32),
    /// A chord tone, a drum or a lane, according to the line that uses it.
    Letter(char),
}

#[derive(Clone, Copy, Debug)]
pub struct Sign {
    pub symbol: Symbol,
    pub semitones: i32,
    pub marks: Articulation,
}

#[derive(Debug)]
enum StepAction {
    Rest,
    Tie,
    Play(Vec<Sign>),
}

/// The steps of one word.
type Word = Vec<StepAction>;

#[derive(Debug)]
struct BarContent {
    line: usize,
    /// Voices that sound together, written with `&` between them.
    layers: Vec<Vec<Word>>,
}

#[derive(Clone, Debug)]
pub struct Bar {
    music: Rc<BarContent>,
    semitones: i32,
}

pub type Phrases = HashMap<String, Vec<Bar>>;

/// Which notes fall late, and how far into their pair.
#[derive(Clone, Copy, Debug)]
pub struct Swing {
    pub pair: i64,
    pub late: i64,
}

impl Swing {
    pub const STRAIGHT: Self = Self { pair: BEAT, late: BEAT / 2 };

    pub fn moves(self, at: i64) -> bool {
        self.apply(at) != at
    }

    fn apply(self, at: i64) -> i64 {
        let (into, half) = (at % self.pair, self.pair / 2);
        let early = self.late * into.min(half) / half;
        at - into + early + (self.pair - self.late) * (into - half).max(0) / half
    }
}

/// A sign with its place in the section, in pulses.
#[derive(Clone, Copy, Debug)]
pub struct WrittenNote {
    pub at: i64,
    pub length: i64,
    pub sign: Sign,
    pub line: usize,
}

/// Adds the bars of `text` to `bars`.
pub fn read_bars(text: &str, line: usize, phrases: &Phrases, bars: &mut Vec<Bar>) -> Parsed<()> {
    for cell in text.split('|').map(str::trim).filter(|cell| !cell.is_empty()) {
        if cell == "%" {
            bars.push(bars.last().ok_or("`%` has no bar before it to repeat")?.clone());
        } else if let Some(call) = cell.strip_prefix('@') {
            call_phrase(call, phrases, bars)?;
        } else {
            let layer = |text: &str| text.split_whitespace().map(read_word).collect();
            let layers = cell.split('&').map(layer).collect::<Parsed<Vec<_>>>()?;
            if layers.len() > LAYERS_MAX {
                return Err(format!("a bar can have at most {LAYERS_MAX} layers"));
            }
            bars.push(Bar { music: Rc::new(BarContent { line, layers }), semitones: 0 });
        }
        if bars.len() > BARS_MAX {
            return Err(format!("a line can have at most {BARS_MAX} bars"));
        }
    }
    Ok(())
}

fn call_phrase(call: &str, phrases: &Phrases, bars: &mut Vec<Bar>) -> Parsed<()> {
    let (name, rest) = words::first_word(call);
    let phrase = phrases.get(&name.to_lowercase());
    let phrase = phrase.ok_or_else(|| format!("no phrase above is named {}", quote(name)))?;
    let (mut times, mut semitones) = (1, 0);
    for word in rest.split_whitespace() {
        match word.strip_prefix('*') {
            Some(count) => times = number("a repeat", count, 1..=64)?,
            None => semitones = number("a transposition", word, -36..=36)?,
        }
    }
    let moved = |bar: &Bar| Bar { semitones: bar.semitones + semitones, ..bar.clone() };
    bars.extend(phrase.iter().cycle().take(phrase.len() * times).map(moved));
    Ok(())
}

fn read_word(word: &str) -> Parsed<Word> {
    let mut steps = Vec::new();
    let mut rest = word;
    while let Some(first) = rest.chars().next() {
        steps.push(match first {
            '.' | '-' => {
                rest = &rest[1..];
                if first == '.' { StepAction::Rest } else { StepAction::Tie }
            }
            '(' => StepAction::Play(read_group(&mut rest)?),
            _ => StepAction::Play(vec![read_sign(&mut rest)?]),
        });
    }
    if steps.len() > 16 || BEAT % steps.len() as i64 != 0 {
        return Err(format!("{} cuts a beat into {} steps", quote(word), steps.len()));
    }
    Ok(steps)
}

fn read_group(rest: &mut &str) -> Parsed<Vec<Sign>> {
    let unclosed = || format!("{} lacks its `)`; a group has no spaces", quote(rest));
    let (mut inside, after) = rest[1..].split_once(')').ok_or_else(unclosed)?;
    let mut signs = Vec::new();
    while !inside.is_empty() {
        signs.push(read_sign(&mut inside)?);
    }
    if !(1..=GROUP_MAX).contains(&signs.len()) {
        return Err(format!("a group in brackets holds 1 to {GROUP_MAX} notes"));
    }
    for sign in &mut signs {
        *rest = read_marks(after, sign);
    }
    Ok(signs)
}

fn read_sign(rest: &mut &str) -> Parsed<Sign> {
    let named = words::pitch(rest).filter(|_| rest.starts_with(|c: char| c.is_ascii_lowercase()));
    let (symbol, after) = match (named, rest.chars().next()) {
        (Some((key, after)), _) => (Symbol::Pitch(key), after),
        (None, Some(c)) if c.is_ascii_alphanumeric() => (Symbol::Letter(c), &rest[1..]),
        _ => return Err(format!("{} does not start with a note, `.` or `-`", quote(rest))),
    };
    let mut sign = Sign { symbol, semitones: 0, marks: Articulation::default() };
    *rest = read_marks(after, &mut sign);
    Ok(sign)
}

/// Returns the text after the marks.
fn read_marks<'a>(text: &'a str, sign: &mut Sign) -> &'a str {
    for (index, mark) in text.char_indices() {
        match mark {
            '!' => sign.marks.accent = true,
            '?' => sign.marks.soft = true,
            '*' => sign.marks.short = true,
            '~' => sign.marks.roll = true,
            '/' => sign.marks.slide = true,
            '^' => sign.marks.bend = true,
            '\'' => sign.semitones += 12,
            ',' => sign.semitones -= 12,
            _ => return &text[index..],
        }
    }
    ""
}

/// The pulses that each of `words` takes in a bar of `beats`.
pub fn word_length(words: usize, beats: i64) -> Parsed<i64> {
    if words == 0 || beats % words as i64 != 0 {
        return Err(format!("a bar has {words} words, which do not share its {beats} beats"));
    }
    Ok(BEAT * beats / words as i64)
}

/// How many signs and other steps `bar` holds.
pub fn steps_in(bar: &Bar) -> usize {
    let size =
        |action: &StepAction| if let StepAction::Play(signs) = action { signs.len() } else { 1 };
    bar.music.layers.iter().flatten().flatten().map(size).sum()
}

/// Sets `bars` one after another. The result is in order of time.
pub fn lay_out<'a>(
    bars: impl Iterator<Item = &'a Bar>,
    beats: i64,
    swing: Swing,
) -> Result<Vec<WrittenNote>, ScoreError> {
    let mut notes: Vec<WrittenNote> = Vec::new();
    let mut sounding: [std::ops::Range<usize>; LAYERS_MAX] = Default::default();
    for (index, bar) in bars.enumerate() {
        let BarContent { line, layers } = &*bar.music;
        for (words, sounding) in layers.iter().zip(&mut sounding) {
            let span = word_length(words.len(), beats).on_line(*line)?;
            for (word, steps) in words.iter().enumerate() {
                let start = index as i64 * beats * BEAT + word as i64 * span;
                let swing = if steps.len().is_power_of_two() { swing } else { Swing::STRAIGHT };
                let place = |step| swing.apply(start + span * step as i64 / steps.len() as i64);
                for (step, action) in steps.iter().enumerate() {
                    let (at, length) = (place(step), place(step + 1) - place(step));
                    match action {
                        StepAction::Rest => *sounding = 0..0,
                        StepAction::Tie => {
                            notes[sounding.clone()].iter_mut().for_each(|n| n.length += length);
                        }
                        StepAction::Play(signs) => {
                            *sounding = notes.len()..notes.len() + signs.len();
                            notes.extend(signs.iter().map(|&sign| WrittenNote {
                                at,
                                length,
                                sign: Sign { semitones: sign.semitones + bar.semitones, ..sign },
                                line: *line,
                            }));
                        }
                    }
                }
            }
        }
        sounding[layers.len()..].fill(0..0);
    }
    notes.sort_by_key(|note| note.at);
    Ok(notes)
}
