//! Arithmetic on curves that have one value a step.

/// The beat finder measures time in steps of 10 ms.
pub(crate) const STEPS_PER_SECOND: usize = 100;

/// The value between two steps, which is zero beyond the ends.
pub(crate) fn at(curve: &[f32], place: f64) -> f32 {
    let index = place as usize;
    match curve.get(index..index + 2) {
        Some(&[low, high]) if place >= 0.0 => low + (high - low) * (place - index as f64) as f32,
        _ => 0.0,
    }
}

pub(crate) fn mean(values: impl IntoIterator<Item = f32>) -> f32 {
    let add = |(sum, count), value| (sum + f64::from(value), count + 1);
    let (sum, count) = values.into_iter().fold((0.0, 0), add);
    (sum / f64::from(count.max(1))) as f32
}

/// The item with the highest score, and that score.
pub(crate) fn best<T>(
    items: impl IntoIterator<Item = T>,
    mut score: impl FnMut(&T) -> f32,
) -> Option<(T, f32)> {
    let scored = items.into_iter().map(|item| (score(&item), item));
    scored.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(score, item)| (item, score))
}

/// Where between steps the curve is highest, within `reach` steps of `near`.
pub(crate) fn peak(curve: &[f32], near: usize, reach: usize) -> f64 {
    let steps = near.saturating_sub(reach).max(1)..(near + reach + 1).min(curve.len() - 1);
    let Some((top, height)) = best(steps, |&step| curve[step]) else { return near as f64 };
    let (left, right) = (height - curve[top - 1], height - curve[top + 1]);
    let lean = if left > 0.0 && right >= 0.0 { 0.5 * (left - right) / (left + right) } else { 0.0 };
    top as f64 + f64::from(lean)
}

pub(crate) fn summed(curves: &[Vec<f32>]) -> Vec<f32> {
    (0..curves[0].len()).map(|step| curves.iter().map(|curve| curve[step]).sum()).collect()
}

pub(crate) fn blurred(curve: &[f32]) -> Vec<f32> {
    let inner = curve.windows(3).map(|near| 0.25 * (near[0] + near[2]) + 0.5 * near[1]);
    curve.first().copied().into_iter().chain(inner).chain(curve.last().copied()).collect()
}

/// The mean of the values up to `reach` steps either side of each.
pub(crate) fn moving_mean(curve: &[f32], reach: usize) -> Vec<f32> {
    let mut sums = vec![0.0; curve.len() + 1];
    for (step, &value) in curve.iter().enumerate() {
        sums[step + 1] = sums[step] + f64::from(value);
    }
    let around = |step: usize| {
        let (from, to) = (step.saturating_sub(reach), (step + reach + 1).min(curve.len()));
        (sums[to] - sums[from]) as f32 / (to - from) as f32
    };
    (0..curve.len()).map(around).collect()
}

/// In deviations from the local mean. Quiet passages are raised, but not all the way, and a
/// deviation well under `floor` counts for little.
pub(crate) fn standardised(curve: &[f32], floor: f32) -> Vec<f32> {
    let mut out = moving_mean(curve, STEPS_PER_SECOND / 2);
    out.iter_mut().zip(curve).for_each(|(out, value)| *out = value - *out);
    let squares: Vec<_> = out.iter().map(|value| value * value).collect();
    let least = 0.1 * mean(squares.iter().copied()) + floor * floor + 1e-20;
    for (value, variance) in out.iter_mut().zip(moving_mean(&squares, 2 * STEPS_PER_SECOND)) {
        *value /= (variance + least).sqrt();
    }
    out
}
