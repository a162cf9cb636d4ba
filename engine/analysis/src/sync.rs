//! Measures how much later than its notes a song's sound comes.
//!
//! `accents` says where the charts expect a blow, and cuts them into passages. `rises` lays the
//! sound around each passage's accents over itself, and `verdict` decides whether one lag stands out.
//! Only as many passages are decoded as it takes to be sure.

mod accents;
mod rises;
#[cfg(test)]
mod tests;
mod verdict;

use downbeat_audio::{AudioError, Source};
use downbeat_sim::Time;
use rayon::prelude::*;

use crate::mono::Mono;
pub use accents::Accents;
use rises::Rises;
use verdict::Verdict;

/// Passages are heard this many at a time.
const ROUND: usize = 8;
const ROUNDS_MAX: usize = 4;
/// Every stem has to be decoded, so a song with many gets fewer rounds.
const STEM_ROUNDS_MAX: usize = 8;

/// `None` where the evidence is weak. Of two likely lags, the one further from `usual` needs more.
pub fn measure_lag(
    stems: Vec<Box<dyn Source>>,
    accents: &Accents,
    usual: Time,
) -> Result<Option<Time>, AudioError> {
    let rounds = (STEM_ROUNDS_MAX / stems.len().max(1)).clamp(1, ROUNDS_MAX);
    let mut mono = Mono::new(stems);
    let sample_rate = mono.sample_rate();
    let (mut heard, mut verdict) = (Vec::new(), Verdict::Unclear);
    for round in accents.passages().chunks_mut(ROUND).take(rounds) {
        round.sort_by_key(|passage| passage[0].time);
        let sounds = round.iter().map(|passage| mono.excerpt(rises::span(passage)));
        let sounds = sounds.collect::<Result<Vec<_>, _>>()?;
        let hear = |(sound, passage): (&Vec<f32>, &&[_])| Rises::of(sound, sample_rate, passage);
        heard.par_extend(sounds.par_iter().zip(&*round).filter_map(hear));
        verdict = verdict::weigh(&heard, usual);
        if let Verdict::Plain(_) = verdict {
            break;
        }
    }
    Ok(match verdict {
        Verdict::Plain(lag) | Verdict::Likely(lag) => Some(lag),
        Verdict::Unclear => None,
    })
}
