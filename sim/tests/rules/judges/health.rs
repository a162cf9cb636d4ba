//! Health is ours under every judge.

use downbeat_sim::bots::{autoplay, lane_player, masher};
use downbeat_sim::*;

use crate::cases::{perform, under};
use crate::players::{one_of_everything, stream};
use crate::scripts::*;

fn under_each(setup: &LaneSetup) -> impl Iterator<Item = LaneSetup> {
    let judged = |judge| LaneSetup { rules: LaneRules { judge, ..setup.rules }, ..setup.clone() };
    Judge::VARIANTS.into_iter().skip(1).map(judged).flat_map(|it| [it.clone(), tap_only(it)])
}

#[test]
fn autoplay_is_flawless() {
    for setup in under_each(&one_of_everything()) {
        let card = lanes_of(played(&setup, autoplay(&setup)).sim()).scorecard();
        let flawless = (Accuracy::FULL, SCORE_MAX, true);
        assert_eq!((card.accuracy, card.score, card.is_full_combo), flawless, "{card:?}");
    }
}

#[test]
fn misses_within_a_tenth_of_a_second_cost_as_one() {
    for (notes, health) in [("0 1:0 2:99.999", 950), ("0 1:0 2:100", 900), ("0 75 150 225", 900)] {
        assert_eq!(lanes_of(perform(under(Judge::Itg), notes, "").sim()).health(), health);
    }
    assert_eq!(lanes_of(perform(under(Judge::Downbeat), "0 1:0", "").sim()).health(), 900);
}

#[test]
fn an_untidy_player_clears_and_blind_tapping_fails() {
    for setup in under_each(&stream(4)) {
        let ending = |inputs| lanes_of(played(&setup, inputs).sim()).ending();
        let judge = setup.rules.judge;
        assert_eq!(ending(lane_player(&setup, ms(50), 1)), Some(Ending::Cleared), "{judge:?}");
        for gap in [20, 60, 125, 250, 500] {
            let ending = ending(masher(&setup.chart, ms(gap), 7));
            assert_eq!(ending, Some(Ending::Failed), "{judge:?}, {gap} ms");
        }
    }
}
