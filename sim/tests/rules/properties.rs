//! What holds for any chart, tempo and inputs. Seeded, so that a failure repeats.

use downbeat_sim::bots::{Bot, BotLevel};
use downbeat_sim::*;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::scripts::*;

const END: Tick = Tick(12_000);

/// Mostly on a coarse grid, give or take a microsecond, so that stamps tie and sit on edges.
fn moment() -> impl Strategy<Value = Time> {
    let on_grid = (0..400_i64, -1..=1_i64).prop_map(|(step, nudge)| us(step * 25_000 + nudge));
    prop_oneof![3 => on_grid, 1 => (0..10_000_000_i64).prop_map(us)]
}

fn tempo() -> impl Strategy<Value = TempoMap> {
    vec((50..320_i64, 1..9_i64, 0..3_i64, 3..5_u8), 1..4).prop_map(|stretches| {
        let (mut position, mut time) = (Position(0), Time::ZERO);
        let tempos = stretches.into_iter().map(|(bpm, beats, stop, beats_per_bar)| {
            let (beat, stop) = (BeatNanos::from_bpm(bpm), ms(stop * 150));
            let tempo = Tempo { position, time, stop, beat, beats_per_bar };
            (position, time) =
                (position + Position::from_beats(beats), time + stop + beat.time() * beats);
            tempo
        });
        TempoMap::new(tempos.collect()).unwrap()
    })
}

fn lane_play() -> impl Strategy<Value = (Setup, Vec<Input>)> {
    use NoteKind::{Collectible, Hold, Lift, Mine, Obstacle, Roll, Tap};
    let note = (moment(), 0..3_u8, 0..8_usize, 0..40_i64).prop_map(|(time, lane, kind, length)| {
        let end = time + ms(length * 25);
        let kinds = [Tap, Tap, Hold { end }, Roll { end }, Lift, Mine, Obstacle, Collectible];
        Note { time, lane, kind: kinds[kind] }
    });
    let input =
        (moment(), 0..4_u8, any::<bool>()).prop_map(|(t, lane, down)| Input::lane(t, lane, down));
    let parts = (vec(note, 0..60), tempo(), any::<[bool; 2]>(), vec(input, 0..200));
    parts.prop_map(|(notes, tempo, [tap_only, no_fail], inputs)| {
        let rules = LaneRules { tap_only, no_fail, ..LaneRules::default() };
        (LaneSetup { chart: Chart::new(3, notes, tempo).unwrap(), rules }.into(), inputs)
    })
}

/// With short rounds and cheap hype, so that twelve seconds reach every rule.
fn duel_play() -> impl Strategy<Value = (Setup, Vec<Input>)> {
    let input = (moment(), 0..2_usize, 0..4_usize).prop_map(|(time, side, action)| {
        let action = Move::ALL.get(action).map_or(Action::Solo, |played| Action::Move(*played));
        Input::press(time, Side::BOTH[side], action)
    });
    (tempo(), 1_000..4_000_i64, vec(input, 0..120)).prop_map(|(tempo, limelight_to_win, inputs)| {
        let round_break = ms(1_000);
        let rules = DuelRules { limelight_to_win, round_break, hype_per_win: 60, ..<_>::default() };
        (DuelSetup::new(tempo, default_pair(), rules).into(), inputs)
    })
}

fn any_play() -> impl Strategy<Value = (Setup, Vec<Input>)> {
    prop_oneof![lane_play(), duel_play()].prop_map(|(setup, mut inputs)| {
        inputs.sort_by_key(|input| input.time);
        (setup, inputs)
    })
}

fn frames() -> impl Strategy<Value = Vec<Tick>> {
    vec(0..END.0, 0..60).prop_map(|mut cuts| {
        cuts.sort();
        cuts.into_iter().map(Tick).chain([END]).collect()
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 300,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn cutting_time_into_any_frames_equals_stepping_every_tick((setup, inputs) in any_play(), frames in frames()) {
        let (mut framed, mut framed_events, mut framed_used) = (Sim::new(&setup), Vec::new(), 0);
        let (mut stepped, mut stepped_events, mut stepped_used) = (Sim::new(&setup), Vec::new(), 0);
        let mut next = -500;
        for frame in frames {
            framed_used += framed.advance(&inputs[framed_used..], frame, &mut framed_events);
            for tick in next..=frame.0 {
                stepped_used += stepped.advance(&inputs[stepped_used..], Tick(tick), &mut stepped_events);
            }
            next = frame.0 + 1;
            prop_assert_eq!(&framed, &stepped);
        }
        prop_assert_eq!(framed_events, stepped_events);
    }

    #[test]
    fn a_live_play_with_late_stamps_equals_its_replay(
        (setup, inputs) in any_play(),
        delays in vec(0..80_i64, 200),
        seed in any::<u64>(),
    ) {
        let mut play = Play::new(setup).with_bot(Bot::new(Side::Two, BotLevel::Hard.personality(), seed));
        let mut arrivals: Vec<_> = inputs.iter().zip(delays).map(|(i, late)| (i.time + ms(late), *i)).collect();
        arrivals.sort_by_key(|(arrival, _)| *arrival);
        for (arrival, input) in arrivals {
            play.commit((arrival - ms(50)).tick());
            play.input(input.time, input.side, input.action, input.down);
        }
        let foreseen = play.prediction().at(END, &mut Vec::new());
        play.commit(END);
        prop_assert_eq!(foreseen.sim(), play.sim());
        let replay = play.replay(ReplayInfo::default());
        let stored = Replay::decode(&replay.encode()).unwrap();
        prop_assert_eq!(&stored, &replay);
        prop_assert_eq!(&stored.verify().unwrap(), play.sim());
    }

    #[test]
    fn every_note_is_judged_exactly_once((setup, inputs) in lane_play()) {
        let play = Play::new(setup).with_script(inputs).run_out();
        let lanes = lanes_of(play.sim());
        prop_assume!(lanes.ending() == Some(Ending::Cleared));
        let mut verdicts = vec![0; lanes.setup().chart.notes().len()];
        for event in play.events() {
            prop_assert!((0..=1_000).contains(&event.meter));
            if let EventKind::Hit { note, .. } | EventKind::Missed { note } = event.what {
                verdicts[note] += 1;
            }
        }
        let graded = lanes.setup().chart.notes().iter().map(|note| i32::from(note.kind.is_graded()));
        prop_assert_eq!(verdicts, graded.collect::<Vec<_>>());
        prop_assert!(lanes.tally().score() <= SCORE_MAX && play.events().is_sorted_by_key(|e| e.time));
    }

    #[test]
    fn swapping_the_duellists_mirrors_the_result((setup, inputs) in duel_play()) {
        let Setup::Duel(duel) = &setup else { unreachable!() };
        let swapped = DuelSetup { fighters: [duel.fighters[1].clone(), duel.fighters[0].clone()], ..(**duel).clone() };
        let mirrored = inputs.iter().map(|input| Input { side: input.side.other(), ..*input });
        let plays = [fought(swapped, mirrored.collect(), END.start()), fought((**duel).clone(), inputs, END.start())];
        let [one, other] = plays.each_ref().map(|play| duel_of(play.sim()));
        prop_assert_eq!(one.limelight(), -other.limelight());
        prop_assert_eq!(one.corner(Side::One), other.corner(Side::Two));
    }
}
