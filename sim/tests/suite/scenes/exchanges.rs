//! One exchange of a duel, and what carries over to the next.

use Move::{Guard, Jab, Smash};
use Side::{One, Two};
use StrikeTiming::{OffBeat, OnBeat, Tight};

use super::*;

scenes!(duel:
    every_pairing_of_moves, clashes_pull_by_the_difference, tight_edges, on_beat_edges,
    when_an_exchange_fires, late_press_edges, first_press_commits, tell_edges, tell_edges_in_a_fight,
    feint_edges, feint_needs_a_quarter_of_the_hype, without_hype, streaks_grow_to_their_caps,
    what_ends_a_streak, strings_of_both_fighters, broken_strings, fighters_strengths,
    fighters_from_elsewhere,
);

fn usual(inputs: Vec<Input>) -> Play {
    fight(ring(plain_duel()), inputs)
}

/// Both play each move with its error in microseconds, so that the limelight hardly moves.
fn mirrored(moves: impl IntoIterator<Item = (Move, i64)>) -> Play {
    let both = |(n, (played, error))| Side::BOTH.map(|side| strike_at(side, n, error, played));
    usual((0..).zip(moves).flat_map(both).collect())
}

fn tells(play: &Play) -> Vec<Option<Move>> {
    let tell =
        |e: &Event| if let EventKind::Committed { tell, .. } = e.what { Some(tell) } else { None };
    play.events().iter().filter_map(tell).collect()
}

fn every_pairing_of_moves() -> Play {
    let choices = [None, Some(Jab), Some(Smash), Some(Guard)];
    // Off the beat, so that no streak or string adds to a power.
    let inputs = (0..16).flat_map(|n| {
        let sides = [(One, choices[n / 4]), (Two, choices[n % 4])];
        sides.map(|(side, played)| Some(strike(side, n as i64, -150, played?)))
    });
    let play = usual(inputs.flatten().collect());
    let pulls =
        [[0, -300, -540, -400], [300, 0, 300, -400], [500, -300, -40, 500], [400, 400, -540, 0]];
    let toward_one = |(_, fired): &(Time, Exchange)| match fired.winner {
        Some(Two) => -fired.pull,
        _ => fired.pull,
    };
    assert_each(&exchanges(&play), toward_one, pulls.as_flattened());
    play
}

fn clashes_pull_by_the_difference() -> Play {
    let errors = [(50, 0), (50, -50), (50, -150)];
    let both = |(n, (one, two))| [strike(One, n, one, Guard), strike(Two, n, two, Guard)];
    let play = usual((0..).zip(errors).flat_map(both).collect());
    let outcomes = [(true, Some(Two), 200), (true, None, 0), (true, Some(One), 500)];
    assert_each(&exchanges(&play), |(_, e)| (e.is_clash(), e.winner, e.pull), &outcomes);
    play
}

fn tight_edges() -> Play {
    let play = mirrored(across(30_000).map(|error| (Jab, error)));
    assert_each(&strikes(&play, One), |s| s.timing, &[OnBeat, Tight, Tight, Tight, Tight, OnBeat]);
    play
}

fn on_beat_edges() -> Play {
    let play = mirrored(across(100_000).map(|error| (Jab, error)));
    assert_each(&strikes(&play, One), |s| s.timing, &[OffBeat, OnBeat, OnBeat, OnBeat, OnBeat]);
    assert_eq!(count(&play, "pressedlate"), 2);
    play
}

fn when_an_exchange_fires() -> Play {
    let first = (0..5).map(|n| strike(One, n, -90, Jab));
    let second = (0..).zip([-1, 0, 1, 100_000]).map(|(n, error)| strike_at(Two, n, error, Jab));
    let play = usual(first.chain(second).collect());
    let delays = [0, 0, 1, 100_000, 100_001].map(us);
    assert_each(&exchanges(&play), |(time, fired)| *time - fired.beat, &delays);
    play
}

