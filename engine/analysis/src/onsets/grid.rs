//! Snaps attacks to the beat's divisions, which are chosen for a stretch of music at a time by
//! Viterbi's algorithm.

use downbeat_sim::{Position, TempoMap};
use downbeat_text::{seconds, time_of_seconds};

use super::attacks::Attack;
use super::{BEAT, STEP, quantile};

/// Ways to divide a beat, in 48ths, each with the evidence that it needs for every beat.
const FEELS: [(&[i64], f32); 8] = [
    (&[0, 12, 24, 36], 0.0),
    (&[0, 16, 32], 0.04),
    // Lighter swing.
    (&[0, 28], 0.08),
    (&[0, 30], 0.08),
    // Swung sixteenths.
    (&[0, 14, 24, 38], 0.12),
    (&[0, 16, 24, 40], 0.12),
    (&[0, 8, 16, 24, 32, 40], 0.3),
    (&[0, 6, 12, 18, 24, 30, 36, 42], 0.4),
];
/// The evidence that a change of feel needs. An ordinary attack on a division gives 1.
const CHANGE: f32 = 1.2;
/// No feel but the first two may have divisions closer than this.
const DIVISION_SECONDS_MIN: f64 = 0.07;
/// An attack further than this from every division gets no note.
const SNAP_SECONDS: f64 = 0.035;
const SOFT_SNAP_SECONDS: f64 = 0.06;
/// How closely players keep to the divisions.
const SPREAD_SECONDS: f64 = 0.014;
/// A tempo map may lie this far from its sound.
const LAG_MILLIS_MAX: i32 = 40;

/// An attack and where it falls in the music.
struct Located<'a> {
    attack: &'a Attack,
    /// The beat that it belongs to, which it may come slightly before.
    beat: i64,
    /// Pulses from that beat.
    pulse: i64,
    pulse_seconds: f64,
}

impl<'a> Located<'a> {
    fn new(attack: &'a Attack, lag: f64, tempo: &TempoMap) -> Self {
        let time = time_of_seconds(attack.seconds - lag);
        let at = tempo.position_at(time);
        let beat = (at + Position(3 * STEP)).beat();
        let pulse_seconds = seconds(tempo.tempo_at(time).beat.time()) / BEAT as f64;
        Self { attack, beat, pulse: at.0 - beat * BEAT, pulse_seconds }
    }

    /// The place that it is played at. A soft attack is vague, so it goes to a beat or half beat
    /// that is near enough.
    fn place(&self, divisions: &[i64], lag: f64, tempo: &TempoMap) -> Option<Position> {
        let within = |divisions: &[i64], reach: f64| {
            let at = Position(self.beat * BEAT + self.nearest(divisions).0);
            let due = seconds(tempo.time_at(at));
            (due >= 0.0 && (self.attack.seconds - lag - due).abs() <= reach).then_some(at)
        };
        let halves = [0, divisions[divisions.len() / 2]];
        let soft = within(&halves, SOFT_SNAP_SECONDS).filter(|_| self.attack.is_soft());
        soft.or_else(|| within(divisions, SNAP_SECONDS))
    }

    /// The nearest of `divisions` or the next beat, in pulses, and the seconds to it.
    fn nearest(&self, divisions: &[i64]) -> (i64, f64) {
        let pulses = divisions.iter().map(|steps| steps * STEP).chain([BEAT]);
        let nearest = pulses.min_by_key(|pulse| (pulse - self.pulse).abs()).unwrap_or(0);
        (nearest, (self.pulse - nearest) as f64 * self.pulse_seconds)
    }
}

fn closeness(miss_seconds: f64) -> f32 {
    (-0.5 * (miss_seconds / SPREAD_SECONDS).powi(2)).exp() as f32
}

/// The attacks that fall on the grid, one for each place, in order.
pub fn snap(attacks: &[Attack], tempo: &TempoMap) -> Vec<(Position, Attack)> {
    let lag = lag(attacks, tempo);
    let located: Vec<_> = attacks.iter().map(|attack| Located::new(attack, lag, tempo)).collect();
    let beats: Vec<_> = located.chunk_by(|a, b| a.beat == b.beat).collect();
    let ordinary = quantile(attacks.iter().map(|attack| attack.rise), 0.7);
    let mut placed: Vec<(Position, Attack)> = Vec::new();
    for (beat, feel) in beats.iter().zip(feels(&beats, ordinary)) {
        for located in *beat {
            let Some(at) = located.place(FEELS[feel].0, lag, tempo) else { continue };
            match placed.last_mut() {
                Some((last, _)) if *last > at => {}
                Some((last, kept)) if *last == at && kept.rise >= located.attack.rise => {}
                Some((last, kept)) if *last == at => *kept = *located.attack,
                _ => placed.push((at, *located.attack)),
            }
        }
    }
    placed
}

/// How long after the tempo map's beats the sound's own come.
fn lag(attacks: &[Attack], tempo: &TempoMap) -> f64 {
    let miss = |attack: &Attack| (Located::new(attack, 0.0, tempo).nearest(&[0]).1, attack.rise);
    let misses: Vec<_> = attacks.iter().map(miss).filter(|(miss, _)| miss.abs() < 0.08).collect();
    let fit = |millis: i32| {
        let lag = f64::from(millis) / 1e3;
        let fit: f32 = misses.iter().map(|(miss, rise)| rise * closeness(miss - lag)).sum();
        (lag, fit - 1e-3 * millis.abs() as f32)
    };
    let fits = (-LAG_MILLIS_MAX..=LAG_MILLIS_MAX).step_by(2).map(fit);
    fits.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0.0, |(lag, _)| lag)
}

/// The run of feels that explains the most attacks with the fewest changes.
fn feels(beats: &[&[Located]], ordinary_rise: f32) -> Vec<usize> {
    let best = |totals: &[f32]| {
        (0..totals.len()).rev().max_by(|&a, &b| totals[a].total_cmp(&totals[b])).unwrap_or(0)
    };
    let mut totals = [0.0; FEELS.len()];
    let mut came_from = Vec::with_capacity(beats.len());
    for beat in beats {
        let leader = best(&totals);
        let lead = totals[leader];
        came_from.push(std::array::from_fn::<_, { FEELS.len() }, _>(|feel| {
            let (divisions, price) = FEELS[feel];
            let evidence = beat.iter().map(|located| {
                (located.attack.rise / ordinary_rise).min(1.5)
                    * closeness(located.nearest(divisions).1)
            });
            let closest = BEAT - divisions[divisions.len() - 1] * STEP;
            let blurs = feel > 1 && closest as f64 * beat[0].pulse_seconds < DIVISION_SECONDS_MIN;
            let behind = totals[feel] - lead;
            let gain = if blurs { -CHANGE } else { evidence.sum::<f32>() - price };
            totals[feel] = behind.max(-CHANGE) + gain;
            if behind < -CHANGE { leader } else { feel }
        }));
    }
    let mut feel = best(&totals);
    let mut feels = vec![0; beats.len()];
    for (slot, from) in feels.iter_mut().zip(came_from).rev() {
        (*slot, feel) = (feel, from[feel]);
    }
    feels
}
