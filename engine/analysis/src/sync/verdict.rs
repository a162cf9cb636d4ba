//! Whether one lag stands out. A wrong answer is far worse than none, and music repeats, so the
//! question is mostly whether the sixteenth or eighth beside it could be the true one.

use std::ops::RangeInclusive;

use downbeat_sim::Time;
use downbeat_text::{millis, time_of_seconds};

use super::rises::{LAGS, Rises};
use crate::curve::{best, mean, peak};

/// In milliseconds. Encoders and sound cards only ever add delay, so it leans late.
const BELIEVED: RangeInclusive<i32> = -80..=115;
const PASSAGES_MIN: usize = 6;
/// Lags nearer than this to the best are the same answer.
const SAME_MILLIS: i32 = 10;
/// How many standard deviations the best must lie above what accents that fall anywhere would get.
const ABOVE_CHANCE: f32 = 6.0;
/// Student's t over the passages: for the best being there at all, and for its beating a rival.
const AGREEMENT: f32 = 4.0;
const LEAD: f32 = 2.0;
/// With this many times the evidence that is needed, more listening would change nothing.
const PLAIN: f32 = 1.5;
/// The share of the best that a rival may have, and how much more for each millisecond by which it
/// is further from the usual lag. An off-beat can be nearly half as loud again as its beat.
const RIVAL_SHARE: f32 = 0.78;
const RIVAL_SHARE_PER_MILLI: f32 = 0.004;
const RIVAL_SHARES: RangeInclusive<f32> = 0.55..=0.9;
/// A lag that is not believed, and this many times as strong, shows a chart that is further out.
const OUTSIDER_SHARE: f32 = 1.6;
/// An attack starts within this many milliseconds of the peak in the flux.
const ATTACK_REACH: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Verdict {
    Plain(Time),
    Likely(Time),
    Unclear,
}

pub(super) fn weigh(heard: &[Rises], usual: Time) -> Verdict {
    let flux = |lag: &i32| heard.iter().map(|rises| rises.flux[index(*lag)]).sum::<f32>();
    let Some((lag, height)) = best(BELIEVED, flux).filter(|_| heard.len() >= PASSAGES_MIN) else {
        return Verdict::Unclear;
    };
    let oddness = |lag: i32| (lag as f32 - millis(usual) as f32).abs();
    let is_beaten = |rival: i32| {
        let share = RIVAL_SHARE + RIVAL_SHARE_PER_MILLI * (oddness(rival) - oddness(lag));
        let share = share.clamp(*RIVAL_SHARES.start(), *RIVAL_SHARES.end());
        let is_near = BELIEVED.contains(&rival) || (rival - lag).abs() < 3 * SAME_MILLIS;
        flux(&rival) < height * if is_near { share } else { OUTSIDER_SHARE }
    };
    let is_rival = |rival: &i32| (rival - lag).abs() >= SAME_MILLIS;
    if !LAGS.filter(is_rival).all(is_beaten) {
        return Verdict::Unclear;
    }
    let rival = best(BELIEVED.filter(is_rival), flux).map_or(lag, |(rival, _)| rival);
    let own = || heard.iter().map(|rises| rises.flux[index(lag)]);
    let leads = own().zip(heard).map(|(own, rises)| own - rises.flux[index(rival)]);
    let chance = heard.iter().map(|rises| rises.variance).sum::<f32>().sqrt();
    let evidence = [
        height / chance / ABOVE_CHANCE,
        student_t(own().collect()) / AGREEMENT,
        student_t(leads.collect()) / LEAD,
    ];
    match evidence.into_iter().fold(f32::MAX, f32::min) {
        PLAIN.. => Verdict::Plain(attack_near(heard, lag)),
        1.0.. => Verdict::Likely(attack_near(heard, lag)),
        _ => Verdict::Unclear,
    }
}

fn index(lag: i32) -> usize {
    (lag - LAGS.start()) as usize
}

/// How many standard errors their mean lies above zero.
fn student_t(values: Vec<f32>) -> f32 {
    let centre = mean(values.iter().copied());
    let variance = mean(values.iter().map(|value| (value - centre).powi(2)));
    centre / (variance / (values.len() - 1) as f32 + 1e-12).sqrt()
}

/// The middle of the peak's upper half, since its very top may lie anywhere in a strum or a flam.
/// To a tenth of a millisecond.
fn attack_near(heard: &[Rises], lag: i32) -> Time {
    let both = |at: usize| heard.iter().map(|rises| rises.flux[at] + rises.edge[at]).sum();
    let curve: Vec<f32> = LAGS.map(index).map(both).collect();
    let top = peak(&curve, index(lag), ATTACK_REACH).round() as usize;
    let near = top - ATTACK_REACH..=top + ATTACK_REACH;
    let above = |at: usize| f64::from(curve[at] - curve[top] / 2.0).max(1e-9);
    let middle =
        near.clone().map(|at| at as f64 * above(at)).sum::<f64>() / near.map(above).sum::<f64>();
    let millis = middle + f64::from(*LAGS.start());
    time_of_seconds((millis * 10.0).round() / 1e4)
}
