//! The skill rating, in stars: what one play is worth, and how the best plays add up.

use crate::storage::RatedPlay;

/// A play this accurate is worth nothing, and so there is no gain in lasting through a chart.
const WORTHLESS: f32 = 0.5;
/// One this accurate is worth its chart's stars.
const PAR: f32 = 0.93;
/// Each play counts for this much of the one above it, so that the best twenty make 96% of a rating.
const FALL: f32 = 0.85;
const BEST_MAX: usize = 100;
/// With less of its notes in a pattern, a chart says nothing of it.
pub(super) const SHARE_MIN: f32 = 0.1;
/// With this much, it is a full test of it.
pub(super) const SHARE_FULL: f32 = 0.3;

pub(super) fn play_rating(stars: f32, accuracy: f32) -> f32 {
    stars * ((accuracy - WORTHLESS) / (PAR - WORTHLESS)).max(0.0)
}

/// The stars and the accuracy are those of the pattern's own notes.
pub(super) fn pattern_rating(stars: f32, share: f32, accuracy: f32) -> Option<f32> {
    let weight = (share / SHARE_FULL).min(1.0).powf(0.25);
    (share >= SHARE_MIN).then(|| play_rating(stars, accuracy) * weight)
}

/// How much of a rating the play in this place makes, from zero.
pub(super) fn weight(place: usize) -> f32 {
    (1.0 - FALL) * FALL.powi(place as i32)
}

/// The best play of each song, with what it is worth, best first. One chart under two titles is one
/// song, and so are a song's copies at other rates.
#[derive(Default)]
pub(super) struct BestPlays(pub Vec<(f32, RatedPlay)>);

impl BestPlays {
    /// Returns whether it is among the best.
    pub fn add(&mut self, worth: f32, play: &RatedPlay) -> bool {
        let place = self.0.partition_point(|(other, _)| *other >= worth);
        let is_rival =
            |(_, other): &(f32, RatedPlay)| other.song == play.song || other.chart == play.chart;
        if worth <= 0.0 || place >= BEST_MAX || self.0[..place].iter().any(is_rival) {
            return false;
        }
        self.0.retain(|other| !is_rival(other));
        self.0.insert(place, (worth, *play));
        self.0.truncate(BEST_MAX);
        true
    }

    pub fn rating(&self) -> f32 {
        self.0.iter().rfold(0.0, |sum, (worth, _)| sum * FALL + worth) * (1.0 - FALL)
    }

    /// How much of a full rating so many plays can make, from 0 to 1.
    pub fn fullness(&self) -> f32 {
        1.0 - FALL.powi(self.0.len() as i32)
    }

    /// The rating that more songs, played as well as these, would come to.
    pub fn level(&self) -> Option<f32> {
        (!self.0.is_empty()).then(|| self.rating() / self.fullness())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn best(plays: impl IntoIterator<Item = (f32, u64, u64)>) -> BestPlays {
        let mut best = BestPlays::default();
        for (worth, song, chart) in plays {
            best.add(worth, &RatedPlay { song, chart, ..RatedPlay::default() });
        }
        best
    }

    #[test]
    fn a_play_is_worth_its_stars_at_par_and_nothing_at_half() {
        let worths = [-1.0, 0.5, 0.715, 0.93, 1.0].map(|it| (play_rating(4.0, it) * 100.0).round());
        assert_eq!(worths, [0.0, 0.0, 200.0, 400.0, 465.0]);
    }

    #[test]
    fn many_songs_at_one_level_come_to_that_level_and_one_song_never_does() {
        assert!((best((0..500).map(|n| (4.0, n, n))).rating() - 4.0).abs() < 1e-3);
        let once = best([(4.0, 0, 0)]).rating();
        assert!((once - 0.6).abs() < 1e-6);
        assert_eq!(best((0..50).map(|n| (4.0, 0, n))).rating(), once, "its other charts");
        assert_eq!(best((0..50).map(|n| (4.0, n, 0))).rating(), once, "its copies");
    }

    #[test]
    fn a_better_play_takes_its_songs_place_and_a_worse_one_costs_nothing() {
        let best = best([(2.0, 0, 0), (3.0, 1, 1), (4.0, 0, 2), (1.0, 1, 1), (0.0, 3, 3)]);
        assert_eq!(Vec::from_iter(best.0.iter().map(|it| it.0)), [4.0, 3.0]);
        assert!((best.rating() - (4.0 * weight(0) + 3.0 * weight(1))).abs() < 1e-6);
    }
}
