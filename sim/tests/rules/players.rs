//! Autoplay and the lane bots.

use downbeat_sim::bots::{autoplay, lane_player, masher};
use downbeat_sim::*;

use crate::scripts::*;

pub fn one_of_everything() -> LaneSetup {
    use NoteKind::{Collectible, Lift, Mine, Obstacle, Roll};
    level([
        note(500, 0, Obstacle),
        tap(1_000, 0),
        note(1_030, 0, Mine),
        hold(1_500, 1, 2_500),
        note(2_520, 1, Mine),
        note(3_000, 2, Roll { end: ms(4_000) }),
        tap(4_050, 2),
        tap(5_000, 3),
        note(5_100, 3, Lift),
        note(5_200, 3, Lift),
        tap(5_260, 3),
        note(6_000, 3, Obstacle),
        note(7_000, 2, Collectible),
    ])
}

#[test]
fn autoplay_is_flawless_with_and_without_releases() {
    for setup in [one_of_everything(), tap_only(one_of_everything())] {
        let play = played(&setup, autoplay(&setup));
        let (rank, tally) = (lanes_of(play.sim()).rank(), lanes_of(play.sim()).tally());
        assert_eq!((rank, tally.score(), tally.collected), (Rank::SS, SCORE_MAX, 1), "{tally:?}");
    }
}

/// Two minutes of `per_second` notes, wandering over the lanes.
pub fn stream(per_second: i64) -> LaneSetup {
    level((0..120 * per_second).map(|n| tap(1_000 + n * 1_000 / per_second, (n * n / 3 % 4) as u8)))
}

#[test]
fn a_lane_player_has_the_spread_that_it_is_given() {
    let setup = stream(4);
    let tally = tally(&setup, lane_player(&setup, ms(20), 1));
    assert!(
        (tally.spread() - ms(20)).abs() < ms(2) && tally.mean_error().abs() < ms(3),
        "{tally:?}"
    );
}

#[test]
fn blind_tapping_fails_at_any_speed() {
    for (per_second, gap) in
        [2, 4, 8].into_iter().flat_map(|n| [20, 60, 125, 250, 500, 1_500].map(|gap| (n, gap)))
    {
        for setup in [stream(per_second), tap_only(stream(per_second))] {
            let play = played(&setup, masher(&setup.chart, ms(gap), 7));
            assert_eq!(
                lanes_of(play.sim()).ending(),
                Some(Ending::Failed),
                "{per_second}/s, {gap} ms"
            );
        }
    }
}
