//! The synthesizer and the soundtrack, through the public interface.

mod charts;
mod duels;
mod format;
mod pinned;
mod sounds;
mod soundtrack;
mod stems;

use downbeat_content::songs::BuiltIn;
use downbeat_sim::Time;

use crate::{Frame, SAMPLE_RATE, Score};

fn score(song: &BuiltIn) -> Score {
    Score::parse(song.score).unwrap_or_else(|error| panic!("{}: {error}", song.id))
}

fn frame(time: Time) -> usize {
    ((time.micros() * i64::from(SAMPLE_RATE) + 500_000) / 1_000_000) as usize
}

fn peak(frames: &[Frame]) -> f32 {
    frames.as_flattened().iter().fold(0.0, |most, sample| sample.abs().max(most))
}

/// How far `b` is from `a`, in decibels relative to `a`.
fn difference_db(a: &[Frame], b: &[Frame]) -> f32 {
    let pairs = a.as_flattened().iter().zip(b.as_flattened());
    let (error, whole) =
        pairs.fold((0.0, 0.0), |(e, w), (a, b)| (e + (a - b) * (a - b), w + a * a));
    10.0 * (error / whole).log10()
}
