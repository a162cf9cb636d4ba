//! A duel's pace, rounds and match.

use Move::{Jab, Smash};
use Side::{One, Two};

use super::*;

scenes!(duel:
    pace_follows_the_tempo, pace_in_fast_triple_time, relaxed_pace, song_loops,
    round_won_at_100_limelight, round_goes_to_the_leader, level_round_goes_on, best_of_three,
    sparring_is_one_short_round,
);

/// Nobody presses. Asserts the milliseconds between exchanges, with repeats left out.
#[track_caller]
fn paced(tempo: TempoMap, relaxed: bool, seconds: i64, wanted: &[i64]) -> Play {
    let setup = DuelSetup { tempo, ..ring(DuelRules { relaxed, ..plain_duel() }) };
    let play = fought(setup, Vec::new(), Time::from_seconds(seconds));
    let fired = exchanges(&play);
    let mut gaps: Vec<_> = fired.windows(2).map(|pair| pair[1].1.beat - pair[0].1.beat).collect();
    gaps.dedup();
    assert_each(&gaps, |gap| gap.micros() / 1_000, wanted);
    play
}

/// Twelve beats at each tempo.
fn changing(bpms: &[i64], beats_per_bar: u8) -> TempoMap {
    let mut time = Time::ZERO;
    let tempos = (0..).zip(bpms).map(|(n, bpm)| {
        let (position, beat) = (Position::from_beats(12 * n), BeatNanos::from_bpm(*bpm));
        let tempo = Tempo { position, time, stop: Time::ZERO, beat, beats_per_bar };
        time += beat.time() * 12;
        tempo
    });
    TempoMap::new(tempos.collect()).unwrap()
}

fn pace_follows_the_tempo() -> Play {
    paced(changing(&[120, 125, 240, 250], 4), false, 18, &[500, 960, 500, 960])
}

fn pace_in_fast_triple_time() -> Play {
    paced(changing(&[100, 150, 400], 3), false, 16, &[600, 1_200, 900])
}

fn relaxed_pace() -> Play {
    paced(changing(&[120, 150], 4), true, 12, &[1_000, 1_600])
}

fn song_loops() -> Play {
    let part = Position::from_beats(8)..Position::from_beats(16);
    paced(
        changing(&[120, 100], 4).repeating(part).unwrap(),
        false,
        16,
        &[500, 600, 500, 600, 500, 600],
    )
}

fn rounds(play: &Play) -> [i64; 2] {
    Side::BOTH.map(|side| duel_of(play.sim()).corner(side).rounds_won)
}

fn round_won_at_100_limelight() -> Play {
    // Off-beat Smashes pull exactly 5 each. The next round waits 4 s, and then for a bar line.
    let inputs = (0..20).map(|n| strike(One, n, -150, Smash)).collect();
    let play = fought(ring(plain_duel()), inputs, beat(28) + ms(200));
    let ending = &play.events()[play.events().len() - 3..];
    let wanted = [("roundwon", 10_000), ("roundbegan", 0), ("fired", 0)];
    assert_each(ending, |event| (word(event), event.meter), &wanted.map(|(w, m)| (w.into(), m)));
    assert_each(&exchanges(&play)[19..], |(_, fired)| fired.beat, &[beat(19), beat(28)]);
    play
}

fn round_goes_to_the_leader() -> Play {
    let play = fought(ring(plain_duel()), vec![strike(Two, 0, 0, Jab)], beat(66));
    assert_eq!((rounds(&play), exchanges(&play).len()), ([0, 1], 64));
    play
}

fn level_round_goes_on() -> Play {
    let play = fought(ring(plain_duel()), vec![strike(One, 66, 0, Jab)], beat(69));
    assert_eq!((rounds(&play), exchanges(&play).len()), ([1, 0], 67));
    play
}

fn best_of_three() -> Play {
    // A round takes eight Smashes, and the next starts on the sixteenth beat.
    let round =
        |(round, side): (i64, Side)| (0..8).map(move |n| strike(side, 16 * round + n, 0, Smash));
    let inputs = (0..).zip([One, Two, Two]).flat_map(round).collect();
    let play = fought(ring(plain_duel()), inputs, beat(60));
    assert_eq!((rounds(&play), duel_of(play.sim()).winner()), ([1, 2], Some(Two)));
    play
}

fn sparring_is_one_short_round() -> Play {
    let play = fought(ring(plain_duel().sparring()), vec![strike(One, 0, 0, Jab)], beat(60));
    assert_eq!((duel_of(play.sim()).winner(), exchanges(&play).len()), (Some(One), 24));
    play
}