fn late_press_edges() -> Play {
    // Each beat has fired before the second press.
    let again = (0..).zip([100_000, 100_001, 200_000, 200_001]);
    let again = again.map(|(n, error)| strike_at(One, n, error, Smash));
    let first = (0..5).flat_map(|n| Side::BOTH.map(|side| strike(side, n, 0, Jab)));
    let play = usual(first.chain(again).collect());
    assert_each(&strikes(&play, One), |strike| strike.played, &[Jab, Jab, Jab, Jab, Smash]);
    assert_eq!((count(&play, "pressedlate"), duel_of(play.sim()).corner(One).best_streak), (2, 2));
    play
}

fn first_press_commits() -> Play {
    let mash = (0..5).map(|n| strike(One, 0, 50 * n - 200, Move::ALL[n as usize % 3]));
    // Neither a press in the break, a release nor a lane's key commits.
    let release = Input { down: false, ..strike(Two, 0, -20, Jab) };
    let others = [strike(Two, -2, 0, Jab), release, Input::press(beat(0), Two, Action::Lane(0))];
    let play = showing(usual(mash.chain(others).collect()), "roundbegan committed fired");
    assert_each(&strikes(&play, One), |strike| (strike.played, strike.timing), &[(Jab, OffBeat)]);
    play
}

fn tell_edges() -> Play {
    let setup = ring(DuelRules { relaxed: true, ..plain_duel() });
    let presses = (0..).zip(around(-300_000)).map(|(n, error)| strike_at(One, 2 * n, error, Smash));
    let play = fight(setup, presses.collect());
    assert_eq!(tells(&play), [Some(Smash), None, None]);
    play
}

fn tell_edges_in_a_fight() -> Play {
    // Two fifths of the 600 ms between exchanges.
    let presses = (1..).zip(around(-240_000)).map(|(n, error)| strike_at(One, n, error, Guard));
    let play = usual(presses.collect());
    assert_eq!(tells(&play), [Some(Guard), None, None]);
    play
}

fn feint_edges() -> Play {
    // A first win fills the meter, which pays for four feints.
    let feints = (1..).zip(across(100_000)).flat_map(|(n, error)| {
        [strike(One, n, -350, Jab), strike(Two, n, -150, Smash), strike_at(One, n, error, Smash)]
    });
    let setup = ring(DuelRules { hype_per_win: 100, ..plain_duel() });
    let play = fight(setup, [strike(One, 0, 0, Jab)].into_iter().chain(feints).collect());
    let played = [Jab, Jab, Smash, Smash, Smash, Smash, Jab];
    assert_each(&strikes(&play, One), |strike| strike.played, &played);
    assert_eq!((count(&play, "feinted"), duel_of(play.sim()).corner(One).best_streak), (4, 4));
    play
}

fn feint_needs_a_quarter_of_the_hype() -> Play {
    let wins = (0..4).map(|n| strike(One, n, 50, Jab));
    // The first feint is a win short. The same move counts as one too.
    let tries = (4..6).flat_map(|n| {
        [strike(One, n, -350, Jab), strike(Two, n, -20, Smash), strike(One, n, 60, Jab)]
    });
    let play = usual(wins.chain(tries).collect());
    let fired =
        |(time, fired): &(Time, Exchange)| (*time - fired.beat, fired.strikes[One].unwrap().timing);
    assert_each(&exchanges(&play)[4..], fired, &[(ms(0), OffBeat), (ms(60), OnBeat)]);
    assert_eq!(duel_of(play.sim()).corner(One).hype, 5);
    play
}

fn without_hype() -> Play {
    let setup = ring(DuelRules { hype_full: 0, feint_hype: 0, ..plain_duel() });
    let solo = Input::press(beat(0) - ms(20), One, Action::Solo);
    let play = fight(setup, vec![strike(One, 0, -350, Jab), solo, strike(One, 0, 0, Smash)]);
    showing(play, "roundbegan committed fired")
}

