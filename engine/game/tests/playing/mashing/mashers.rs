//! Ways to press keys without reading the notes. The story's tests share this file.

use downbeat_sim::{Chart, Ending, Input, LaneSetup, Play, Position, SimState, Time, bots};

const PRESSES_A_SECOND: [i64; 10] = [6, 8, 10, 12, 14, 16, 20, 25, 30, 40];

/// Every lane in turn, `together` at a time, with the `n`th press at `time(n)`.
fn sweeping(chart: &Chart, together: i64, time: impl Fn(i64) -> Time) -> Vec<Input> {
    let (lanes, end) = (i64::from(chart.lanes()), chart.end());
    let presses = (0..).map(|n| (time(n - n % together), (n % lanes) as u8));
    let tap = |(at, lane)| {
        [Input::lane(at, lane, true), Input::lane(at + Time::from_millis(20), lane, false)]
    };
    presses.take_while(|(at, _)| *at <= end).flat_map(tap).collect()
}

/// Each style at each speed: its name, whether it is without key releases, and its inputs.
pub fn all(chart: &Chart) -> Vec<(String, bool, Vec<Input>)> {
    let lanes = i64::from(chart.lanes());
    let eighth = |n| chart.tempo().time_at(Position(n / lanes * Position::PULSES_PER_BEAT / 2));
    let mut styles = vec![("all keys on every eighth".into(), sweeping(chart, lanes, eighth))];
    for speed in PRESSES_A_SECOND {
        let gap = Time::from_seconds(1) / speed;
        let ways = [
            ("a roll", sweeping(chart, 1, |n| gap * n)),
            ("two keys at once", sweeping(chart, 2, |n| gap * n)),
            ("all keys at once", sweeping(chart, lanes, |n| gap * n)),
            ("each key", sweeping(chart, lanes, |n| gap * n / lanes)),
            ("random keys", bots::masher(chart, gap, speed as u64)),
        ];
        styles.extend(ways.map(|(way, inputs)| (format!("{way}, {speed} a second"), inputs)));
    }
    let both = |(name, inputs): (String, Vec<_>)| {
        [(format!("{name}, tap-only"), true, inputs.clone()), (name, false, inputs)]
    };
    styles.into_iter().flat_map(both).collect()
}

pub fn failed_at(level: LaneSetup, inputs: Vec<Input>) -> Option<Time> {
    let play = Play::new(level.into()).with_script(inputs).run_out();
    let SimState::Lanes(lanes) = play.sim().state() else { panic!("a duel") };
    (lanes.ending() == Some(Ending::Failed)).then(|| play.sim().tick().start())
}
