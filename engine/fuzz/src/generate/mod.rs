//! Cases, aimed at where timing goes wrong. Nothing here plays one, so a fault in the simulation
//! cannot steer the search away from itself.

mod choices;
mod duel;
mod lanes;
mod tempo;

use arbitrary::Unstructured;
use downbeat_sim::{Action, Input, LANES_MAX, Move, Side, Tick, Time};

use crate::Case;
use choices::Choices;

pub fn case(bytes: &mut Unstructured) -> Case {
    let choose = &mut Choices(bytes);
    let mut case = if choose.one_in(3) { duel::case(choose) } else { lanes::case(choose) };
    add_noise(choose, &mut case.inputs);
    case.inputs.iter_mut().for_each(|input| input.time = in_reach(input.time));
    case.inputs.sort_by_key(|input| input.time);
    if choose.one_in(16) && !case.inputs.is_empty() {
        let left = Tick(any_of(choose, &case.inputs).time.tick().0 + choose.pick(&[0, -1, 1]));
        case.end = case.end.min(left);
    }
    case
}

fn in_reach(time: Time) -> Time {
    time.clamp(-Time::LIMIT, Time::LIMIT)
}

fn any_of(choose: &mut Choices, inputs: &[Input]) -> Input {
    inputs[choose.within(0..=inputs.len() as i64 - 1) as usize]
}

/// What no player means to do: equal stamps, bursts, unmatched releases and foreign keys.
fn add_noise(choose: &mut Choices, inputs: &mut Vec<Input>) {
    for _ in 0..choose.pick(&[0, 2, 6, 16]).min(inputs.len()) {
        let model = any_of(choose, inputs);
        match choose.below(6) {
            0 => inputs.push(Input { down: !model.down, ..model }),
            1 => inputs.push(Input { side: model.side.other(), ..model }),
            2 => inputs.push(Input { time: any_of(choose, inputs).time, ..model }),
            3 => inputs.push(Input { time: choose.at_any_edge(&[Time::LIMIT]), ..model }),
            4 => {
                let lane = Action::Lane(choose.below(usize::from(LANES_MAX) + 1) as u8);
                let played = Action::Move(choose.pick(&Move::ALL));
                let action = choose.pick(&[lane, played, Action::Solo, Action::Skill]);
                inputs.push(Input { action, side: choose.pick(&Side::BOTH), ..model });
            }
            _ => {
                let gap = Time::from_micros(choose.pick(&[0, 1, 999, 1_000, 33_000, 250_000]));
                let burst = (1..=choose.pick(&[2, 4, 8])).map(|step| model.time + gap * step);
                inputs.extend(burst.map(|time| Input { time, ..model }));
            }
        }
    }
}
