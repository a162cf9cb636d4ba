//! osu!'s windows, which both of its clients cut to whole milliseconds of the song.
//!
//! They are worked out in floating point there, so one that is whole on paper can come out a
//! millisecond short. Rounding at the same steps gives the same edges.

use crate::{LaneRules, Time};

/// The number 1. All here are counted in this unit, which is finer than any of the floats.
const ONE: i128 = 1 << 58;

/// The MAX window depends on the difficulty only if it `slides`.
pub fn osu_windows(rules: &LaneRules, slides: bool) -> [Time; 6] {
    let od = rounded(i128::from(rules.overall_difficulty.thousandths()) * ONE / 1_000, 24);
    let whole = |windows: [i128; 6]| windows.map(|millis| millis * ONE);
    let mut windows = whole([16, 64, 97, 127, 151, 188]);
    windows[1..].iter_mut().for_each(|window| *window -= 3 * od);
    if slides {
        let (middle, end) = (tenths(194), tenths(if od > 5 * ONE { 139 } else { 224 }));
        windows[0] = double(middle - double(times(middle - end, (od - 5 * ONE).abs()) / 5));
    } else if rules.converted {
        let is_gentle = od <= 9 * ONE / 2;
        windows =
            whole(if is_gentle { [16, 47, 77, 97, 121, 158] } else { [16, 34, 67, 97, 121, 158] });
    }
    let strictness = match (rules.hard_rock, rules.easy) {
        (true, _) => tenths(14),
        (_, true) => over(ONE, tenths(14)),
        _ => ONE,
    };
    let scale = over(over(rules.rate.percent().into(), 100), strictness);
    windows.map(|window| Time::from_millis((times(window, scale) / ONE) as i64))
}

fn tenths(count: i128) -> i128 {
    over(count, 10)
}

fn over(above: i128, below: i128) -> i128 {
    double(above * ONE / below)
}

fn times(one: i128, other: i128) -> i128 {
    double(one * other / ONE)
}

fn double(number: i128) -> i128 {
    rounded(number, 53)
}

/// To so many significant bits, and of two as near to the even one.
fn rounded(number: i128, bits: u32) -> i128 {
    let step = 1 << (number.abs().max(1).ilog2() + 1).saturating_sub(bits);
    let (steps, rest) = (number.div_euclid(step), number.rem_euclid(step));
    (steps + i128::from(2 * rest + (steps & 1) > step && rest > 0)) * step
}
