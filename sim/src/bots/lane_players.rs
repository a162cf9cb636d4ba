//! Whole plays of a lane level, planned in advance.

use alloc::vec::Vec;

use super::dice::Dice;
use crate::{Action, Chart, Input, LaneSetup, Note, NoteKind, Side, Time};

const TAP_LENGTH: Time = Time::from_millis(50);
const ROLL_STEP: Time = Time::from_millis(125);

/// One key going down and coming up again.
#[derive(Clone, Copy)]
struct Touch {
    lane: u8,
    down: Time,
    up: Time,
}

/// A flawless play.
pub fn autoplay(setup: &LaneSetup) -> Vec<Input> {
    lane_player(setup, Time::ZERO, 0)
}

/// A play that reads every note, and whose timing errors have the standard deviation `spread`.
pub fn lane_player(setup: &LaneSetup, spread: Time, seed: u64) -> Vec<Input> {
    let mut lanes: Vec<_> = (0..setup.chart.lanes()).map(|lane| touches(setup, lane)).collect();
    add_sidesteps(setup, &mut lanes);
    let mut dice = Dice::new(seed, 0);
    let mut inputs = Vec::new();
    for touches in lanes {
        let shifted = touches.iter().map(|touch| {
            let error = dice.error(spread);
            Touch { down: touch.down + error, up: touch.up + error, ..*touch }
        });
        let mut shifted: Vec<_> = shifted.collect();
        shifted.sort_by_key(|touch| touch.down);
        for (index, touch) in shifted.iter().enumerate() {
            let up = shifted.get(index + 1).map_or(touch.up, |next| touch.up.min(next.down));
            inputs.push(Input::lane(touch.down, touch.lane, true));
            inputs.push(Input::lane(up, touch.lane, false));
        }
    }
    // Trying the skill costs nothing while it is charging.
    let tries = setup.chart.notes().iter().step_by(8).filter(|_| setup.rules.skill_hits > 0);
    inputs.extend(tries.map(|note| Input::press(note.time + TAP_LENGTH, Side::One, Action::Skill)));
    inputs.sort_by_key(|input| input.time);
    inputs
}

/// Blind tapping: a random lane about every `gap`.
pub fn masher(chart: &Chart, gap: Time, seed: u64) -> Vec<Input> {
    let mut dice = Dice::new(seed, 0);
    let mut inputs = Vec::new();
    let mut time = chart.notes().first().map_or(Time::ZERO, |note| note.time);
    let (end, gap) = (chart.end(), gap.max(Time::from_millis(2)));
    while time <= end {
        let lane = dice.below(chart.lanes().into()) as u8;
        inputs.extend([Input::lane(time, lane, true), Input::lane(time + gap / 2, lane, false)]);
        time += gap * (75 + dice.below(50)) / 100;
    }
    inputs
}

/// The touches that play one lane's notes, with the key up for its mines.
fn touches(setup: &LaneSetup, lane: u8) -> Vec<Touch> {
    let felt = |note: &&Note| note.kind.is_graded() || note.kind == NoteKind::Mine;
    let notes: Vec<_> =
        setup.chart.notes().iter().filter(|note| note.lane == lane).filter(felt).collect();
    let (reach, clearance) = (setup.rules.reach(), setup.rules.mine_clearance());
    let mut touches: Vec<Touch> = Vec::new();
    for (index, note) in notes.iter().enumerate() {
        let next = notes.get(index + 1).map_or(Time::LIMIT, |next| next.time);
        let is_before_mine = notes.get(index + 1).is_some_and(|next| next.kind == NoteKind::Mine);
        let next = if is_before_mine { next - clearance } else { next };
        let tap = |down: Time, until: Time| Touch {
            lane,
            down,
            up: until + TAP_LENGTH.min((next - until).max(Time::ZERO) / 2),
        };
        match note.kind {
            NoteKind::Mine => {}
            _ if setup.rules.tap_only => touches.push(tap(note.time, note.time)),
            NoteKind::Lift => {
                let before = index.checked_sub(1).map(|before| notes[before]);
                let room = before.map_or(Time::LIMIT, |before| note.time - before.end());
                let held =
                    before.is_some_and(|b| !matches!(b.kind, NoteKind::Mine | NoteKind::Lift));
                match touches.last_mut() {
                    // Letting go in between would take the lift early.
                    Some(last) if held && room < reach * 2 => last.up = note.time,
                    _ => {
                        let down = note.time - TAP_LENGTH.min(room.max(Time::ZERO) / 3);
                        touches.push(Touch { lane, down, up: note.time });
                    }
                }
            }
            NoteKind::Roll { end } => {
                let last = end.min(next - reach) - Time::INSTANT;
                let taps = (last - note.time).micros().max(0) / ROLL_STEP.micros();
                let times = (0..=taps).map(|step| note.time + ROLL_STEP * step);
                touches.extend(times.map(|time| tap(time, time)));
            }
            NoteKind::Hold { end } if setup.rules.times_releases() => {
                touches.push(Touch { lane, down: note.time, up: end });
            }
            _ => touches.push(tap(note.time, note.end())),
        }
    }
    touches
}

/// Adds the presses that pick up a collectible or leave an obstacle's lane, where the notes alone
/// would not.
fn add_sidesteps(setup: &LaneSetup, lanes: &mut [Vec<Touch>]) {
    for note in setup.chart.notes() {
        let wanted_there = match note.kind {
            NoteKind::Collectible => true,
            NoteKind::Obstacle => false,
            _ => continue,
        };
        let spot = setup.rules.windows(setup.chart.tempo(), note.time).good;
        let helps = |lane: u8| (lane == note.lane) == wanted_there;
        let pressed_before = |touches: &[Touch], time| touches.partition_point(|t| t.down < time);
        let mut hero = (-Time::LIMIT, 0);
        let mut passes = false;
        for (lane, touches) in (0..).zip(&*lanes) {
            let before = pressed_before(touches, note.time - spot);
            hero = touches[..before].last().map_or(hero, |last| hero.max((last.down, lane)));
            passes |= helps(lane) && before < pressed_before(touches, note.time + spot);
        }
        if passes || helps(hero.1) {
            continue;
        }
        let free = |lane: &u8| is_free(setup, &lanes[usize::from(*lane)], *lane, note.time);
        if let Some(lane) = (0..setup.chart.lanes()).filter(|lane| helps(*lane)).find(free) {
            let touches = &mut lanes[usize::from(lane)];
            let touch = Touch { lane, down: note.time, up: note.time + TAP_LENGTH };
            touches.insert(pressed_before(touches, note.time), touch);
        }
    }
}

/// Whether a tap at `time` would disturb nothing in `lane`.
fn is_free(setup: &LaneSetup, touches: &[Touch], lane: u8, time: Time) -> bool {
    let earlier = &touches[..touches.partition_point(|touch| touch.down <= time)];
    let (notes, reach) = (setup.chart.notes(), setup.rules.reach());
    let near = &notes[notes.partition_point(|note| note.time < time - reach)..];
    let mut near = near.iter().take_while(|note| note.time <= time + reach);
    earlier.last().is_none_or(|last| last.up < time)
        && near.all(|note| note.lane != lane || note.kind == NoteKind::Collectible)
}
