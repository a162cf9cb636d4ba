//! The simulation: verifying a replay, fighting a duel, and what live play does on every wake.

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use downbeat_content::fighters::Fighter;
use downbeat_sim::bots::{Bot, BotLevel, lane_player};
use downbeat_sim::*;

fn tempo() -> TempoMap {
    TempoMap::steady(BeatNanos::from_bpm(112), Time::ZERO).unwrap()
}

/// 2,000 notes in three minutes, one in eight a hold, played with a spread of 25 ms.
fn level(minutes: i64) -> Play {
    let note = |n: i64| {
        let time = Time::from_millis(90 * n);
        let end = time + Time::from_millis(200);
        let kind = if n % 8 == 0 { NoteKind::Hold { end } } else { NoteKind::Tap };
        Note { time, lane: (n * 3 % 4) as u8, kind }
    };
    let chart = Chart::new(4, (0..minutes * 2_000 / 3).map(note).collect(), tempo()).unwrap();
    let setup = LaneSetup { chart, rules: LaneRules::default() };
    let inputs = lane_player(&setup, Time::from_millis(25), 1);
    Play::new(setup.into()).with_script(inputs)
}

fn duel() -> Play {
    let setup =
        DuelSetup::new(tempo(), Fighter::default_pair().map(Fighter::spec), DuelRules::default());
    let bots = Side::BOTH.map(|side| Bot::new(side, BotLevel::Master.personality(), 1));
    bots.into_iter().fold(Play::new(setup.into()), Play::with_bot)
}

fn simulation(criterion: &mut Criterion) {
    for (name, play) in [("3 minutes", level(3)), ("30 minutes", level(30)), ("a duel", duel())] {
        let file = play.run_out().replay(ReplayInfo::default()).encode();
        criterion.bench_function(&format!("decode and verify {name}"), |bencher| {
            bencher.iter(|| Replay::decode(black_box(&file)).unwrap().verify().unwrap());
        });
    }
    criterion.bench_function("a duel between bots", |bencher| bencher.iter(|| duel().run_out()));

    for minutes in [3, 30] {
        let replay = level(minutes).run_out().replay(ReplayInfo::default());
        let name = format!("judge {minutes} minutes under all six");
        criterion.bench_function(&name, |bencher| {
            bencher.iter(|| Judge::ALL.map(|judge| black_box(&replay).play_under(judge).run_out()));
        });
    }

    let mut play = level(3);
    play.commit(Tick(90_000));
    criterion.bench_function("look 50 ms ahead", |bencher| {
        bencher.iter(|| play.prediction().at(black_box(Tick(90_050)), &mut Vec::new()));
    });
}

criterion_group!(benches, simulation);
criterion_main!(benches);
