//! How time and inputs reach the simulation makes no difference.

use downbeat_sim::bots::{Bot, BotLevel};
use downbeat_sim::{Input, Play, Replay, ReplayInfo, Setup, Side, Sim, Tick, Time};

use super::{Checked, ensure, same, same_events, whim};
use crate::Case;
use crate::case::PlayedCase;

/// As far behind the clock as the game commits.
const COMMIT_LAG: Time = Time::from_millis(50);

/// Ticks in, just before and just after which something happens, and a few others. Ends with `end`.
fn frames(case: &Case, whole: &PlayedCase) -> Vec<Tick> {
    let times = whole.events.iter().map(|e| e.time).chain(case.inputs.iter().map(|i| i.time));
    let cut = |time: Time| {
        let offset = match whim(time, 1, 8) {
            near @ 0..3 => near - 1,
            3 => whim(time, 2, 600) - 300,
            _ => return None,
        };
        Some(Tick(time.tick().0 + offset))
    };
    let mut frames: Vec<_> = times.filter_map(cut).filter(|frame| *frame < case.end).collect();
    frames.sort_unstable();
    frames.push(case.end);
    frames
}

fn same_ending(found: &PlayedCase, expected: &PlayedCase, source: &str) -> Checked {
    same_events(&found.events, &expected.events, source)?;
    ensure!(found.sim == expected.sim, "the events agree with {source}, but the state does not");
    Ok(())
}

pub fn cutting(case: &Case, whole: &PlayedCase) -> Checked {
    let (mut sim, mut events, mut used) = (Sim::new(&case.setup), Vec::new(), 0);
    for frame in frames(case, whole) {
        used += sim.advance(&case.inputs[used..], frame, &mut events);
        let due = whole.events.partition_point(|event| event.time < frame.end());
        same(events.len(), due, format_args!("the count of events after tick {}", frame.0))?;
    }
    same_ending(&PlayedCase { sim, events }, whole, "one step")
}

/// A frame is drawn from a clone that runs ahead of the inputs, and is then thrown away.
pub fn rewind(case: &Case, whole: &PlayedCase) -> Checked {
    let (mut sim, mut events, mut used) = (Sim::new(&case.setup), Vec::new(), 0);
    let mut stops = frames(case, whole);
    stops.retain(|stop| *stop == case.end || whim(stop.start(), 3, 16) == 0);
    for stop in stops {
        let (saved, shown) = (sim.clone(), events.len());
        sim.advance(&[], Tick(stop.0.min(sim.tick().0 + 2_000)), &mut events);
        events.truncate(shown);
        sim = saved;
        used += sim.advance(&case.inputs[used..], stop, &mut events);
    }
    same_ending(&PlayedCase { sim, events }, whole, "a run that never rewinds")?;

    // Seeking in a replay: what an outlook foresees is what then happens.
    let mut play = Play::new(case.setup.clone()).with_script(case.inputs.clone());
    play.commit(
        case.inputs.get(used / 2).map_or(case.end, |input| input.time.tick().min(case.end)),
    );
    let mut events = play.events().to_vec();
    let sim = play.prediction().at(case.end, &mut events).sim().clone();
    same_ending(&PlayedCase { sim, events }, whole, "the play that was foreseen")
}

/// Stamps arrive late and out of order, in some plays too late to keep. Some duels have a bot.
pub fn live(case: &Case, whole: &PlayedCase) -> Checked {
    let style = whim(case.inputs.first().map_or(Time::ZERO, |input| input.time), 4, 8);
    let latest = if style % 2 == 0 { COMMIT_LAG - Time::from_millis(1) } else { COMMIT_LAG * 2 };
    let has_bot = style >= 4 && matches!(case.setup, Setup::Duel(_));
    let mut play = Play::new(case.setup.clone());
    if has_bot {
        let level = [BotLevel::Easy, BotLevel::Normal, BotLevel::Hard, BotLevel::Master]
            [style as usize - 4];
        play = play.with_bot(Bot::new(Side::Two, level.personality(), case.inputs.len() as u64));
    }
    let delay = |input: &Input| Time::from_micros(whim(input.time, 5, latest.micros() + 1));
    let mut arrivals: Vec<_> = case.inputs.iter().map(|i| (i.time + delay(i), *i)).collect();
    arrivals.sort_by_key(|(arrival, _)| *arrival);
    for (arrival, Input { time, side, action, down }) in arrivals {
        play.commit((arrival - COMMIT_LAG).tick().min(case.end));
        play.input(time, side, action, down);
    }
    play.commit(case.end);

    let recorded = play.replay(ReplayInfo::default());
    let stored = Replay::decode(&recorded.encode()).map_err(|error| error.to_string())?;
    ensure!(stored == recorded, "the replay changes when it is stored");
    let replayed = stored.verify().map_err(|difference| difference.to_string())?;
    ensure!(replayed == *play.sim(), "the replay verifies, but ends in another state");
    if latest < COMMIT_LAG && !has_bot {
        same_ending(
            &PlayedCase { sim: replayed, events: play.events().into() },
            whole,
            "a script",
        )?;
    }
    Ok(())
}
