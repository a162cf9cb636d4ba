//! The few curves that other games' scores need, in integers, so that every machine agrees.

/// The number 1. All here are counted in this unit.
pub const ONE: i64 = 1 << 30;
const LN_2: i64 = 744_261_118;

pub const fn ratio(above: i64, below: i64) -> i64 {
    (above as i128 * ONE as i128 / below as i128) as i64
}

pub const fn times(one: i64, other: i64) -> i64 {
    ((one as i128 * other as i128) >> 30) as i64
}

/// Of a number below 8.
pub const fn sqrt(x: i64) -> i64 {
    (x * ONE).isqrt()
}

/// e to the power of minus `x`, which is not negative.
pub fn exp_of_minus(x: i64) -> i64 {
    let (halvings, rest) = (x / LN_2, x % LN_2);
    let series = (1..=10).rev().fold(ONE, |sum, term| ONE - ((rest * sum) >> 30) / term);
    series >> halvings.min(62)
}

/// The natural logarithm of a positive number.
pub const fn ln(x: i64) -> i64 {
    let doublings = x.ilog2() as i64 - 30;
    let x = if doublings < 0 { x << -doublings } else { x >> doublings };
    let near = ratio(x - ONE, x + ONE);
    let (mut sum, mut power, mut odd) = (0, near, 1);
    while power > 0 {
        (sum, power, odd) = (sum + power / odd, times(power, times(near, near)), odd + 2);
    }
    2 * sum + doublings * LN_2
}

/// The error function of a number that is not negative: Abramowitz and Stegun's 7.1.26.
pub fn erf(x: i64) -> i64 {
    const fn billionths(count: i64) -> i64 {
        ratio(count, 1_000_000_000)
    }
    const FACTORS: [i64; 5] = [
        billionths(1_061_405_429),
        billionths(-1_453_152_027),
        billionths(1_421_413_741),
        billionths(-284_496_736),
        billionths(254_829_592),
    ];
    let t = ONE * ONE / (ONE + times(const { billionths(327_591_100) }, x));
    let polynomial = FACTORS.iter().fold(0, |sum, factor| times(sum + factor, t));
    ONE - times(polynomial, exp_of_minus(times(x, x)))
}
