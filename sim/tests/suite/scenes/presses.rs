//! Taps: windows, which note a press takes, strays, health and the result.

use super::*;

scenes!(lanes:
    perfect_edges, good_edges, windows_at_60_bpm, windows_at_300_bpm, windows_follow_the_tempo,
    precision_inside_perfect, skipping_one_note_of_a_run, halfway_between_two_notes,
    lean_of_the_last_16_hits, lean_of_half_a_spot_at_most, chord_of_18_lanes, foreign_inputs,
    before_the_audio_starts, stray_count_edges, hits_relieve_strays, streaks_heal, zero_health_fails,
    no_fail, left_unfinished, half_speed,
);

fn taps_off_by(errors: impl IntoIterator<Item = i64>, bpm: i64) -> (LaneSetup, Vec<Input>) {
    let (setup, inputs) = trials(errors, |error| (vec![tap(0, 0)], touch(0, error)));
    let chart = Chart::new(4, setup.chart.notes().into(), steady(bpm)).unwrap();
    (LaneSetup { chart, ..setup }, inputs)
}

const PERFECT_EDGES: &str = "good, perfect, perfect, perfect, perfect, good";
const GOOD_EDGES: &str = "strayed missed, good, good, good, good, missed strayed";

fn perfect_edges() -> Play {
    tried(taps_off_by(across(37_500), 120), PERFECT_EDGES)
}

fn good_edges() -> Play {
    tried(taps_off_by(across(125_000), 120), GOOD_EDGES)
}

fn both_windows(bpm: i64, perfect: i64, good: i64) -> Play {
    let errors = [across(perfect), across(good)].concat();
    tried(taps_off_by(errors, bpm), &format!("{PERFECT_EDGES}, {GOOD_EDGES}"))
}

fn windows_at_60_bpm() -> Play {
    both_windows(60, 45_000, 150_000)
}

fn windows_at_300_bpm() -> Play {
    both_windows(300, 22_500, 75_000)
}

fn windows_follow_the_tempo() -> Play {
    let (position, time, stop) = (Position::from_beats(4), ms(2_000), ms(300));
    let faster = Tempo { position, time, stop, ..steady(150).tempos()[0] };
    let tempo = TempoMap::new(vec![steady(120).tempos()[0], faster]).unwrap();
    let notes = vec![Note { time: time - us(1), ..tap(0, 0) }, tap(2_000, 1), tap(2_700, 2)];
    let setup = LaneSetup { chart: Chart::new(4, notes, tempo).unwrap(), ..level([]) };
    let inputs = [taps(0, [2_035]), taps(1, [2_035]), taps(2, [2_730])].concat();
    showing(played(&setup, inputs), "perfect good perfect cleared")
}

fn precision_inside_perfect() -> Play {
    let errors = [0, 374, 375, -18_750, 37_500];
    let play = tried(taps_off_by(errors, 120), "perfect perfect perfect perfect perfect");
    let points = |e: &Event| if let EventKind::Hit { points, .. } = e.what { points } else { 0 };
    assert_each(&play.events()[..5], points, &[1_000, 1_000, 999, 950, 900]);
    assert_eq!(lanes_of(play.sim()).rank(), Rank::SS);
    play
}

fn skipping_one_note_of_a_run() -> Play {
    let setup = level((10..16).map(|n| tap(100 * n, 0)));
    let play = played(&setup, taps(0, [1_000, 1_100, 1_300, 1_400, 1_500]));
    showing(play, "perfect perfect perfect missed perfect perfect cleared")
}

/// After hits with these errors, whether a press `into` a pair of notes 200 ms apart takes the second.
fn takes_the_second(rounds: &[(&[i64], i64, bool)]) -> Play {
    let (mut notes, mut inputs, mut pairs) = (Vec::new(), Vec::new(), Vec::new());
    let mut times = (1..).map(|n| 600 * n);
    for &(errors, into, is_second) in rounds {
        for (error, at) in errors.iter().zip(&mut times) {
            notes.push(tap(at, 0));
            inputs.extend(taps(0, [at + error]));
        }
        let at = times.next().unwrap();
        pairs.push(EventKind::Missed { note: notes.len() + usize::from(!is_second) });
        notes.extend([tap(at, 0), tap(at + 200, 0)]);
        inputs.extend(touch(0, ms(at) + us(into)));
    }
    let play = played(&level(notes), inputs);
    assert!(pairs.iter().all(|missed| happened(&play, *missed)));
    assert_eq!(count(&play, "missed"), pairs.len());
    play
}

fn halfway_between_two_notes() -> Play {
    // The hit between the two cancels the lean that the first leaves.
    takes_the_second(&[(&[], 100_000, false), (&[-100], 100_001, true)])
}

fn lean_of_the_last_16_hits() -> Play {
    // Each round's first error is the seventeenth from its end, and no longer counts.
    let errors = [[-120].as_slice(), &[80], &[16; 15]].concat();
    takes_the_second(&[(&errors, 120_000, false), (&errors, 120_001, true)])
}