fn streaks_grow_to_their_caps() -> Play {
    let play = mirrored([(Guard, 50_000); 11]);
    for (side, cap) in [(One, 8), (Two, 9)] {
        let powers: Vec<_> = (0..11).map(|streak| 800 + 50 * streak.min(cap)).collect();
        assert_each(&strikes(&play, side), |strike| strike.power, &powers);
    }
    play
}

fn what_ends_a_streak() -> Play {
    // An off-beat press, a beat with none, and a late second press.
    let presses =
        [(0, 50), (1, 50), (2, -150), (3, 50), (4, 50), (6, 50), (7, 50), (7, 150), (8, 50)];
    let play = usual(presses.map(|(n, error)| strike(One, n, error, Guard)).into());
    assert_each(&strikes(&play, One), |s| s.power, &[800, 850, 400, 800, 850, 800, 850, 800]);
    play
}

fn strings_of_both_fighters() -> Play {
    let inputs = Side::BOTH.into_iter().zip(default_pair()).flat_map(|(side, fighter)| {
        let moves = fighter.strings().clone().into_iter().flat_map(|string| string.moves);
        (0..).zip(moves).map(move |(n, played)| strike(side, n, 50, played))
    });
    let play = usual(inputs.collect());
    let finishers = [0, 1, 2].map(|string| [None, None, Some(string)]);
    for side in Side::BOTH {
        assert_each(&strikes(&play, side), |strike| strike.finisher, finishers.as_flattened());
    }
    play
}

fn broken_strings() -> Play {
    // Cadenza with each move off the beat in turn, and with a wrong ending. Then whole, and the
    // finisher does not open Staccato.
    let cadenza =
        |off| (0..).zip([Jab, Guard, Smash]).map(move |(n, m)| (m, -150_000 * i64::from(n == off)));
    let rest = [Jab, Guard, Guard, Jab, Guard, Smash, Jab, Jab].map(|played| (played, 0));
    let wait = [(Guard, -150_000)];
    let play = mirrored((0..3).flat_map(|off| cadenza(off).chain(wait)).chain(rest));
    let finishers = strikes(&play, One).into_iter().map(|strike| strike.finisher).enumerate();
    assert_eq!(finishers.filter(|(_, f)| f.is_some()).collect::<Vec<_>>(), [(17, Some(0))]);
    play
}

fn fighters_strengths() -> Play {
    let mut setup = ring(plain_duel());
    setup.fighters.reverse();
    let both = |(n, error, played)| Side::BOTH.map(|side| strike(side, n, error, played));
    let play = fight(setup, [(0, 0, Jab), (2, 50, Smash)].into_iter().flat_map(both).collect());
    assert_each(&strikes(&play, One), |riff| riff.power, &[750, 1_080]);
    assert_each(&strikes(&play, Two), |maestra| maestra.power, &[810, 1_000]);
    play
}

fn fighters_from_elsewhere() -> Play {
    let strings =
        [Jab, Smash, Guard].map(|it| MoveString { name: it.name().into(), moves: [it; 3] });
    let perks = Perks {
        jab_power_more: 200,
        smash_power_more: 600,
        guard_power_more: 800,
        tight_percent_more: 75,
        streak_max_more: 2,
        ..Perks::default()
    };
    let fighters = [("guest", "Guest", perks), ("plain", "Plain", Perks::default())].map(
        |(id, name, perks)| FighterSpec::new(id, name, strings.clone(), perks).unwrap().into(),
    );
    let setup = DuelSetup { fighters, ..ring(DuelRules { streak_max: 0, ..plain_duel() }) };
    let moves = [(0, Jab), (50, Smash), (50, Guard), (50, Guard), (50, Guard)];
    let both = |(n, (error, played))| Side::BOTH.map(|side| strike(side, n, error, played));
    let play = fight(setup, (0..).zip(moves).flat_map(both).collect());
    assert_each(&strikes(&play, One), |guest| guest.power, &[1_600, 1_700, 1_800, 1_800, 2_250]);
    assert_each(&strikes(&play, Two), |plain| plain.power, &[750, 1_000, 800, 800, 1_200]);
    play
}
