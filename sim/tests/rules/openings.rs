//! Openings, counters, the song's shape and the fighters' mechanics, at today's numbers.

use downbeat_content::fighters::Fighter;
use downbeat_sim::Move::{Guard, Jab, Smash};
use downbeat_sim::Side::{One, Two};
use downbeat_sim::*;

use crate::scripts::*;

/// With no streaks, and fighters who have nothing of their own but strings.
fn bare() -> DuelSetup {
    let plain = |spec: std::sync::Arc<FighterSpec>| {
        FighterSpec::new(spec.id(), spec.name(), spec.strings().clone(), Perks::default())
            .unwrap()
            .into()
    };
    let rules = DuelRules { streak_max: 0, ..DuelRules::default() };
    DuelSetup::new(steady(100), default_pair().map(plain), rules)
}

/// Both press 50 ms late: on the beat, and not tight.
fn after(setup: DuelSetup, moves: &[(Move, Move)]) -> Vec<Exchange> {
    let both = |(n, (one, two)): (i64, &(Move, Move))| {
        [strike(One, n, 50, *one), strike(Two, n, 50, *two)]
    };
    let inputs = (0..).zip(moves).flat_map(both).collect();
    let play = fought(setup, inputs, beat(moves.len() as i64 - 1) + ms(200));
    exchanges(&play).into_iter().map(|(_, exchange)| exchange).collect()
}

fn toward_one(exchange: &Exchange) -> i64 {
    exchange.pull * exchange.winner.map_or(0, |side| [1, -1][side])
}

#[test]
fn each_opening_changes_only_its_own_part_of_the_next_exchange() {
    let neutral = [[0, 500, -600], [-500, 0, 800], [600, -800, 0]];
    for (won, wanted) in [
        ((Guard, Guard), neutral),
        ((Jab, Smash), [[500, 500, -600], [-500, 800, 800], [600, -800, 600]]),
        ((Smash, Guard), [[0, 500, 500], [-500, 0, 800], [600, -800, 600]]),
        ((Guard, Jab), [[0, 500, -600], [-500, 800, 1_600], [600, -800, 0]]),
    ] {
        let next = |one, two| toward_one(&after(bare(), &[won, (one, two)])[1]);
        assert_eq!(Move::ALL.map(|one| Move::ALL.map(|two| next(one, two))), wanted, "{won:?}");
    }
}

#[test]
fn an_opening_lasts_one_exchange_and_takes_an_outright_win_on_the_beat() {
    let earned =
        |fired: &[Exchange]| Vec::from_iter(fired.iter().map(|it| it.earned.map(|it| it.kind)));
    let riposte = Some(OpeningKind::Riposte);
    assert_eq!(
        earned(&after(bare(), &[(Guard, Jab), (Guard, Guard), (Smash, Smash)])),
        [riposte, None, None]
    );
    for (errors, other, wanted) in
        [((-100, 0), Jab, riposte), ((-101, 0), Jab, None), ((0, 50), Guard, None)]
    {
        let inputs = vec![strike(One, 0, errors.0, Guard), strike(Two, 0, errors.1, other)];
        let (_, exchange) = exchanges(&fought(bare(), inputs, beat(1)))[0];
        assert_eq!((exchange.winner, earned(&[exchange])[0]), (Some(One), wanted));
    }
}

#[test]
fn beating_a_finisher_pays_extra() {
    // Cadenza is Jab, Guard, Smash.
    for (answer, pull, countered) in [(Jab, -900, true), (Guard, 1_100, false), (Smash, 300, false)]
    {
        let last = after(bare(), &[(Jab, Jab), (Guard, Guard), (Smash, answer)])[2];
        assert_eq!((toward_one(&last), last.countered), (pull, countered));
    }
}

#[test]
fn a_chorus_doubles_a_fill_triples_hype_and_a_rest_has_no_exchanges() {
    use Passage::{Chorus, Fill, Rest, Verse};
    // The first exchange is on beat 8.
    let starts = [(9, Chorus), (10, Fill), (11, Rest), (13, Verse)];
    let shape =
        SongShape::new(starts.map(|(at, it)| (Position::from_beats(at), it)).into()).unwrap();
    let inputs = [0, 1, 2, 5].map(|n| strike(One, n, 50, Jab)).into();
    let play = fought(DuelSetup { shape, ..bare() }, inputs, beat(5) + ms(200));
    let fired = exchanges(&play).into_iter().map(|(_, it)| (it.beat, it.pull));
    assert_eq!(
        Vec::from_iter(fired),
        [(0, 500), (1, 1_000), (2, 500), (5, 500)].map(|(n, pull)| (beat(n), pull))
    );
    assert_eq!(duel_of(play.sim()).corner(One).hype, 5 + 5 + 15 + 5);
    let replay = play.replay(ReplayInfo::default());
    assert_eq!(Replay::decode(&replay.encode()), Ok(replay));
}

#[test]
fn a_song_of_nothing_but_rest_still_has_exchanges() {
    let setup =
        DuelSetup { shape: SongShape::new(vec![(Position(0), Passage::Rest)]).unwrap(), ..bare() };
    assert_eq!(setup.exchange_after(beat(0)), beat(17));
    assert_eq!(SongShape::new(vec![(Position(1), Passage::Rest); 2]), None);
}

/// The powers of these moves, and whether the fighter's mechanic added to each.
fn powers(id: &str, moves: &[Move]) -> Vec<(i64, bool)> {
    let mut setup = bare();
    setup.fighters[One] = Fighter::with_id(id).unwrap().spec();
    setup.rules = DuelRules { finisher_power: 0, openings: false, ..setup.rules };
    let fired = after(setup, &Vec::from_iter(moves.iter().map(|it| (*it, *it))));
    fired.iter().map(|it| it.strikes[One].map(|it| (it.power, it.is_boosted)).unwrap()).collect()
}

#[test]
fn vamp_gains_by_a_move_that_she_has_rested_for_two_exchanges() {
    let jabs = powers("vamp", &[Jab, Jab, Guard, Jab, Guard, Guard, Jab]);
    let [fresh, stale] = [(605, true), (455, false)];
    assert_eq!([0, 1, 3, 6].map(|n| jabs[n]), [fresh, stale, stale, fresh]);
}

#[test]
fn patch_builds_three_steps_at_most_and_a_smash_drops_them() {
    let smashes = powers("patch", &[Smash, Jab, Smash, Smash, Jab, Guard, Jab, Guard, Smash]);
    assert_eq!(
        [0, 2, 3, 8].map(|n| smashes[n]),
        [(843, false), (921, true), (843, false), (1_076, true)]
    );
}

#[test]
fn a_head_start_never_wins_a_round_by_itself() {
    for (head_start, wanted) in [(-3_000, -3_000), (50_000, 9_999)] {
        let rules = DuelRules { head_start, ..DuelRules::default() };
        let play = fought(DuelSetup { rules, ..bare() }, Vec::new(), beat(3));
        assert_eq!((duel_of(play.sim()).limelight(), duel_of(play.sim()).round()), (wanted, 1));
    }
}