fn lean_of_half_a_spot_at_most() -> Play {
    // Notes 100 ms apart, so that both are in the window. A lean of 62.5 ms moves the divide to 112.5.
    let rounds = [(100, 112_500), (100, 112_501), (-100, -12_500), (-100, -12_499)];
    let (mut notes, mut inputs) = (Vec::new(), Vec::new());
    for (start, (error, into)) in (0..).map(|n| 1_000 + 6_000 * n).zip(rounds) {
        let times = (0..16).map(|n| start + 300 * n);
        notes.extend(times.clone().chain([start + 5_000, start + 5_100]).map(|at| tap(at, 0)));
        inputs.extend(taps(0, times.map(|at| at + error)));
        inputs.extend(touch(0, ms(start + 5_000) + us(into)));
    }
    let play = played(&level(notes), inputs);
    assert!([17, 34, 53, 70].iter().all(|&note| happened(&play, EventKind::Missed { note })));
    play
}

fn chord_of_18_lanes() -> Play {
    let chart =
        Chart::new(18, (0..18).map(|lane| tap(1_000, lane)).collect(), steady(120)).unwrap();
    let inputs = (0..18).rev().flat_map(|lane| taps(lane, [1_000])).collect();
    let play = played(&LaneSetup { chart, ..level([]) }, inputs);
    showing(play, &format!("{}cleared", "perfect ".repeat(18)))
}

fn foreign_inputs() -> Play {
    let actions = [Action::Lane(4), Action::Move(Move::Jab), Action::Solo, Action::Skill];
    let mut inputs = actions.map(|action| Input::press(ms(1_000), Side::One, action)).to_vec();
    inputs.push(Input::press(ms(1_000), Side::Two, Action::Lane(0)));
    inputs.push(Input::lane(ms(1_000), 1, false));
    let setup = level([tap(1_000, 0), note(1_000, 1, NoteKind::Lift)]);
    showing(played(&setup, inputs), "missed missed cleared")
}

fn before_the_audio_starts() -> Play {
    let inputs = [taps(2, [-9_000]), touch(0, us(-1_037_501)), held(1, us(-1), ms(400))].concat();
    let setup = level([tap(-1_000, 0), hold(-20, 1, 400)]);
    showing(played(&setup, inputs), "strayed good perfect sustained cleared")
}

fn stray_count_edges() -> Play {
    // Four strays in 30 ms leave 3.97, so a fifth brings the count to 4 if it comes within a second.
    let inputs = (0..).zip(around(1_000_000)).flat_map(|(n, fifth)| {
        let start = 6_000 * n;
        [taps(0, [0, 10, 20, 30].map(|at| start + at)), touch(0, ms(start) + us(fifth))].concat()
    });
    let four = "strayed strayed strayed strayed";
    let words = format!("{four} stumbled, {four} stumbled, {four} strayed, missed cleared");
    showing(played(&level([tap(14_000, 1)]), inputs.collect()), &words)
}

fn hits_relieve_strays() -> Play {
    // The same as above with two hits, which take a quarter each.
    let inputs = (0..).zip([500_000, 500_001]).flat_map(|(n, fifth)| {
        let start = 6_000 * n;
        let strays = taps(0, [0, 10, 20, 30].map(|at| start + at));
        [strays, taps(1, [start + 200, start + 400]), touch(0, ms(start) + us(fifth))].concat()
    });
    let setup = level([200, 400, 6_200, 6_400, 8_000].map(|at| tap(at, 1)));
    let start = "strayed strayed strayed strayed perfect perfect";
    let words = format!("{start} stumbled, {start} strayed, missed cleared");
    showing(played(&setup, inputs.collect()), &words)
}

fn twenty_two_notes() -> LaneSetup {
    level((1..=22).map(|n| tap(500 * n, 0)))
}

fn streaks_heal() -> Play {
    let play = played(&level((1..=8).map(|n| tap(500 * n, 0))), taps(0, (2..=8).map(|n| 500 * n)));
    let health = [950, 950, 950, 965, 980, 995, 1_000, 1_000, 1_000];
    assert_each(play.events(), |event| event.meter, &health);
    play
}

fn zero_health_fails() -> Play {
    showing(played(&twenty_two_notes(), Vec::new()), &format!("{}failed", "missed ".repeat(20)))
}

fn no_fail() -> Play {
    let rules = LaneRules { no_fail: true, ..LaneRules::default() };
    let play = played(&LaneSetup { rules, ..twenty_two_notes() }, taps(0, [11_000]));
    showing(play, &format!("{}perfect cleared", "missed ".repeat(21)))
}

fn left_unfinished() -> Play {
    let mut play = Play::new(twenty_two_notes().into()).with_script(taps(0, [500, 1_000, 1_500]));
    play.commit(Tick(1_499));
    assert_eq!(lanes_of(play.sim()).rank(), Rank::F);
    showing(play, "perfect perfect")
}

fn half_speed() -> Play {
    let chart = level([tap(500, 0), hold(1_000, 1, 1_500), roll(2_000, 2, 2_200)]).chart;
    let setup = LaneSetup { chart: chart.at_rate(Rate::SLOWEST).unwrap(), ..level([]) };
    let inputs = [taps(0, [1_045]), held(1, ms(2_150), ms(3_000)), taps(2, [4_000])].concat();
    showing(played(&setup, inputs), "perfect, good sustained, perfect sustained, cleared")
}
